"""Ending a war by treaty, and its terms."""

from realpolitik.rules.diplomacy import opinions, relations, vassals
from realpolitik.rules.war import territory, wars
from realpolitik.world.pieces import Land, Offer, Relation
from realpolitik.world.state import World


def conclude(world: World, offer: Offer, reason: str | None) -> None:
    """Peace between those who began a war ends it for all. Any other is a separate peace."""
    land, other = offer.land, offer.other
    war = wars.between(land, other)
    assert war
    leaders = {war.attacker, war.attacker.overlord}, {war.defender, war.defender.overlord}
    pair = land.relations[other]
    is_general = pair.land in leaders[0] and pair.other in leaders[1]
    if not is_general:
        for leaver, leader in ((pair.land, war.attacker), (pair.other, war.defender)):
            foe = other if leaver is land else land
            if leaver is not leader and wars.between(leader, foe) is war:
                opinions.remember(
                    world, leader, leaver, "abandoned_me", -world.rules.opinion_separate
                )

    event = _make(world, land, other, None if is_general else "separate", reason, offer.id, offer)
    for it in list(war.pairs):
        if is_general or _follows(it, land, other):
            _make(world, it.land, it.other, "following", None, event)
    wars.close_if_over(world, war, event)
    _carry_out(world, offer, event)


def _follows(pair: Relation, land: Land, other: Land) -> bool:
    """Vassals leave a war with their overlord."""
    return {pair.land.overlord or pair.land, pair.other.overlord or pair.other} == {land, other}


def _make(
    world: World,
    land: Land,
    other: Land,
    kind: str | None,
    reason: str | None,
    cause: int,
    offer: Offer | None = None,
) -> int:
    pair = land.relations[other]
    assert pair.war
    further = {
        "turns": world.turn - pair.since,
        "war": pair.war.id,
        **(offer.terms() if offer else {}),
    }
    event = world.record("peace_made", land, other, None, kind, reason, cause, **further)
    relations.sign(world, land, other, "truce", event)
    return event


def _carry_out(world: World, offer: Offer, peace: int) -> None:
    def opposite(land: Land) -> Land:
        return offer.other if land is offer.land else offer.land

    if offer.payer and offer.gold:
        world.add_gold(offer.payer, -offer.gold)
        world.add_gold(opposite(offer.payer), offer.gold)
    for province, giver in offer.provinces:
        territory.cede(world, province, opposite(giver), peace)
    if offer.vassal:
        vassals.submit(world, offer.vassal, opposite(offer.vassal), None, peace)
