"""Demands with a deadline: met, refused or void."""

from realpolitik.rules import economy
from realpolitik.rules import goods as resources
from realpolitik.rules.diplomacy import opinions, relations, validity, vassals
from realpolitik.rules.knowledge import Sight
from realpolitik.rules.orders import Verdict, order, stray_term, unaffordable
from realpolitik.rules.war import armies, routes, territory
from realpolitik.support import suggestions
from realpolitik.world.pieces import Goods, Ground, Land, Province, Ultimatum
from realpolitik.world.ruleset import Drafts, UpTo
from realpolitik.world.state import World

TERMS = {
    "reduce_army": ("province", "troops"),
    "pay_gold": ("gold",),
    "cede_province": ("province",),
    "submit": (),
    "pay_goods": ("goods",),
}
LONGEST_NOTICE = 10**9


def _utmost(world: World, land: Land) -> Drafts:
    """All of the other's gold, and all of its troops out of a province."""
    sight = Sight(world, land)
    for other in world.living():
        if validity.ultimatum_obstacle(land, other, "pay_gold", None):
            continue
        yield {"other": other, "kind": "submit"}
        yield {"other": other, "kind": "pay_gold", "gold": UpTo(max(1, sight.gold(other)))}
        for name, held in sorted(other.stocks.items()):
            yield {"other": other, "kind": "pay_goods", "goods": {name: held}}
        for province in other.provinces:
            yield {"other": other, "kind": "cede_province", "province": province}
            if province.army:
                yield {"other": other, "kind": "reduce_army", "province": province, "troops": 0}


@order(
    other="land",
    kind="string",
    terms={
        "turns": "integer",
        "province": "province",
        "troops": "integer",
        "gold": "integer",
        "goods": "goods",
    },
    choices={"kind": tuple(TERMS)},
    scope=_utmost,
)
def demand(
    world: World,
    land: Land,
    other: Land,
    kind: str,
    turns: int | None,
    province: Province | None,
    troops: int | None,
    gold: int | None,
    goods: Goods | None,
    reason: str | None,
) -> Verdict:
    """Give a neutral land `turns` to `reduce_army`, `pay_gold`, `cede_province` or `submit`.

    The first needs `province` and `troops`, the second `gold`, the third `province`. Where
    mods have added resources, there is also `pay_goods`, which needs `goods`.
    """
    if kind not in TERMS:
        return suggestions.unknown("kind of demand", kind, TERMS)
    terms = {"province": province, "troops": troops, "gold": gold, "goods": resources.tidy(goods)}
    if missing := [name for name in TERMS[kind] if terms[name] is None]:
        return f"{kind} needs '{missing[0]}'"
    if stray := stray_term(kind, TERMS[kind], **terms):
        return stray
    notice = world.rules.ultimatum_turns if turns is None else turns
    if not 1 <= notice <= LONGEST_NOTICE:
        return f"turns must be from 1 to {LONGEST_NOTICE:,}, not {notice:,}"
    if troops is not None and troops < 0:
        return f"troops must be 0 or more, not {troops:,}"
    if gold is not None and gold <= 0:
        return f"gold must be more than 0, not {gold:,}"
    if mistake := resources.misdrawn(world.ruleset, goods):
        return mistake
    if (land, other) in world.ultimatums:
        return f"{land.name}'s ultimatum to {other.name} still stands"
    rules = world.rules
    if land.last_demand is not None and world.turn < (
        free := land.last_demand + rules.demand_cooldown
    ):
        return f"{land.name} cannot make another demand until turn {free}"

    def deed() -> None:
        number, deadline = len(world.events) + 1, world.turn + notice
        ultimatum = Ultimatum(
            number, land, other, kind, province, troops, gold, world.turn, deadline
        )
        ultimatum.goods = resources.tidy(goods)
        ultimatum.is_fair, ultimatum.is_token = (
            _is_fair(world, ultimatum),
            _is_token(world, ultimatum),
        )
        land.last_demand = world.turn
        if not (province and kind == "cede_province" and province.is_claimed_by(land)):
            blame = rules.reputation_aggression * rules.demand_reputation // 100
            opinions.remember(world, None, land, "aggression", -blame)
        cause = relations.plan_against(land, other)
        validity.record_ultimatum(world, "ultimatum_issued", ultimatum, reason, cause)
        world.add_ultimatum(ultimatum)
        opinions.remember(world, other, land, "threatened_me", -world.rules.opinion_threatened)

    return validity.ultimatum_obstacle(land, other, kind, province) or deed


def _is_fair(world: World, ultimatum: Ultimatum) -> bool:
    """Whether it can be met, and comes from a land that could carry out its threat."""
    if (
        resources.unaffordable(ultimatum.other, ultimatum.goods)
        or (ultimatum.gold or 0) > ultimatum.other.gold
        or (ultimatum.kind == "cede_province" and len(ultimatum.other.provinces) == 1)
    ):
        return False
    return not validity.war_obstacle(ultimatum.land, ultimatum.other) and bool(
        routes.approaches(world, ultimatum.land, ultimatum.other)
    )


def _is_token(world: World, ultimatum: Ultimatum) -> bool:
    rules = world.rules
    cost = (ultimatum.gold or 0) + _excess(ultimatum) // rules.troop_unit * rules.unit_cost
    declared = world.ruleset.resources
    cost += sum(
        int(declared[name].worth * amount) for name, amount in (ultimatum.goods or {}).items()
    )
    is_small = cost < rules.demand_truce * max(1, economy.income(rules, ultimatum.other))
    return is_small and ultimatum.kind in ("pay_gold", "pay_goods", "reduce_army")


def _owed(ultimatum: Ultimatum) -> int:
    return (ultimatum.gold or 0) - ultimatum.paid


def _excess(ultimatum: Ultimatum) -> int:
    if ultimatum.province is None or ultimatum.troops is None:
        return 0
    return max(0, ultimatum.province.army - ultimatum.troops)


@order(other="land")
def comply(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Meet the other land's ultimatum now: disband the excess, pay, or hand over the province."""
    ultimatum = world.ultimatums.get((other, land))
    if ultimatum is None:
        return f"{other.name} has no ultimatum standing"

    def deed() -> None:
        world.add_gold(land, -_owed(ultimatum))
        world.add_gold(other, _owed(ultimatum))
        resources.pay(world, land, ultimatum.goods, "ultimatum", other)
        if ultimatum.province and _excess(ultimatum):
            armies.send_to_the_fields(world, land, ultimatum.province, _excess(ultimatum))
        met = _meet(world, ultimatum, reason)
        if ultimatum.province and ultimatum.kind == "cede_province":
            territory.cede(world, ultimatum.province, other, met)
        elif ultimatum.kind == "submit":
            vassals.submit(world, land, other, None, met)
            opinions.note_submission(world, other, land, world.rules.demand_reputation)

    return (
        unaffordable(land, _owed(ultimatum))
        or resources.unaffordable(land, ultimatum.goods)
        or deed
    )


def defy(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    ultimatum = world.ultimatums.get((other, land))
    if ultimatum is None:
        return f"{other.name} has no ultimatum standing"
    return lambda: _refuse(world, ultimatum, reason)


def _meet(world: World, ultimatum: Ultimatum, reason: str | None) -> int:
    event = validity.close_ultimatum(world, ultimatum, "ultimatum_met", reason)
    if not ultimatum.is_token:
        relations.sign(world, ultimatum.land, ultimatum.other, "truce", event)
    return event


def _refuse(world: World, ultimatum: Ultimatum, reason: str | None) -> None:
    event = validity.close_ultimatum(world, ultimatum, "ultimatum_refused", reason)
    if ultimatum.is_fair:
        ground = Ground(event, world.turn + world.rules.ground_turns)
        world.grounds[ultimatum.land, ultimatum.other] = ground


def expire(world: World) -> None:
    for pair in list(world.ultimatums):
        # The truce of one that is met voids one going the other way.
        if (ultimatum := world.ultimatums.get(pair)) and ultimatum.deadline <= world.turn:
            if (
                ultimatum.kind in ("cede_province", "submit", "pay_goods")
                or _owed(ultimatum)
                or _excess(ultimatum)
            ):
                _refuse(world, ultimatum, "the deadline passed")
            else:
                _meet(world, ultimatum, "its terms held at the deadline")
