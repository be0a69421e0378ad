"""A diplomacy simulator: Python says what is possible, Lua says what is wanted."""

from importlib import import_module
from typing import TYPE_CHECKING

from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError
from realpolitik.support import notebooks
from realpolitik.support.limits import Limits

if TYPE_CHECKING:
    from realpolitik.game import Game, Seat

__all__ = ["Game", "GameWarning", "Limits", "ModError", "OrderRefused", "ScenarioError", "Seat"]


def __getattr__(name: str) -> object:
    # pytest imports this package for its plugin in every project; the engine loads on first use.
    if name in ("Game", "Seat"):
        return getattr(import_module(f"{__name__}.game"), name)
    if name in ("env", "lab"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _draw(subject: object) -> str | None:
    from realpolitik.report.pages.notebook import page_of

    return page_of(subject)


notebooks.draw_with(_draw)
