"""When an offer or an ultimatum makes sense, and ending those that no longer do.

Every change of a relation or an owner comes through here, so whatever still stands can be acted on.
"""

from realpolitik.world.pieces import Land, Offer, Province, Ultimatum
from realpolitik.world.state import World

OFFER_NEEDS = {
    "pact": ("neutral",),
    "alliance": ("neutral", "pact"),
    "peace": ("war",),
    "join_war": ("alliance",),
}

_STANDING = {
    "neutral": "are neutral",
    "pact": "have a pact",
    "alliance": "are allies",
    "truce": "have a truce",
    "war": "are at war",
}


def standing(a: Land, b: Land) -> str:
    return f"{a.name} and {b.name} {_STANDING[a.relation(b)]}"


def _fallen(*lands: Land | None) -> str | None:
    return next((f"{land.name} has fallen" for land in lands if land and not land.alive), None)


def offer_obstacle(land: Land, other: Land, kind: str, enemy: Land | None) -> str | None:
    if fallen := _fallen(land, other, enemy):
        return fallen
    if land.relation(other) not in OFFER_NEEDS[kind]:
        return standing(land, other)
    if enemy is None:
        return None
    war = land.relations.get(enemy)
    if war is None or land not in war.defenders:
        return f"{land.name} is not defending itself against {enemy.name}"
    return None if other.relation(enemy) == "neutral" else standing(other, enemy)


def ultimatum_obstacle(land: Land, other: Land, province: Province | None) -> str | None:
    if fallen := _fallen(land, other):
        return fallen
    if land.relation(other) != "neutral":
        return standing(land, other)
    if province and province.owner is not other:
        return f"{other.name} does not hold {province.name}"
    return None


def close_offer(world: World, offer: Offer, event: str, reason: str | None) -> int:
    world.remove_offer(offer)
    # A failed call ends the alliance, so calls need no cooldown; a new attacker allows a new one.
    if offer.kind != "join_war" and world.rules.offer_cooldown:
        key = (offer.land, offer.other, offer.kind)
        world.cooldowns[key] = world.turn + world.rules.offer_cooldown
    enemy = offer.enemy.id if offer.enemy else None
    return world.record(
        event, offer.land, offer.other, None, offer.kind, reason, offer.id, enemy=enemy
    )


def record_ultimatum(
    world: World, event: str, it: Ultimatum, reason: str | None, cause: int | None
) -> int:
    return world.record(
        event,
        it.land,
        it.other,
        it.province,
        it.kind,
        reason,
        cause,
        troops=it.troops,
        gold=it.gold,
        deadline=it.deadline,
    )


def close_ultimatum(world: World, ultimatum: Ultimatum, event: str, reason: str | None) -> int:
    world.remove_ultimatum(ultimatum)
    return record_ultimatum(world, event, ultimatum, reason, ultimatum.id)


def lapse_offers(world: World, *lands: Land) -> None:
    for land in lands:
        for offer in list(land.offers):
            if obstacle := offer_obstacle(offer.land, offer.other, offer.kind, offer.enemy):
                close_offer(world, offer, "offer_lapsed", obstacle)


def void_ultimatums(world: World) -> None:
    for it in list(world.ultimatums.values()):
        if obstacle := ultimatum_obstacle(it.land, it.other, it.province):
            close_ultimatum(world, it, "ultimatum_void", obstacle)
