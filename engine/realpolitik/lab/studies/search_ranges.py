"""The ranges of settings, and the search among them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.assignments import SCENARIO_KEYS
from realpolitik.lab.workers.setups import digest
from realpolitik.scripting.mods.settings import Setting

Span = tuple[float, float]

#: A fraction is tried to so many significant figures: more would only dress up noise.
FIGURES = 3
MOST_REPEATS = 50


@dataclass(frozen=True)
class Range:
    #: The lowest and the highest, or else every choice.
    ends: tuple[Any, ...]
    is_choice: bool = False
    is_whole: bool = False

    def distribution(self) -> Any:
        from optuna import distributions

        if self.is_choice:
            return distributions.CategoricalDistribution(self.ends)
        low, high = self.ends
        if self.is_whole:
            return distributions.IntDistribution(low, high)
        return distributions.FloatDistribution(low, high, log=0 < 100 * low <= high)

    def tidy(self, value: Any) -> Any:
        if self.is_choice or self.is_whole:
            return value
        low, high = self.ends
        scale = min(high - low, abs(value)) or 1
        return min(max(round(value, FIGURES - 1 - math.floor(math.log10(scale))), low), high)


def read_ranges(
    vary: Mapping[str, Span | list[Any]], settings: Mapping[str, Setting]
) -> dict[str, Range]:
    if not vary:
        raise ScenarioError("name at least one setting to search, as --vary KEY=LOW..HIGH")
    return {key: _range(key, given, settings.get(key)) for key, given in vary.items()}


def _range(key: str, given: Span | list[Any], setting: Setting | None) -> Range:
    def refusal(message: str) -> ScenarioError:
        return ScenarioError(Problem(message, "--vary", key=key))

    if key == "seed":
        raise refusal("is no setting to tune")
    if setting and setting.set_by in ("--set", "--ai", "--difficulty", "--player"):
        raise refusal(f"is also given by {setting.set_by}, which would beat the tuned mod")
    if isinstance(given, list):
        if len(given) < 2 or not all(isinstance(choice, str | int | float) for choice in given):
            raise refusal("write LOW..HIGH, or at least two choices as A,B,C")
        return Range(tuple(given), is_choice=True)
    are_numbers = all(type(end) in (int, float) and abs(end) < 2**63 for end in given)
    if not are_numbers or len(given) != 2 or given[0] >= given[1]:
        raise refusal("write LOW..HIGH: two numbers, the lower first")
    default = setting.history[0].value if setting else None
    # A mod's 0 or 1 is the rest position of a dial far more often than it is a count.
    counts = key.partition(".")[0] in SCENARIO_KEYS or (type(default) is int and abs(default) > 1)
    return Range(tuple(given), is_whole=counts and all(type(end) is int for end in given))


class Search:
    """What it suggests depends only on its seed and on what it has been told, so it can resume."""

    def __init__(self, ranges: Mapping[str, Range], target: float | None, seed: int) -> None:
        try:
            import optuna
        except ImportError:
            raise ScenarioError("tune needs Optuna: pip install optuna") from None
        self._ranges, self._target, self._seed = ranges, target, seed
        self._space = {key: span.distribution() for key, span in ranges.items()}
        self._told: list[optuna.trial.FrozenTrial] = []

    def loss(self, value: float | None) -> float:
        if value is None:
            return math.inf
        return -value if self._target is None else abs(value - self._target)

    def tell(self, settings: dict[str, Any], value: float | None) -> None:
        import optuna

        loss = self.loss(value)
        trial = optuna.trial.create_trial(params=settings, distributions=self._space, value=loss)
        self._told.append(trial)

    def ask(self) -> dict[str, Any] | None:
        """Settings not yet tried, or None if it can find none."""
        import optuna
        from optuna.samplers import RandomSampler, TPESampler

        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        try:
            for attempt in range(MOST_REPEATS):
                seed = int(digest((self._seed, len(self._told), attempt))[:8], 16)
                sampler = TPESampler if attempt < MOST_REPEATS // 5 else RandomSampler
                study = optuna.create_study(sampler=sampler(seed=seed))
                study.add_trials(self._told)
                asked = study.ask(self._space).params
                settings = {key: span.tidy(asked[key]) for key, span in self._ranges.items()}
                if all(settings != trial.params for trial in self._told):
                    return settings
        finally:
            optuna.logging.set_verbosity(verbosity)
        return None
