"""The three kinds of order, which a player can each leave to the land's AI or keep from it."""

from typing import Literal, get_args

from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import Order

Kind = Literal["armies", "economy", "diplomacy"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_OF_ARMIES = ("recruit", "march", "disband", "raise_army", "cut_army")
_OF_DIPLOMACY = ("decide", "say")


def kind_of(order: Order) -> Kind:
    """Any order that names another land is diplomacy, a mod's too."""
    if order.name in _OF_ARMIES:
        return "armies"
    is_diplomacy = order.name in _OF_DIPLOMACY or "land" in order.arguments.values()
    return "diplomacy" if is_diplomacy else "economy"


def refusal(land: Land, order: Order) -> str | None:
    """Why the land's AI may not give that order."""
    kind = kind_of(order)
    return f"{land.name}'s player sees to its {kind}" if land.withheld.get(kind) else None
