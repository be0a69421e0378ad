"""Bringing a world back to a snapshot."""

from realpolitik.world.pieces import (
    Bonuses,
    Ground,
    Impression,
    March,
    Offer,
    Pledge,
    Relation,
    Ultimatum,
    War,
)
from realpolitik.world.rulebook import BUILDINGS
from realpolitik.world.snapshot import Snapshot
from realpolitik.world.state import World


def restore(world: World, snapshot: Snapshot) -> None:
    """Bring a freshly opened world to the snapshot. An id that it lacks is a KeyError."""
    world.turn = snapshot.turn
    _restore_territory(world, snapshot)
    _restore_politics(world, snapshot)
    _restore_diplomacy(world, snapshot)
    lands, provinces = world.land_by_id, world.province_by_id
    for it in snapshot.marches:
        places = (provinces[it.province], provinces[it.at], [provinces[step] for step in it.path])
        march = March(it.id, lands[it.land], it.troops, *places, it.next_step, it.arrival)
        world.marches.append(march)
        world.count_troops(march.land, march.troops)
    world.marches_begun = snapshot.marches_begun


def _restore_territory(world: World, snapshot: Snapshot) -> None:
    lands = world.land_by_id
    for province in world.provinces:
        saved = snapshot.provinces[province.id]
        world.set_owner(province, None)
        province.population, province.army = saved.population, saved.army
        province.richness = saved.richness
        province.buildings = dict.fromkeys(BUILDINGS, 0) | saved.buildings
        world.set_owner(province, lands[saved.owner] if saved.owner else None)
        for guest, troops in saved.guests.items():
            world.add_troops(lands[guest], province, troops)
    for land in world.lands:
        it = snapshot.lands[land.id]
        land.alive, land.gold, land.bonuses = it.alive, it.gold, Bonuses(*it.bonuses)
        land.capital = world.province_by_id[it.capital] if it.capital else None
        land.technologies = list(it.technologies)
        land.researching, land.research = it.researching, it.research
        land.institution, land.adopted = it.institution, it.adopted
        land.plan, land.last_loss = it.plan, it.last_loss
        land.weariness = it.weariness
        world.set_overlord(land, lands[it.overlord] if it.overlord else None)


def _restore_politics(world: World, snapshot: Snapshot) -> None:
    lands = world.land_by_id
    world.wars, world.wars_begun = {}, snapshot.wars_begun
    for it in snapshot.wars:
        province = world.province_by_id[it.province] if it.province else None
        aims = (it.ground, it.goal, province, it.is_stated)
        war = War(it.id, lands[it.attacker], lands[it.defender], it.since, *aims, it.stakes)
        war.cause, war.gains, war.attrition = it.cause, it.gains, it.attrition
        war.losses = {lands[land]: troops for land, troops in it.losses.items()}
        world.wars[war.id] = war
    for pledge in list(world.pledges):
        world.remove_pledge(pledge)
    for kind, land, other, cause in snapshot.pledges:
        world.add_pledge(Pledge(kind, lands[land], lands[other]), cause)
    world.changes.impressions.update(world.impressions)
    world.impressions = {}
    for holder, about, label, *impression in snapshot.impressions:
        regard = (lands[holder] if holder else None, lands[about])
        world.impress(regard, label, Impression(*impression))


def _restore_diplomacy(world: World, snapshot: Snapshot) -> None:
    lands = world.land_by_id
    for pair in list(world.relations):
        world.set_relation(*pair, None)
    for it in snapshot.relations:
        a, b = lands[it.land], lands[it.other]
        defenders = tuple(lands[each] for each in it.defenders)
        course = (it.since, it.ends, it.cause, defenders, world.wars[it.war] if it.war else None)
        world.set_relation(a, b, Relation(it.state, a, b, *course))
    for offer in snapshot.offers:
        enemy, payer, vassal = (
            lands[each] if each else None for each in (offer.enemy, offer.payer, offer.vassal)
        )
        ceded = tuple(
            (world.province_by_id[id], lands[snapshot.provinces[id].owner or ""])
            for id in offer.provinces
        )
        letter = (offer.id, lands[offer.land], lands[offer.other], offer.kind)
        made = Offer(*letter, offer.turn, offer.deadline, enemy, ceded, offer.gold, payer, vassal)
        world.add_offer(made)
    for demand in snapshot.ultimatums:
        province = world.province_by_id[demand.province] if demand.province else None
        world.add_ultimatum(
            Ultimatum(
                demand.id,
                lands[demand.land],
                lands[demand.other],
                demand.kind,
                province,
                demand.troops,
                demand.gold,
                demand.turn,
                demand.deadline,
                demand.paid,
            )
        )
    for land, other, kind, ends in snapshot.cooldowns:
        world.cooldowns[lands[land], lands[other], kind] = ends
    for land, other, cause, ends in snapshot.grounds:
        world.grounds[lands[land], lands[other]] = Ground(cause, ends)
