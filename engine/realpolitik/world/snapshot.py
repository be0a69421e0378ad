"""The changing part of a world as plain records: what is saved, hashed and shown to users."""

from typing import Annotated

from msgspec import Meta, Struct

from realpolitik.world.pieces import (
    Land,
    March,
    Offer,
    Province,
    Relation,
    Ultimatum,
    War,
)
from realpolitik.world.rulebook import Building, RelationState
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
