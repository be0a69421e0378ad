"""What a land has, and what a change in that is worth by the auditor's own measure.

Nobody can say just what a province is worth, so each thing has a least and a most price in gold.
A gain is sure if it is still one with all that was won at its least, and all that was lost at its
most.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from realpolitik.rules import economy
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

#: A thing's sort and name, such as ("goods", "iron"). The engine's own have no name.
Thing = tuple[str, str]
#: Amounts, or changes in them. What is missing is 0.
Holdings = Counter[Thing]

GOLD, TROOPS, SCORE = ("gold", ""), ("troops", ""), ("score", "")
INCOME, RICHNESS, BUILDINGS = ("income", ""), ("richness", ""), ("buildings", "")
VASSALS = ("vassals", "")


class Price(NamedTuple):
    least: float
    most: float


# A point of richness brings one of income and one of score, so it comes to 11 to 100 in all.
_PRICES = {
    GOLD: Price(1, 1),
    INCOME: Price(3, 40),
    SCORE: Price(1, 30),
    RICHNESS: Price(7, 30),
    #: Counted by their cost.
    BUILDINGS: Price(0, 1),
}
#: Goods may be worth so many times what their mod says, or so many times less.
_DOUBT = 3


def _price(world: World, thing: Thing) -> Price:
    """Fields and modifiers have none: only their mod knows what they mean."""
    sort, name = thing
    if sort == "goods":
        stated = world.ruleset.resources[name].worth or 1
        return Price(stated / _DOUBT, stated * _DOUBT)
    if thing == TROOPS:
        cost = max(1, world.rules.unit_cost) / world.rules.troop_unit
        return Price(cost / _DOUBT, cost)
    return _PRICES.get(thing, Price(0, 0))


def least_worth(world: World, change: Mapping[Thing, int]) -> float:
    return sum(amount * _price(world, thing)[amount < 0] for thing, amount in change.items())


def most_worth(world: World, change: Mapping[Thing, int]) -> float:
    return sum(amount * _price(world, thing)[amount > 0] for thing, amount in change.items())


def is_from_nothing(world: World, change: Holdings) -> bool:
    """A sure gain that uses up no gold, goods or troops, so that they set it no limit."""
    used = (sort for (sort, _), amount in change.items() if amount < 0)
    return {"gold", "goods", "troops"}.isdisjoint(used) and least_worth(world, change) > 0


def less(holdings: Holdings, other: Holdings) -> Holdings:
    """Unlike `-`, it keeps what is below 0."""
    changes = {thing: holdings[thing] - other[thing] for thing in {**holdings, **other}}
    return Counter({thing: change for thing, change in changes.items() if change})


def holdings(world: World, land: Land) -> Holdings:
    held = Counter({GOLD: land.gold, TROOPS: land.army, SCORE: land.score})
    held[VASSALS] = len(land.vassals)
    held[INCOME] = economy.income(world.rules, land)
    held[RICHNESS] = sum(province.richness for province in land.provinces)
    held[BUILDINGS] = _cost_of_buildings(world, land.provinces)
    held.update({("goods", name): amount for name, amount in land.stocks.items()})
    held.update({("modifier", name): percent for name, percent in land.percent.items()})
    held["modifier", "upkeep"] *= -1
    for fields in (land.fields, *(province.fields for province in land.provinces)):
        for name, value in fields.items():
            if isinstance(value, int | float):
                held["field", name] += round(value)
    return held


def of_lot(world: World, provinces: Iterable[Province], goods: Mapping[str, int]) -> Holdings:
    """Roughly what they would add to `holdings`, for drawing up terms."""
    held = Counter({("goods", name): amount for name, amount in goods.items()})
    for province in provinces:
        output = province.richness * (2 + province.buildings.get("mine", 0)) // 2
        held.update({RICHNESS: province.richness, INCOME: output, SCORE: output})
        held[BUILDINGS] += _cost_of_buildings(world, [province])
    return held


def _cost_of_buildings(world: World, provinces: Iterable[Province]) -> int:
    declared = world.ruleset.buildings
    return sum(
        declared[name].cost * level * (level + 1) // 2
        for province in provinces
        for name, level in province.buildings.items()
    )
