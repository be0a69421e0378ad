"""The things that a world is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from realpolitik.world.rulebook import MODIFIERS, Building, Modifier, RelationState

#: Bonuses are kept in millionths, so that the engine's arithmetic stays whole.
MILLION = 1_000_000

by_index = attrgetter("index")


@dataclass(slots=True, eq=False, repr=False)
class Province:
    id: str
    index: int
    name: str
    sea: bool
    population: int
    richness: int
    buildings: dict[Building, int]
    #: The owner's troops, or the natives.
    army: int
    owner: Land | None = None
    #: Troops of the owner's allies.
    guests: dict[Land, int] = field(default_factory=dict)

    @property
    def worth(self) -> int:
        """What it adds to its owner's score."""
        return self.richness + sum(self.buildings.values())

    def troops_of(self, land: Land) -> int:
        return self.army if land is self.owner else self.guests.get(land, 0)


@dataclass(slots=True, frozen=True)
class Bonuses:
    population_increase: int = MILLION
    money_increase: int = MILLION
    upgrade_province: int = 0

    def as_factors(self) -> dict[str, float]:
        return {
            "population_increase": self.population_increase / MILLION,
            "money_increase": self.money_increase / MILLION,
            "upgrade_province": self.upgrade_province / MILLION,
        }


@dataclass(slots=True, eq=False, repr=False)
class Land:
    id: str
    index: int
    name: str
    ai: str
    personality: str | None
    dice_key: int
    gold: int
    alive: bool = True
    capital: Province | None = None
    #: Its first capital, which never moves: what "the nearest lands" are measured from.
    home: Province | None = None
    bonuses: Bonuses = Bonuses()
    technologies: list[str] = field(default_factory=list)
    researching: str | None = None
    research: int = 0
    institution: str | None = None
    adopted: int | None = None
    overlord: Land | None = None
    weariness: int = 0
    #: Its latest `strategy_changed` and that plan's target: the cause of what it does next.
    plan: tuple[int, str | None] | None = None
    #: The event by which it last lost a province: the cause of its fall.
    last_loss: int | None = None

    # All that follows is derived, and kept up to date by `World`.
    provinces: list[Province] = field(default_factory=list)
    relations: dict[Land, Relation] = field(default_factory=dict)
    vassals: list[Land] = field(default_factory=list)
    #: These three are to or from it, oldest first.
    offers: list[Offer] = field(default_factory=list)
    ultimatums: list[Ultimatum] = field(default_factory=list)
    pledges: list[Pledge] = field(default_factory=list)
    #: 100 plus its modifiers, and never below 0.
    percent: dict[Modifier, int] = field(default_factory=lambda: dict.fromkeys(MODIFIERS, 100))
    army: int = 0
    population: int = 0
    score: int = 0
    output: int = 0
    labs: int = 0

    def relation(self, other: Land) -> RelationState:
        found = self.relations.get(other)
        return found.state if found else "neutral"

    def allies(self) -> list[Land]:
        """In the order in which their alliances began."""
        return [other for other, it in self.relations.items() if it.state == "alliance"]

    def welcome_in(self, province: Province) -> bool:
        """Whether its troops may stand there."""
        owner = province.owner
        return owner is self or (
            owner in self.relations and self.relations[owner].state == "alliance"
        )


Pair = tuple[Land, Land]
#: Who holds an impression (None: everyone), and whom it concerns.
Regard = tuple[Land | None, Land]


class Relation(Struct, frozen=True, eq=False):
    """Anything but neutral. Both lands hold the same object, so it cannot be one-sided."""

    state: RelationState
    land: Land
    other: Land
    since: int
    #: The last turn of a pact or a truce.
    ends: int | None = None
    cause: int | None = None
    #: In a war, who counts as attacked and may call allies.
    defenders: tuple[Land, ...] = ()
    #: The war that this pair is part of. `land` is then the one on the attackers' side.
    war: War | None = None


@dataclass(slots=True, eq=False)
class War:
    id: int
    attacker: Land
    defender: Land
    since: int
    ground: str | None
    goal: str
    province: Province | None
    #: Whether the goal is fixed.
    is_stated: bool
    #: The attacker's and the defender's scores when it began.
    stakes: tuple[int, int]
    cause: int | None = None
    #: For the attackers: the worth of provinces taken less those lost, and troops killed less lost.
    gains: int = 0
    attrition: int = 0
    losses: dict[Land, int] = field(default_factory=dict)
    #: Those who still fight, in the order in which they entered. Kept up to date by `World`.
    pairs: list[Relation] = field(default_factory=list)


class Pledge(NamedTuple):
    #: A `guarantee` of `other`, or a place in the `coalition` against it.
    kind: str
    land: Land
    other: Land


class Impression(Struct, frozen=True, gc=False):
    """Worth `value` in `turn`, and nothing from `ends` on."""

    value: int
    turn: int
    ends: int


@dataclass(slots=True, eq=False)
class March:
    id: int
    land: Land
    troops: int
    start: Province
    #: The last province that it reached.
    at: Province
    #: The provinces still to enter.
    path: list[Province]
    #: The turn in which it enters `path[0]`.
    next_step: int
    arrival: int


class Offer(Struct, frozen=True, eq=False):
    #: The id of its `offer_made`.
    id: int
    land: Land
    other: Land
    kind: str
    turn: int = 0
    deadline: int = 0
    enemy: Land | None = None
    #: The terms of a peace. Each province goes with the land that is to give it up.
    provinces: tuple[tuple[Province, Land], ...] = ()
    gold: int | None = None
    payer: Land | None = None
    vassal: Land | None = None

    def terms(self) -> dict[str, str | int | list[str] | None]:
        """As the fields of an event."""
        if self.kind == "join_war":
            return {"enemy": self.enemy.id if self.enemy else None}
        if self.kind != "peace":
            return {}
        return {
            "provinces": [province.id for province, _ in self.provinces] or None,
            "gold": self.gold,
            "payer": self.payer.id if self.payer else None,
            "vassal": self.vassal.id if self.vassal else None,
        }


@dataclass(slots=True, eq=False)
class Ultimatum:
    #: The id of its `ultimatum_issued`.
    id: int
    land: Land
    other: Land
    kind: str
    province: Province | None
    troops: int | None
    gold: int | None
    turn: int
    deadline: int
    #: Gifts since it was issued count toward `pay_gold`.
    paid: int = 0


@dataclass(slots=True, frozen=True)
class Ground:
    """A refused ultimatum, while it still justifies a war."""

    cause: int
    ends: int
