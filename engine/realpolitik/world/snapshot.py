"""The changing part of a world as plain records: what is saved, hashed and shown to users."""

from typing import Annotated

from msgspec import Meta, Struct

from realpolitik.world.pieces import (
    Bonuses,
    Ground,
    Impression,
    Land,
    March,
    Offer,
    Pledge,
    Province,
    Relation,
    Ultimatum,
    War,
)
from realpolitik.world.rulebook import BUILDINGS, Building, RelationState
from realpolitik.world.state import World

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class LandRecord(Record, frozen=True):
    alive: bool
    gold: Count
    capital: str | None
    #: In millionths: population, money, and the chance of an upgrade.
    bonuses: tuple[Count, Count, Count]
    technologies: tuple[str, ...] = ()
    researching: str | None = None
    research: Count = 0
    institution: str | None = None
    adopted: int | None = None
    plan: tuple[int, str | None] | None = None
    last_loss: int | None = None
    overlord: str | None = None
    weariness: Count = 0


class ProvinceRecord(Record, frozen=True):
    owner: str | None = None
    population: Count = 0
    army: Count = 0
    richness: Count = 0
    buildings: dict[Building, Count] = {}
    guests: dict[str, Count] = {}


class RelationRecord(Record, frozen=True):
    state: RelationState
    land: str
    other: str
    since: int
    ends: int | None = None
    cause: int | None = None
    defenders: tuple[str, ...] = ()
    war: int | None = None


class WarRecord(Record, frozen=True):
    id: int
    attacker: str
    defender: str
    since: int
    ground: str | None
    goal: str
    province: str | None
    is_stated: bool
    stakes: tuple[int, int]
    cause: int | None
    gains: int
    attrition: int
    losses: dict[str, Count]


class MarchRecord(Record, frozen=True):
    """Troops on their way from `province` to `to`. They have got as far as `at`."""

    id: int
    land: str
    troops: Count
    province: str
    to: str
    at: str
    path: Annotated[tuple[str, ...], Meta(min_length=1)]
    next_step: int
    arrival: int


class OfferRecord(Record, frozen=True):
    """An offer from `land` to `other`, which stands until the end of turn `deadline`."""

    id: int
    land: str
    other: str
    kind: str
    turn: int
    deadline: int
    enemy: str | None = None
    #: The terms of a peace. Each province goes from its present owner to the opposite party.
    provinces: tuple[str, ...] = ()
    gold: Count | None = None
    payer: str | None = None
    vassal: str | None = None


class UltimatumRecord(Record, frozen=True):
    """A demand by `land` of `other`, to be met by the end of turn `deadline`."""

    id: int
    land: str
    other: str
    kind: str
    turn: int
    deadline: int
    province: str | None = None
    troops: Count | None = None
    gold: Count | None = None
    paid: Count = 0


class Snapshot(Record, frozen=True):
    turn: Count
    lands: dict[str, LandRecord]
    provinces: dict[str, ProvinceRecord]
    relations: list[RelationRecord]
    marches: list[MarchRecord]
    marches_begun: Count
    offers: list[OfferRecord]
    #: Land, other, kind of offer, last turn.
    cooldowns: list[tuple[str, str, str, int]]
    ultimatums: list[UltimatumRecord]
    #: Land, other, the refusal's event, last turn.
    grounds: list[tuple[str, str, int, int]]
    wars: list[WarRecord]
    wars_begun: Count
    #: Kind, land, other, the event that began it.
    pledges: list[tuple[str, str, str, int | None]]
    #: Who holds it, whom it concerns, label, value, first turn, last turn.
    impressions: list[tuple[str | None, str, str, int, int, int]]


def _id(piece: Land | Province | None) -> str | None:
    return piece.id if piece else None


def march_record(march: March) -> MarchRecord:
    path = tuple(province.id for province in march.path)
    places = (march.start.id, path[-1], march.at.id, path)
    return MarchRecord(
        march.id, march.land.id, march.troops, *places, march.next_step, march.arrival
    )


def offer_record(it: Offer) -> OfferRecord:
    ceded = tuple(province.id for province, _ in it.provinces)
    terms = (_id(it.enemy), ceded, it.gold, _id(it.payer), _id(it.vassal))
    return OfferRecord(it.id, it.land.id, it.other.id, it.kind, it.turn, it.deadline, *terms)


def _war_record(it: War) -> WarRecord:
    losses = dict(sorted((land.id, troops) for land, troops in it.losses.items()))
    parties = (it.id, it.attacker.id, it.defender.id, it.since)
    return WarRecord(
        *parties,
        it.ground,
        it.goal,
        _id(it.province),
        it.is_stated,
        it.stakes,
        it.cause,
        it.gains,
        it.attrition,
        losses,
    )


def ultimatum_record(it: Ultimatum) -> UltimatumRecord:
    terms = (_id(it.province), it.troops, it.gold, it.paid)
    return UltimatumRecord(it.id, it.land.id, it.other.id, it.kind, it.turn, it.deadline, *terms)


def _land_record(land: Land) -> LandRecord:
    bonuses = land.bonuses
    return LandRecord(
        land.alive,
        land.gold,
        _id(land.capital),
        (bonuses.population_increase, bonuses.money_increase, bonuses.upgrade_province),
        tuple(land.technologies),
        land.researching,
        land.research,
        land.institution,
        land.adopted,
        land.plan,
        land.last_loss,
        _id(land.overlord),
        land.weariness,
    )


def _relation_record(it: Relation) -> RelationRecord:
    defenders = tuple(land.id for land in it.defenders)
    course = (it.since, it.ends, it.cause, defenders, it.war.id if it.war else None)
    return RelationRecord(it.state, it.land.id, it.other.id, *course)


def capture(world: World) -> Snapshot:
    provinces = {
        province.id: ProvinceRecord(
            _id(province.owner),
            province.population,
            province.army,
            province.richness,
            {name: level for name, level in province.buildings.items() if level},
            dict(sorted((land.id, troops) for land, troops in province.guests.items())),
        )
        for province in world.provinces
    }
    return Snapshot(
        world.turn,
        {land.id: _land_record(land) for land in world.lands},
        provinces,
        [_relation_record(relation) for relation in world.relations.values()],
        [march_record(march) for march in world.marches],
        world.marches_begun,
        [offer_record(offer) for offer in world.offers.values()],
        [(a.id, b.id, kind, ends) for (a, b, kind), ends in world.cooldowns.items()],
        [ultimatum_record(ultimatum) for ultimatum in world.ultimatums.values()],
        [(a.id, b.id, ground.cause, ground.ends) for (a, b), ground in world.grounds.items()],
        [_war_record(war) for war in world.wars.values()],
        world.wars_begun,
        [(kind, a.id, b.id, cause) for (kind, a, b), cause in world.pledges.items()],
        [
            (_id(holder), about.id, label, impression.value, impression.turn, impression.ends)
            for (holder, about), found in world.impressions.items()
            for label, impression in found.items()
        ],
    )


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
