"""One history as the studio has it: what it is made from, its game, and its recording."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from realpolitik.errors import ModError, UnsavableData
from realpolitik.files.save import Chapter
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.game.timeline import Timeline
from realpolitik.report.pages.replay import Recording
from realpolitik.studio.sources import bundled_digests

#: To explain a turn, the game is played again from the checkpoint before it.
_TURNS_BETWEEN_CHECKPOINTS = 8
_MOST_PRINTED = 2000
_PRINTED_WITH_AN_ERROR = 5


@dataclass(frozen=True)
class Recipe:
    """All that a story is a function of."""

    #: As the files and the command line give it, at the earliest turn that can be played.
    opened: Blueprint
    turn: int
    #: These were chosen in the page, and hold from that earliest turn.
    seed: int | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    #: The orders and edits that players gave, and the later changes of dice or options.
    steps: tuple[dict[str, Any], ...] = ()
    chapters: tuple[Chapter, ...] = ()
    #: The lands whose own view is recorded.
    viewers: tuple[str, ...] = ()
    bundled: tuple[str, ...] = field(default_factory=bundled_digests)

    def until(self, turn: int) -> "Recipe":
        """Without what players did after that turn."""
        steps = tuple(step for step in self.steps if step["turn"] <= turn)
        chapters = tuple(chapter for chapter in self.chapters if (chapter.turn or 0) < turn)
        return replace(self, turn=turn, steps=steps, chapters=chapters)

    def blueprint(self) -> Blueprint:
        amended = self.opened.amend(seed=self.seed, settings=self.settings)
        played = amended.with_orders(self.steps)
        # As in a save, an order that a mod has since renamed is passed over with a warning.
        return replace(played, orders_saved=len(played.orders)) if self.steps else played


class Story:
    """It stands at its earliest turn until it is played."""

    def __init__(self, recipe: Recipe) -> None:
        #: What mods have printed, each line with its turn.
        self.printed: list[tuple[int, str]] = []
        self._printing_in = recipe.opened.turn
        with self._noting_prints():
            game = Game(recipe.blueprint(), output=self._print)
        game.simulation.chapters_ahead = recipe.chapters
        self.recipe = replace(recipe, turn=game.turn)
        self.line = Timeline(game)
        self.recording = Recording(game, viewers=recipe.viewers)

    @staticmethod
    def played(recipe: Recipe) -> "Story":
        return Story(recipe).play_to(recipe.turn)

    @property
    def game(self) -> Game:
        return self.line.game

    @property
    def player(self) -> str | None:
        """The land that has been taken."""
        return next((land.id for land in self.game.world.lands if land.is_taken), None)

    def _print(self, line: str) -> None:
        self.printed.append((self._printing_in, line))
        del self.printed[:-_MOST_PRINTED]

    @contextmanager
    def _noting_prints(self) -> Iterator[None]:
        """A story that fails is dropped, but what it printed last may tell why."""
        try:
            yield
        except ModError as error:
            for _, line in self.printed[-_PRINTED_WITH_AN_ERROR:]:
                error.add_note(line)
            raise

    def play_turn(self) -> None:
        game = self.game
        self._printing_in = game.turn + 1
        with self._noting_prints():
            game.run(1)
        self.recording.add_turn()
        self.recipe = replace(self.recipe, turn=game.turn)
        if game.turn % _TURNS_BETWEEN_CHECKPOINTS == 0 or self.player:
            with suppress(UnsavableData):
                self.line.keep()

    def play_to(self, turn: int) -> "Story":
        while self.game.turn < turn and not self.game.over:
            self.play_turn()
        return self

    def open_turn(self) -> None:
        """Carry out what players have already ordered for the coming turn."""
        coming = self._printing_in = self.game.turn + 1
        if self.player or any(step["turn"] == coming for step in self.recipe.steps):
            self.game.simulation.open_turn()

    def note_steps(self) -> None:
        """After the game has been given an order or an edit."""
        orders = self.game.simulation.beginning()[0].orders
        self.recipe = replace(self.recipe, steps=orders[len(self.recipe.opened.orders) :])

    def moment(self, recipe: Recipe) -> Blueprint:
        """The game of a recipe that differs from this one's only after its turn."""
        then, orders = self.line.at(recipe.turn).blueprint(), recipe.blueprint()
        return replace(then, orders=orders.orders, orders_saved=orders.orders_saved, words=())

    def go_back(self, recipe: Recipe) -> None:
        """As `Story.played(recipe)` would, but from the nearest checkpoint."""
        printed = [line for line in self.printed if line[0] <= recipe.turn]
        game = Game(self.moment(recipe), output=self._print)
        game.simulation.chapters_ahead = tuple(
            chapter for chapter in recipe.chapters if (chapter.turn or 0) >= recipe.turn
        )
        self.recipe, self.printed = recipe, printed
        self.line.go_on_with(game)
        self.recording.cut(recipe.turn)
        self.recording.follow(game)
