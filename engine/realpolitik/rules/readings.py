"""Tables about a land or a province, as plain data. Python's views and Lua both show these."""

from collections.abc import Callable
from typing import Any

from realpolitik.rules import fields
from realpolitik.world import modifiers
from realpolitik.world.pieces import Land, Piece
from realpolitik.world.records import as_plain, to_record
from realpolitik.world.snapshot import TreatyRecord
from realpolitik.world.state import World

OF_MODIFIERS = ("modifiers", "modifier_terms", "modifier_ends")


def _modifiers(world: World, piece: Piece) -> dict[str, int]:
    if isinstance(piece, Land):
        return {name: percent - 100 for name, percent in piece.percent.items()}
    return {name: piece.modifiers.get(name, 0) for name in world.ruleset.modifiers}


def _modifier_terms(world: World, piece: Piece) -> dict[str, dict[str, int]]:
    terms = modifiers.terms(world.ruleset, piece)
    return {name: dict(sorted(terms.get(name, {}).items())) for name in world.ruleset.modifiers}


_READINGS: dict[str, Callable[[World, Any], Any]] = {
    "fields": lambda world, it: fields.values(world.ruleset, it),
    "modifiers": _modifiers,
    "modifier_terms": _modifier_terms,
    "modifier_ends": lambda _, it: {
        key: each.ends for key, each in it.effects.items() if each.ends
    },
    "buildings": lambda world, it: dict.fromkeys(world.ruleset.buildings, 0) | it.buildings,
    "bonuses": lambda _, it: it.bonuses.as_factors(),
    "treaties": lambda _, it: [to_record(each, TreatyRecord) for each in it.treaties],
}


def reader(piece: type, name: str) -> Callable[[World, Any], Any]:
    """Any other attribute is shown as it is saved."""
    return _READINGS.get(name) or as_plain(piece, name)
