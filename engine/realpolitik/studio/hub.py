"""What every tab sees, and the one queue through which their commands reach the game."""

import asyncio
import math
import pickle
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from watchfiles import awatch

from realpolitik.errors import ModError, OrderRefused, ScenarioError
from realpolitik.studio.commands import COMMANDS, command
from realpolitik.studio.odds import Oddsmaker, Question
from realpolitik.studio.session import Session
from realpolitik.studio.sources import Opening, Sources
from realpolitik.studio.workbench import Kept, News
from realpolitik.studio.worker import Lost, Worker

#: An editor may take several steps to save a file. Each ends within this many milliseconds.
_QUIET = 10
_CODE = (".lua", ".toml")
_READS_THE_FILES = ("reload", "set", "seed")

Count = Annotated[int, msgspec.Meta(ge=1, le=100_000)]


class Stale(Exception):
    """A command was meant for a history that has since changed."""


class Hub:
    def __init__(self, opening: Opening) -> None:
        self._kept = pickle.dumps(Kept(opening))
        self._worker, self._queue = Worker(Session), asyncio.Lock()
        self._sources = Sources()
        self._tasks: set[asyncio.Task[None]] = set()
        #: As JSON. `revision` counts the histories, and `serial` all changes that a tab shows.
        self.history, self.map, self.revision, self.serial = b"", b"", 0, 0
        self._changed = asyncio.Event()
        self._is_behind = self._is_reloading = self._is_closed = False
        #: The turn that a tab last showed. A game that is played again is shown there first.
        self._looked_at = 0
        self._fault: dict[str, Any] | None = None
        self._question: Question | None = None
        self._odds: dict[str, Any] | None = None
        self._oddsmaker: Worker | None = None

    async def begin(self) -> None:
        """Raises what is wrong with the scenario or its mods."""
        try:
            await self._worker.call("begin", self._kept)
            await self._gather()
        except Lost as lost:
            raise lost.error from None
        self._in_background(self._watch())

    async def prepare(self, turns: int | None, until: str | None, player: str | None) -> None:
        self._looked_at = await self._call("prepare", turns, until, player)

    def close(self) -> None:
        self._is_closed = True
        self._announce()
        for task in self._tasks:
            task.cancel()
        for worker in filter(None, (self._worker, self._oddsmaker)):
            worker.end()

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def status(self) -> dict[str, Any]:
        shown = {"fault": self._fault, "odds": self._odds, "isReloading": self._is_reloading}
        return {"serial": self.serial, "revision": self.revision, **shown}

    async def change_after(self, serial: int) -> None:
        if serial == self.serial and not self._is_closed:
            await self._changed.wait()

    def _announce(self) -> None:
        self.serial += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def do(self, name: str, arguments: Any, revision: int | None = None) -> Any:
        """Raises `ScenarioError`, `OrderRefused` or `Stale`, or the `ModError` that it shows."""
        if name not in COMMANDS:
            raise ScenarioError(f"there is no command {name!r}")
        values = COMMANDS[name].checked(arguments)
        if not hasattr(Session, name):
            return await getattr(self, name)(*values)
        shown = (revision or 0) if COMMANDS[name].is_for_what_is_shown else None
        return await self._call(name, *values, shown=shown)

    async def _call(self, method: str, *arguments: Any, shown: int | None = None) -> Any:
        """One of the session's methods. With `shown`, only while that is the latest revision."""
        async with self._queue:
            if shown not in (None, self.revision):
                raise Stale("the game has moved on since this page showed it")
            try:
                value = await self._attempt(method, *arguments)
            except ModError as error:
                self._show_fault(error)
                raise
            finally:
                self._announce()
            if method in _READS_THE_FILES:
                self._fault = None
                self._outdate_odds()
            return value

    async def _attempt(self, method: str, *arguments: Any) -> Any:
        try:
            try:
                value = await self._worker.call(method, *arguments)
            except (ScenarioError, ModError, OrderRefused):
                await self._gather()
                raise
            await self._gather()
            return value
        except Lost as lost:
            self._show_fault(lost.error)
            self._announce()
            self._worker.end()
            if not self._is_closed:
                self._worker = Worker(Session)
                # If this is lost too, the next command tries once more.
                with suppress(Lost):
                    await self._worker.call("begin", self._kept)
                    await self._gather()
            raise lost.error from None

    async def _gather(self) -> None:
        news: News | None
        news, sources = await self._worker.call("report")
        self._sources = sources or self._sources
        if news:
            self.history, self.map = news.history, news.map or self.map
            self.revision, self._kept = self.revision + 1, news.kept or self._kept
            if not news.kept and not self._is_behind:
                self._in_background(self._catch_up())
            self._is_behind = not news.kept

    def _show_fault(self, error: ModError | ScenarioError) -> None:
        where = error if isinstance(error, ModError) else error.problems[0]
        place = f"{where.file}:{where.line}" if where.file and where.line else None
        printed = getattr(error, "__notes__", [])
        self._fault = {"text": str(error), "place": place, "printed": printed}
        with suppress(ScenarioError):
            self._fault["excerpt"] = place and self._sources.excerpt(place)

    async def _catch_up(self) -> None:
        with suppress(ModError, ScenarioError):
            while self._is_behind:
                await self._call("catch_up")

    async def _watch(self) -> None:
        while True:
            watched = self._sources.watched()
            saves = awatch(*watched, watch_filter=self._matters, step=_QUIET, recursive=False)
            async for changes in saves:
                await self._reload([Path(name) for _, name in changes])
                if self._sources.watched() != watched:
                    break

    def _matters(self, _: object, name: str) -> bool:
        """What an error needs may be a file that the game has never read."""
        path = Path(name)
        return self._sources.concerns(path) or bool(self._fault and path.suffix in _CODE)

    async def _reload(self, changed: list[Path]) -> None:
        self._is_reloading = True
        self._announce()
        try:
            await self._call("reload", self._looked_at, changed)
        except (ModError, ScenarioError) as error:
            self._show_fault(error)
        self._is_reloading = False
        self._announce()

    # The commands that need no game, or a second process

    @command()
    async def look(self, turn: int) -> None:
        self._looked_at = turn

    @command()
    async def source(self, place: str) -> dict[str, Any]:
        return self._sources.excerpt(place)

    @command()
    async def dismiss(self) -> None:
        self._fault = None
        self._announce()

    @command()
    async def ask(
        self, when: str, turn: int, turns: Count, games: Count, viewer: str | None
    ) -> None:
        """With a `viewer`, the games start from what that land knows."""
        question = self._question = await self._call("question", when, turn, turns, games, viewer)
        self._stop_odds()
        self._odds = {"when": when, "turn": question.turn, "turns": turns, "games": games}
        self._odds |= {"viewer": viewer, "runs": 0, "isCurrent": True, "isDone": False}
        self._oddsmaker = self._oddsmaker or Worker(Oddsmaker)
        self._in_background(self._reckon(self._oddsmaker, question, self._odds))
        self._announce()

    async def _reckon(self, oddsmaker: Worker, question: Question, odds: dict[str, Any]) -> None:
        def tell(news: dict[str, Any]) -> None:
            odds.update(news)
            self._announce()

        try:
            tell(await oddsmaker.call("odds", question, tell=tell) | {"isDone": True})
        except (ScenarioError, ModError, Lost) as error:
            if isinstance(error, Lost) and oddsmaker is self._oddsmaker:
                self._oddsmaker = None
            tell({} if odds["isDone"] else {"error": str(error), "isDone": True})

    @command()
    async def stop_asking(self) -> None:
        self._stop_odds()
        self._announce()

    def _stop_odds(self) -> None:
        if self._oddsmaker and self._odds and not self._odds["isDone"]:
            self._oddsmaker.end()
            self._oddsmaker, self._odds["isDone"] = None, True

    def _outdate_odds(self) -> None:
        self._stop_odds()
        if self._odds:
            self._odds["isCurrent"] = False

    def _answered(self) -> dict[str, Any]:
        if not (self._odds and self._odds["isCurrent"] and self._odds["runs"]):
            raise ScenarioError("ask for the odds of this game first")
        return self._odds

    @command()
    async def example(self, seed: int, turn: int) -> None:
        self._answered()
        await self._call("open_example", self._question, seed, turn)

    @command()
    async def keep_odds(self, name: str) -> Any:
        odds = self._answered()
        low, high = odds["interval"]
        chance = math.floor(100 * low) / 100, math.ceil(100 * high) / 100
        return await self._call("keep_question", self._question, name, odds["runs"], chance)
