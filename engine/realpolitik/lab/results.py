"""What the lab's functions give back. Intervals are 95% ones, and lands are named by id."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.brief import brief
from realpolitik.world.events import Event


class Interval(NamedTuple):
    low: float
    high: float


class Bin(NamedTuple):
    """From `low` up to, but without, `high`."""

    low: float
    high: float
    games: int


@dataclass(frozen=True)
class Rate:
    """How often something was so. A shared win counts as a fraction of a hit."""

    hits: float
    runs: int
    share: float
    interval: Interval


@dataclass(frozen=True)
class Distribution:
    """A number over many games. True and false count as 1 and 0."""

    #: The games that gave a number. With none, the mean, the least and the most are None.
    runs: int
    mean: float | None
    #: The standard deviation, and the interval of the mean. They need two games.
    deviation: float | None
    interval: Interval | None
    least: float | None
    most: float | None
    #: At most 20 bins of one width, with no gaps.
    histogram: tuple[Bin, ...]
    #: Whether every value was a whole number.
    whole: bool
    #: The games that gave nil.
    missing: int = 0
    #: The games that gave text, by that text, commonest first.
    texts: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Failure:
    """A game that could not be finished, and that the statistics leave out."""

    seed: int
    message: str
    #: Which of that seed's games, if it has several.
    variant: str = ""
    command: str | None = None


@dataclass(frozen=True, kw_only=True)
class Study:
    """What every result has."""

    scenario: str
    #: Each land's name: those that the games begin with, then those born in any.
    names: dict[str, str] = field(repr=False)
    #: The first turn played, and the last that a game could reach.
    first_turn: int
    last_turn: int
    failures: tuple[Failure, ...]
    #: `Game(blueprint, seed=n)` makes one of the games again.
    blueprint: Blueprint = field(repr=False, compare=False)


@brief
@dataclass(frozen=True)
class LandRecord:
    wins: Rate
    survival: Rate
    #: At the end of the game: score, provinces, population, army and gold. The games in which it
    #: was never born are `missing`.
    standings: dict[str, Distribution]
    #: By turn, in how many games it fell then. One that had fallen before the start has none.
    falls: dict[int, int]
    #: By the other land, in how many games this one declared war on it.
    attacks: dict[str, int]
    #: How often it was born or rose again; and by turn, in how many games that was.
    founded: Rate = Rate(0, 0, 0.0, Interval(0.0, 1.0))
    rises: dict[int, int] = field(default_factory=dict)


@brief
@dataclass(frozen=True)
class Group:
    """The games of a batch that share their settings."""

    #: The value of each swept key. Empty if nothing is swept.
    settings: dict[str, Any]
    runs: int
    #: The turn in which each game ended.
    turn: Distribution
    #: The wars of a game. A war counts once, however many lands join it.
    wars: Distribution
    lands: dict[str, LandRecord]
    metrics: dict[str, Distribution]
    #: Events in a game, for each type that occurred.
    events: dict[str, Distribution]
    #: What occurred in no game: under `event`, and under each group of counters (`classic action`).
    never: dict[str, tuple[str, ...]]


@brief
@dataclass(frozen=True, kw_only=True)
class Batch(Study):
    seeds: Sequence[int]
    #: Each swept key and its values.
    sweep: dict[str, tuple[Any, ...]]
    #: One for each combination of swept values, the last key changing fastest; else just one.
    groups: tuple[Group, ...]
    #: What occurred in no group.
    never: dict[str, tuple[str, ...]]
    #: How many games an earlier run had already played.
    resumed: int = field(default=0, compare=False)
    #: A flat dict for each game, with the columns of `--out`: `pandas.DataFrame(batch.rows)`.
    rows: list[dict[str, Any]] = field(default_factory=list, compare=False)

    @property
    def runs(self) -> int:
        return sum(group.runs for group in self.groups)

    @property
    def lands(self) -> dict[str, LandRecord]:
        return self._only_group().lands

    @property
    def metrics(self) -> dict[str, Distribution]:
        return self._only_group().metrics

    @property
    def events(self) -> dict[str, Distribution]:
        return self._only_group().events

    def _only_group(self) -> Group:
        if len(self.groups) > 1:
            raise ValueError("a sweep has figures for each of its values; read them from .groups")
        return self.groups[0]


@brief
@dataclass(frozen=True, kw_only=True)
class Odds(Study):
    when: str
    runs: int
    hits: int
    chance: float
    interval: Interval
    #: Every seed in which it came true, and the first few in which it did not.
    seeds: tuple[int, ...]
    misses: tuple[int, ...]
    #: The turn in which it first came true; and by turn, in how many games that was.
    turn: Distribution
    hits_by_turn: dict[int, int]
    #: Whether seeds were left unplayed because enough hits were found, or the interval was narrow.
    stopped_early: bool
    #: The margin that was asked for. The interval is then one that allows for stopping early.
    within: float | None = None


@dataclass(frozen=True)
class Difference:
    """One figure in the game and in its variant, paired by seed."""

    base: Distribution
    variant: Distribution
    #: Variant less base.
    change: Distribution
    #: Of the mean change; widened so that all of a table's intervals hold together.
    interval: Interval | None
    #: `same` means in every seed.
    verdict: Literal["higher", "lower", "same", "inconclusive"]
    #: The seeds in which the two differ, and how many must for a verdict, whatever the interval.
    differing: int = 0
    needed: int = 0


@dataclass(frozen=True)
class Parting:
    """Where the two histories of one seed part."""

    #: The first turn after which the events or the standings differ.
    turn: int
    #: Each side's first event that the other lacks; None if it has none.
    base: Event | None
    variant: Event | None
    #: The last few events that they share.
    shared: tuple[Event, ...]
    #: What differed in the standings after that turn: by land and figure, base and variant.
    standings: dict[str, dict[str, tuple[int, int]]]


@brief
@dataclass(frozen=True)
class Story:
    """One seed, played both ways."""

    seed: int
    #: None if the two never differ.
    parting: Parting | None
    #: How each ends, as `Game.summary` gives it.
    base: dict[str, Any]
    variant: dict[str, Any]
    #: The wars of the base and of the variant. A war counts once, however many lands join it.
    wars: tuple[int, int]


@brief
@dataclass(frozen=True, kw_only=True)
class Comparison(Study):
    #: The variant's options as a command line has them, and its games.
    changes: str
    variant_blueprint: Blueprint = field(repr=False, compare=False)
    #: Seeds played both ways, and those in which the two never differ.
    runs: int
    identical: int
    #: Rests on the metrics if there are any, and otherwise on the lands and the events.
    verdict: Literal["identical", "different", "inconclusive"]
    metrics: dict[str, Difference]
    #: By land: `score`, `wins` and `survival`. One that was never born counts as fallen.
    lands: dict[str, dict[str, Difference]]
    events: dict[str, Difference]
    #: The turn in which the histories part.
    parting_turn: Distribution
    #: The first seed in which they do, else the first seed. None if every game failed.
    story: Story | None


@dataclass(frozen=True)
class Entrant:
    ai: str
    wins: float
    share: float
    interval: Interval
    #: The mean final score of its lands, a value for each seed.
    score: Distribution
    bonuses: dict[str, float]
    #: Processor time for one land's turn.
    seconds_per_turn: float = field(compare=False)
    #: By the other entrant, how often this one's best land finished above that one's.
    against: dict[str, Rate]


@brief
@dataclass(frozen=True, kw_only=True)
class Tournament(Study):
    #: Seeds that count, and their games. A seed counts only if all its games finished.
    runs: int
    games: int
    #: By name as given. A name that is given again gains `#2`.
    ais: dict[str, Entrant]
    #: Wins by land, whoever played it. A land that was born in play and won is here too.
    seats: dict[str, Rate]
    #: Whether the sequential test was asked for, and the entrant that it found best, if any.
    sequential: bool
    best: str | None


@dataclass(frozen=True)
class Trial:
    settings: dict[str, Any]
    #: The mean over the search's seeds. None if these settings could not be played.
    value: float | None


@brief
@dataclass(frozen=True, kw_only=True)
class Tuning(Study):
    #: What was measured, and the value aimed at. None: the highest.
    goal: str
    target: float | None
    trials: tuple[Trial, ...]
    best: Trial
    #: The best settings as a mod, and where it was written.
    mod: str
    path: Path | None
    #: Seeds that the search never saw, and what they give with that mod and without it.
    fresh_seeds: Sequence[int]
    tuned: Distribution
    untuned: Distribution
