"""Gold and people: income, upkeep, growth, and the orders that spend them."""

from collections.abc import Callable, Collection
from itertools import accumulate

from realpolitik.rules import goods, ripening
from realpolitik.rules.orders import Verdict, lacking, order, unaffordable
from realpolitik.rules.war import armies, territory
from realpolitik.support import suggestions
from realpolitik.world import dice
from realpolitik.world.pieces import MILLION, Land, Province, by_id, by_index
from realpolitik.world.rulebook import Modifier, Rules
from realpolitik.world.ruleset import Building, Drafts
from realpolitik.world.state import MOST_GOLD, World

_GROWTH_SCALE = 10**9
_MOST_LEVELS = 100


def buildings(rules: Rules) -> list[Building]:
    return [
        Building(
            "mine",
            "Adds half of its province's richness to income",
            rules.mine_cost,
            rules.max_mines,
        ),
        Building("lab", "Yields research", rules.lab_cost),
        Building("barracks", "Lets troops be recruited", rules.barracks_cost),
        Building("fort", "Strengthens the defenders", rules.fort_cost),
    ]


def weighed(land: Land, modifier: Modifier, whole: int, share: Callable[[Province], int]) -> int:
    """`whole` times the land's percent, but for each province's `share`, which has its own."""
    percent = land.percent[modifier]
    total = whole * percent
    for province in land.modified.get(modifier, ()):
        here = province.modifiers[modifier]
        total += share(province) * (here if here > -percent else -percent)
    return max(0, total)


def _revenue(rules: Rules, land: Land) -> int:
    plain = rules.base_income + land.output + land.population * rules.tax // MILLION
    if "income" not in land.modified:
        return plain * land.bonuses.money_increase * land.percent["income"] // (100 * MILLION)
    # Not by `weighed`, whose calls would be a fifth of a turn in a restless or occupied land.
    percent, tax = land.percent["income"], rules.tax
    millionths = plain * MILLION * percent
    for province, output in land.modified["income"].items():
        here = province.modifiers["income"]
        millionths += (output * MILLION + province.population * tax) * (
            here if here > -percent else -percent
        )
    return max(0, millionths) * land.bonuses.money_increase // (100 * MILLION * MILLION)


def revenue_in_peace(rules: Rules, provinces: Collection[Province]) -> int:
    """Of a land that held those provinces, and had no modifier."""
    taxes = sum(province.population for province in provinces) * rules.tax // MILLION
    return rules.base_income + sum(province.output for province in provinces) + taxes


def _tribute(rules: Rules, vassal: Land) -> int:
    return _revenue(rules, vassal) * rules.tribute // 100


def income(rules: Rules, land: Land) -> int:
    """With tribute, paid or received."""
    gold = _revenue(rules, land)
    if land.overlord:
        gold -= _tribute(rules, land)
    for vassal in land.vassals:
        gold += _tribute(rules, vassal)
    return 0 if not land.alive else gold if gold < MOST_GOLD else MOST_GOLD


def upkeep(world: World, land: Land) -> int:
    troops = land.army * land.percent["upkeep"]
    if "upkeep" in land.modified:
        troops = weighed(land, "upkeep", land.army, lambda province: province.army)
    rate = world.rules.upkeep
    due = troops * rate
    if land.units:
        # While mods load, a scenario's troops may be of a kind that is yet to be declared.
        kinds = world.ruleset.units.values()
        more = sum(land.units.get(kind.name, 0) * (kind.upkeep - rate) for kind in kinds)
        due += troops * more // land.army
    due //= 100 * 10_000
    return due if due < MOST_GOLD else MOST_GOLD


def developing_price(rules: Rules, province: Province, bought: int = 0) -> int:
    """Of the next point, after so many more were bought. `api/prices.lua` has the same rule."""
    richness = max(1, province.richness + bought)
    before = max(1, province.richness - province.developed)
    return rules.develop_cost * richness * richness // (before * before)


def _bad_levels(levels: int | None) -> str | None:
    is_sound = levels is None or 1 <= levels <= _MOST_LEVELS
    return None if is_sound else f"levels must be from 1 to {_MOST_LEVELS}, not {levels:,}"


def settling_price(rules: Rules, land: Land) -> int:
    return rules.settle_cost + rules.settle_step * len(land.provinces)


def _sites(world: World, land: Land) -> Drafts:
    names = world.ruleset.buildings
    return (
        {"province": province, "building": name} for province in land.provinces for name in names
    )


@order(
    province="province",
    building="string",
    terms={"levels": "integer"},
    choices={"building": lambda ruleset: ruleset.buildings},
    scope=_sites,
)
def build(
    world: World, land: Land, province: Province, building: str, levels: int | None, _: str | None
) -> Verdict:
    """Add a mine, a lab, barracks, a fort or a mod's building to an own province.

    With `levels` it adds up to so many, as far as there is room, gold and goods.
    """
    declared = world.ruleset.buildings.get(building)
    if declared is None:
        return suggestions.unknown("building", building, world.ruleset.buildings)
    if province.owner is not land or province.occupied_from:
        return f"{land.name} does not own {province.name}"
    level = province.buildings.get(building, 0)
    if level >= declared.most:
        return f"{province.name} has no room for another {building}"
    if mistake := _bad_levels(levels):
        return mistake
    # The n-th level costs n times the first.
    units = list(accumulate(range(level + 1, min(declared.most, level + (levels or 1)) + 1)))
    costs = world.ruleset.costs.get(building, {})
    while len(units) > 1 and (
        units[-1] * declared.cost > land.gold
        or goods.unaffordable(land, goods.times(costs, units[-1]))
    ):
        units.pop()
    price, materials = units[-1] * declared.cost, goods.times(costs, units[-1])

    def deed() -> None:
        world.add_gold(land, -price)
        goods.pay(world, land, materials, "build")
        built = province.buildings | {building: level + len(units)}
        ripening.improve(world, province, province.richness, built)
        world.uses["building", building] += 1

    return (
        lacking(land, building, declared.requires)
        or unaffordable(land, price)
        or goods.unaffordable(land, materials)
        or deed
    )


@order(
    province="province",
    terms={"levels": "integer"},
    scope=lambda _, land: ({"province": province} for province in land.provinces),
)
def develop(
    world: World, land: Land, province: Province, levels: int | None, _: str | None
) -> Verdict:
    """Add 1 to the richness of an own province. The price rises as the province grows.

    With `levels` it adds up to so many, as far as the gold goes.
    """
    if province.owner is not land or province.occupied_from:
        return f"{land.name} does not own {province.name}"
    if province.richness >= MILLION:
        return f"{province.name} can grow no richer"
    if mistake := _bad_levels(levels):
        return mistake
    price, bought = developing_price(world.rules, province), 1
    while bought < min(levels or 1, MILLION - province.richness):
        if (total := price + developing_price(world.rules, province, bought)) > land.gold:
            break
        price, bought = total, bought + 1

    def deed() -> None:
        world.add_gold(land, -price)
        province.developed += bought
        ripening.improve(world, province, province.richness + bought, province.buildings)

    return unaffordable(land, price) or deed


def _unowned(world: World, land: Land) -> Drafts:
    beside = {
        near for own in land.provinces for near in world.beside(own) if not (near.owner or near.sea)
    }
    return ({"province": province} for province in sorted(beside, key=by_index))


@order(province="province", scope=_unowned)
def settle(world: World, land: Land, province: Province, reason: str | None) -> Verdict:
    """Buy undeveloped land beside our own. Its natives join its population."""
    if province.sea:
        return f"{province.name} is sea"
    if province.owner:
        return f"{province.name} belongs to {province.owner.name}"
    if not any(each.owner is land for each in world.beside(province)):
        return f"{province.name} does not border {land.name}"
    price, materials = settling_price(world.rules, land), world.ruleset.costs.get("settle")

    def deed() -> None:
        world.add_gold(land, -price)
        goods.pay(world, land, materials, "settle")
        event = world.record("province_settled", land, None, province, None, reason)
        territory.transfer(world, province, land, event)

    return unaffordable(land, price) or goods.unaffordable(land, materials) or deed


def advance(world: World) -> None:
    """People are born, income arrives and upkeep is paid."""
    rules = world.rules
    ripening.advance(world)
    living = world.living()
    rolls = dice.roll_each(world.seed, world.turn, "upgrade", map(by_id, living))
    # All grow before any is paid, so that tribute does not depend on the order of ids.
    for land, roll in zip(living, rolls, strict=True):
        _grow(rules, land)
        if roll * MILLION >> 64 < land.bonuses.upgrade_province:
            _upgrade(world, land)
    for land in living if world.ruleset.resources else ():
        for kind, unpaid in goods.supply(world, land).items():
            armies.desert(world, land, unpaid, kind)
    accounts = world.changes.accounts = []
    for land in living:
        earned, due = income(rules, land), upkeep(world, land)
        left = land.gold + earned - due
        land.gold = 0 if left < 0 else left if left < MOST_GOLD else MOST_GOLD
        if left < 0:
            armies.desert(world, land, unpaid=land.army * -left // due)
        accounts += land.index, land.gold, land.population, earned, due, land.weariness, land.arming


def _grow(rules: Rules, land: Land) -> None:
    rate, percent = rules.growth * land.bonuses.population_increase, land.percent["growth"]
    born, most, total = rate * percent // 1000, rules.max_population, 0
    is_uneven = "growth" in land.modified
    for province in land.provinces:
        people = province.population
        if people < most:
            if is_uneven:
                born = rate * max(0, percent + province.modifiers.get("growth", 0)) // 1000
            people += people * born // _GROWTH_SCALE
            province.population = people = people if people < most else most
        total += people
    land.population = total


def _upgrade(world: World, land: Land) -> None:
    if land.provinces:
        province = land.provinces[world.roll_below(len(land.provinces), land, "upgraded province")]
        world.change(province, richness=province.richness + 1)
        world.record("province_upgraded", land, None, province)
