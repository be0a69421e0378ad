"""What became of one test."""

from dataclasses import dataclass, field
from typing import Literal

from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.brief import brief
from realpolitik.lab.results import Failure, Rate

#: `invalid`: the test itself is wrong. `crashed`: a game of it could not be finished.
Status = Literal["passed", "failed", "invalid", "crashed"]


@dataclass(frozen=True)
class Example:
    """A game that shows why an expectation failed."""

    seed: int
    #: The turn in which the matter was settled.
    turn: int
    command: str | None
    #: The expectation's conditions, which say what in the history is relevant.
    conditions: tuple[str, ...]
    blueprint: Blueprint = field(repr=False, compare=False)


@brief
@dataclass(frozen=True)
class Verdict:
    name: str
    file: str
    line: int | None
    status: Status
    message: str = ""
    #: In how many of the seeds that count the claim held, and the seeds that speak against it.
    seen: Rate | None = None
    seeds: tuple[int, ...] = ()
    example: Example | None = None
    failures: tuple[Failure, ...] = ()
    warning: str | None = None
    #: How many seeds were left, since they could not have changed it.
    unplayed: int = 0

    @property
    def passed(self) -> bool:
        return self.status == "passed"
