"""What the dossier and the tooltip list of a land or a province: buildings, fields, modifiers."""

from collections.abc import Iterator

from realpolitik.rules import fields
from realpolitik.world import modifiers
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World


def details(world: World, piece: Land | Province) -> Iterator[tuple[str, str, str]]:
    """Each is a section, a label and a value, in words."""
    is_province = isinstance(piece, Province)
    if isinstance(piece, Province):
        yield from (("buildings", name, str(it)) for name, it in piece.buildings.items() if it)
    if declared := world.ruleset.fields("province" if is_province else "land"):
        for name, value in fields.values(world.ruleset, piece).items():
            if name in declared and value not in (None, ""):
                yield "fields", name, _worded(world, declared[name].type, value)
    if isinstance(piece, Land) or piece.modifiers or piece.effects:
        by_label: dict[str, list[str]] = {}
        for name, terms in sorted(modifiers.terms(world.ruleset, piece).items()):
            for label, percent in terms.items():
                by_label.setdefault(label, []).append(f"{name} {percent:+,}%")
        yield from (("modifiers", label, ", ".join(it)) for label, it in by_label.items())


def _worded(world: World, type: str, value: object) -> str:
    if type == "land" and value in world.land_by_id:
        return world.land_by_id[str(value)].name
    if type == "province" and value in world.province_by_id:
        return world.province_by_id[str(value)].name
    if isinstance(value, bool):
        return "yes" if value else "no"
    # Ungrouped, since a number may be a year.
    return f"{value:g}" if isinstance(value, float) else str(value)
