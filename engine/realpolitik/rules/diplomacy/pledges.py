"""One-sided promises to fight: guarantees of small lands, and coalitions against a conqueror."""

from collections.abc import Iterable

from realpolitik.rules.diplomacy import opinions, validity
from realpolitik.rules.orders import Verdict, order
from realpolitik.world.pieces import Land, Pledge
from realpolitik.world.state import World

_BEGUN = {"guarantee": "guarantee_given", "coalition": "coalition_joined"}
_ENDED = {"guarantee": "guarantee_ended", "coalition": "coalition_left"}


def _begin(world: World, pledge: Pledge, reason: str | None) -> None:
    event = world.record(_BEGUN[pledge.kind], pledge.land, pledge.other, reason=reason)
    world.add_pledge(pledge, event)


def end(world: World, pledge: Pledge, reason: str | None, cause: int | None = None) -> None:
    began = world.remove_pledge(pledge)
    world.record(
        _ENDED[pledge.kind], pledge.land, pledge.other, reason=reason, cause=cause or began
    )
    validity.lapse_offers(world, pledge.land)


def turn_on(world: World, land: Land, other: Land) -> None:
    """It goes to war with the other, which breaks a guarantee that stands or has just ended."""
    if Pledge("guarantee", land, other) in world.pledges or (
        (land, other, "guarantee") in world.cooldowns
    ):
        opinions.break_word(world, land, other, "betrayed_me", world.rules.opinion_betrayed)


def given_toward(kind: str, other: Land) -> list[Land]:
    """Its guarantors, or the coalition against it, in the order in which they pledged."""
    return [
        pledge.land for pledge in other.pledges if pledge.other is other and pledge.kind == kind
    ]


@order(other="land")
def guarantee(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Promise to defend a small land. Whenever it is attacked, we are called to `join_war`."""
    pledge, share = Pledge("guarantee", land, other), world.rules.guarantee_share
    if pledge in world.pledges:
        return f"{land.name} already guarantees {other.name}"
    if land.relation(other) == "war":
        return validity.standing(land, other)
    if other.known_score * 100 > land.known_score * share:
        return f"{other.name} is not small: its score is over {share}% of {land.name}'s"
    return validity.unfree(land, other) or (lambda: _begin(world, pledge, reason))


@order(other="land")
def end_guarantee(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Withdraw a guarantee. While its call stands, that is a refusal of the call."""
    pledge = Pledge("guarantee", land, other)
    if pledge not in world.pledges:
        return f"{land.name} does not guarantee {other.name}"

    def deed() -> None:
        if validity.has_call(other, land) and land.relation(other) != "alliance":
            opinions.break_word(world, land, other, "abandoned_me", world.rules.opinion_abandoned)
        end(world, pledge, reason)
        if notice := world.rules.treaty_notice:
            world.cooldowns[land, other, "guarantee"] = world.turn + notice

    return deed


@order(other="land")
def join_coalition(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Join the coalition against a land that conquers too fast, or found it.

    When a war begins between that land and a member, every other member is called to `join_war`.
    """
    pledge, least = Pledge("coalition", land, other), world.rules.coalition_conquest
    if pledge in world.pledges:
        return f"{land.name} is already in the coalition against {other.name}"
    if land.relation(other) not in ("neutral", "war"):
        return validity.standing(land, other)
    if (alarm := opinions.conquest(world, other)) < least:
        return f"{other.name} alarms nobody: its conquests count {alarm}, and {least} are needed"
    return validity.unfree(land) or (lambda: _begin(world, pledge, reason))


@order(other="land")
def leave_coalition(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Leave the coalition against the other land."""
    pledge = Pledge("coalition", land, other)
    if pledge not in world.pledges:
        return f"{land.name} is in no coalition against {other.name}"
    return lambda: end(world, pledge, reason)


def _obstacle(world: World, pledge: Pledge) -> str | None:
    kind, land, other = pledge
    if lost := validity.fallen(land, other) or validity.unfree(land):
        return lost
    relation = land.relation(other)
    if kind == "guarantee":
        return validity.standing(land, other) if relation == "war" else validity.unfree(other)
    if relation not in ("neutral", "war"):
        return validity.standing(land, other)
    has_calmed = 2 * opinions.conquest(world, other) < world.rules.coalition_conquest
    return f"{other.name} no longer alarms it" if has_calmed and relation != "war" else None


def review(world: World, pledges: Iterable[Pledge]) -> None:
    """End those that have lost their meaning."""
    for pledge in list(pledges):
        if pledge in world.pledges and (obstacle := _obstacle(world, pledge)):
            end(world, pledge, obstacle)
