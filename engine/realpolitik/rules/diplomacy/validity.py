"""When an offer or an ultimatum makes sense, and ending those that no longer do.

Every change of a relation or an owner comes through here, so whatever still stands can be acted on.
"""

from msgspec.structs import replace

from realpolitik.world.pieces import Land, Offer, Pledge, Province, Ultimatum
from realpolitik.world.state import World

_STANDING = {
    "neutral": "are neutral",
    "pact": "have a pact",
    "alliance": "are allies",
    "truce": "have a truce",
    "war": "are at war",
}


def standing(a: Land, b: Land) -> str:
    return f"{a.name} and {b.name} {_STANDING[a.relation(b)]}"


def fallen(*lands: Land | None) -> str | None:
    for land in lands:
        if land and not land.alive:
            return f"{land.name} has fallen"
    return None


def unfree(*lands: Land) -> str | None:
    for land in lands:
        if land.overlord:
            return f"{land.name} is a vassal of {land.overlord.name}"
    return None


def shelter(land: Land, other: Land) -> str | None:
    """A treaty with an overlord covers its vassals."""
    if (lord := other.overlord) and land.relation(lord) not in ("neutral", "war"):
        return f"{other.name} is a vassal of {lord.name}, and {standing(land, lord)}"
    return None


def offer_obstacle(world: World, offer: Offer) -> str | None:
    if not (offer.land.alive and offer.other.alive):
        return fallen(offer.land, offer.other)
    return world.ruleset.treaties[offer.kind].obstacle(world, offer)


def has_call(land: Land, helper: Land) -> bool:
    return any(it.enemy and it.land is land for it in helper.offers)


def call_obstacle(world: World, land: Land, helper: Land, enemy: Land) -> str | None:
    if gone := fallen(land, helper, enemy):
        return gone
    war = land.relations.get(enemy)
    in_coalition = all(Pledge("coalition", it, enemy) in world.pledges for it in (land, helper))
    if not (in_coalition and war and war.war and land.relation(helper) != "war"):
        is_ally = land.relation(helper) == "alliance" and helper.overlord is not land
        if not is_ally and Pledge("guarantee", helper, land) not in world.pledges:
            return unfree(helper) or standing(land, helper)
        if war is None or land not in war.defenders:
            return f"{land.name} is not defending itself against {enemy.name}"
    if helper is enemy:
        return f"{helper.name} cannot fight itself"
    return (
        shelter(helper, enemy) if helper.relation(enemy) == "neutral" else standing(helper, enemy)
    )


def ultimatum_obstacle(land: Land, other: Land, kind: str, province: Province | None) -> str | None:
    if lost := fallen(land, other) or unfree(land):
        return lost
    if land.relation(other) != "neutral":
        return standing(land, other)
    if province and province.owner is not other:
        return f"{other.name} does not hold {province.name}"
    return unfree(other) if kind == "submit" else None


def post(world: World, draft: Offer, reason: str | None) -> None:
    land, other = draft.land, draft.other
    cause = land.relations[draft.enemy].cause if draft.enemy else None
    event = world.record(
        "offer_made", land, other, None, draft.kind, reason, cause, **draft.terms()
    )
    deadline = world.turn + world.rules.offer_turns
    world.add_offer(replace(draft, id=event, turn=world.turn, deadline=deadline))


def close_offer(world: World, offer: Offer, event: str, reason: str | None) -> int:
    world.remove_offer(offer)
    # A failed call ends the alliance, so calls need no cooldown; a new attacker allows a new one.
    if offer.kind != "join_war" and world.rules.offer_cooldown:
        key = (offer.land, offer.other, offer.kind)
        world.cooldowns[key] = world.turn + world.rules.offer_cooldown
    return world.record(
        event, offer.land, offer.other, None, offer.kind, reason, offer.id, **offer.terms()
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
        for offer in tuple(land.offers):
            # Most are offers of a pact between neutrals, which only a fall can overtake.
            if offer.kind == "pact" and land.alive and offer.other not in offer.land.relations:
                continue
            if obstacle := offer_obstacle(world, offer):
                close_offer(world, offer, "offer_lapsed", obstacle)


def void_ultimatums(world: World, *lands: Land) -> None:
    concerned = {it.id: it for land in lands for it in land.ultimatums}
    for _, it in sorted(concerned.items()):
        if obstacle := ultimatum_obstacle(it.land, it.other, it.kind, it.province):
            close_ultimatum(world, it, "ultimatum_void", obstacle)
