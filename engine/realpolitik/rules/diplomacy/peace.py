"""Ending a war, or one land's part in it."""

from realpolitik.rules.diplomacy import opinions, settlement, terms, validity
from realpolitik.rules.war import sides, wars
from realpolitik.world.pieces import Land, Offer, War
from realpolitik.world.state import World


def obstacle(world: World, offer: Offer) -> str | None:
    land, other = offer.land, offer.other
    if not (war := wars.between(land, other)):
        return validity.standing(land, other)
    for party, foe in ((land, other), (other, land)):
        if party.overlord and party not in war.leaders and party.overlord.relation(foe) == "war":
            return f"only its overlord, {party.overlord.name}, can make peace for {party.name}"
    ours, theirs = settlement.camps(land, other) if offer.clauses else ([], [])
    for clause in offer.clauses:
        giver, taker = world.land_by_id[clause.giver], world.land_by_id[clause.taker]
        if stranger := next(
            (party for party in (giver, taker) if party not in ours + theirs), None
        ):
            return f"{stranger.name} has no part in this peace"
        if clause.kind == "vassal" and (unfit := settlement.unfit_to_serve(giver, taker)):
            return unfit
        province = world.province_by_id.get(clause.province or "")
        if province and province.owner not in ours + theirs:
            return f"{giver.name} does not hold {province.name}"
    return None


def conclude(world: World, offer: Offer, reason: str | None, winner: Land | None = None) -> None:
    """Peace between the leaders ends the war for all. Any other is a separate peace.

    One that is imposed has a `winner`.
    """
    land, other = offer.land, offer.other
    war = wars.between(land, other)
    assert war
    bound = {member for camp in settlement.camps(land, other) for member in camp}
    pairs = [pair for pair in war.pairs if pair.land in bound and pair.other in bound]
    kind = None if len(pairs) == len(war.pairs) else "separate"
    # An edit's peace is nobody's choice, and so nobody's fault.
    is_chosen = offer.id or winner
    denied = settlement.denied(world, offer) if is_chosen else []
    if kind:
        _abandon(world, war, land, other)
    score = wars.score(world, war)
    told = offer.terms() | {"winner": winner.id if winner else None}
    peace = sides.tell_peace(world, land, other, kind, offer.id or None, reason, **told)
    terms.carry_out(world, offer, peace)
    sides.cease(world, pairs, peace)
    terms.subject(world, offer, peace)
    for member, leader, percent, why in denied:
        world.record("share_denied", member, leader, None, None, why, peace, war=war.id)
        resentment = world.rules.opinion_denied * percent // 100
        opinions.remember(world, member, leader, "denied_my_due", -resentment)
    wars.close_if_over(world, war, peace, score)


def _abandon(world: World, war: War, *parties: Land) -> None:
    for leaver in parties:
        if leaver not in war.leaders and leaver.provinces:
            for comrade in war.members(war.side_of(leaver) or 0):
                if leaver not in (comrade, comrade.overlord):
                    resentment = -world.rules.opinion_separate
                    opinions.remember(world, comrade, leaver, "abandoned_me", resentment)


def force_surrenders(world: World) -> None:
    """A side that holds no ground takes the fair settlement."""
    for war in list(world.wars.values()):
        for side, losers in enumerate(war.sides):
            if not any(land.provinces for land in losers) and wars.taken(
                losers, war.sides[1 - side]
            ):
                winner, loser = war.leaders[1 - side], war.leaders[side]
                draft = settlement.draft(world, winner, loser, 100)
                offer = terms.with_clauses(world, Offer(0, winner, loser, "peace"), draft)
                conclude(world, offer, None, winner)
                sides.close_ranks(world)
