"""Treaties that stand beside the relation, such as a mod's marriages."""

from realpolitik.rules.diplomacy import opinions, validity
from realpolitik.rules.orders import Verdict, order
from realpolitik.support import suggestions
from realpolitik.world.pieces import Land, Offer, Treaty
from realpolitik.world.ruleset import Ruleset
from realpolitik.world.state import World


def obstacle(world: World, offer: Offer) -> str | None:
    land, other = offer.land, offer.other
    if land.treaty(other, offer.kind):
        return (
            f"{land.name} and {other.name} already have {world.ruleset.treaties[offer.kind].noun}"
        )
    return validity.standing(land, other) if land.relation(other) == "war" else None


def sign(world: World, offer: Offer, reason: str | None) -> None:
    land, other, turns = offer.land, offer.other, world.ruleset.treaties[offer.kind].turns
    event = world.record("treaty_signed", land, other, None, offer.kind, reason, offer.id)
    ends = None if turns is None else world.turn + turns
    world.add_treaty(Treaty(offer.kind, land, other, world.turn, ends, event))
    world.uses["treaty", offer.kind] += 1
    world.change(land)
    world.change(other)
    validity.lapse_offers(world, land)


def _end(world: World, treaty: Treaty, land: Land, reason: str | None, cause: int | None) -> None:
    other = treaty.partner_of(land)
    world.record("treaty_ended", land, other, None, treaty.kind, reason, cause or treaty.cause)
    world.remove_treaty(treaty)
    world.change(land)
    world.change(other)


def end_all(world: World, land: Land, other: Land | None, reason: str, cause: int | None) -> None:
    """Those with the other land, or else with any."""
    for treaty in [treaty for treaty in land.treaties if other in (None, treaty.partner_of(land))]:
        _end(world, treaty, land, reason, cause)


@order(other="land", kind="string", choices={"kind": Ruleset.lasting_treaties})
def end_treaty(world: World, land: Land, other: Land, kind: str, reason: str | None) -> Verdict:
    """End a treaty of a mod's, such as a marriage, before its time."""
    if kind not in (kinds := world.ruleset.lasting_treaties()):
        return suggestions.unknown("treaty", kind, kinds)
    if not (treaty := land.treaty(other, kind)):
        return f"{land.name} and {other.name} have no {kind}"

    def deed() -> None:
        _end(world, treaty, land, reason, None)
        # A broken word is public, and would give a secret treaty away.
        if not world.ruleset.treaties[kind].secret:
            opinions.break_word(world, land, other, "betrayed_me", world.rules.opinion_separate)

    return deed


def expire(world: World) -> None:
    for treaty in list(world.treaties):
        if treaty.ends is not None and treaty.ends <= world.turn:
            _end(world, treaty, treaty.land, "its time is up", None)
