"""Relations: beginning and ending wars and treaties."""

from realpolitik.rules import overtaken, territory
from realpolitik.rules.orders import Verdict, order
from realpolitik.world.pieces import Land, Relation
from realpolitik.world.rulebook import RelationState
from realpolitik.world.state import World


def change(
    world: World,
    land: Land,
    other: Land,
    state: RelationState,
    cause: int,
    defenders: tuple[Land, ...] = (),
) -> None:
    """The only way that a relation changes in play. `cause` is the event that says so."""
    were_allies = land.relation(other) == "alliance"
    turns = {"pact": world.rules.pact_turns, "truce": world.rules.truce_turns}.get(state)
    ends = None if turns is None else world.turn + turns
    relation = Relation(state, land, other, world.turn, ends, cause, defenders)
    world.set_relation(land, other, None if state == "neutral" else relation)
    world.grounds.pop((land, other), None)
    world.grounds.pop((other, land), None)
    if were_allies:
        for province in land.provinces + other.provinces:
            territory.expel_unwelcome(world, province)
    overtaken.lapse_offers(world, land, other)
    overtaken.void_ultimatums(world)


def plan_against(land: Land, other: Land) -> int | None:
    """The event of the land's present plan, if `other` is its target."""
    return land.plan[0] if land.plan and land.plan[1] == other.id else None


@order(other="land")
def declare_war(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Go to war with a neutral land."""
    if land.relation(other) != "neutral":
        return overtaken.standing(land, other)

    def deed() -> None:
        if ground := world.grounds.get((land, other)):
            event = world.record(
                "war_declared", land, other, None, "ultimatum", reason, ground.cause
            )
        else:
            cause = plan_against(land, other)
            event = world.record("war_declared", land, other, None, None, reason, cause)
        change(world, land, other, "war", event, defenders=(other,))

    return deed


def break_alliance(
    world: World, land: Land, other: Land, reason: str | None, cause: int | None
) -> None:
    event = world.record("alliance_ended", land, other, None, None, reason, cause)
    change(world, land, other, "neutral", event)


@order(other="land")
def end_alliance(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Leave an alliance. Troops on each other's soil go home."""
    if land.relation(other) != "alliance":
        return f"{land.name} and {other.name} are not allies"
    return lambda: break_alliance(world, land, other, reason, None)


def expire(world: World) -> None:
    turn = world.turn
    for it in [it for it in world.relations.values() if it.ends is not None and it.ends <= turn]:
        event = world.record(f"{it.state}_expired", it.land, it.other, cause=it.cause)
        change(world, it.land, it.other, "neutral", event)
    for pair in [pair for pair, ground in world.grounds.items() if ground.ends <= turn]:
        del world.grounds[pair]
