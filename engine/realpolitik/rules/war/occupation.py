"""Provinces that are held by one land and belong to another, and claims to them."""

from realpolitik.rules.diplomacy import opinions
from realpolitik.rules.war import territory
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World


def take(world: World, province: Province, victor: Land, event: int) -> None:
    """By force. It stays its sovereign's, and goes back at once if the two are not at war."""
    sovereign = province.sovereign if world.rules.occupation else None
    if sovereign in (None, victor):
        territory.transfer(world, province, victor, event)
    elif sovereign:
        territory.transfer(world, province, victor, event, sovereign)
        if victor.relation(sovereign) != "war":
            _give_back(world, province, event)


def _give_back(world: World, province: Province, cause: int) -> None:
    sovereign, holder = province.sovereign, province.owner
    event = world.record("province_captured", sovereign, holder, province, "returned", None, cause)
    territory.transfer(world, province, sovereign, event)


def end_between(
    world: World, land: Land, other: Land, peace: int, ceded: tuple[Province, ...]
) -> None:
    """What the two hold of each other goes back, but for what the terms cede to its holder."""
    for holder, sovereign in ((land, other), (other, land)):
        for province in [it for it in holder.provinces if it.occupied_from is sovereign]:
            if province not in ceded:
                _give_back(world, province, peace)


def annex(world: World, fallen: Land, fall: int) -> None:
    """Its occupiers keep what they hold."""
    for holder in list(fallen.relations):
        for province in [it for it in holder.provinces if it.occupied_from is fallen]:
            world.record("province_captured", holder, fallen, province, "annexed", None, fall)
            world.set_owner(province, holder)
            opinions.note_conquest(world, holder, fallen)


def claimed_from(world: World, land: Land, other: Land) -> Province | None:
    """The best of the other's provinces that the land claims, if a claim is a ground for war."""
    held = other.provinces if world.rules.claim_turns else ()
    claimed = (it for it in held if not it.occupied_from and it.is_claimed_by(land))
    return max(claimed, key=lambda it: it.worth, default=None)


def renounce(world: World, province: Province, land: Land) -> None:
    """Or a land could sell a province, and have a ground to take it back."""
    left = [it for it in province.claimants if it is not land]
    is_renounced = province.is_renounced or land is province.first_owner
    world.change(province, claimants=left, is_renounced=is_renounced)


def ripen_claims(world: World) -> None:
    """A land comes to claim what it has long had."""
    if turns := world.rules.claim_turns:
        for province in [it for it in world.unclaimed if it.held_since + turns <= world.turn]:
            world.unclaimed.remove(province)
            if (sovereign := province.sovereign) and sovereign not in province.claims:
                world.change(province, claimants=[*province.claimants, sovereign])
