"""Ending a war by treaty, and its terms."""

from realpolitik.rules.diplomacy import opinions, terms, vassals
from realpolitik.rules.war import wars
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

    kind = None if is_general else "separate"
    event = wars.cease(world, land, other, kind, reason, offer.id or None, offer)
    for it in list(war.pairs):
        if is_general or _follows(it, land, other):
            wars.cease(world, it.land, it.other, "following", None, event)
    wars.close_if_over(world, war, event)
    terms.carry_out(world, offer, event)
    if offer.vassal:
        vassals.submit(world, offer.vassal, offer.opposite(offer.vassal), None, event)


def _follows(pair: Relation, land: Land, other: Land) -> bool:
    """Vassals leave a war with their overlord."""
    return {pair.land.overlord or pair.land, pair.other.overlord or pair.other} == {land, other}
