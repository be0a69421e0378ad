"""What `audit` gives back. Intervals are 95% ones, and lands are named by id."""

from dataclasses import dataclass
from pathlib import Path

from realpolitik.lab.brief import brief
from realpolitik.lab.results import Interval, Rate, Study


@dataclass(frozen=True)
class Fault:
    """One thing that a check saw."""

    seed: int
    #: The turn to ask `why` about.
    turn: int
    land: str
    other: str | None
    #: The AI that is to blame. For `pile_on` it is that of `other`.
    ai: str
    text: str
    #: The command that explains it, if a command can play this game.
    why: str | None


@dataclass(frozen=True)
class Finding:
    description: str
    #: What `occasions` counts, and so what the rate is a share of: `lands`, or `wars begun`.
    per: str
    count: int
    occasions: int
    rate: float
    interval: Interval
    #: The same for each AI that had an occasion.
    ais: dict[str, Rate]
    #: The worst few of each AI, worst first.
    examples: tuple[Fault, ...]


@dataclass(frozen=True)
class Exploit:
    description: str
    #: What the lands that play the trick add to their share of all the score, from -1 to 1.
    gain: float
    interval: Interval
    #: Games with the trick, and those of them that it changed.
    games: int
    changed: int
    #: Games that one of those lands won: with the trick, and in the same seats without it.
    wins: float
    honest_wins: float
    #: The command that plays the game in which it gained most.
    best: str | None

    @property
    def pays(self) -> bool:
        return self.interval.low > 0


@brief
@dataclass(frozen=True, kw_only=True)
class Audit(Study):
    #: Ordinary games, one for each seed.
    games: int
    findings: dict[str, Finding]
    exploits: dict[str, Exploit]
    #: The names that are above the most that they were allowed.
    exceeded: tuple[str, ...] = ()
    #: The tests that were written.
    tests: tuple[Path, ...] = ()

    @property
    def runs(self) -> int:
        return self.games
