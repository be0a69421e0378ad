"""A map as its source has it. Every format is read into a draft; `finish` makes that a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn

import networkx as nx
from shapely import Geometry

from realpolitik.errors import Problem, ScenarioError
from realpolitik.support.limits import DEFAULT_LIMITS, Limits
from realpolitik.support.suggestions import same_name, unknown
from realpolitik.world.rulebook import RelationState

Pair = tuple[str, str]
Point = tuple[float, float]

SEA_TURNS = 2
MOST_EXAMPLES = 3
_COLDEST_FIRST = ("war", "truce", "neutral", "pact", "alliance")


def pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def counted(number: int, noun: str) -> str:
    """`counted(2, "border")` is "2 borders". Spell out an irregular plural: "army|armies"."""
    one, _, many = noun.partition("|")
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(noun: str, names: Sequence[str]) -> str:
    """A count, with the first few by name."""
    shown = [name[:60] for name in names[:MOST_EXAMPLES]]
    more = ["..."] if len(names) > MOST_EXAMPLES else []
    return f"{counted(len(names), noun)} ({', '.join(shown + more)})"


@dataclass
class Region:
    """A province to be. What is None is made up later."""

    name: str
    id: str | None = None
    owner: str | None = None
    sea: bool = False
    population: int | None = None
    army: int | None = None
    richness: int | None = None
    terrain: str | None = None
    buildings: dict[str, int] = field(default_factory=dict)
    position: Point | None = None
    shape: Geometry | None = None
    link_turns: int = SEA_TURNS
    """What a link that is made up takes to cross."""
    is_scenery: bool = False
    """Out of everybody's reach by design, so it gets no link and no owner."""


@dataclass
class Realm:
    """A land to be. One that owns no province is left out, unless it `has_ground` beyond them."""

    name: str
    id: str | None = None
    capital: str | None = None
    gold: int | None = None
    has_ground: bool = False
    overlord: str | None = None


@dataclass
class Notes:
    """What an import did, in phrases for a person."""

    read: list[str] = field(default_factory=list)
    made_up: list[str] = field(default_factory=list)
    repaired: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


class Options(NamedTuple):
    """What a person can tell an import. For a property, None means guess, and "" means none."""

    id: str | None = None
    name: str | None = None
    owner: str | None = None
    population: str | None = None
    adjacency: Path | None = None
    part: str | None = None


@dataclass
class Draft:
    """Regions and realms go by the source's own keys; ids are chosen at the end."""

    file: str = ""
    limits: Limits = DEFAULT_LIMITS
    options: Options = field(default_factory=Options)
    format: str = ""
    name: str = ""
    description: str = ""
    geographic: bool = False
    regions: dict[str, Region] = field(default_factory=dict)
    realms: dict[str, Realm] = field(default_factory=dict)
    borders: dict[Pair, int] = field(default_factory=dict)
    """The turns that each border takes to cross."""
    relations: dict[Pair, RelationState] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    def refuse(self, message: str, line: int | None = None, key: str = "") -> NoReturn:
        raise ScenarioError(Problem(message, self.file, line, key))

    def check_count(self, limit: str, count: int) -> None:
        if count > getattr(self.limits, limit):
            self.refuse(f"{count:,} {limit} are {self.limits.exceeded(limit)}")

    def choose_part(self, noun: str, names: Sequence[str]) -> str:
        """Of the maps that one file holds, the one that was asked for, or else the first."""
        part = self.options.part
        chosen = names[0] if part is None else same_name(part, names)
        if chosen is None:
            self.refuse(unknown(noun, part or "", names), key="--part")
        if len(names) > 1:
            self.notes.read.append(f"the {noun} '{chosen[:60]}'")
        if part is None:
            self.left_out(f"other {noun}", names[1:], "choose one with --part NAME")
        return chosen

    def repaired(self, noun: str, names: Sequence[str], remedy: str) -> None:
        if names:
            self.notes.repaired.append(f"{listed(noun, names)}: {remedy}")

    def left_out(self, noun: str, names: Sequence[str], cause: str) -> None:
        if names:
            self.notes.left_out.append(f"{listed(noun, names)}: {cause}")

    def add_relations(self, claims: Iterable[tuple[str, str, RelationState]]) -> None:
        """Take what each realm says of another. Where two disagree, the colder view holds."""
        disputed = {}
        for one, other, state in claims:
            earlier = self.relations.setdefault(pair(one, other), state)
            if earlier != state:
                self.relations[pair(one, other)] = min(earlier, state, key=_COLDEST_FIRST.index)
                disputed[pair(one, other)] = f"{self.realms[one].name} - {self.realms[other].name}"
        self.repaired("disputed relation", list(disputed.values()), "the colder one holds")

    def graph(self) -> "nx.Graph[str]":
        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.regions)
        graph.add_edges_from(self.borders)
        return graph

    def pieces(self) -> list[set[str]]:
        """The connected parts of the map, largest first."""
        return sorted(nx.connected_components(self.graph()), key=len, reverse=True)

    def between(self, one: str, other: str) -> str:
        return f"{self.regions[one].name} - {self.regions[other].name}"

    def add_borders(self, mentions: Iterable[Pair], *, from_both_sides: bool) -> None:
        """Take borders as a file lists them: each once, or once `from_both_sides`."""
        seen: dict[Pair, None] = {}
        loops, doubled = [], []
        for one, other in mentions:
            mention = (one, other) if from_both_sides else pair(one, other)
            if one == other:
                loops.append(self.regions[one].name)
            elif mention in seen:
                doubled.append(self.between(one, other))
            else:
                seen[mention] = None
                self.borders[pair(one, other)] = 1
        if from_both_sides:
            one_way = [self.between(one, other) for one, other in seen if (other, one) not in seen]
            self.repaired("one-way border", one_way, "opened both ways")
        self.repaired("doubled border", doubled, "counted once")
        self.left_out("border", loops, "from a province to itself")
        if not self.borders and len(self.regions) > 1:
            self.refuse("names no border between any two of its provinces; was it cut short?")
