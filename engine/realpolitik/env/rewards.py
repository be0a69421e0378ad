"""A reward as a Lua expression, which is read for each agent after each turn."""

import math
import re

from realpolitik.errors import Problem, ScenarioError
from realpolitik.game import Game
from realpolitik.report.lua_text import as_lua

CHANGE_IN_SCORE = "me.score - before.score"

_FIGURES = ("score", "gold", "army", "population", "provinces")


class Reward:
    """`me` is the agent's land, and `before` has its figures as they were a turn earlier."""

    def __init__(self, expression: str) -> None:
        if not isinstance(expression, str):
            raise TypeError(f"reward must be a Lua expression, such as '{CHANGE_IN_SCORE}'")
        self._expression = expression
        # Only those that it names, so that the same text recurs and is compiled once.
        self._figures = [name for name in _FIGURES if re.search(rf"\b{name}\b", expression)]
        self._before: dict[str, str] = {}

    def begin(self, game: Game, land: str) -> None:
        standing = game.lands[land].standing()
        self._before[land] = ", ".join(f"{name} = {standing[name]}" for name in self._figures)

    def collect(self, game: Game, land: str) -> float:
        call = f"(function(me, before) return {self._expression}\nend)(land({as_lua(land)}), "
        try:
            value = game.evaluate(f"{call}{{ {self._before[land]} }})")
        except ScenarioError as error:
            raise self._mistake(error.problems[0].message) from None
        if not isinstance(value, int | float | None) or not math.isfinite(value or 0):
            raise self._mistake(f"it must give a number, not {value!r}")
        self.begin(game, land)
        return float(value or 0)

    def _mistake(self, message: str) -> ScenarioError:
        return ScenarioError(Problem(message, "reward", key=self._expression))
