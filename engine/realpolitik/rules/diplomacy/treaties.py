"""What one land can offer another: when each kind makes sense, and what accepting it does."""

from typing import Any

from realpolitik.rules.diplomacy import (
    lasting,
    opinions,
    peace,
    relations,
    settlement,
    terms,
    validity,
    vassals,
)
from realpolitik.rules.knowledge import Sight
from realpolitik.rules.orders import BUILT_IN
from realpolitik.rules.war import sides, wars
from realpolitik.world.pieces import Land, Offer
from realpolitik.world.rulebook import RelationState
from realpolitik.world.ruleset import Drafts, TreatyType, UpTo
from realpolitik.world.state import World


def lasting_treaty(name: str, meaning: str, noun: str = "", **more: Any) -> TreatyType:
    """One that stands beside the relation. `more` has its `turns`, `modifiers` and the like."""
    is_plural = name.endswith("s") and not name.endswith(("ss", "us"))
    article = "" if is_plural else "an " if name[0] in "aeiou" else "a "
    noun = noun or article + name.replace("_", " ")
    return TreatyType(name, meaning, lasting.obstacle, lasting.sign, noun, is_lasting=True, **more)


def _begin(world: World, offer: Offer, reason: str | None) -> None:
    state: RelationState = "pact" if offer.kind == "pact" else "alliance"
    relations.begin(world, offer.land, offer.other, state, reason, offer.id)


def _unless(offer: Offer, *states: str) -> str | None:
    land, other = offer.land, offer.other
    return None if land.relation(other) in states else validity.standing(land, other)


def _unfree(offer: Offer) -> str | None:
    return validity.unfree(offer.land, offer.other)


def _pact_obstacle(_: World, offer: Offer) -> str | None:
    return (
        validity.standing(offer.land, offer.other) if offer.other in offer.land.relations else None
    )


def _deal_obstacle(_: World, offer: Offer) -> str | None:
    if not offer.has_a_price:
        return "a deal needs 'gold', 'provinces', 'gives' or 'asks'"
    return _unless(offer, "neutral", "pact", "truce", "alliance")


def _trades(world: World, land: Land, other: Land) -> Drafts:
    """With a partner: all the gold of either, or one province."""
    if other in land.relations:
        yield from (draft for draft in _single_terms(world, land, other) if "vassal" not in draft)


def _single_terms(world: World, land: Land, other: Land) -> Drafts:
    """What either party could give up, one thing at a time."""
    for party in (other, land):
        yield {"gold": UpTo(Sight(world, land).gold(party)), "payer": party}
        yield {"vassal": party}
        yield from ({"provinces": [province]} for province in settlement.realm(party))
        way = "gives" if party is land else "asks"
        yield from ({way: {name: held}} for name, held in sorted(party.stocks.items()) if held)


def _peace_terms(world: World, land: Land, other: Land) -> Drafts:
    if wars.between(land, other):
        yield from ({"share": share} for share in (100, 50))
        yield from _single_terms(world, land, other)


def _enemies(_: World, land: Land, helper: Land) -> Drafts:
    return ({"enemy": enemy} for enemy in land.enemies())


def _call_obstacle(world: World, offer: Offer) -> str | None:
    assert offer.enemy
    return validity.call_obstacle(world, offer.land, offer.other, offer.enemy)


def _answer_call(world: World, offer: Offer, reason: str | None) -> None:
    assert offer.enemy
    opinions.remember(world, offer.land, offer.other, "stood_by_me", world.rules.opinion_stood_by)
    sides.join(world, offer.other, offer.land, offer.enemy, reason, offer.id)


_TREATIES = (
    TreatyType("pact", "Neither attacks the other for a time", _pact_obstacle, _begin, "a pact"),
    TreatyType(
        "alliance",
        "Each may enter the other's provinces, and call on it when attacked",
        lambda _, offer: _unless(offer, "neutral", "pact") or _unfree(offer),
        _begin,
        "an alliance",
    ),
    TreatyType(
        "peace",
        "A war ends in a truce",
        peace.obstacle,
        peace.conclude,
        "peace",
        {"vassal": "land", "to": "land", "share": "integer"},
        _peace_terms,
    ),
    TreatyType(
        "join_war",
        "A call to arms",
        _call_obstacle,
        _answer_call,
        "a call",
        {"enemy": "land"},
        _enemies,
    ),
    TreatyType(
        "submission",
        "The land that offers it becomes a vassal",
        lambda _, offer: _unless(offer, "neutral", "pact", "truce", "alliance") or _unfree(offer),
        lambda world, offer, why: vassals.submit(world, offer.land, offer.other, why, offer.id),
        "its submission",
    ),
    TreatyType("deal", "Terms alone", _deal_obstacle, lambda *_: None, "a deal", {}, _trades),
)
BUILT_IN.treaties |= {treaty.name: treaty for treaty in _TREATIES}
#: All that `offer` can take.
TERMS = terms.OF_A_DEAL | BUILT_IN.treaties["peace"].terms | BUILT_IN.treaties["join_war"].terms
