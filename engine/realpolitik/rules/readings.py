"""Tables about a land or a province, as plain data. Python's views and Lua both show these."""

from collections.abc import Callable
from typing import Any

from realpolitik.rules import fields, goods
from realpolitik.world import modifiers
from realpolitik.world.pieces import Goods, Land, Piece, by_id
from realpolitik.world.records import as_plain, to_record
from realpolitik.world.snapshot import TreatyRecord
from realpolitik.world.state import World
from realpolitik.world.units import Units

OF_MODIFIERS = ("modifiers", "modifier_terms", "modifier_ends")
#: What a land has for each resource or kind of unit, beside its declared attributes.
OF_GOODS = ("units", "yields", "balance")


def _modifiers(world: World, piece: Piece) -> dict[str, int]:
    if isinstance(piece, Land):
        return {name: percent - 100 for name, percent in piece.percent.items()}
    return {name: piece.modifiers.get(name, 0) for name in world.ruleset.modifiers}


def _modifier_terms(world: World, piece: Piece) -> dict[str, dict[str, int]]:
    terms = modifiers.terms(world.ruleset, piece)
    return {name: dict(sorted(terms.get(name, {}).items())) for name in world.ruleset.modifiers}


def _by_kind(world: World, units: Units, troops: int) -> Units:
    return dict.fromkeys(sorted(world.ruleset.units), 0) | world.ruleset.complete(units, troops)


def _yields(world: World, piece: Piece) -> Goods:
    if isinstance(piece, Land):
        return goods.flows(world, piece).produced.copy()
    return goods.yields(world, piece)


_READINGS: dict[str, Callable[[World, Any], Any]] = {
    "fields": lambda world, it: fields.values(world.ruleset, it),
    "modifiers": _modifiers,
    "modifier_terms": _modifier_terms,
    "modifier_ends": lambda _, it: {
        key: each.ends for key, each in it.effects.items() if each.ends
    },
    "buildings": lambda world, it: dict.fromkeys(world.ruleset.buildings, 0) | it.buildings,
    "units": lambda world, it: _by_kind(world, it.units, it.army),
    "guest_units": lambda world, it: {
        guest.id: _by_kind(world, it.guest_units.get(guest, {}), it.guests[guest])
        for guest in sorted(it.guests, key=by_id)
    },
    "stocks": lambda world, it: {name: it.stocks.get(name, 0) for name in world.ruleset.resources},
    "ledger": lambda world, it: {
        name: dict(sorted(it.ledger.get(name, {}).items())) if it.ledger_turn >= world.turn else {}
        for name in world.ruleset.resources
    },
    "yields": _yields,
    "balance": goods.balance,
    "bonuses": lambda _, it: it.bonuses.as_factors(),
    "treaties": lambda _, it: [to_record(each, TreatyRecord) for each in it.treaties],
}


def reader(piece: type, name: str) -> Callable[[World, Any], Any]:
    """Any other attribute is shown as it is saved."""
    return _READINGS.get(name) or as_plain(piece, name)
