"""The history that the page shows: played on, played again, and kept whole when a mod fails."""

import hashlib
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError
from realpolitik.files.mods import bundled_mod
from realpolitik.files.scenario import shapes_path
from realpolitik.game import Game
from realpolitik.report.pages.replay import drawing
from realpolitik.report.pages.replay.contents import histories
from realpolitik.studio import desk, keeping
from realpolitik.studio.parting import parting
from realpolitik.studio.sources import Opening, Sources, bundled_digests
from realpolitik.studio.story import Recipe, Story
from realpolitik.support import bundled

#: A command plays for about this long, so that the page can show progress and be heard.
SECONDS_AT_A_TIME = 0.5
_MOST_WARNINGS = 20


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


class Workbench:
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

    def begin(self, kept: bytes) -> None:
        self._kept: Kept = pickle.loads(kept)
        recipe = self._kept.recipe or _first_recipe(self._kept.opening)
        self._sources = Sources.of(recipe.opened)
        self._adopt(Story.played(recipe))

    def reload(self, turn: int, changed: list[Path]) -> None:
        """Those files have changed. It plays up to the turn that is being looked at."""
        if any(bundled.SCRIPTS in path.parents for path in changed):
            bundled_mod.cache_clear()
        self._replay(turn)

    def catch_up(self) -> None:
        """Play on toward the turn that the history had reached before it was played again."""
        if self._goal is not None:
            self._play_while(lambda game: game.turn < (self._goal or 0))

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

    def _adopt(self, story: Story) -> None:
        story.open_turn()
        self._kept.cuts += 1
        self.story, self._goal, self._probe, self._is_changed = story, None, None, True

    def _replay(self, turn: int, **changes: Any) -> None:
        """If that fails, the last good history stays."""
        good = self._before if self._goal is not None and self._before else self.story
        opened = self._kept.opening.read_again(good.recipe.opened)
        self._sources, warned = Sources.of(opened), self._warnings
        recipe = replace(self.story.recipe, opened=opened, bundled=bundled_digests(), **changes)
        if recipe == self.story.recipe:
            # A file was saved twice, or only the shapes changed. Where history parted still holds.
            self._is_changed = True
            return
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
                self._adopt(Story.played(self.story.recipe))
            raise

    def _play_while(self, goes_on: Callable[[Game], bool]) -> None:
        began = time.monotonic()
        with self._changing() as story:
            while not story.game.over and goes_on(story.game):
                story.play_turn()
                story.open_turn()
                self._save()
                if time.monotonic() - began > SECONDS_AT_A_TIME:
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

    def _go_back(self, recipe: Recipe) -> None:
        self.story.go_back(recipe)
        self._before = None
        self._adopt(self.story)


def _first_recipe(opening: Opening) -> Recipe:
    opened = opening.read()
    if not opened.progress:
        return Recipe(opened, opened.turn)
    game = Game(opened, output=lambda _: None)
    start, chapters = game.simulation.beginning()
    taken = tuple(land.id for land in game.world.lands if land.is_taken)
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
