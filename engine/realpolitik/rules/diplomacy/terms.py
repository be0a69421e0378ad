"""The gold, goods, provinces and vassals that go with an offer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from realpolitik.rules import goods
from realpolitik.rules.diplomacy import opinions, settlement, vassals
from realpolitik.rules.war import occupation, secrecy, territory, wars
from realpolitik.world.pieces import Clause, Land, Offer, Province, by_index
from realpolitik.world.ruleset import ArgumentType, TreatyType
from realpolitik.world.state import World

#: What any offer can carry.
OF_A_DEAL: dict[str, ArgumentType] = {
    "provinces": "provinces",
    "gold": "integer",
    "payer": "land",
    "message": "string",
    "gives": "goods",
    "asks": "goods",
}
MOST_SHARE = 200


class Named(NamedTuple):
    """The terms as an order gives them, goods aside."""

    provinces: Sequence[Province] | None = None
    gold: int | None = None
    payer: Land | None = None
    vassal: Land | None = None
    to: Land | None = None
    share: int | None = None


def allowed(treaty: TreatyType) -> dict[str, ArgumentType]:
    return treaty.terms | OF_A_DEAL


def _misdrawn(ours: list[Land], theirs: list[Land], named: Named) -> str | None:
    land, other = parties = ours[0], theirs[0]
    either = f"{land.name} or {other.name}"
    if named.gold is not None and named.gold < 0:
        return f"gold must be 0 or more, not {named.gold:,}; 'payer' says who pays"
    if named.share is not None and not 0 <= named.share <= MOST_SHARE:
        return f"share must be from 0 to {MOST_SHARE}, not {named.share:,}"
    if any(party not in (None, *parties) for party in (named.payer, named.vassal)):
        return f"only {either} can pay or submit"
    if named.to and named.to not in ours + theirs:
        return f"{named.to.name} has no part in this peace"
    for province in named.provinces or ():
        if (giver := province.sovereign) is None or giver not in ours + theirs:
            return f"{province.name} does not belong to {either}"
        if giver not in parties and province.owner not in (theirs if giver in ours else ours):
            return f"{giver.name} does not sign, and so gives up only what is occupied"
    return None


def draw_up(world: World, offer: Offer, named: Named) -> Offer | str:
    """The offer with those terms, or else why they make no sense."""
    land, other = offer.land, offer.other
    ours, theirs = settlement.camps(land, other) if offer.kind == "peace" else ([land], [other])
    if mistake := _misdrawn(ours, theirs, named):
        return mistake

    def taker(giver: Land | None, holder: Land | None = None) -> str:
        opposite = theirs if giver in ours else ours
        return next(
            receiver.id
            for receiver in (named.to, holder, opposite[0])
            if receiver and receiver in opposite
        )

    clauses = [
        Clause("province", giver.id, taker(giver, province.owner), province.id)
        for province in sorted(set(named.provinces or ()), key=by_index)
        if (giver := province.sovereign)
    ]
    if named.gold:
        payer = named.payer or other
        clauses.append(Clause("gold", payer.id, taker(payer), gold=named.gold))
    if named.vassal:
        clauses.append(Clause("vassal", named.vassal.id, taker(named.vassal)))
    if named.share:
        # What is named takes the place of the draft's like.
        replaced = {(clause.kind, clause.province) for clause in clauses}
        replaced |= {("gold", None)} if named.gold is not None else set()
        drafted = settlement.draft(world, land, other, named.share)
        clauses += (clause for clause in drafted if (clause.kind, clause.province) not in replaced)
    return with_clauses(world, replace(offer, share=named.share or None), clauses)


def with_clauses(world: World, offer: Offer, clauses: Sequence[Clause]) -> Offer:
    parties = {offer.land.id: offer.land, offer.other.id: offer.other}
    ceded = (world.province_by_id[clause.province] for clause in clauses if clause.province)
    payments = [clause for clause in clauses if clause.gold and clause.giver in parties]
    submitting = (parties.get(clause.giver) for clause in clauses if clause.kind == "vassal")
    return replace(
        offer,
        clauses=tuple(clauses),
        provinces=tuple(sorted(ceded, key=by_index)),
        gold=sum(clause.gold or 0 for clause in payments) or None,
        payer=parties[payments[0].giver] if payments else None,
        vassal=next(filter(None, submitting), None),
    )


def unpayable(world: World, offer: Offer) -> str | None:
    """Why it cannot be accepted now. Gold that the rules drafted is paid as far as it goes."""
    for clause in offer.clauses:
        giver = world.land_by_id[clause.giver]
        if clause.gold and not clause.reason and clause.gold > giver.gold:
            has = f"has {giver.gold:,}" if giver is offer.other else "cannot pay"
            return f"that costs {clause.gold:,} gold, and {giver.name} {has}"
    return (
        _besieged(world, offer)
        or goods.unaffordable(offer.land, offer.gives)
        or goods.unaffordable(offer.other, offer.asks)
    )


def _besieged(world: World, offer: Offer) -> str | None:
    for march in world.marches if offer.provinces and offer.kind != "peace" else ():
        is_hostile = march.to in offer.provinces and wars.between(march.land, march.to.owner)
        if is_hostile and not secrecy.is_new(world, march, world.turn):
            return f"{march.land.name} is marching on {march.to.name}"
    return None


def carry_out(world: World, offer: Offer, cause: int) -> None:
    """All but its vassals, who submit once the fighting has stopped."""
    lands, is_peace = world.land_by_id, offer.kind == "peace"
    rule = "peace" if is_peace else "deal"
    goods.pay(world, offer.land, offer.gives, rule, offer.other)
    goods.pay(world, offer.other, offer.asks, rule, offer.land)
    ceded = Counter(clause.giver for clause in offer.clauses if is_peace and clause.province)
    annexed = {giver for giver, count in ceded.items() if count == lands[giver].extent}
    for clause in offer.clauses:
        giver, taker = lands[clause.giver], lands[clause.taker]
        if gold := min(clause.gold or 0, giver.gold):
            world.add_gold(giver, -gold)
            world.add_gold(taker, gold)
            if is_peace:
                told = {"gold": gold, "war": world.events[cause - 1].war}
                world.record(
                    "indemnity_paid", giver, taker, None, None, clause.reason, cause, **told
                )
        elif clause.province:
            province = world.province_by_id[clause.province]
            kind = "annexed" if clause.giver in annexed else "ceded"
            territory.cede(world, province, taker, cause, kind, clause.reason)
            if not is_peace:
                occupation.renounce(world, province, giver)


def subject(world: World, offer: Offer, cause: int) -> None:
    for clause in offer.clauses:
        if clause.kind == "vassal":
            vassal, overlord = world.land_by_id[clause.giver], world.land_by_id[clause.taker]
            vassals.submit(world, vassal, overlord, clause.reason, cause)
            opinions.note_submission(world, overlord, vassal)
