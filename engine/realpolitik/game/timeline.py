"""Going back to any turn of a game, from the nearest moment of it that was kept."""

import warnings
from bisect import bisect_right
from contextlib import suppress

from realpolitik.errors import GameWarning, ModError, ScenarioError, UnsavableData
from realpolitik.files.save import Checkpoint
from realpolitik.game.game import Game

DIFFERENT = (
    "Played again, this game goes differently: a mod may act on `me.traced`, which is only for "
    "notes, or its storage may have been changed from the console."
)


class Unrepeatable(ScenarioError):
    """That turn cannot be played again as it was. The message says why."""


class Timeline:
    """It follows `game`, which may play on and take orders."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._kept: dict[int, Checkpoint] = {}

    def keep(self) -> None:
        """Note the game as it stands. The earliest moment of each turn is the one that is kept."""
        self._keep(self.game)

    def _keep(self, game: Game) -> None:
        if game.turn not in self._kept:
            checkpoint = game.simulation.checkpoint()
            # Once a turn has been opened, its first orders can be neither traced nor undone.
            if not checkpoint.progress.steps:
                self._kept[game.turn] = checkpoint

    def go_on_with(self, game: Game) -> None:
        """Follow a game that `at` gave. What was kept up to its turn still holds."""
        self.game = game
        self._kept = {turn: kept for turn, kept in self._kept.items() if turn <= game.turn}

    @property
    def earliest(self) -> int:
        """The first turn at whose end the game can be had again."""
        past = self.game.source.past
        return past.turn if past else self.game.scenario.first_turn - 1

    def at(self, turn: int) -> Game:
        """A new game at the end of that turn. Played on, it repeats the later orders."""
        past = self.game.source.past
        if turn < self.earliest and past and turn >= self.game.scenario.first_turn - 1:
            raise Unrepeatable(past.reason)
        if not self.earliest <= turn <= self.game.turn:
            raise ScenarioError(f"turn {turn} has not been played")
        nearest = max((kept for kept in self._kept if kept <= turn), default=None)
        with warnings.catch_warnings(action="ignore", category=GameWarning):
            again = self.game.rewound(None if nearest is None else self._kept[nearest])
        if turn > again.turn:
            self.repeat(again, turn)
            with suppress(UnsavableData):
                self._keep(again)
        return again

    def repeat(self, again: Game, last: int) -> None:
        """Play on a game that `at` gave, and make sure that it goes as the real one did."""
        history, seen = self.game.world.events, len(again.world.events)
        try:
            with warnings.catch_warnings(action="ignore", category=GameWarning):
                again.run(last - again.turn)
        except ModError as error:
            raise Unrepeatable(f"Played again, a mod fails: {error}") from error
        end = bisect_right(history, last, lo=seen, key=lambda event: event.turn)
        if again.turn < last or again.world.events[seen:] != history[seen:end]:
            raise Unrepeatable(DIFFERENT)
