"""A game that one person is playing, and can take back."""

from collections import deque
from typing import Any

from realpolitik.errors import ModError, ScenarioError
from realpolitik.game import Game, Seat
from realpolitik.game.views import LandView
from realpolitik.rules.knowledge import Sight
from realpolitik.world.events import Event
from realpolitik.world.pieces import Land

MOST_TURNS_UNDONE = 50


class Session:
    def __init__(self, game: Game, player: str, turns: int | None, is_open: bool = False) -> None:
        self.game, self.player, self.is_open = game, player, is_open
        self.last_turn = None if turns is None else game.turn + turns
        #: Whether anything has happened since the last autosave.
        self.is_unsaved = False
        # How each turn stood before the player's orders, the coming turn last.
        self._openings = deque([game.blueprint()], maxlen=MOST_TURNS_UNDONE + 1)
        self._has_ordered = False

    @property
    def seat(self) -> Seat:
        return self.game.seat(self.player, open=self.is_open)

    @property
    def sight(self) -> Sight:
        return self.game.sight_of(self.player, self.is_open)

    @property
    def land(self) -> LandView:
        return self.seat.lands[self.player]

    @property
    def piece(self) -> Land:
        return self.sight.world.land_by_id[self.player]

    @property
    def is_time_up(self) -> bool:
        return self.last_turn is not None and self.game.turn >= self.last_turn

    def order(self, name: str, arguments: dict[str, Any]) -> list[Event]:
        """Gives what came of it. Raises `OrderRefused`."""
        told = len(self.sight.world.events)
        # Only a mod's code can fail half-way through an order.
        before = self.game.blueprint() if self.game.ruleset.mechanics() else None
        try:
            self.game.order(self.player, name, **arguments)
        except (ModError, KeyboardInterrupt):
            self.game = Game(before) if before else self.game
            raise
        self._has_ordered = self.is_unsaved = True
        return self.sight.events(told)

    def delegate(self, kinds: str) -> None:
        self.game.seat(self.player, kinds)
        self._has_ordered = self.is_unsaved = True

    def end_turn(self) -> list[Event]:
        """A turn that fails or is interrupted leaves the game as it was, orders and all."""
        told = len(self.sight.world.events)
        before = self.game.blueprint() if self._has_ordered else self._openings[-1]
        try:
            after = self.game.run(1).blueprint()
        except BaseException:
            self.game = Game(before)
            raise
        self._openings.append(after)
        self._has_ordered, self.is_unsaved = False, True
        return self.sight.events(told)

    def undo(self) -> None:
        """Take back this turn's orders; if there are none, the turn before and its orders."""
        if not self._has_ordered:
            if len(self._openings) == 1:
                raise ScenarioError("there is nothing left to undo")
            self._openings.pop()
        self.game = Game(self._openings[-1])
        self._has_ordered, self.is_unsaved = False, True
