"""The changing part of a world as plain records: what is saved, hashed and shown to users."""

import dataclasses
from dataclasses import MISSING
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import Meta

from realpolitik.world.attributes import attributes_of
from realpolitik.world.decisions import Decision, Ending
from realpolitik.world.pieces import Clause, Land, Province, Relation, Treaty, War
from realpolitik.world.records import Record, record_type, to_record
from realpolitik.world.state import World

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]
_SIGNED = ("secret_score",)


def _of_attributes(piece: type) -> Any:
    saved = (attribute for attribute in attributes_of(piece) if not attribute.state.is_setting)
    fields = (
        (
            attribute.name,
            Count if attribute.hint is int and attribute.name not in _SIGNED else attribute.hint,
            attribute.default,
        )
        for attribute in saved
    )
    return record_type(f"{piece.__name__}Record", fields)


def _of_struct(piece: type[msgspec.Struct]) -> Any:
    fields = ((field.name, field.type, field.default) for field in msgspec.structs.fields(piece))
    return record_type(f"{piece.__name__}Record", fields)


def _of_dataclass(piece: type) -> Any:
    def default(field: dataclasses.Field[Any]) -> tuple[Any, ...]:
        if field.default_factory is not MISSING:
            return (field.default_factory(),)
        return () if field.default is MISSING else (field.default,)

    hints = get_type_hints(piece)
    saved = (field for field in dataclasses.fields(piece) if field.init)
    return record_type(
        f"{piece.__name__}Record",
        ((field.name, hints[field.name], *default(field)) for field in saved),
    )


LandRecord: Any = _of_attributes(Land)
ProvinceRecord: Any = _of_attributes(Province)
RelationRecord: Any = _of_struct(Relation)
TreatyRecord: Any = _of_struct(Treaty)
WarRecord: Any = _of_dataclass(War)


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
    attack: int = 0
    #: Its troops by kind, if the game has several.
    units: dict[str, Count] = {}


class OfferRecord(Record, frozen=True):
    """An offer from `land` to `other`, which stands until the end of turn `deadline`."""

    id: int
    land: str
    other: str
    kind: str
    turn: int
    deadline: int
    enemy: str | None = None
    #: The terms of a peace. Each province goes from its sovereign to the opposite party.
    provinces: tuple[str, ...] = ()
    gold: Count | None = None
    payer: str | None = None
    vassal: str | None = None
    message: str | None = None
    is_counter: bool = False
    #: For a call: whether refusing it breaks a bond.
    binding: bool = False
    #: The goods that `land` is to hand over, and those that `other` is.
    gives: dict[str, Count] | None = None
    asks: dict[str, Count] | None = None
    #: The percent of the fair settlement that it has, and all that would pass between lands.
    share: int | None = None
    clauses: tuple[Clause, ...] = ()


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
    is_fair: bool = True
    is_token: bool = False
    goods: dict[str, Count] | None = None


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
    treaties: list[TreatyRecord] = []
    #: The lands that the scenario lacks, oldest first, each with its first capital.
    born: list[tuple[str, str | None]] = []
    acts: Count = 0
    #: Who backs whom, against whom, and the event that says so.
    backings: list[tuple[str, str, str, int]] = []
    decisions: list[Decision] = []
    ending: Ending | None = None


def capture(world: World) -> Snapshot:
    return Snapshot(
        world.turn,
        {land.id: to_record(land, LandRecord) for land in world.lands},
        {province.id: to_record(province, ProvinceRecord) for province in world.provinces},
        [to_record(relation, RelationRecord) for relation in world.relations.values()],
        [to_record(march, MarchRecord) for march in world.marches],
        world.marches_begun,
        [to_record(offer, OfferRecord) for offer in world.offers.values()],
        [(a.id, b.id, kind, ends) for (a, b, kind), ends in world.cooldowns.items()],
        [to_record(demand, UltimatumRecord) for demand in world.ultimatums.values()],
        [(a.id, b.id, ground.cause, ground.ends) for (a, b), ground in world.grounds.items()],
        [to_record(war, WarRecord) for war in world.wars.values()],
        world.wars_begun,
        [(kind, a.id, b.id, cause) for (kind, a, b), cause in world.pledges.items()],
        [
            (
                holder.id if holder else None,
                about.id,
                label,
                impression.value,
                impression.turn,
                impression.ends,
            )
            for (holder, about), found in world.impressions.items()
            for label, impression in found.items()
        ],
        [to_record(treaty, TreatyRecord) for treaty in world.treaties],
        [(land.id, land.home.id if land.home else None) for land in world.born],
        world.acts,
        [(a.id, b.id, c.id, event) for (a, b, c), event in world.backings.items()],
        list(world.decisions),
        world.ending,
    )
