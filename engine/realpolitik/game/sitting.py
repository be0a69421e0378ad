"""A game that is played from outside: a failure loses no order, and turns can be taken back."""

from collections import deque
from collections.abc import Callable

from realpolitik.errors import ModError, ScenarioError
from realpolitik.game.game import Game

Move = Callable[[Game], object]


class Sitting:
    def __init__(self, game: Game, most_undone: int = 0) -> None:
        self.game = game
        # How each turn stood before the moves from outside, the coming turn last.
        self._openings = deque([game.blueprint()], maxlen=most_undone + 1)
        self._moves: list[Move] = []

    def make(self, move: Move) -> None:
        try:
            move(self.game)
        except (ModError, KeyboardInterrupt):
            self._put_back()
            raise
        self._moves.append(move)

    def play_turn(self) -> None:
        try:
            self._openings.append(self.game.run(1).blueprint())
        except BaseException:
            self._put_back()
            raise
        self._moves = []

    def undo(self) -> None:
        """Take back this turn's moves; if there are none, the turn before and its moves."""
        if not self._moves:
            if len(self._openings) == 1:
                raise ScenarioError("there is nothing left to undo")
            self._openings.pop()
        self._moves = []
        self._put_back()

    def _put_back(self) -> None:
        self.game = self.game.going_on_from(self._openings[-1])
        for move in self._moves:
            move(self.game)
