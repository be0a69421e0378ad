"""One game: its inputs, its turns, and what programs see of it."""

from realpolitik.game.game import Game
from realpolitik.game.seat import Seat

__all__ = ["Game", "Seat"]
