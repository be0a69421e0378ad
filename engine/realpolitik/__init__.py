"""A diplomacy simulator: Python says what is possible, Lua says what is wanted."""

from importlib import import_module
from typing import TYPE_CHECKING

from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError
from realpolitik.support.limits import Limits

if TYPE_CHECKING:
    from realpolitik.game import Game

__all__ = ["Game", "GameWarning", "Limits", "ModError", "OrderRefused", "ScenarioError"]


def __getattr__(name: str) -> object:
    # pytest imports this package for its plugin in every project; the engine loads on first use.
    if name == "Game":
        from realpolitik.game import Game

        return Game
    if name == "lab":
        return import_module(f"{__name__}.lab")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
