"""Wars: beginning one, its goal, its cost, and who is winning. `sides.py` has who fights whom."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from msgspec import Struct

from realpolitik.rules.diplomacy import crises, opinions, pledges, relations, validity
from realpolitik.rules.orders import Verdict, order, stray_term
from realpolitik.rules.war import occupation, sides
from realpolitik.support import suggestions
from realpolitik.world.pieces import ATTACKERS, DEFENDERS, Land, Pledge, Province, Relation, War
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
    if obstacle := validity.war_obstacle(land, other) or validity.unfree(land):
        return obstacle

    def deed() -> None:
        ground, cause = ground_against(world, land, other), relations.plan_against(land, other)
        goal, province = "conquest", None
        if refusal := world.grounds.get((land, other)):
            demand, cause = world.events[refusal.cause - 1], refusal.cause
            goal = _GOAL_OF_DEMAND[demand.kind or ""]
            province = world.province_by_id.get(demand.province or "")
        elif Pledge("coalition", land, other) in world.pledges:
            goal = "containment"
        elif province := occupation.claimed_from(world, land, other):
            goal = "province"
        if not ground:
            opinions.remember(world, None, land, "aggression", -world.rules.reputation_aggression)
        pledges.turn_on(world, land, other)
        begin(world, land, other, ground, reason, cause, goal, province)

    return deed


def ground_against(world: World, land: Land, other: Land) -> str | None:
    """What a declaration of war would have for its ground. Mods' grounds run Lua."""
    if world.ruleset.grounds and (ground := world.ruleset.ground_of(land, other)):
        return ground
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
    if ground == "edit" and (birth := _birth_out_of(world, land, other)):
        ground, goal, cause = "revolt", "independence", birth
        for loss in world.events[birth:]:
            if loss.cause == birth and loss.other == other.id and loss.province:
                occupation.claim(world, world.province_by_id[loss.province], other)
    war = world.add_war(land, other, ground, goal, province)
    war.cause = world.record("war_declared", land, other, None, ground, reason, cause, war=war.id)
    opinions.remember(world, other, land, "attacked_me", -world.rules.opinion_attacked)
    relations.change(
        world, Relation("war", land, other, world.turn, None, war.cause, (other,), war)
    )
    for shared in validity.wars_on_one_side(land, other):
        sides.leave(world, shared, land, f"it now fights {other.name}", war.cause)
    sides.call_protectors(world, other, land)
    for member, target in ((land, other), (other, land)):
        for helper in crises.backers(world, member, target):
            sides.call(world, member, helper, target)
        if Pledge("coalition", member, target) in world.pledges:
            for helper in pledges.given_toward("coalition", target):
                sides.call(world, member, helper, target)


def _birth_out_of(world: World, land: Land, other: Land) -> int | None:
    """The event by which it was founded in this turn, on the other's soil."""
    for event in takewhile(lambda event: event.turn == world.turn, reversed(world.events)):
        if (event.type, event.land, event.other) == ("land_founded", land.id, other.id):
            return event.id
    return None


def _goals(_: World, land: Land) -> Drafts:
    for other in (other for other in land.relations if between(land, other)):
        yield from ({"other": other, "kind": kind} for kind in GOALS)
        yield from (
            {"other": other, "kind": "province", "province": province}
            for province in other.provinces
        )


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
            note_meeting(land, foe)
            toll = lost * world.rules.weariness_losses // (land.army + uncounted)
            land.weariness = min(MOST_WEARINESS, land.weariness + toll)
            return


def note_meeting(land: Land, foe: Land) -> None:
    pair = land.relations[foe]
    if pair.war and (pair.land, pair.other) not in pair.war.met:
        pair.war.met.append((pair.land, pair.other))


def taken(lands: Iterable[Land], holders: Collection[Land]) -> int:
    """The worth of the lands' provinces that those holders occupy."""
    occupied = (province for land in lands for province in land.occupied)
    return sum(province.worth or 1 for province in occupied if province.owner in holders)


def score(world: World, war: War) -> int:
    """From -100 to 100, for the attackers: mostly the share of the losing side that is occupied."""
    attackers, defenders = war.sides
    lead = taken(defenders, attackers) - taken(attackers, defenders)
    losers = attackers if lead < 0 else defenders
    stake = sum(land.score - sum(land.score_terms.values()) for land in losers)
    total = _toward_zero(100 * lead, max(1, stake))
    scale = max(1, sum(war.losses.values()))
    if share := world.rules.losses_scale:
        scale = max(scale, war.troops * share // 100, world.rules.levy_least)
    total += _toward_zero(_SCORE_FOR_LOSSES * war.attrition, scale)
    if war.province and war.province.owner in attackers:
        total += _SCORE_FOR_GOAL
    return max(-100, min(total, 100))


def _toward_zero(dividend: int, divisor: int) -> int:
    """Rounds alike for both sides."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


class WarReport(Struct, frozen=True):
    """A war as it stands. `score` runs from -100 to 100, for the attackers.

    The first of `attackers` and of `defenders` is the leader of that side.
    """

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
    #: Those whose calls bind their allies.
    attacked: tuple[str, ...]


def report(world: World, war: War) -> WarReport:
    attackers, defenders = (
        tuple(land.id for land in war.members(side)) for side in (ATTACKERS, DEFENDERS)
    )
    aims = (war.ground, war.goal, war.province.id if war.province else None)
    losses = dict(sorted((land.id, troops) for land, troops in war.losses.items()))
    parties = (war.attacker.id, war.defender.id, attackers, defenders)
    attacked = tuple(sorted(land.id for land in war.attacked()))
    return WarReport(war.id, *parties, war.since, *aims, losses, score(world, war), attacked)


def close_if_over(world: World, war: War, cause: int, last_score: int = 0) -> None:
    """`last_score` is its score from before the occupied provinces went back."""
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
            score=last_score,
        )


def tire(world: World) -> None:
    rules = world.rules
    fighting = sides.belligerents(world)
    for land in world.lands:
        if land in fighting:
            land.weariness = min(MOST_WEARINESS, land.weariness + rules.weariness_turn)
        elif land.weariness:
            land.weariness = max(0, land.weariness - rules.weariness_rest)
