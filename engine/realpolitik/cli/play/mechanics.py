"""Words for what mods add: fields, treaties, modifiers, buildings, goods and units."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from realpolitik.game import Game
from realpolitik.game.sentences import amounts, counted
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.world.rulebook import Modifier
from realpolitik.world.ruleset import Building, Field, Resource, Ruleset, TreatyType, Unit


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
    declared, values = game.ruleset.fields("land" if is_land else "province"), it.fields
    said = {spoken(name): value_of(game, field, values[name]) for name, field in declared.items()}
    if any(said.values()):
        yield ". ".join(f"{name}: {value}" for name, value in said.items() if value)
    yield from _holdings(game.ruleset, it)
    learnt = {*it.technologies, it.institution} if is_land else ()
    by_label: dict[str, dict[Modifier, int]] = defaultdict(dict)
    for modifier, terms in it.modifier_terms.items():
        for label, percent in terms.items():
            by_label[label][modifier] = percent
    for label, modifiers in sorted(by_label.items()):
        if label not in learnt:
            yield f"{spoken(label)}: {effect(modifiers)}{until(it.modifier_ends.get(label))}"


def _holdings(ruleset: Ruleset, it: LandView | ProvinceView) -> Iterator[str]:
    if ruleset.has_units and it.army:
        yield f"Troops: {present(it.units)}"
    if isinstance(it, LandView):
        stocks = [f"{held:,} {name} ({it.balance[name]:+,})" for name, held in it.stocks.items()]
        yield from [f"Goods: {', '.join(stocks)}"] if stocks else ()
    elif ruleset.resources or ruleset.has_units:
        facts = {"Terrain": it.terrain, "Yields": present(it.yields)}
        if said := ". ".join(f"{name}: {fact}" for name, fact in facts.items() if fact):
            yield said


def present(by_name: Mapping[str, int]) -> str:
    return amounts({name: amount for name, amount in by_name.items() if amount})


def about_unit(ruleset: Ruleset, unit: Unit, land: LandView) -> str:
    upkeep = amounts({"gold": unit.upkeep} | ruleset.upkeeps.get(unit.name, {}))
    terrain = ", ".join(f"{name} {percent:+}%" for name, percent in unit.terrain.items())
    return _joined(
        f"strength {unit.strength}%" * (unit.strength != 100),
        f"beats {' and '.join(unit.beats)}" * bool(unit.beats),
        terrain,
        f"upkeep is {upkeep} a turn for 10,000",
        effect({}, unit.requires, land.technologies),
    )


def about_resource(resource: Resource) -> str:
    return _joined(
        f"worth about {resource.worth:g} gold",
        f"from {', '.join(resource.terrain)}" * bool(resource.terrain),
        f"each point of richness needs {resource.need:,} a turn" * bool(resource.need),
        f"a land that has none suffers {effect(resource.shortage)}" * bool(resource.shortage),
    )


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
