"""Wars: entering one, its goal, its cost, and who is winning.

Lands are at war in pairs. Each pair belongs to one `War`, which lasts while any of its pairs does.
"""

from collections.abc import Iterable

from msgspec import Struct

from realpolitik.rules.diplomacy import crises, opinions, pledges, relations, validity
from realpolitik.rules.orders import Verdict, order, stray_term
from realpolitik.rules.war import occupation
from realpolitik.support import suggestions
from realpolitik.world.pieces import Land, Offer, Pledge, Province, Relation, War
from realpolitik.world.ruleset import Drafts
from realpolitik.world.state import World

GOALS = ("conquest", "province", "gold", "submission", "disarmament", "containment", "independence")
MOST_WEARINESS = 100

_GOAL_OF_DEMAND = {
    "reduce_army": "disarmament",
    "pay_gold": "gold",
    "pay_goods": "gold",
    "cede_province": "province",
    "submit": "submission",
}

# What the casualties, and holding the province fought for, add to a score of at most 100.
_SCORE_FOR_LOSSES = 25
_SCORE_FOR_GOAL = 15


@order(other="land")
def declare_war(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Go to war with a neutral land."""
    if land.relation(other) != "neutral":
        return validity.standing(land, other)
    if shelter := validity.shelter(land, other):
        return shelter

    def deed() -> None:
        # A guarantee that has just been withdrawn leaves a cooldown.
        if (
            Pledge("guarantee", land, other) in world.pledges
            or (land, other, "guarantee") in world.cooldowns
        ):
            opinions.break_word(world, land, other, "betrayed_me", world.rules.opinion_betrayed)
        plan = relations.plan_against(land, other)
        if ground := world.grounds.get((land, other)):
            demand = world.events[ground.cause - 1]
            goal = _GOAL_OF_DEMAND[demand.kind or ""]
            province = world.province_by_id.get(demand.province or "")
            begin(world, land, other, "ultimatum", reason, ground.cause, goal, province)
        elif Pledge("coalition", land, other) in world.pledges:
            begin(world, land, other, "coalition", reason, plan, "containment")
        elif claimed := occupation.claimed_from(world, land, other):
            begin(world, land, other, "claim", reason, plan, "province", claimed)
        else:
            opinions.remember(world, None, land, "aggression", -world.rules.reputation_aggression)
            begin(world, land, other, None, reason, plan, "conquest")

    return validity.unfree(land) or deed


def ground_against(world: World, land: Land, other: Land) -> str | None:
    """What a declaration of war would have for its ground."""
    if (land, other) in world.grounds:
        return "ultimatum"
    if Pledge("coalition", land, other) in world.pledges:
        return "coalition"
    return "claim" if occupation.claimed_from(world, land, other) else None


def begin(
    world: World,
    land: Land,
    other: Land,
    ground: str | None,
    reason: str | None,
    cause: int | None,
    goal: str,
    province: Province | None = None,
) -> None:
    war = world.add_war(land, other, ground, goal, province)
    war.cause = world.record("war_declared", land, other, None, ground, reason, cause, war=war.id)
    opinions.remember(world, other, land, "attacked_me", -world.rules.opinion_attacked)
    relations.change(
        world, Relation("war", land, other, world.turn, None, war.cause, (other,), war)
    )
    follow(world, land, other)
    follow(world, other, land)
    _call_protectors(world, other, land)
    for member, target in ((land, other), (other, land)):
        for helper in crises.backers(world, member, target):
            call(world, member, helper, target)
        if Pledge("coalition", member, target) in world.pledges:
            for helper in pledges.given_toward("coalition", target):
                call(world, member, helper, target)


def _call_protectors(world: World, land: Land, attacker: Land) -> None:
    for helper in (*filter(None, [land.overlord]), *pledges.given_toward("guarantee", land)):
        call(world, land, helper, attacker)


def call(world: World, land: Land, helper: Land, enemy: Land) -> None:
    """A call that a bond makes by itself. The helper still chooses."""
    is_possible = helper is not land and (land, helper, "join_war", enemy) not in world.offers
    if is_possible and not validity.call_obstacle(world, land, helper, enemy):
        validity.post(world, Offer(0, land, helper, "join_war", enemy=enemy), None)


def join(
    world: World, land: Land, ally: Land, enemy: Land, reason: str | None, cause: int | None
) -> None:
    """Enter an ally's war. Without the rule `chains` that attacks nobody."""
    theirs = ally.relations[enemy]
    assert theirs.war
    event = world.record(
        "war_declared",
        land,
        enemy,
        None,
        "join_war",
        reason,
        cause,
        ally=ally.id,
        war=theirs.war.id,
    )
    pair = (land, enemy) if theirs.land is ally else (enemy, land)
    attacks = bool(world.rules.chains) and theirs.land is ally
    attacked = (enemy,) if attacks else ()
    relations.change(world, Relation("war", *pair, world.turn, None, event, attacked, theirs.war))
    follow(world, land, enemy)
    if attacks and not land.overlord:
        opinions.remember(world, enemy, land, "attacked_me", -world.rules.opinion_attacked)
        if theirs.war.ground is None:
            opinions.remember(world, None, land, "aggression", -world.rules.reputation_aggression)
    if attacks:
        _call_protectors(world, enemy, land)


def follow(world: World, overlord: Land, enemy: Land) -> None:
    cause = overlord.relations[enemy].cause
    for vassal in overlord.vassals:
        if vassal.relation(enemy) == "neutral" and not validity.shelter(vassal, enemy):
            join(world, vassal, overlord, enemy, "it follows its overlord", cause)


def cease(
    world: World,
    land: Land,
    other: Land,
    kind: str | None,
    reason: str | None,
    cause: int | None,
    offer: Offer | None = None,
) -> int:
    """End the war of one pair in a truce."""
    pair = land.relations[other]
    assert pair.war
    terms = validity.told(world, offer) if offer else {}
    further = {"turns": world.turn - pair.since, "war": pair.war.id, **terms}
    event = world.record("peace_made", land, other, None, kind, reason, cause, **further)
    relations.sign(world, land, other, "truce", event)
    occupation.end_between(world, land, other, event, offer.provinces if offer else ())
    return event


def _goals(_: World, land: Land) -> Drafts:
    for other in (it for it in land.relations if between(land, it)):
        yield from ({"other": other, "kind": kind} for kind in GOALS)
        yield from ({"other": other, "kind": "province", "province": it} for it in other.provinces)


@order(
    other="land",
    kind="string",
    terms={"province": "province"},
    choices={"kind": GOALS},
    scope=_goals,
)
def state_goal(
    world: World, land: Land, other: Land, kind: str, province: Province | None, reason: str | None
) -> Verdict:
    """Say what a war that we began without a ground is for. The goal `province` needs one."""
    war = between(land, other)
    if kind not in GOALS:
        return suggestions.unknown("goal", kind, GOALS)
    if war is None or (war.attacker, war.defender) != (land, other):
        return f"{land.name} has not begun a war on {other.name}"
    if war.is_stated:
        return f"the war's goal is already {war.goal}"
    if kind == "province" and not (province and province.owner is other):
        return f"that goal needs a 'province' of {other.name}'s"

    def deed() -> None:
        war.goal, war.province, war.is_stated = kind, province, True
        world.record("goal_stated", land, other, province, kind, reason, war.cause, war=war.id)

    return stray_term(kind, ("province",) if kind == "province" else (), province=province) or deed


def between(land: Land, other: Land | None) -> War | None:
    relation = land.relations.get(other) if other else None
    return relation.war if relation else None


def bleed(
    world: World, land: Land | None, lost: int, uncounted: int, foes: Iterable[Land | None]
) -> None:
    """Count a land's dead toward its war with the first of `foes` that it has one with.

    `uncounted` is how many of the troops that it had before the battle are not in its `army` now.
    """
    for foe in foes:
        if land and lost and foe and (war := between(land, foe)):
            war.losses[land] = war.losses.get(land, 0) + lost
            war.attrition += -lost if land.relations[foe].land is land else lost
            toll = lost * world.rules.weariness_losses // (land.army + uncounted)
            land.weariness = min(MOST_WEARINESS, land.weariness + toll)
            return


def count_capture(world: World, taker: Land, loser: Land, province: Province) -> None:
    if world.rules.occupation:
        validity.withdraw_peace(world, taker, loser)
    else:
        opinions.note_conquest(world, taker, loser)
    if war := between(taker, loser):
        war.gains += province.worth if taker.relations[loser].land is taker else -province.worth


def score(world: World, war: War) -> int:
    """From -100 to 100, for the attackers: mostly the share of the loser's worth that was taken."""
    stake = war.stakes[0 if war.gains < 0 else 1]
    total = _toward_zero(100 * war.gains, max(1, stake))
    scale = max(1, sum(war.losses.values()))
    if share := world.rules.losses_scale:
        scale = max(scale, war.troops * share // 100, world.rules.levy_least)
    total += _toward_zero(_SCORE_FOR_LOSSES * war.attrition, scale)
    if war.province and war.province.owner is war.attacker:
        total += _SCORE_FOR_GOAL
    return max(-100, min(total, 100))


def _toward_zero(dividend: int, divisor: int) -> int:
    """Rounds alike for both sides."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


def sides(war: War) -> tuple[list[Land], list[Land]]:
    """Who still fights, as attackers and defenders, in the order in which they entered."""
    attackers, defenders = (it.land for it in war.pairs), (it.other for it in war.pairs)
    return list(dict.fromkeys(attackers)), list(dict.fromkeys(defenders))


class WarReport(Struct, frozen=True):
    """A war as it stands. `score` runs from -100 to 100, for the attackers."""

    id: int
    attacker: str
    defender: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    since: int
    ground: str | None
    goal: str
    province: str | None
    losses: dict[str, int]
    score: int


def report(world: World, war: War) -> WarReport:
    attackers, defenders = (tuple(land.id for land in side) for side in sides(war))
    aims = (war.ground, war.goal, war.province.id if war.province else None)
    losses = dict(sorted((land.id, troops) for land, troops in war.losses.items()))
    parties = (war.attacker.id, war.defender.id, attackers, defenders)
    return WarReport(war.id, *parties, war.since, *aims, losses, score(world, war))


def close_if_over(world: World, war: War, cause: int) -> None:
    if war.id in world.wars and not war.pairs:
        del world.wars[war.id]
        world.record(
            "war_ended",
            war.attacker,
            war.defender,
            kind=war.goal,
            cause=cause,
            war=war.id,
            turns=world.turn - war.since,
            losses=sum(war.losses.values()),
            score=score(world, war),
        )


def tire(world: World) -> None:
    rules = world.rules
    pairs = [it for war in world.wars.values() for it in war.pairs]
    fighting = {it.land for it in pairs} | {it.other for it in pairs}
    for land in world.lands:
        if land in fighting:
            land.weariness = min(MOST_WEARINESS, land.weariness + rules.weariness_turn)
        elif land.weariness:
            land.weariness = max(0, land.weariness - rules.weariness_rest)
