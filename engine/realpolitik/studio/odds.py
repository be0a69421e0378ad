"""The odds of a condition from one moment, told as the games finish. It has a worker of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from realpolitik import lab
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.stats import rate
from realpolitik.studio.story import Recipe

_MOST_EXAMPLES = 8


@dataclass(frozen=True)
class Question:
    when: str
    #: From the end of this turn, for so many more, in so many games.
    turn: int
    turns: int
    games: int
    moment: Blueprint
    recipe: Recipe


class Oddsmaker:
    def odds(self, question: Question, tell: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
        #: Seeds, each with the turn in which it came true or its game stopped.
        hits: list[tuple[int, int]] = []
        misses: list[tuple[int, int]] = []

        def count(seed: int, came_true: bool, turn: int) -> None:
            (hits if came_true else misses).append((seed, turn))
            runs = len(hits) + len(misses)
            examples = {"yes": hits[:_MOST_EXAMPLES], "no": misses[:_MOST_EXAMPLES]}
            interval = [*rate(len(hits), runs).interval]
            tell({"runs": runs, "hits": len(hits), "interval": interval, **examples})

        seeds = f"1..{question.games}"
        found = lab.odds(
            question.moment, question.when, seeds=seeds, turns=question.turns, each=count
        )
        failed = [f"seed {failure.seed}: {failure.message}" for failure in found.failures]
        return {"failed": len(failed), "error": failed[0] if failed else None}
