"""Offers of treaties, calls to allies, and gifts."""

from realpolitik import spelling
from realpolitik.rules import overtaken, treaties, ultimatums
from realpolitik.rules.orders import Verdict, order, stray_term, unaffordable
from realpolitik.world.pieces import Land, Offer
from realpolitik.world.state import World

KINDS = tuple(overtaken.OFFER_NEEDS)


@order(other="land", kind="string", terms={"enemy": "land"}, choices={"kind": KINDS})
def offer(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None, reason: str | None
) -> Verdict:
    """Offer a `pact`, an `alliance` or `peace`, or call an ally to `join_war`.

    A call is against `enemy`: by default the latest attacker whom the ally is free to fight.
    """
    if kind not in KINDS:
        return spelling.unknown("kind of offer", kind, KINDS)
    if kind == "join_war":
        enemy = enemy or _latest_attacker(land, other)
        if enemy is None:
            return f"nobody has attacked {land.name}"
    elif stray := stray_term(kind, (), enemy=enemy):
        return stray
    if obstacle := overtaken.offer_obstacle(land, other, kind, enemy):
        return obstacle
    if (land, other, kind) in world.offers:
        return f"{land.name}'s offer of {kind} to {other.name} still stands"
    if ends := world.cooldowns.get((land, other, kind)):
        return f"{land.name} cannot offer {other.name} {kind} again until turn {ends + 1}"

    def deed() -> None:
        cause = land.relations[enemy].cause if enemy else None
        against = enemy.id if enemy else None
        event = world.record("offer_made", land, other, None, kind, reason, cause, enemy=against)
        deadline = world.turn + world.rules.offer_turns
        world.add_offer(Offer(event, land, other, kind, enemy, world.turn, deadline))

    return deed


def _latest_attacker(land: Land, ally: Land) -> Land | None:
    attackers = [each for each, war in reversed(land.relations.items()) if land in war.defenders]
    free = [each for each in attackers if ally.relation(each) == "neutral"]
    return next(iter(free or attackers), None)


def _standing_offer(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None
) -> Offer | str:
    if kind not in KINDS:
        return spelling.unknown("kind of offer", kind, KINDS)
    found = world.offers.get((other, land, kind))
    if found is None:
        return f"{other.name} has no offer of {kind} standing"
    if enemy and enemy is not found.enemy:
        return f"{other.name}'s offer is not about {enemy.name}"
    return found


@order(other="land", kind="string", terms={"enemy": "land"}, choices={"kind": KINDS})
def accept(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None, reason: str | None
) -> Verdict:
    """Accept the other land's standing offer."""
    found = _standing_offer(world, land, other, kind, enemy)
    if isinstance(found, str):
        return found

    def deed() -> None:
        world.remove_offer(found)
        if found.enemy:
            event = world.record(
                "war_declared", land, found.enemy, None, kind, reason, found.id, ally=other.id
            )
            # Coming to an ally's aid attacks nobody, so neither side may call further allies.
            treaties.change(world, land, found.enemy, "war", event)
        elif kind == "peace":
            turns = world.turn - land.relations[other].since
            event = world.record(
                "peace_made", other, land, None, None, reason, found.id, turns=turns
            )
            treaties.change(world, other, land, "truce", event)
        elif kind == "pact":
            event = world.record("pact_signed", other, land, None, None, reason, found.id)
            treaties.change(world, other, land, "pact", event)
        else:
            event = world.record("alliance_formed", other, land, None, None, reason, found.id)
            treaties.change(world, other, land, "alliance", event)

    return deed


@order(
    other="land", kind="string", terms={"enemy": "land"}, choices={"kind": (*KINDS, "ultimatum")}
)
def refuse(
    world: World, land: Land, other: Land, kind: str, enemy: Land | None, reason: str | None
) -> Verdict:
    """Turn down a standing offer, or an `ultimatum`. Refusing a call ends the alliance."""
    if kind == "ultimatum":
        return stray_term(kind, (), enemy=enemy) or ultimatums.defy(world, land, other, reason)
    found = _standing_offer(world, land, other, kind, enemy)
    if isinstance(found, str):
        return found
    return lambda: _turn_down(world, found, "offer_refused", reason)


def _turn_down(world: World, offer: Offer, event: str, reason: str | None) -> None:
    cause = overtaken.close_offer(world, offer, event, reason)
    if offer.enemy:
        why = f"it would not fight {offer.enemy.name}"
        treaties.break_alliance(world, offer.other, offer.land, why, cause)


@order(other="land", gold="integer")
def gift(world: World, land: Land, other: Land, gold: int, reason: str | None) -> Verdict:
    """Give gold."""
    if gold <= 0:
        return f"a gift must be more than 0 gold, not {gold:,}"

    def deed() -> None:
        world.add_gold(land, -gold)
        world.add_gold(other, gold)
        world.record("gift_sent", land, other, reason=reason, gold=gold)
        if (ultimatum := world.ultimatums.get((other, land))) and ultimatum.gold:
            ultimatum.paid = min(ultimatum.gold, ultimatum.paid + gold)
            world.changes.ultimatums.update((land, other))

    return unaffordable(land, gold) or deed


def expire(world: World) -> None:
    turn = world.turn
    for key in [key for key, ends in world.cooldowns.items() if ends <= turn]:
        del world.cooldowns[key]
    for key in [key for key, offer in world.offers.items() if offer.deadline <= turn]:
        # An ignored call ends an alliance, which may already have overtaken a later offer.
        if key in world.offers:
            _turn_down(world, world.offers[key], "offer_lapsed", "it was never answered")
