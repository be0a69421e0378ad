"""When an offer or an ultimatum makes sense, and ending those that no longer do.

Every change of a relation or an owner comes through here, so whatever still stands can be acted on.
"""

from typing import Any

from msgspec.structs import replace

from realpolitik.world.pieces import Backing, Land, Offer, Pledge, Province, Ultimatum, War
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


def wars_on_one_side(land: Land, other: Land) -> list[War]:
    return [war for war in land.wars() if war.side_of(land) == war.side_of(other)]


def war_obstacle(land: Land, other: Land) -> str | None:
    """Why the two cannot begin to fight."""
    if other in land.relations:
        return standing(land, other)
    if wars_on_one_side(land, other):
        return f"{land.name} and {other.name} fight on the same side"
    return shelter(land, other) or shelter(other, land)


def joining_obstacle(war: War, land: Land, side: int) -> str | None:
    if (own := war.side_of(land)) is not None:
        return f"{land.name} is {'already in' if own == side else 'on the other side of'} that war"
    if any(pair[1 - side] is land for pair in war.met):
        return f"{land.name} has fought on the other side of that war"
    for comrade in war.members(side):
        if land.relation(comrade) == "war":
            return standing(land, comrade)
    return None if land.provinces else f"{land.name} holds no ground"


def offer_obstacle(world: World, offer: Offer) -> str | None:
    if not (offer.land.alive and offer.other.alive):
        return fallen(offer.land, offer.other)
    obstacle = world.ruleset.treaties[offer.kind].obstacle(world, offer)
    return obstacle or (_lost_province(world, offer) if offer.provinces else None)


def _lost_province(world: World, offer: Offer) -> str | None:
    for clause in offer.clauses:
        if province := world.province_by_id.get(clause.province or ""):
            giver = world.land_by_id[clause.giver]
            # A peace has its own rule for who may occupy what it cedes.
            if province.sovereign is not giver or (
                province.occupied_from and offer.kind != "peace"
            ):
                return f"{giver.name} does not hold {province.name}"
    return None


def has_call(land: Land, helper: Land) -> bool:
    return any(call.binding and call.land is land for call in helper.offers)


def call_obstacle(world: World, land: Land, helper: Land, enemy: Land) -> str | None:
    if gone := fallen(land, helper, enemy):
        return gone
    war = land.relations.get(enemy)
    in_coalition = all(
        Pledge("coalition", member, enemy) in world.pledges for member in (land, helper)
    )
    if not (in_coalition and war and war.war and land.relation(helper) != "war"):
        is_ally = land.relation(helper) == "alliance" and helper.overlord is not land
        is_backer = (
            Backing(helper, land, enemy) in world.backings and land.relation(helper) != "war"
        )
        if not (is_ally or is_backer or Pledge("guarantee", helper, land) in world.pledges):
            return unfree(helper) or standing(land, helper)
        may_ask = is_ally or (is_backer and not helper.overlord)
        if war is None or not (land in war.defenders or (war.war and may_ask)):
            return f"{land.name} is not defending itself against {enemy.name}"
    if helper is enemy:
        return f"{helper.name} cannot fight itself"
    assert war and war.war
    side = war.war.side_of(land) or 0
    return war_obstacle(helper, enemy) or joining_obstacle(war.war, helper, side)


def binds(world: World, call: Offer) -> bool:
    """Whether the land that is called has promised to come. It never promised to pay as well."""
    assert call.enemy
    if call.asks_a_price:
        return False
    war = call.land.relations[call.enemy].war
    is_attacked = war is not None and call.land in war.attacked()
    return is_attacked or Backing(call.other, call.land, call.enemy) in world.backings


def ultimatum_obstacle(land: Land, other: Land, kind: str, province: Province | None) -> str | None:
    if lost := fallen(land, other) or unfree(land):
        return lost
    if land.relation(other) != "neutral":
        return standing(land, other)
    if province and (
        province.owner is not other or (province.occupied_from and kind == "cede_province")
    ):
        return f"{other.name} does not hold {province.name}"
    return unfree(other) if kind == "submit" else None


def _told(offer: Offer) -> dict[str, Any]:
    """Its terms, and the war that it is about."""
    foe = offer.other if offer.kind == "peace" else offer.enemy
    pair = offer.land.relations.get(foe) if foe else None
    return offer.terms() | {"war": pair.war.id} if pair and pair.war else offer.terms()


def post(world: World, draft: Offer, reason: str | None) -> None:
    land, other = draft.land, draft.other
    cause = land.relations[draft.enemy].cause if draft.enemy else None
    event = world.record("offer_made", land, other, None, draft.kind, reason, cause, **_told(draft))
    deadline = world.turn + world.rules.offer_turns
    if draft.enemy:
        draft = replace(draft, binding=binds(world, draft))
    world.add_offer(replace(draft, id=event, turn=world.turn, deadline=deadline))


def close_offer(world: World, offer: Offer, event: str, reason: str | None) -> int:
    world.remove_offer(offer)
    # Failing a binding call ends the bond, so it needs no cooldown; nor does one overtaken.
    is_optional = not offer.binding and event == "offer_refused"
    if (offer.kind != "join_war" or is_optional) and world.rules.offer_cooldown:
        key = (offer.land, offer.other, offer.kind)
        world.cooldowns[key] = world.turn + world.rules.offer_cooldown
    return world.record(
        event, offer.land, offer.other, None, offer.kind, reason, offer.id, **_told(offer)
    )


def record_ultimatum(
    world: World, event: str, demand: Ultimatum, reason: str | None, cause: int | None
) -> int:
    return world.record(
        event,
        demand.land,
        demand.other,
        demand.province,
        demand.kind,
        reason,
        cause,
        troops=demand.troops,
        gold=demand.gold,
        goods=demand.goods,
        deadline=demand.deadline,
    )


def close_ultimatum(world: World, ultimatum: Ultimatum, event: str, reason: str | None) -> int:
    world.remove_ultimatum(ultimatum)
    return record_ultimatum(world, event, ultimatum, reason, ultimatum.id)


def lapse_offers(world: World, *lands: Land) -> None:
    for land in lands:
        for offer in tuple(land.offers):
            # Most are offers of a pact between neutrals, which only a fall can overtake.
            if (
                offer.kind == "pact"
                and land.alive
                and not (offer.other in offer.land.relations or offer.provinces)
            ):
                continue
            if obstacle := offer_obstacle(world, offer):
                if offer.kind == "peace" and offer.land.relation(offer.other) == "war":
                    withdraw_peace(world, offer, obstacle)
                else:
                    close_offer(world, offer, "offer_lapsed", obstacle)


def withdraw_peace(world: World, offer: Offer, reason: str) -> None:
    """The war has moved on, so another may be offered at once."""
    close_offer(world, offer, "offer_lapsed", reason)
    world.cooldowns.pop((offer.land, offer.other, "peace"), None)


def after_loss(world: World, land: Land) -> None:
    """Of a province."""
    void_ultimatums(world, land)
    for offer in [offer for offer in land.offers if offer.provinces]:
        lapse_offers(world, offer.land)


def void_ultimatums(world: World, *lands: Land) -> None:
    concerned = {demand.id: demand for land in lands for demand in land.ultimatums}
    for _, demand in sorted(concerned.items()):
        if obstacle := ultimatum_obstacle(demand.land, demand.other, demand.kind, demand.province):
            close_ultimatum(world, demand, "ultimatum_void", obstacle)
