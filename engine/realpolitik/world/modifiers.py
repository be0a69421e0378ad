"""What adds to the modifiers of a land or a province, by label."""

from collections.abc import Mapping

from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import Modifier
from realpolitik.world.ruleset import Ruleset

Source = tuple[str, Mapping[Modifier, int]]


def _sources(ruleset: Ruleset, piece: Land | Province) -> list[Source]:
    found: list[Source] = []
    if isinstance(piece, Land):
        found += ((name, ruleset.technologies[name].modifiers) for name in piece.technologies)
        if name := piece.institution:
            found.append((name, ruleset.institutions[name].modifiers))
        found += ((each.kind, ruleset.treaties[each.kind].modifiers) for each in piece.treaties)
    else:
        for name, level in piece.buildings.items():
            if (building := ruleset.buildings.get(name)) and building.modifiers:
                found.append((name, {key: level * one for key, one in building.modifiers.items()}))
    for label, effect in piece.effects.items():
        found.append((label, effect.modifiers))
    return found


def terms(ruleset: Ruleset, piece: Land | Province) -> dict[Modifier, dict[str, int]]:
    """By modifier, then by label. A modifier that nothing touches is left out."""
    found: dict[Modifier, dict[str, int]] = {}
    for label, modifiers in _sources(ruleset, piece):
        for name, percent in modifiers.items():
            parts = found.setdefault(name, {})
            parts[label] = parts.get(label, 0) + percent
    return found


def totals(ruleset: Ruleset, piece: Land | Province) -> dict[Modifier, int]:
    """Those that come to 0 are left out."""
    sums: dict[Modifier, int] = {}
    for _, modifiers in _sources(ruleset, piece):
        for name, percent in modifiers.items():
            sums[name] = sums.get(name, 0) + percent
    return sums if all(sums.values()) else {name: total for name, total in sums.items() if total}
