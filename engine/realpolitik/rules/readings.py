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
    "fields": lambda world, piece: fields.values(world.ruleset, piece),
    "modifiers": _modifiers,
    "modifier_terms": _modifier_terms,
    "modifier_ends": lambda _, piece: {
        key: each.ends for key, each in piece.effects.items() if each.ends
    },
    "buildings": lambda world, piece: dict.fromkeys(world.ruleset.buildings, 0) | piece.buildings,
    "units": lambda world, piece: _by_kind(world, piece.units, piece.army),
    "guest_units": lambda world, province: {
        guest.id: _by_kind(world, province.guest_units.get(guest, {}), province.guests[guest])
        for guest in sorted(province.guests, key=by_id)
    },
    "stocks": lambda world, land: {
        name: land.stocks.get(name, 0) for name in world.ruleset.resources
    },
    "ledger": lambda world, land: {
        name: dict(sorted(land.ledger.get(name, {}).items()))
        if land.ledger_turn >= world.turn
        else {}
        for name in world.ruleset.resources
    },
    "yields": _yields,
    "balance": goods.balance,
    "bonuses": lambda _, land: land.bonuses.as_factors(),
    "treaties": lambda _, land: [to_record(each, TreatyRecord) for each in land.treaties],
}


def reader(piece: type, name: str) -> Callable[[World, Any], Any]:
    """Any other attribute is shown as it is saved."""
    return _READINGS.get(name) or as_plain(piece, name)
