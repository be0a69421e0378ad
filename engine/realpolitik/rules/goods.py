"""Resources other than gold: what provinces yield, what lands need, and paying in them."""

from collections.abc import Iterable, Mapping

from realpolitik.support import suggestions
from realpolitik.world import dice
from realpolitik.world.pieces import Effect, Flows, Goods, Land, Province
from realpolitik.world.ruleset import Resource, Ruleset
from realpolitik.world.state import World

#: A shortage is felt in so many steps, so that a land's modifiers seldom change.
_STEPS = 4
#: Before the name of a resource, it labels the effect of a shortage.
SHORT_OF = "short of "


def _per_richness(world: World, resource: Resource, province: Province) -> int:
    if province.terrain and resource.terrain:
        return resource.terrain.get(province.terrain, 0)
    roll = dice.roll_below(100, world.seed, 0, "", f"spread of {resource.name}", province.id)
    return resource.yields if roll < resource.spread else 0


def yields(world: World, province: Province) -> Goods:
    """Of every resource. What a scenario or an edit says wins over the resource's own rule."""
    return {
        name: province.yields.get(
            name, _per_richness(world, resource, province) * province.richness
        )
        for name, resource in world.ruleset.resources.items()
    }


def flows(world: World, land: Land) -> Flows:
    """What its provinces yield and need in a turn. An occupier gets less, and feeds nobody."""
    if land.flows is None:
        resources = world.ruleset.resources
        produced, richness = dict.fromkeys(resources, 0), 0
        for province in land.provinces if resources else ():
            percent = world.rules.occupied_yield if province.occupied_from else 100
            richness += 0 if province.occupied_from else province.richness
            for name, amount in yields(world, province).items():
                produced[name] += amount * percent // 100
        land.flows = Flows(
            produced, {name: resource.need * richness for name, resource in resources.items()}
        )
    return land.flows


def upkeep(world: World, land: Land) -> dict[str, Goods]:
    """By kind of unit, the goods that its troops use in a turn."""
    charged = world.ruleset.upkeeps
    troops = world.ruleset.complete(land.units, land.army) if charged else {}
    percent = land.percent["upkeep"]
    return {
        kind: {name: count * rate * percent // 1_000_000 for name, rate in charged[kind].items()}
        for kind, count in sorted(troops.items())
        if kind in charged
    }


def balance(world: World, land: Land) -> Goods:
    """By how much each stock would change in a turn, if none ran out."""
    produced, needed = flows(world, land)
    used = upkeep(world, land).values()
    return {
        name: produced[name] - needed[name] - sum(dues.get(name, 0) for dues in used)
        for name in produced
    }


def times(goods: Goods, count: int) -> Goods:
    return {name: amount * count for name, amount in goods.items()}


def tidy(goods: Goods | None) -> Goods | None:
    """A copy in the order of the names, so that a save changes nothing."""
    return dict(sorted(goods.items())) if goods else None


def unaffordable(land: Land, goods: Mapping[str, int] | None) -> str | None:
    for name, amount in goods.items() if goods else ():
        if amount > (held := land.stocks.get(name, 0)):
            return f"that costs {amount:,} {name}, and {land.name} has {held:,}"
    return None


def pay(world: World, land: Land, goods: Goods | None, rule: str, to: Land | None = None) -> None:
    for name, amount in goods.items() if goods else ():
        world.add_goods(land, name, -amount, rule)
        if to:
            world.add_goods(to, name, amount, rule)


def misnamed(ruleset: Ruleset, names: Iterable[str]) -> str | None:
    for name in names:
        if name == "gold":
            return "gold is not among the goods; it has a key of its own"
        if name not in ruleset.resources:
            hint = "" if ruleset.resources else "; no mod has declared one"
            return suggestions.unknown("resource", name, ruleset.resources) + hint
    return None


def misdrawn(ruleset: Ruleset, goods: Goods | None) -> str | None:
    for name, amount in goods.items() if goods else ():
        if amount <= 0:
            return f"{name} must be more than 0, not {amount:,}"
    return misnamed(ruleset, goods or ())


def stock_up(world: World) -> None:
    """At the start, for each stock that the scenario does not give."""
    start = {
        name: resource.start for name, resource in world.ruleset.resources.items() if resource.start
    }
    for land in world.lands if start else ():
        world.change(land, stocks=start | land.stocks)


def supply(world: World, land: Land) -> dict[str, int]:
    """A turn's yield, upkeep and needs. Gives, by kind, the troops that went without."""
    produced, needed = flows(world, land)
    for name, amount in produced.items():
        world.add_goods(land, name, amount, "yield")
    unpaid: dict[str, int] = {}
    for kind, dues in upkeep(world, land).items():
        troops = world.ruleset.complete(land.units, land.army)[kind]
        for name, due in dues.items():
            if lacking := _use(world, land, name, due, "upkeep"):
                unpaid[kind] = max(unpaid.get(kind, 0), troops * lacking // due)
    for name, due in needed.items():
        if due or land.effects:
            _feel(
                world, land, name, -(-_STEPS * _use(world, land, name, due, "needs") // (due or 1))
            )
    return unpaid


def _use(world: World, land: Land, name: str, due: int, rule: str) -> int:
    """Gives how much was lacking."""
    used = min(due, land.stocks.get(name, 0))
    world.add_goods(land, name, -used, rule)
    return due - used


def _feel(world: World, land: Land, name: str, steps: int) -> None:
    label, whole = SHORT_OF + name, world.ruleset.resources[name].shortage
    felt = (
        Effect({key: percent * steps // _STEPS for key, percent in whole.items()})
        if steps
        else None
    )
    if whole and land.effects.get(label) != felt:
        others = {key: effect for key, effect in land.effects.items() if key != label}
        world.change(land, effects=others | {label: felt} if felt else others)
