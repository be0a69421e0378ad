"""One game: its inputs, its turns, and what programs see of it."""

from realpolitik.game.game import Game, registry_of, ruleset_of, simulation_of
from realpolitik.game.seat import Seat

__all__ = ["Game", "Seat", "registry_of", "ruleset_of", "simulation_of"]
