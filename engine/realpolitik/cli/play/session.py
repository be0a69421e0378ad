"""A game that one person is playing, and can take back."""

from collections.abc import Callable
from typing import Any

from realpolitik.game import Game, Seat
from realpolitik.game.sitting import Sitting
from realpolitik.game.views import LandView
from realpolitik.rules.knowledge import Sight
from realpolitik.world.events import Event
from realpolitik.world.pieces import Land

MOST_TURNS_UNDONE = 50


class Session(Sitting):
    def __init__(self, game: Game, player: str, turns: int | None, is_open: bool = False) -> None:
        super().__init__(game, MOST_TURNS_UNDONE)
        self.player, self.is_open = player, is_open
        self.last_turn = None if turns is None else game.turn + turns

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

    def heard_after(self, deed: Callable[[], object]) -> list[Event]:
        """What the player learns of by it."""
        told = len(self.sight.world.events)
        deed()
        return self.sight.events(told)

    def order(self, name: str, arguments: dict[str, Any]) -> None:
        self.make(lambda game: game.order(self.player, name, **arguments))
