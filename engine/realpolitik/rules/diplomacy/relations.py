"""Relations: beginning and ending treaties."""

from realpolitik.rules.diplomacy import lasting, opinions, pledges, validity
from realpolitik.rules.orders import Verdict, order
from realpolitik.rules.war import territory
from realpolitik.world.pieces import Land, Relation
from realpolitik.world.rulebook import RelationState
from realpolitik.world.state import World


def change(world: World, relation: Relation) -> None:
    """The only way that a relation changes in play. Its `cause` is the event that says so."""
    land, other = relation.land, relation.other
    were_allies = land.relation(other) == "alliance"
    world.set_relation(land, other, None if relation.state == "neutral" else relation)
    world.grounds.pop((land, other), None)
    world.grounds.pop((other, land), None)
    if relation.state == "war" and land.treaties:
        lasting.end_all(world, land, other, validity.standing(land, other), relation.cause)
    if were_allies:
        for province in land.provinces + other.provinces:
            if province.guests:
                territory.expel_unwelcome(world, province)
    # Whether a vassal may make peace depends on its overlord's wars.
    validity.lapse_offers(world, land, other, *land.vassals, *other.vassals)
    validity.void_ultimatums(world, land, other)
    pledges.review(world, land.pledges + other.pledges)


def sign(world: World, land: Land, other: Land, state: RelationState, cause: int) -> None:
    turns = {"pact": world.rules.pact_turns, "truce": world.rules.truce_turns}.get(state)
    ends = None if turns is None else world.turn + turns
    pact = land.relations.get(other)
    promised = pact.ends if pact and (pact.state, state) == ("pact", "alliance") else None
    change(world, Relation(state, land, other, world.turn, ends, cause, promised=promised))


def plan_against(land: Land, other: Land) -> int | None:
    """The event of the land's present plan, if `other` is its target."""
    return land.plan[0] if land.plan and land.plan[1] == other.id else None


def free(world: World, vassal: Land, cause: int | None) -> None:
    world.record("vassal_freed", vassal, vassal.overlord, cause=cause)
    world.set_overlord(vassal, None)


def break_alliance(
    world: World, land: Land, other: Land, reason: str | None, cause: int | None
) -> int:
    event = world.record("alliance_ended", land, other, None, None, reason, cause)
    for vassal, overlord in ((land, other), (other, land)):
        if vassal.overlord is overlord:
            free(world, vassal, event)
    sign(world, land, other, "neutral", event)
    return event


@order(other="land")
def end_alliance(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Leave an alliance, or free a vassal. Troops on each other's soil go home."""
    if land.relation(other) != "alliance":
        return f"{land.name} and {other.name} are not allies"
    if land.overlord is other:
        return f"{land.name} is a vassal of {other.name}, and can only revolt"

    def deed() -> None:
        # Leaving while its call stands is refusing that call.
        if validity.has_call(other, land):
            opinions.break_word(world, land, other, "abandoned_me", world.rules.opinion_abandoned)
        promised = land.relations[other].promised or 0
        ended = break_alliance(world, land, other, reason, None)
        if notice := world.rules.treaty_notice:
            event = world.record("pact_signed", land, other, None, "notice", None, ended)
            ends = max(promised, world.turn + notice)
            change(world, Relation("pact", land, other, world.turn, ends, event))

    return deed


@order(other="land")
def break_pact(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Give notice that a pact ends after `pact_notice` turns, at a price in reputation."""
    pact, ends = land.relations.get(other), world.turn + world.rules.pact_notice
    if pact is None or pact.state != "pact":
        return f"{land.name} and {other.name} have no pact"
    if pact.ends is not None and pact.ends <= ends:
        return f"the pact ends after turn {pact.ends} anyway"

    def deed() -> None:
        cause = plan_against(land, other)
        event = world.record("pact_broken", land, other, None, None, reason, cause, deadline=ends)
        opinions.break_word(world, land, other, "betrayed_me", world.rules.opinion_betrayed)
        change(world, Relation("pact", pact.land, pact.other, pact.since, ends, event))

    return deed


def run_out(world: World, relation: Relation, reason: str | None = None) -> None:
    event = world.record(
        f"{relation.state}_expired",
        relation.land,
        relation.other,
        reason=reason,
        cause=relation.cause,
    )
    sign(world, relation.land, relation.other, "neutral", event)


def begin(
    world: World,
    land: Land,
    other: Land,
    state: RelationState,
    reason: str | None,
    cause: int | None,
) -> None:
    """A pact or an alliance."""
    type = "pact_signed" if state == "pact" else "alliance_formed"
    sign(world, land, other, state, world.record(type, land, other, None, None, reason, cause))


def expire(world: World) -> None:
    turn = world.turn
    for relation in list(world.relations.values()):
        if relation.ends is not None and relation.ends <= turn:
            run_out(world, relation)
