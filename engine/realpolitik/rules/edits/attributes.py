"""Edits of the attributes that `world/pieces.py` declares."""

from collections.abc import Mapping
from typing import Any

from realpolitik.world.attributes import edited
from realpolitik.world.pieces import Land, Piece, Province
from realpolitik.world.state import World
from realpolitik.world.units import portion, without


def edit(world: World, piece: Piece, keys: Mapping[str, Any]) -> None:
    """Those of an edit's keys that are the piece's. A table adds to its own."""
    values = {}
    for attribute in edited(type(piece)):
        name = attribute.name
        if (value := keys.get(name)) is not None:
            values[name] = getattr(piece, name) | value if attribute.is_table else value
            if isinstance(piece, Land) and attribute.state.is_setting:
                piece.overrides[name] = value
    if isinstance(piece, Land):
        set_stocks(world, piece, values.pop("stocks", {}), keys.get("reason"))
        if values.get("ai", piece.ai) != piece.ai:
            world.changing_ai.append(piece)
    else:
        if levels := values.get("buildings"):
            values["buildings"] = {name: level for name, level in levels.items() if level}
        if piece.units or "units" in values:
            values |= _garrison(world, piece, values)
    world.change(piece, **values)


def set_stocks(world: World, land: Land, stocks: Mapping[str, int], reason: str | None) -> None:
    for name, amount in stocks.items():
        world.add_goods(land, name, amount - land.stocks.get(name, 0), reason or "edit")


def _garrison(world: World, province: Province, values: Mapping[str, Any]) -> dict[str, Any]:
    """An army is at least the units that are named. If none are, each kind keeps its share."""
    army = values.get("army", province.army)
    units = values.get("units") or portion(world.units_of(province.owner, province), army)
    return {"army": max(army, sum(units.values())), "units": without(units, world.ruleset.plain)}
