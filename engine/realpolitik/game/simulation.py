"""The workings behind a `Game`: its world and its scripts, played turn by turn. Internal."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import msgspec

from realpolitik.errors import GameWarning, ModError, OrderRefused, Problem, ScenarioError
from realpolitik.files.save import Chapter, Checkpoint, Past, Progress
from realpolitik.files.schema import Scenario
from realpolitik.game import assembly, schedule
from realpolitik.game.blueprint import Blueprint
from realpolitik.game.schedule import Schedule, Step
from realpolitik.rules import orders
from realpolitik.rules import turn as phases
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import secrecy
from realpolitik.scripting.bridge.editing import read_edit
from realpolitik.scripting.bridge.runtime import Mistake, c_locale
from realpolitik.scripting.bridge.services import Note
from realpolitik.scripting.bridge.vocabulary import Vocabulary
from realpolitik.scripting.expressions.questions import Questions
from realpolitik.scripting.scripts import Scripts
from realpolitik.support import suggestions
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world import snapshot
from realpolitik.world.pieces import Land
from realpolitik.world.state import World

Order = dict[str, Any]


class MalformedOrder(ScenarioError, OrderRefused):
    """An order that is wrong in any state of the game: a misspelt name, or the wrong type."""


class Simulation:
    def __init__(self, blueprint: Blueprint, output: assembly.Output) -> None:
        self.output = output
        self.notes: list[Note] = []
        #: Called as each land is about to give its orders.
        self.before_mover: Callable[[Land], object] | None = None
        #: Called in each turn once the lands have given their orders, before anything moves.
        self.before_marches: Callable[[], object] | None = None
        #: The changes of options that a rewound game has yet to repeat.
        self.chapters_ahead: tuple[Chapter, ...] = ()
        self._failure: BaseException | None = None
        self._traced: frozenset[str] = frozenset()
        self._rehearsal: tuple[object, Simulation] | None = None
        self._assemble(blueprint)

    def _assemble(self, blueprint: Blueprint) -> None:
        """A new chapter calls this again, which replaces `world` and `scripts`."""
        with c_locale():
            self.scripts, self.resolution, outside = assembly.assemble(blueprint, self.output)
        self.world: World = self.scripts.world
        #: The last turn played.
        self.turn = self.world.turn
        #: What it was assembled from. `blueprint()` adds all that has happened since.
        self.source = blueprint
        self._given: list[Order] = []
        steps: tuple[Step, ...] = (*self.scenario.edits, *self.scenario.orders, *outside)
        self._schedule = Schedule(steps, blueprint.progress.steps if blueprint.progress else 0)
        for cached in ("questions", "_vocabulary"):
            vars(self).pop(cached, None)
        self.scripts.services.notes = self.notes
        self.scripts.command = partial(assembly.repeat_command, blueprint, self._given, self.world)
        if self._traced:
            self.trace(self._traced)
        if blueprint.break_with_past:
            reason = f"Turns up to {self.turn} {blueprint.break_with_past}"
            past = Past(f"{reason}, so they cannot be played again.", self.checkpoint())
            self.source = replace(blueprint, past=past, break_with_past=None)

    @property
    def scenario(self) -> Scenario:
        return self.resolution.scenario

    @cached_property
    def questions(self) -> Questions:
        return Questions(self.scripts)

    def inspect(self, line: str) -> str:
        """Run a line as the console does, and give its results as readable text."""
        with c_locale():
            return self.questions.answer(line, self.edit)

    def trace(self, lands: Iterable[str]) -> None:
        wanted = frozenset(lands)
        strangers = [land for land in wanted if not self.may_exist(land)]
        if strangers:
            raise ScenarioError(suggestions.unknown("land", min(strangers), self.world.land_by_id))
        self._traced = wanted
        self.scripts.mirror.trace(wanted)

    def may_exist(self, land: str) -> bool:
        """Whether that is a land's id, or may become one."""
        return land in self.world.land_by_id or self._vocabulary.may_be_born(land)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.scripts)

    # Turns

    def play_until(self, last: int) -> None:
        with self._playing():
            while self.turn < last and not phases.is_over(self.world):
                self._play_turn()

    @contextmanager
    def _playing(self) -> Iterator[None]:
        """Whatever fails in here may have left the world half changed."""
        self._check_whole()
        try:
            with c_locale():
                yield
        except BaseException as failure:
            self._failure = failure
            raise

    def _check_whole(self) -> None:
        if isinstance(self._failure, ModError):
            message = f"this game stopped half-way through a turn: {self._failure.message}"
            raise replace(self._failure, message=message)
        if self._failure:
            raise RuntimeError(
                "this game was interrupted half-way through a turn"
            ) from self._failure

    def _play_turn(self) -> None:
        while self.chapters_ahead and self.chapters_ahead[0].turn == self.turn:
            self._begin_chapter()
        self._open_turn()
        world, scripts = self.world, self.scripts
        world.turn += 1
        scripts.deliver()
        scripts.announce("turn_start")
        for land in secrecy.one_at_a_time(world, phases.movers(world)):
            if self.before_mover:
                self.before_mover(land)
            scripts.ais.decide(land)
        if self.before_marches:
            self.before_marches()
        for phase in phases.PHASES:
            if world.ending:
                break
            phase(world)
            scripts.deliver()
        if not world.ending:
            scripts.announce("turn_end")
        self.turn, self._schedule.done = world.turn, 0

    def open_turn(self) -> None:
        """Run the coming turn's scripted steps now, as the first order from outside does."""
        with self._playing():
            self._open_turn()

    def _open_turn(self, until: int | None = None) -> None:
        """Run the coming turn's edits and scripted orders, or as many as make `until` in all."""
        steps = self._schedule.waiting(self.turn + 1)
        steps = steps if until is None else steps[: until - self._schedule.done]
        for step in steps:
            with _in_coming_turn(self.world):
                refusal = schedule.perform(self.world, step)
                self.scripts.catch_up()
            self._schedule.done += 1
            if refusal:
                warnings.warn(refusal, GameWarning, stacklevel=5)

    def _begin_chapter(self) -> None:
        chapter, self.chapters_ahead = self.chapters_ahead[0], self.chapters_ahead[1:]
        self._open_turn(until=chapter.steps)
        now = self.blueprint()
        self._assemble(replace(now, chapters=(*now.chapters, chapter), resolved=[], notices=()))

    # Orders from outside

    def order(self, land: str, name: str, arguments: Mapping[str, Any]) -> None:
        self._give(self._read_order(land, name, arguments))

    def edit(self, keys: Mapping[str, Any]) -> None:
        """As `order`, for what an entry of `[[edits]]` says, without its turn."""
        try:
            edit = read_edit(self.world, dict(keys))
        except Mistake as mistake:
            raise MalformedOrder(str(mistake)) from None
        self._give({"turn": self.turn + 1, "edit": msgspec.json.decode(msgspec.json.encode(edit))})

    def _give(self, step: Order) -> None:
        verdict = self._judge(step)
        if not isinstance(verdict, str) and self._schedule.waiting(step["turn"]):
            # That verdict was on a copy of the world.
            self.open_turn()
            verdict = self._judge(step)
        if isinstance(verdict, str):
            raise OrderRefused(verdict)
        # First, so that the command that repeats a mod's failure has the order in it.
        self._given.append(step)
        with self._playing(), _in_coming_turn(self.world):
            phases.carry_out(self.world, verdict)
            self.scripts.catch_up()
        self._schedule.add(step)
        self._schedule.done += 1

    def refusal(self, land: str, name: str, arguments: Mapping[str, Any]) -> str | None:
        verdict = self._judge(self._read_order(land, name, arguments))
        return verdict if isinstance(verdict, str) else None

    def _read_order(self, land: str, name: str, arguments: Mapping[str, Any]) -> Order:
        if clash := arguments.keys() & {"turn", "land", "order"}:
            raise MalformedOrder(f"{name} takes no '{min(clash)}'")
        order = {"land": land, "order": name}
        order |= {key: _plain(value) for key, value in arguments.items() if value is not None}
        # Too large an amount is well formed, and left for the rules to refuse.
        capped = {key: 0 if _is_too_large(value) else value for key, value in order.items()}
        if found := orders.mistakes(self.world.ruleset, capped, *self.world.ids().values()):
            raise MalformedOrder(*(Problem(message, key=key) for key, message in found))
        return {"turn": self.turn + 1, **order}

    def _judge(self, order: Order) -> Verdict:
        with self.judging() as (_, world):
            return (
                "the game is over" if phases.is_over(self.world) else schedule.judge(world, order)
            )

    @property
    def stamp(self) -> tuple[int, int, World]:
        """It changes whenever the game does."""
        return self.turn, self._schedule.done, self.world

    def opened(self) -> "Simulation":
        """The game as an order from outside would find it. It is only to be read.

        Scripted steps go first, and must not happen merely because someone asked. So while any
        wait, this is a copy in which they have run.
        """
        self._check_whole()
        if not self._schedule.waiting(self.turn + 1):
            self._rehearsal = None
            return self
        if not self._rehearsal or self._rehearsal[0] != self.stamp:
            with warnings.catch_warnings(action="ignore", category=GameWarning):
                copy = Simulation(self.blueprint(), lambda _: None)
                copy.open_turn()
            self._rehearsal = self.stamp, copy
        return self._rehearsal[1]

    @contextmanager
    def judging(self) -> Iterator[tuple[Scripts, World]]:
        """The world of `opened`, in the coming turn, and the scripts that go with it."""
        opened = self.opened()
        with _in_coming_turn(opened.world), c_locale():
            yield opened.scripts, opened.world

    # Keeping

    def progress(self) -> Progress:
        self._check_whole()
        with c_locale():
            stored = self.scripts.stored.capture()
        ais = {land.id: land.ai for land in self.world.lands}
        state = snapshot.capture(self.world)
        return Progress(self._schedule.done, self.scripts.delivered, ais, state, stored)

    def blueprint(self) -> Blueprint:
        progress = self.progress()
        return replace(
            self.source.with_orders(self._given),
            progress=progress,
            events=tuple(self.world.events),
            chapters_begun=len(self.source.chapters),
            saved_versions={},
            is_altered=False,
            notices=None,
            resolved=[self.resolution],
        )

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.progress(), len(self.world.events), len(self.source.chapters))

    def beginning(self, since: Checkpoint | None = None) -> tuple[Blueprint, tuple[Chapter, ...]]:
        """The game at an earlier moment, with all its orders; and the chapters that came later.

        By default that is the earliest moment from which it can be played again.
        """
        whole = self.source.with_orders(self._given)
        since = since or (whole.past.end if whole.past else None)
        begun = since.chapters if since else sum(chapter.turn is None for chapter in whole.chapters)
        later = whole.chapters[begun:]
        start = replace(
            whole,
            chapters=whole.chapters[:begun],
            progress=since.progress if since else None,
            events=self.world.events[: since.events] if since else (),
            chapters_begun=begun,
            saved_versions={},
            is_altered=False,
            notices=None,
            resolved=[] if later else [self.resolution],
        )
        return start, later


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_too_large(value: object) -> bool:
    return isinstance(value, int) and abs(value) > LARGEST_AMOUNT


@contextmanager
def _in_coming_turn(world: World) -> Iterator[None]:
    world.turn += 1
    try:
        yield
    finally:
        world.turn -= 1
