"""What the dossier and the tooltip list of a land or a province, and what the map can show."""

from collections.abc import Iterator
from functools import reduce

import msgspec

from realpolitik.rules import fields, goods
from realpolitik.world import modifiers
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World
from realpolitik.world.units import plus


class View(msgspec.Struct, rename="camel"):
    """A way to colour the map: by one detail or amount."""

    what: str  # `land` or `province`
    section: str
    name: str
    is_number: bool
    usual: str = ""


def views(world: World) -> Iterator[View]:
    ruleset = world.ruleset
    if any(province.terrain for province in world.provinces):
        yield View("province", "terrain", "terrain", is_number=False)
    for what, section in (("province", "yields"), ("land", "stocks")):
        yield from (View(what, section, name, is_number=True) for name in ruleset.resources)
    for what in ("land", "province"):
        for name, field in ruleset.fields(what).items():
            usual = _worded(world, field.type, field.default)
            yield View(what, "fields", name, field.type in ("integer", "number"), usual)


def amounts(world: World, piece: Land | Province) -> Iterator[tuple[str, str, int]]:
    """Each is a section, a resource or a kind of unit, and how much."""
    if isinstance(piece, Land):
        sections = [("stocks", piece.stocks), ("balance", goods.balance(world, piece))]
        bodies = [world.ruleset.complete(piece.units, piece.army)]
    else:
        sections = [] if piece.sea else [("yields", goods.yields(world, piece))]
        bodies = [world.units_of(land, piece) for land in (piece.owner, *piece.guests)]
    if world.ruleset.has_units:
        sections.append(("units", reduce(plus, bodies)))
    for section, by_name in sections:
        yield from ((section, name, amount) for name, amount in sorted(by_name.items()) if amount)


def details(world: World, piece: Land | Province) -> Iterator[tuple[str, str, str]]:
    """Each is a section, a label and a value, in words."""
    is_province = isinstance(piece, Province)
    if declared := world.ruleset.fields("province" if is_province else "land"):
        for name, value in fields.values(world.ruleset, piece).items():
            if name in declared and value not in (None, ""):
                yield "fields", name, _worded(world, declared[name].type, value)
    if isinstance(piece, Land):
        yield from (("score", label, f"{points:+,}") for label, points in piece.score_terms.items())
    if isinstance(piece, Land) or piece.modifiers or piece.effects:
        by_label: dict[str, list[str]] = {}
        for name, terms in sorted(modifiers.terms(world.ruleset, piece).items()):
            for label, percent in terms.items():
                by_label.setdefault(label, []).append(f"{name} {percent:+,}%")
        yield from (("modifiers", label, ", ".join(effects)) for label, effects in by_label.items())


def _worded(world: World, type: str, value: object) -> str:
    if type == "land" and value in world.land_by_id:
        return world.land_by_id[str(value)].name
    if type == "province" and value in world.province_by_id:
        return world.province_by_id[str(value)].name
    if isinstance(value, bool):
        return "yes" if value else "no"
    # Ungrouped, since a number may be a year.
    return f"{value:g}" if isinstance(value, float) else str(value)
