"""Offers of treaties, calls to war, and gifts."""

from collections.abc import Sequence

from msgspec.structs import replace

from realpolitik.rules import economy, goods
from realpolitik.rules.diplomacy import (
    opinions,
    pledges,
    relations,
    terms,
    ultimatums,
    validity,
)
from realpolitik.rules.diplomacy.treaties import TERMS
from realpolitik.rules.orders import Verdict, order, stray_term, unaffordable
from realpolitik.support import suggestions
from realpolitik.world.pieces import Backing, Goods, Land, Offer, Pledge, Province
from realpolitik.world.ruleset import Drafts, UpTo
from realpolitik.world.state import World

LONGEST_MESSAGE = 1000
_NO_TERMS = (None,) * 10


def _proposals(world: World, land: Land) -> Drafts:
    for kind, treaty in world.ruleset.treaties.items():
        usual_terms = treaty.usual_terms
        for other in world.living():
            yield {"other": other, "kind": kind}
            for usual in usual_terms(world, land, other) if usual_terms else ():
                yield {"other": other, "kind": kind, **usual}


@order(
    other="land",
    kind="string",
    terms=TERMS,
    choices={"kind": lambda ruleset: ruleset.treaties},
    scope=_proposals,
)
def offer(
    world: World,
    land: Land,
    other: Land,
    kind: str,
    provinces: Sequence[Province] | None,
    gold: int | None,
    payer: Land | None,
    message: str | None,
    gives: Goods | None,
    asks: Goods | None,
    vassal: Land | None,
    to: Land | None,
    share: int | None,
    enemy: Land | None,
    reason: str | None,
) -> Verdict:
    """Offer a `pact`, an `alliance`, `peace`, a `deal`, our `submission` or a mod's treaty.

    The kind `join_war` calls on a land to fight `enemy`: by default the latest attacker whom that
    land is free to fight. Any offer may have `provinces`, which each go to the opposite party,
    `gold` from `payer` (by default the other land), goods that it `gives` and `asks`, and a
    `message`. New terms replace an offer that stands.

    A peace may have a `share`: that percent of the fair settlement. It may make a party the
    other's `vassal`. A province that it names goes to its occupier, unless `to` names the land
    that receives all that is named.
    """
    treaty = world.ruleset.treaties.get(kind)
    if treaty is None:
        return suggestions.unknown("kind of offer", kind, world.ruleset.treaties)
    # Nearly all offers have no terms, and not checking any saves a twentieth of a classic game.
    draft: Offer | str = Offer(0, land, other, kind)
    given = (provinces, gold, payer, message, gives, asks, vassal, to, share, enemy)
    if kind == "join_war" or given != _NO_TERMS:
        named = dict(zip(TERMS, given, strict=True))
        mistake = stray_term(kind, terms.allowed(treaty), **named)
        if mistake := mistake or goods.misdrawn(world.ruleset, gives):
            return mistake
        if mistake := goods.misdrawn(world.ruleset, asks):
            return mistake
        if kind == "join_war" and not (enemy := enemy or _latest_enemy(land, other)):
            return f"nobody has attacked {land.name}"
        said = message[:LONGEST_MESSAGE] if message else None
        bare = Offer(0, land, other, kind, enemy=enemy, message=said)
        bare = replace(bare, gives=goods.tidy(gives), asks=goods.tidy(asks))
        draft = terms.draw_up(world, bare, terms.Named(provinces, gold, payer, vassal, to, share))
    if isinstance(draft, str):
        return draft
    if obstacle := validity.offer_obstacle(world, draft):
        return obstacle
    standing = world.offers.get((land, other, kind, draft.enemy))
    if standing and (draft.enemy or _is_alike(standing, draft)):
        return f"{land.name}'s offer of {kind} to {other.name} still stands"
    if not draft.enemy and (other, land, kind) in world.cooldowns:
        draft = replace(draft, is_counter=True)
    if (ends := world.cooldowns.get((land, other, kind))) and not _may_insist(world, draft):
        return f"{land.name} cannot offer {other.name} {kind} again until turn {ends + 1}"

    def deed() -> None:
        if standing:
            validity.close_offer(world, standing, "offer_lapsed", "new terms replace it")
            world.cooldowns.pop((land, other, kind), None)
        validity.post(world, draft, reason)

    # Last, since it runs Lua.
    return (treaty.objection and treaty.objection(land, other)) or deed


def _is_alike(offer: Offer, other: Offer) -> bool:
    return offer.terms() == other.terms() and offer.clauses == other.clauses


def _may_insist(world: World, draft: Offer) -> bool:
    """A counter-offer invites an answer, and a land that is attacked may always call."""
    if draft.enemy:
        return validity.binds(world, draft)
    answer = world.offers.get((draft.other, draft.land, draft.kind, None))
    return bool(answer and answer.is_counter) or _is_a_higher_bid(world, draft)


def _is_a_higher_bid(world: World, draft: Offer) -> bool:
    """For land that was refused at a lower price."""
    if not (draft.kind == "deal" and draft.provinces and draft.payer is draft.land):
        return False
    last = ("offer_refused", draft.land.id, draft.other.id, "deal")
    for event in reversed(world.events):
        if (event.type, event.land, event.other, event.kind) == last:
            return (draft.gold or 0) > (event.gold if event.payer == event.land else 0)
        if event.turn < world.turn - world.rules.offer_cooldown:
            break
    return False


def _latest_enemy(land: Land, ally: Land) -> Land | None:
    latest_first = list(reversed(land.relations.items()))
    attackers = [enemy for enemy, pair in latest_first if land in pair.defenders]
    attackers += (enemy for enemy, pair in latest_first if pair.war)
    free = [enemy for enemy in attackers if not validity.war_obstacle(ally, enemy)]
    return next(iter(free or attackers), None)


def _find(world: World, land: Land, other: Land, kind: str) -> Offer | None:
    """Of several calls, the oldest."""
    if kind == "join_war":
        return next((call for call in other.offers if call.enemy and call.land is land), None)
    return world.offers.get((land, other, kind, None))


def _standing_offer(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None
) -> Offer | str:
    if kind not in world.ruleset.treaties:
        return suggestions.unknown("kind of offer", kind, world.ruleset.treaties)
    found = world.offers.get((other, land, kind, enemy)) or _find(world, other, land, kind)
    if found is None:
        return f"{other.name} has no offer of {kind} standing"
    if enemy and enemy is not found.enemy:
        return f"{other.name}'s offer is not about {enemy.name}"
    return found


def _answers(_: World, land: Land) -> Drafts:
    received = [offer for offer in land.offers if offer.other is land]
    for other, kind in dict.fromkeys((offer.land, offer.kind) for offer in received):
        yield {"other": other, "kind": kind}
    yield from (
        {"other": call.land, "kind": call.kind, "enemy": call.enemy}
        for call in received
        if call.enemy
    )
    yield from ({"other": demand.land, "kind": "ultimatum"} for demand in land.ultimatums)


@order(
    other="land",
    kind="string",
    terms={"enemy": "land"},
    choices={"kind": lambda ruleset: ruleset.treaties},
    scope=_answers,
)
def accept(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None, reason: str | None
) -> Verdict:
    """Accept the other land's standing offer, with its terms. `enemy` picks among calls."""
    found = _standing_offer(world, land, other, kind, enemy)
    if isinstance(found, str):
        return found
    treaty = world.ruleset.treaties[kind]
    if treaty.objection and (objection := treaty.objection(other, land)):
        return objection

    def deed() -> None:
        world.remove_offer(found)
        if kind != "peace" and found.has_a_price:
            # A treaty's own event has the reason.
            why, fields = reason if kind == "deal" else None, found.terms()
            is_trade = kind == "deal" and (found.gives or found.asks) and not found.provinces
            made = "goods_traded" if is_trade else "deal_made"
            event = world.record(made, other, land, None, kind, why, found.id, **fields)
            terms.carry_out(world, found, event)
        treaty.sign(world, found, reason)

    return terms.unpayable(world, found) or deed


@order(
    other="land",
    kind="string",
    terms={"enemy": "land"},
    choices={"kind": lambda ruleset: (*ruleset.treaties, "ultimatum")},
    scope=_answers,
)
def refuse(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None, reason: str | None
) -> Verdict:
    """Turn down a standing offer, or an `ultimatum`. Refusing a call ends the bond behind it."""
    if kind == "ultimatum":
        return stray_term(kind, (), enemy=enemy) or ultimatums.defy(world, land, other, reason)
    found = _standing_offer(world, land, other, kind, enemy)
    if isinstance(found, str):
        return found
    return lambda: _turn_down(world, found, "offer_refused", reason)


def _turn_down(world: World, offer: Offer, event: str, reason: str | None) -> None:
    cause = validity.close_offer(world, offer, event, reason)
    if offer.enemy is None or offer.asks_a_price:
        return
    caller, land, why = offer.land, offer.other, f"it would not fight {offer.enemy.name}"
    guarantee = Pledge("guarantee", land, caller)
    had_backed = world.backings.pop(Backing(land, caller, offer.enemy), None)
    if offer.binding:
        is_ally = land.relation(caller) == "alliance"
        if is_ally or had_backed or guarantee in world.pledges:
            opinions.break_word(world, land, caller, "abandoned_me", world.rules.opinion_abandoned)
        if guarantee in world.pledges:
            pledges.end(world, guarantee, why, cause)
        if is_ally:
            relations.break_alliance(world, land, caller, why, cause)
    if (coalition := Pledge("coalition", land, offer.enemy)) in world.pledges:
        pledges.end(world, coalition, why, cause)


@order(
    other="land",
    gold="integer",
    scope=lambda world, land: (
        {"other": other, "gold": UpTo(land.gold)} for other in world.living()
    ),
)
def gift(world: World, land: Land, other: Land, gold: int, reason: str | None) -> Verdict:
    """Give gold."""
    if gold <= 0:
        return f"a gift must be more than 0 gold, not {gold:,}"

    def deed() -> None:
        world.add_gold(land, -gold)
        world.add_gold(other, gold)
        world.record("gift_sent", land, other, reason=reason, gold=gold)
        gratitude = gold * world.rules.opinion_gift // max(1, economy.income(world.rules, other))
        opinions.remember(world, other, land, "gave_me_gold", gratitude)
        if (ultimatum := world.ultimatums.get((other, land))) and ultimatum.gold:
            ultimatum.paid = min(ultimatum.gold, ultimatum.paid + gold)
            world.changes.ultimatums.update((land, other))

    return unaffordable(land, gold) or deed


def expire(world: World) -> None:
    turn = world.turn
    for key in [key for key, ends in world.cooldowns.items() if ends <= turn]:
        del world.cooldowns[key]
    for offer in [offer for offer in world.offers.values() if offer.deadline <= turn]:
        # An ignored call ends an alliance, which may already have overtaken a later offer.
        if offer in offer.land.offers:
            _turn_down(world, offer, "offer_lapsed", "it was never answered")


def lapse_unwanted(world: World) -> None:
    """Those that their mod's own condition no longer allows."""
    conditions = {
        treaty.name: treaty.objection
        for treaty in world.ruleset.treaties.values()
        if treaty.objection
    }
    for offer in (
        [offer for offer in world.offers.values() if offer.kind in conditions] if conditions else ()
    ):
        if objection := conditions[offer.kind](offer.land, offer.other):
            validity.close_offer(world, offer, "offer_lapsed", objection)
