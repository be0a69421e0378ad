"""Words for what mods add: fields, treaties, modifiers and buildings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from realpolitik.game import Game, ruleset_of
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.report.sentences import counted
from realpolitik.world.rulebook import Modifier
from realpolitik.world.ruleset import Building, Field, TreatyType


def spoken(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


def until(turn: int | None) -> str:
    return f" (to turn {turn})" if turn else ""


def value_of(game: Game, field: Field, value: Any) -> str:
    """Empty if there is none."""
    if value is None or value == "":
        return ""
    if field.type in ("land", "province"):
        return str((game.lands if field.type == "land" else game.provinces)[value].name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{round(value, 4):,}"


def lines(game: Game, it: LandView | ProvinceView) -> Iterator[str]:
    """Its fields, and each of its modifiers but those of what a land has learnt."""
    is_land = isinstance(it, LandView)
    declared, values = ruleset_of(game).fields("land" if is_land else "province"), it.fields
    said = {spoken(name): value_of(game, field, values[name]) for name, field in declared.items()}
    if any(said.values()):
        yield ". ".join(f"{name}: {value}" for name, value in said.items() if value)
    learnt = {*it.technologies, it.institution} if is_land else ()
    by_label: dict[str, dict[Modifier, int]] = defaultdict(dict)
    for modifier, terms in it.modifier_terms.items():
        for label, percent in terms.items():
            by_label[label][modifier] = percent
    for label, modifiers in sorted(by_label.items()):
        if label not in learnt:
            yield f"{spoken(label)}: {effect(modifiers)}{until(it.modifier_ends.get(label))}"


def effect(
    modifiers: Mapping[Modifier, int], requires: Iterable[str] = (), known: Iterable[str] = ()
) -> str:
    lacking = " and ".join(it for it in requires if it not in known)
    said = ", ".join(f"{name} {percent:+}%" for name, percent in modifiers.items())
    return _joined(said, lacking and f"needs {lacking}")


def about_building(building: Building, land: LandView) -> str:
    levels = f"up to {building.most}, and the n-th costs n times this" * (building.most > 1)
    does = effect(building.modifiers, building.requires, land.technologies)
    return _joined(building.meaning, does, levels)


def about_treaty(treaty: TreatyType) -> str:
    lasts = f"for {counted(treaty.turns, 'turn')}" if treaty.turns else "until it is ended"
    return _joined(treaty.meaning, lasts, effect(treaty.modifiers))


def _joined(*parts: str) -> str:
    return "; ".join(part.rstrip(".") for part in parts if part)
