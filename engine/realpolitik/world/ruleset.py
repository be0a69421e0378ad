"""What there is in one game: its orders, events, treaties, buildings, fields and technologies.

The engine declares its own in `rules/`, and mods declare theirs, with the same classes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

from realpolitik.world import rulebook
from realpolitik.world.decisions import DecisionType
from realpolitik.world.event_types import EVENT_TYPES
from realpolitik.world.events import Declared, EventType, ModFieldType
from realpolitik.world.pieces import Goods, Land, Offer
from realpolitik.world.rulebook import Institution, Modifier, Technology
from realpolitik.world.units import PLAIN, Units, without

ArgumentType = Literal["land", "province", "provinces", "goods", "integer", "string"]
#: Why something is refused, or else the deed that carries it out.
Verdict = str | Callable[[], object]
Choices = Collection[str] | Callable[["Ruleset"], Collection[str]]
#: Sets of arguments, by name, among which to look for those that an order's check allows.
Drafts = Iterable[dict[str, Any]]
Scope = Callable[[Any, Land], Drafts]

DEFAULT_AI = "classic"
IDLE_AI = "idle"


class UpTo(NamedTuple):
    """In a draft: the largest multiple of `step`, up to `bound`, that the check allows."""

    bound: int
    step: int = 1


@dataclass(frozen=True)
class Order(Declared):
    sort = "order"
    #: Required, in order.
    arguments: dict[str, ArgumentType]
    #: Optional: one table in Lua, further named arguments elsewhere.
    terms: dict[str, ArgumentType]
    #: The values that a string argument can take, where they are fixed.
    choices: Mapping[str, Choices]
    #: Takes the world, the land, then a value for each of `parameters`.
    check: Callable[..., Verdict]
    #: Takes the world and the land, and gives what `legal_orders` tries. Without it, every land,
    #: province and choice is tried, with no terms.
    scope: Scope | None = None

    @cached_property
    def parameters(self) -> dict[str, ArgumentType]:
        return self.arguments | self.terms | {"reason": "string"}

    @cached_property
    def layouts(self) -> list[tuple[list[tuple[int, ArgumentType]], list[None]]]:
        """By how many values are given: which are pieces, and a None for each of the rest."""
        kinds = list(enumerate(self.parameters.values()))
        return [
            (
                [entry for entry in kinds[:given] if entry[1] not in ("integer", "string")],
                [None] * left,
            )
            for given, left in enumerate(range(len(kinds), -1, -1))
        ]

    @cached_property
    def is_toward_other(self) -> bool:
        return next(iter(self.arguments.items()), None) == ("other", "land")


@dataclass(frozen=True)
class TreatyType(Declared):
    """Something that one land can offer another."""

    sort = "treaty"
    #: Takes the world and an offer, and gives why it makes no sense as things stand.
    obstacle: Callable[[Any, Offer], str | None]
    #: Takes the world, the offer that was accepted, and the reason.
    sign: Callable[[Any, Offer, str | None], object]
    #: As a sentence names it: "a pact".
    noun: str
    terms: dict[str, ArgumentType] = field(default_factory=dict)
    #: Takes the world, the land and the other. Gives terms with which `legal_orders` tries it.
    usual_terms: Callable[[Any, Land, Land], Drafts] | None = None
    #: A mod's own condition, which is asked only between deeds, since it runs Lua.
    objection: Callable[[Land, Land], str | None] | None = None
    #: Whether it stands beside the relation. The rest is for those that do.
    is_lasting: bool = False
    turns: int | None = None
    modifiers: dict[Modifier, int] = field(default_factory=dict)
    #: Whether only its parties know of it.
    secret: bool = False


@dataclass(frozen=True)
class Building(Declared):
    sort = "building"
    #: Of the first. The n-th in a province costs n times this.
    cost: int
    most: int = 1
    requires: tuple[str, ...] = ()
    #: For each level, in its province.
    modifiers: dict[Modifier, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Resource(Declared):
    sort = "resource"
    #: What AIs go by: the gold that one of it is worth, and whether it counts double in a place.
    worth: float
    rare: bool
    start: int
    #: For each point of a province's richness: its yield by terrain, and what its land needs.
    terrain: dict[str, int]
    need: int
    #: Where no terrain decides: the percent of provinces that yield it, and how much.
    spread: int
    yields: int
    #: For a land that has none of what it needs.
    shortage: dict[Modifier, int]


@dataclass(frozen=True)
class Unit(Declared):
    sort = "unit"
    #: Gold, as in the rules `unit_cost` and `upkeep`.
    cost: int
    upkeep: int
    #: Both in percent.
    strength: int = 100
    terrain: dict[str, int] = field(default_factory=dict)
    beats: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()


@dataclass(frozen=True)
class Field(Declared):
    """Data that a mod keeps on every land or every province."""

    sort = "field"
    type: ModFieldType
    default: Any = None
    choices: tuple[Any, ...] = ()
    #: Whether other lands read its default.
    secret: bool = False

    @property
    def is_for_players(self) -> bool:
        """One that its mod has not described is taken for bookkeeping."""
        return bool(self.meaning)


@dataclass(frozen=True)
class Ban(Declared):
    """A mod's rule against the order that it is named for."""

    sort = "ban"
    #: Takes the land and the order's values, and gives the refusal if there is one.
    refusal: Callable[[Land, Sequence[Any]], str | None]


@dataclass(frozen=True)
class GroundType(Declared):
    """A mod's ground for war."""

    sort = "ground"
    holds: Callable[[Land, Land], bool]


@dataclass(frozen=True)
class ScorePart(Declared):
    """Points that a mod adds to every land's score."""

    sort = "score"


@dataclass
class Ruleset:
    orders: dict[str, Order] = field(default_factory=dict)
    treaties: dict[str, TreatyType] = field(default_factory=dict)
    buildings: dict[str, Building] = field(default_factory=dict)
    resources: dict[str, Resource] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    #: The kind of all troops that are of no other.
    plain: str = PLAIN
    #: The goods in a price, by building, unit, `settle` or `adopt`; and in upkeep, by unit.
    costs: dict[str, Goods] = field(default_factory=dict)
    upkeeps: dict[str, Goods] = field(default_factory=dict)
    land_fields: dict[str, Field] = field(default_factory=dict)
    province_fields: dict[str, Field] = field(default_factory=dict)
    events: dict[str, EventType] = field(default_factory=EVENT_TYPES.copy)
    modifiers: tuple[Modifier, ...] = rulebook.MODIFIERS
    technologies: dict[str, Technology] = field(default_factory=rulebook.TECHNOLOGIES.copy)
    institutions: dict[str, Institution] = field(default_factory=rulebook.INSTITUTIONS.copy)
    #: The names of the AIs that a land can be given.
    ais: set[str] = field(default_factory=lambda: {IDLE_AI})
    decisions: dict[str, DecisionType] = field(default_factory=dict)
    #: By the name of the order.
    bans: dict[str, tuple[Ban, ...]] = field(default_factory=dict)
    grounds: dict[str, GroundType] = field(default_factory=dict)
    scores: dict[str, ScorePart] = field(default_factory=dict)

    def copy(self) -> Ruleset:
        return Ruleset(**{name: copy(section) for name, section in vars(self).items()})

    @property
    def has_units(self) -> bool:
        """Whether a mod has declared any."""
        return len(self.units) > 1 or self.plain != PLAIN

    def complete(self, units: Units, troops: int) -> Units:
        """With the plain kind, which is the rest of `troops`."""
        others = without(units, self.plain)
        rest = troops - sum(others.values())
        return others | {self.plain: rest} if rest else others

    def fields(self, piece: str) -> dict[str, Field]:
        return self.land_fields if piece == "land" else self.province_fields

    def choices(self, order: Order) -> dict[str, Collection[str]]:
        return {
            name: given(self) if callable(given) else given for name, given in order.choices.items()
        }

    def lasting_treaties(self) -> list[str]:
        return [name for name, treaty in self.treaties.items() if treaty.is_lasting]

    def ground_of(self, land: Land, other: Land) -> str | None:
        """The first of mods' grounds for war that holds. This runs Lua."""
        return next(
            (name for name, ground in self.grounds.items() if ground.holds(land, other)), None
        )

    def mechanics(self) -> list[Declared]:
        """What mods have added for lands to do, and the rules that they have laid on them."""
        entries = (self.orders, self.treaties, self.buildings, self.units, self.decisions)
        added = [entry for each in (*entries, self.grounds, self.scores) for entry in each.values()]
        return [entry for entry in chain(added, *self.bans.values()) if entry.mod]
