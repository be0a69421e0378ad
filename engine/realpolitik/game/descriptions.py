"""Words for lands and provinces, and for the fields, treaties, buildings and goods of mods."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from realpolitik.game.sentences import amounts, counted
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.world.pieces import Clause, Land, Province
from realpolitik.world.rulebook import Modifier
from realpolitik.world.ruleset import Building, Field, Resource, Ruleset, TreatyType, Unit
from realpolitik.world.state import World

#: Of any list. So a briefing is about as long on the largest map as on the smallest.
MOST_NAMED = 8


def label(piece: Land | Province | LandView | ProvinceView) -> str:
    """Its name. Orders take ids, so one that the name does not give away is told too."""
    letters = unicodedata.normalize("NFKD", piece.name).encode("ascii", "ignore").decode()
    is_plain = letters.lower().replace(" ", "_").replace("-", "_") == piece.id
    return piece.name if is_plain else f"{piece.name} [{piece.id}]"


def at_most(things: list[str], most: int | None = MOST_NAMED) -> list[str]:
    more = [f"and {len(things) - most:,} more"] if most and len(things) > most else []
    return [*things[:most], *more]


def some(things: Iterable[str], between: str = ", ", most: int | None = MOST_NAMED) -> str:
    return between.join(at_most(list(things), most))


def spoken(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


def until(turn: int | None) -> str:
    return f" (to turn {turn})" if turn else ""


def value_of(world: World, field: Field, value: Any) -> str:
    """Empty if there is none."""
    if value is None or value == "":
        return ""
    if field.type in ("land", "province"):
        return str(world.ids()[field.type][value].name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{round(value, 4):,}"


def lines(world: World, piece: LandView | ProvinceView, in_full: bool = True) -> Iterator[str]:
    """Its fields, goods and modifiers. Fields that a mod has not described are told `in_full`."""
    is_land, values = isinstance(piece, LandView), piece.fields
    said = {
        spoken(name): value_of(world, field, values[name])
        for name, field in world.ruleset.fields("land" if is_land else "province").items()
        if in_full or field.is_for_players
    }
    if any(said.values()):
        yield ". ".join(f"{name}: {value}" for name, value in said.items() if value)
    yield from _holdings(world.ruleset, piece)
    learnt = {*piece.technologies, piece.institution} if is_land else ()
    by_label: dict[str, dict[Modifier, int]] = defaultdict(dict)
    for modifier, terms in piece.modifier_terms.items():
        for label, percent in terms.items():
            by_label[label][modifier] = percent
    for label, modifiers in sorted(by_label.items()):
        if label not in learnt:
            yield f"{spoken(label)}: {effect(modifiers)}{until(piece.modifier_ends.get(label))}"


def _holdings(ruleset: Ruleset, piece: LandView | ProvinceView) -> Iterator[str]:
    if ruleset.has_units and piece.army:
        yield f"Troops: {present(piece.units)}"
    if isinstance(piece, LandView):
        stocks = [
            f"{held:,} {name} ({piece.balance[name]:+,})" for name, held in piece.stocks.items()
        ]
        yield from [f"Goods: {', '.join(stocks)}"] if stocks else ()
    elif ruleset.resources or ruleset.has_units:
        facts = {"Terrain": piece.terrain, "Yields": present(piece.yields)}
        if said := ". ".join(f"{name}: {fact}" for name, fact in facts.items() if fact):
            yield said


def present(by_name: Mapping[str, int]) -> str:
    return amounts({name: amount for name, amount in by_name.items() if amount})


def about_unit(ruleset: Ruleset, unit: Unit, known: Iterable[str]) -> str:
    upkeep = amounts({"gold": unit.upkeep} | ruleset.upkeeps.get(unit.name, {}))
    terrain = ", ".join(f"{name} {percent:+}%" for name, percent in unit.terrain.items())
    return _joined(
        f"strength {unit.strength}%" * (unit.strength != 100),
        f"beats {' and '.join(unit.beats)}" * bool(unit.beats),
        terrain,
        f"upkeep is {upkeep} a turn for 10,000",
        effect({}, unit.requires, known),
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
    lacking = " and ".join(name for name in requires if name not in known)
    said = ", ".join(
        f"{name.replace('_', ' ')} {percent:+}%" for name, percent in modifiers.items()
    )
    return _joined(said, lacking and f"needs {lacking}")


def about_building(building: Building, known: Iterable[str]) -> str:
    levels = f"up to {building.most}, and the n-th costs n times this" * (building.most > 1)
    does = effect(building.modifiers, building.requires, known)
    return _joined(building.meaning, does, levels)


def about_treaty(treaty: TreatyType) -> str:
    lasts = f"for {counted(treaty.turns, 'turn')}" if treaty.turns else "until it is ended"
    return _joined(treaty.meaning, "secret" * treaty.secret, lasts, effect(treaty.modifiers))


def clauses(world: World, listed: Iterable[Clause]) -> str:
    """Each thing that would change hands, with none left out."""
    lots: dict[tuple[str, str], list[str]] = defaultdict(list)
    for clause in listed:
        thing = f"{clause.gold:,} gold" if clause.gold else "its submission"
        province = world.province_by_id.get(clause.province or "")
        lots[clause.giver, clause.taker].append(label(province) if province else thing)
    lands = world.land_by_id
    return "; ".join(
        f"{lands[giver].name} gives {lands[taker].name} {', '.join(things)}"
        for (giver, taker), things in lots.items()
    )


def _joined(*parts: str) -> str:
    return "; ".join(part.rstrip(".") for part in parts if part)
