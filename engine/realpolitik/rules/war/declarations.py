"""Beginning a war: on what ground, to what end, and who is called to it."""

from itertools import takewhile

from realpolitik.rules.diplomacy import crises, opinions, pledges, relations, validity
from realpolitik.rules.orders import Verdict, order, stray_term
from realpolitik.rules.war import occupation, sides, wars
from realpolitik.support import suggestions
from realpolitik.world.pieces import Land, Pledge, Province, Relation
from realpolitik.world.ruleset import Drafts
from realpolitik.world.state import World

_GOAL_OF_DEMAND = {
    "reduce_army": "disarmament",
    "pay_gold": "gold",
    "pay_goods": "gold",
    "cede_province": "province",
    "submit": "submission",
}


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
    for other in land.enemies():
        yield from ({"other": other, "kind": kind} for kind in wars.GOALS)
        yield from (
            {"other": other, "kind": "province", "province": province}
            for province in other.provinces
        )


@order(
    other="land",
    kind="string",
    terms={"province": "province"},
    choices={"kind": wars.GOALS},
    scope=_goals,
)
def state_goal(
    world: World, land: Land, other: Land, kind: str, province: Province | None, reason: str | None
) -> Verdict:
    """Say what a war that we began without a ground is for. The goal `province` needs one."""
    war = wars.between(land, other)
    if kind not in wars.GOALS:
        return suggestions.unknown("goal", kind, wars.GOALS)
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
