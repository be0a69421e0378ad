"""What the page's commands do to the game. This runs in a worker, where a mod may hang."""

import hashlib
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError
from realpolitik.files.assignments import parse_value
from realpolitik.files.save import Chapter
from realpolitik.files.scenario import shapes_path
from realpolitik.game import Game
from realpolitik.game.timeline import Unrepeatable
from realpolitik.lab.explain import for_seat
from realpolitik.lab.explain.decisions import explain_event
from realpolitik.lab.explain.turn import explain
from realpolitik.report.pages.replay import drawing
from realpolitik.report.pages.replay.contents import histories
from realpolitik.report.pages.replay.motives import motives
from realpolitik.rules import delegation
from realpolitik.rules.knowledge import hides_pieces
from realpolitik.studio import answers, desk, keeping
from realpolitik.studio.odds import Question
from realpolitik.studio.parting import parting
from realpolitik.studio.sources import Opening, Sources
from realpolitik.studio.story import Recipe, Story
from realpolitik.support import suggestions

#: A command plays for about this long, so that the page can show progress and be heard.
_SECONDS_AT_A_TIME = 0.5
_MOST_WARNINGS = 20

Method = TypeVar("Method", bound=Callable[..., Any])
#: What the page may ask for, and whether it makes sense only for the history that the page shows.
COMMANDS: dict[str, bool] = {}


def _command(for_what_is_shown: bool = False) -> Callable[[Method], Method]:
    def declare(method: Method) -> Method:
        COMMANDS[method.__name__] = for_what_is_shown
        return method

    return declare


@dataclass
class Kept:
    """What a session starts from, and a new one if its process has to be ended."""

    opening: Opening
    recipe: Recipe | None = None
    #: The file that this session made for the game that is being played.
    autosave: Path | None = None
    #: How often the history was played again, and how often any of it was dropped.
    replays: int = 0
    cuts: int = 0


@dataclass(frozen=True)
class News:
    """For the hub, after a command that changed something."""

    history: bytes
    #: None if it is as it was.
    map: bytes | None
    #: A pickled `Kept`. None while a history that was played again has yet to prove itself.
    kept: bytes | None


class Session:
    def __init__(self) -> None:
        self.story: Story
        self._sources: Sources | None = None
        self._is_changed = False
        #: The history before it was last played again, and the turn that the new one must reach.
        self._before: Story | None = None
        self._goal: int | None = None
        self._farthest = 0
        self._map_key = ""
        self._probe: Game | None = None
        self._warnings: list[str] = []
        warnings.simplefilter("always", GameWarning)
        warnings.showwarning = lambda message, *_, **__: self._warn(str(message))

    def _warn(self, message: str) -> None:
        if message not in self._warnings and len(self._warnings) < _MOST_WARNINGS:
            self._warnings.append(message)

    # For the hub

    def begin(self, kept: bytes) -> None:
        self._kept: Kept = pickle.loads(kept)
        recipe = self._kept.recipe or _first_recipe(self._kept.opening)
        self._sources = Sources.of(recipe.opened)
        self._adopt(Story(recipe).play_to(recipe.turn))

    def prepare(self, turns: int | None, until: str | None, player: str | None) -> int:
        """Do as the command line says before the page opens. Gives the turn that it reached."""
        with self._changing() as story:
            game = story.game
            last = game.turn + turns if turns is not None else game.horizon if until else game.turn
            while game.turn < last and not game.over and not (until and game.holds(until)):
                story.play_turn()
        if player and not story.player and not game.over:
            self.take(game.scenario.player or player, game.turn, [])
        return game.turn

    def reload(self, turn: int) -> None:
        """The files have changed. It plays up to the turn that is being looked at."""
        self._replay(turn)

    def catch_up(self) -> None:
        """Play on toward the turn that the history had reached before it was played again."""
        if self._goal is not None:
            self._play_while(lambda game: game.turn < (self._goal or 0))

    def question(
        self, when: str, turn: int, turns: int, games: int, viewer: str | None
    ) -> Question:
        story = self.story
        is_now = turn >= story.game.turn
        recipe = story.recipe if is_now else story.recipe.until(turn)
        is_start = recipe.turn == story.recording.start
        moment = recipe.blueprint() if is_start else story.moment(recipe)
        if viewer:
            then = Game(moment, output=lambda _: None)
            moment = then.seat(viewer).fork().blueprint()
        return Question(when, recipe.turn, turns, games, moment, recipe)

    def open_example(self, question: Question, seed: int, turn: int) -> None:
        recipe = replace(question.recipe, viewers=self.story.recipe.viewers)
        if recipe.turn == self.story.recording.start:
            recipe = replace(recipe, seed=seed)
        else:
            recipe = replace(recipe, chapters=(*recipe.chapters, Chapter(recipe.turn, 0, seed)))
        self._adopt(Story(recipe).play_to(turn))
        self._before, self._kept.autosave = None, None

    def keep_odds(
        self, question: Question, name: str, games: int, chance: tuple[float, float]
    ) -> str:
        game = Story(question.recipe).play_to(question.turn).game
        expectation = {"eventually": question.when, **self._from(question.turn)}
        expectation |= {"turns": question.turns, "seeds": f"1..{games}", "chance": chance}
        return keeping.keep_test(name, game, expectation).name

    def report(self) -> tuple[News | None, Sources | None]:
        """What has changed since the last report."""
        sources, self._sources = self._sources, None
        return self._news(), sources

    def _news(self) -> News | None:
        if not self._is_changed:
            return None
        self._is_changed, story = False, self.story
        if self._goal is not None and (story.game.turn >= self._goal or story.game.over):
            self._goal = None
        drawn, key = None, _map_key(story.game)
        if key != self._map_key:
            drawn, self._map_key = msgspec.json.encode(drawing.draw(story.game)), key
        history = msgspec.json.encode(self._history())
        self._kept.recipe = story.recipe
        return News(history, drawn, pickle.dumps(self._kept) if self._goal is None else None)

    def _history(self) -> dict[str, Any]:
        story, game, recording = self.story, self.story.game, self.story.recording
        player, steps = story.player, story.recipe.steps
        studio = {
            "map": self._map_key,
            "description": game.scenario.description,
            "last": game.turn - recording.start,
            "earliest": story.line.earliest - recording.start,
            "horizon": game.horizon - recording.start,
            "isOver": game.over,
            "isBehind": self._goal is not None,
            "replays": self._kept.replays,
            "cuts": self._kept.cuts,
            "parting": self._before and parting(self._before.recording, recording),
            "changes": story.recipe.settings,
            "printed": story.printed,
            "warnings": self._warnings,
            "autosave": self._kept.autosave and self._kept.autosave.name,
            "steps": len(steps),
            "given": [step for step in steps if step["turn"] == game.turn + 1 and "order" in step],
            "canUndo": len(steps) > 1 or any(step["turn"] <= game.turn for step in steps),
            "desk": player and desk.desk(game, player),
        }
        if player and not game.over:
            recording.add_coming_turn()
        try:
            return histories(recording) | {"studio": studio}
        finally:
            recording.cut(game.turn)

    # Playing, and playing again

    def _adopt(self, story: Story) -> None:
        story.open_turn()
        self._kept.cuts += 1
        self.story, self._goal, self._probe, self._is_changed = story, None, None, True

    def _replay(self, turn: int, **changes: Any) -> None:
        """If that fails, the last good history stays."""
        good = self._before if self._goal is not None and self._before else self.story
        opened = self._kept.opening.read_again(good.recipe.opened)
        self._sources, warned = Sources.of(opened), self._warnings
        recipe = replace(self.story.recipe, opened=opened, **changes)
        # A history that ended early says nothing of how far the next should go.
        goal = max(good.game.turn, self._farthest if good.game.over and not recipe.steps else 0)
        self._warnings = []
        try:
            story = Story(recipe).play_to(goal if recipe.steps else min(turn, goal))
            self._adopt(story)
        except BaseException:
            self._warnings = warned
            raise
        self._before, self._goal, self._farthest = good, goal, goal
        self._kept.replays += 1

    @contextmanager
    def _changing(self) -> Iterator[Story]:
        """A mod that fails leaves its game half changed, so the last good one is made again."""
        self._is_changed = True
        try:
            yield self.story
        except (ScenarioError, OrderRefused):
            raise
        except Exception:
            if self._goal is not None and self._before:
                self._adopt(self._before)
                self._before, self._kept.replays = None, self._kept.replays + 1
            else:
                self._adopt(Story(self.story.recipe).play_to(self.story.recipe.turn))
            raise

    def _play_while(self, goes_on: Callable[[Game], bool]) -> None:
        began = time.monotonic()
        with self._changing() as story:
            while not story.game.over and goes_on(story.game):
                story.play_turn()
                story.open_turn()
                self._save()
                if time.monotonic() - began > _SECONDS_AT_A_TIME:
                    break

    def _save(self) -> None:
        if not (player := self.story.player) or self._goal is not None:
            return
        try:
            self._kept.autosave = self._kept.autosave or keeping.new_autosave(
                self.story.game, player
            )
            self.story.game.save(self._kept.autosave)
        except (ScenarioError, ModError) as error:
            self._warn(f"This game is not being saved: {error}")

    # Watch

    @_command()
    def play(self, turn: int) -> None:
        """Toward that turn. Asked twice, it plays no further."""
        self._play_while(lambda game: game.turn < turn)

    @_command()
    def until(self, when: str, turn: int) -> dict[str, Any]:
        """Look for the first turn from this one at whose end the condition holds."""
        story, began = self.story, time.monotonic()
        turn = max(story.line.earliest, min(turn, story.game.turn))
        if turn == story.game.turn:
            self._play_while(lambda game: game.turn < game.horizon and not game.holds(when))
            game = story.game
        else:
            game = self._probe if self._probe and self._probe.turn == turn else story.line.at(turn)
            while not game.holds(when) and game.turn < story.game.turn:
                story.line.repeat(game, game.turn + 1)
                if time.monotonic() - began > _SECONDS_AT_A_TIME:
                    break
            self._probe = game
        is_last = game.over or game.turn >= max(game.horizon, story.game.turn)
        return {"turn": game.turn, "holds": game.holds(when), "isLast": is_last}

    @_command()
    def seed(self, seed: str, turn: int) -> None:
        if not (seed.strip().isdecimal() and len(seed) < 30):
            raise ScenarioError("a seed is a whole number, 0 or more")
        chapters = tuple(
            chapter for chapter in self.story.recipe.chapters if chapter.mods or chapter.settings
        )
        self._replay(turn, seed=int(seed), chapters=chapters)
        self._kept.autosave = None

    @_command()
    def see(self, land: str) -> None:
        """Record the history as that land knew it too."""
        recipe = self.story.recipe
        if self._land(land) not in recipe.viewers:
            recipe = self.story.recipe = replace(recipe, viewers=(*recipe.viewers, land))
            if hides_pieces(self.story.game.world):
                self._adopt(Story(recipe).play_to(recipe.turn))

    @_command()
    def why(self, land: str, other: str | None, turn: int, as_known: bool) -> list[answers.Section]:
        """`as_known` leaves out what the land cannot know."""
        if not self.story.recording.start < turn <= self.story.game.turn:
            raise ScenarioError(f"turn {turn} has not been played")
        other = other and self._land(other)
        found = explain(self.story.line, self._land(land), other, turn)
        if as_known:
            found = for_seat.as_known(found, self.story.game.sight_of(land))
        return answers.why(found)

    @_command(for_what_is_shown=True)
    def motives(self, events: list[int]) -> dict[int, Any]:
        found = {}
        for id in sorted(id for id in events if 0 < id <= len(self.story.recording.told)):
            try:
                decision = explain_event(self.story.line, id)
            except Unrepeatable:
                continue
            found[id] = decision and motives(self.story.game, decision)
        return found

    # Mod and Ask

    @_command()
    def settings(self) -> dict[str, Any]:
        return answers.settings(self.story.game)

    @_command()
    def set(self, changes: dict[str, str | None], turn: int) -> None:
        """Each value is as `--set` takes it. None takes a change back."""
        settings = self.story.recipe.settings | {
            key: None if text is None else parse_value(text) for key, text in changes.items()
        }
        self._replay(
            turn, settings={key: value for key, value in settings.items() if value is not None}
        )

    @_command()
    def keep_mod(self, name: str) -> str:
        return keeping.keep_mod(name, self.story.recipe.settings).name

    @_command(for_what_is_shown=True)
    def keep_moment(self, name: str, when: str, turn: int) -> str:
        """A test that the condition holds at the end of that turn of this very game."""
        story, start = self.story, self.story.recording.start
        if turn <= start or not story.line.at(turn).holds(when):
            raise ScenarioError(f"that does not hold at the end of turn {turn}")
        recipe, expectation = story.recipe.until(turn), {"finally": when, "turns": turn - start}
        if recipe.chapters and (rolled := recipe.chapters[-1]).seed is not None:
            since = rolled.turn or start
            expectation |= {**self._from(since), "turns": turn - since, "seeds": str(rolled.seed)}
            recipe = replace(recipe, turn=since, chapters=recipe.chapters[:-1])
        return keeping.keep_test(name, Story(recipe).play_to(recipe.turn).game, expectation).name

    def _from(self, turn: int) -> dict[str, int]:
        return {"from_turn": turn} if turn > self.story.recording.start else {}

    # Play

    def _land(self, land: str) -> str:
        if land not in self.story.game.lands:
            raise ScenarioError(suggestions.unknown("land", land, self.story.game.lands))
        return land

    def _player(self) -> str:
        if not (player := self.story.player):
            raise ScenarioError("no land has been taken")
        return player

    def _go_back(self, recipe: Recipe) -> None:
        self.story.go_back(recipe)
        self._before = None
        self._adopt(self.story)

    @contextmanager
    def _ordering(self) -> Iterator[Game]:
        with self._changing() as story:
            yield story.game
            story.note_steps()
        self._save()

    @_command(for_what_is_shown=True)
    def take(self, land: str, turn: int, delegate: list[str]) -> None:
        """From the end of that turn. What came after it is dropped, but stays in its autosave."""
        story = self.story
        then = story.game if turn >= story.game.turn else story.line.at(turn)
        if then.over or not (land in then.lands and then.lands[land].alive):
            raise ScenarioError(f"{land} cannot be played from turn {turn + 1}")
        if then is not story.game:
            self._kept.autosave = None
            self._go_back(story.recipe.until(turn))
        self._goal = self._before = None
        self.see(land)
        with self._ordering() as game:
            if self.story.player not in (None, land):
                game.seat(self._player(), delegate=delegation.KINDS)
            self.story.line.keep()
            game.seat(land, delegate=delegate)

    @_command(for_what_is_shown=True)
    def hand_back(self) -> None:
        with self._ordering() as game:
            game.seat(self._player(), delegate=delegation.KINDS)

    @_command()
    def foresee(self, order: str, arguments: dict[str, Any]) -> dict[str, Any]:
        return desk.foresee(self.story.game, self._player(), order, arguments)

    @_command(for_what_is_shown=True)
    def order(self, order: str, arguments: dict[str, Any]) -> None:
        with self._ordering() as game:
            game.seat(self._player()).order(order, **arguments)

    @_command(for_what_is_shown=True)
    def end_turn(self) -> None:
        self._player()
        self.play(self.story.game.turn + 1)

    @_command(for_what_is_shown=True)
    def undo(self) -> None:
        """The last order of the coming turn; or, if it has none, the end of the turn before."""
        recipe = self.story.recipe
        if not recipe.steps:
            raise ScenarioError("there is nothing to undo")
        given = recipe.until(recipe.turn + 1).steps
        if given and given[-1]["turn"] > recipe.turn:
            self._go_back(replace(recipe, steps=given[:-1]))
        else:
            self._go_back(replace(recipe.until(recipe.turn), turn=recipe.turn - 1))
        self._save()

    @_command(for_what_is_shown=True)
    def start_again(self) -> None:
        """Without any player's orders."""
        recipe = self.story.recipe
        self._kept.autosave = None
        self._go_back(recipe.until(self.story.line.earliest))


def _first_recipe(opening: Opening) -> Recipe:
    opened = opening.read()
    if not opened.progress:
        return Recipe(opened, opened.turn)
    game = Game(opened, output=lambda _: None)
    start, chapters = game.simulation.beginning()
    taken = tuple(land.id for land in game.world.lands if any(land.withheld.values()))
    bare = replace(start, orders=(), orders_saved=0)
    return Recipe(bare, opened.turn, steps=start.orders, chapters=chapters, viewers=taken)


def _map_key(game: Game) -> str:
    """It changes if the map has to be drawn again."""
    shapes = shapes_path(game.scenario)
    places = [(id, place.sea, place.position) for id, place in game.scenario.provinces.items()]
    drawn_from = (
        places,
        game.world.atlas.borders,
        shapes and shapes.is_file() and shapes.stat().st_mtime_ns,
    )
    return hashlib.sha256(repr(drawn_from).encode()).hexdigest()[:16]
