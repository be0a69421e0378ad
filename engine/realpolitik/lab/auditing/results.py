"""What `audit` gives back. Intervals are 95% ones, and lands are named by id."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from realpolitik.lab.brief import brief
from realpolitik.lab.results import Interval, Rate, Study

#: The name under which the search for loopholes is asked for, among the tricks.
SEARCH = "loopholes"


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


Verdict = Literal[
    "pays", "costs", "changed no game", "no sign of gain", "inconclusive", "not played"
]


@dataclass(frozen=True)
class Exploit:
    description: str
    #: What the lands that play the trick add to their share of all the score, from -1 to 1.
    gain: float
    #: It allows for stopping early, and its lower end for the number of tricks too.
    interval: Interval
    #: Games with the trick, and those of them that it changed.
    games: int
    changed: int
    #: Games that one of those lands won: with the trick, and in the same seats without it.
    wins: float
    honest_wins: float
    #: The command that plays the game in which it gained most.
    best: str | None
    verdict: Verdict

    @property
    def pays(self) -> bool:
        return self.verdict == "pays"


@dataclass(frozen=True)
class Loophole:
    """A few legal orders that bring a sure gain."""

    seed: int
    #: That of the first order.
    turn: int
    land: str
    #: As `Game(orders=...)` takes them.
    orders: tuple[dict[str, Any], ...]
    #: Of giving them once, in gold, at the least.
    gain: float
    text: str
    #: `endless` within one turn, `repeated` turn after turn, a `windfall`, or an AI's `bargain`.
    kind: str
    #: The AI that must play along. None if the rules alone give the gain.
    ai: str | None
    #: The command that shows it, if a command can play this game.
    command: str | None
    #: How many times the search came upon it, or upon its like.
    found: int = 1


@brief
@dataclass(frozen=True, kw_only=True)
class Audit(Study):
    #: Ordinary games, one for each seed.
    games: int
    findings: dict[str, Finding]
    exploits: dict[str, Exploit]
    loopholes: tuple[Loophole, ...] = ()
    #: The moments that were searched for loopholes.
    moments: int = 0
    #: The names that are above the most that they were allowed.
    exceeded: tuple[str, ...] = ()
    #: The tests that were written.
    tests: tuple[Path, ...] = ()
