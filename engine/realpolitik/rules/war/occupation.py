"""Provinces that are held by one land and belong to another, and claims to them."""

from realpolitik.rules.diplomacy import validity
from realpolitik.rules.war import territory, wars
from realpolitik.world.pieces import Land, Province, Relation, War, by_index
from realpolitik.world.state import World


def take(world: World, province: Province, victor: Land, cause: int | None) -> None:
    """By force. It stays its sovereign's, and goes back at once if the two are not at war."""
    loser, sovereign = province.owner, province.sovereign
    war = wars.between(victor, loser)
    number = war.id if war else None
    event = world.record("province_captured", victor, loser, province, cause=cause, war=number)
    territory.transfer(world, province, victor, event, None if sovereign is victor else sovereign)
    if not (war and loser and sovereign):
        return
    if province.occupied_from and victor.relation(sovereign) != "war":
        _give_back(world, province, war, event)
    wars.note_meeting(victor, loser)
    _outdate_peace(world, war, victor, loser)
    if province is sovereign.home and sovereign in (loser, province.owner):
        news = "capital_lost" if loser is sovereign else "capital_freed"
        world.record(news, sovereign, victor, province, cause=event, war=war.id)
    if not loser.provinces and any(land.provinces for land in war.sides[war.side_of(loser) or 0]):
        world.record("land_overrun", loser, victor, province, cause=event, war=war.id)


def _outdate_peace(world: World, war: War, victor: Land, loser: Land) -> None:
    """A side has gained ground, so the other cannot fall back on what it offered before."""
    for land in war.members(war.side_of(victor) or 0):
        for offer in [offer for offer in land.offers if offer.kind == "peace"]:
            # On a wide front something is taken in every turn, so an offer has time for an answer.
            is_stale = offer.turn < world.turn - 1 or (land, offer.other) == (victor, loser)
            if offer.land is land and is_stale and wars.between(land, offer.other) is war:
                validity.withdraw_peace(world, offer, f"{victor.name} has advanced since")


def _give_back(world: World, province: Province, war: War | None, cause: int) -> None:
    parties, number = (province.sovereign, province.owner), war.id if war else None
    event = world.record(
        "province_captured", *parties, province, "returned", None, cause, war=number
    )
    territory.transfer(world, province, province.sovereign, event)


def end_between(world: World, pair: Relation, peace: int) -> None:
    """What the two hold of each other goes back."""
    for province in sorted(pair.land.occupied | pair.other.occupied, key=by_index):
        if province.owner in (pair.land, pair.other):
            _give_back(world, province, pair.war, peace)


def claimed_from(world: World, land: Land, other: Land) -> Province | None:
    """The best of the other's provinces that the land claims, if a claim is a ground for war."""
    held = other.provinces if world.rules.claim_turns else ()
    claimed = (
        province for province in held if not province.occupied_from and province.is_claimed_by(land)
    )
    return max(claimed, key=lambda province: province.worth, default=None)


def claim(world: World, province: Province, land: Land) -> None:
    if not province.is_claimed_by(land):
        world.change(province, claimants=[*province.claimants, land])


def renounce(world: World, province: Province, land: Land) -> None:
    """Or a land could sell a province, and have a ground to take it back."""
    left = [claimant for claimant in province.claimants if claimant is not land]
    is_renounced = province.is_renounced or land is province.first_owner
    world.change(province, claimants=left, is_renounced=is_renounced)


def ripen_claims(world: World) -> None:
    """A land comes to claim what it has long had."""
    turns = world.rules.claim_turns
    ripe = [province for province in world.unclaimed if province.held_since + turns <= world.turn]
    for province in ripe if turns else ():
        world.unclaimed.remove(province)
        if province.sovereign:
            claim(world, province, province.sovereign)
