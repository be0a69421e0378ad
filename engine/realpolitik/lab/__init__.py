"""Questions that take many games to answer. Each function gives a typed result."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING

from realpolitik.labels import as_keywords

if TYPE_CHECKING:
    from realpolitik.lab.batches import batch
    from realpolitik.lab.chances import odds
    from realpolitik.lab.checking import Checked, check
    from realpolitik.lab.comparing import compare
    from realpolitik.lab.explaining import Explanation, why
    from realpolitik.lab.funnel import Funnel
    from realpolitik.lab.results import Batch, Comparison, Odds, Tournament, Tuning
    from realpolitik.lab.suites import test
    from realpolitik.lab.tournaments import tournament
    from realpolitik.lab.tuning import tune
    from realpolitik.lab.verdicts import Verdict

__all__ = [
    "Batch",
    "Checked",
    "Comparison",
    "Explanation",
    "Funnel",
    "Odds",
    "Tournament",
    "Tuning",
    "Verdict",
    "batch",
    "check",
    "compare",
    "odds",
    "test",
    "tournament",
    "tune",
    "why",
]

# No module is named as its function is: importing it would put the module in the function's place.
_MODULES = {
    "Checked": "checking",
    "Explanation": "explaining",
    "Funnel": "funnel",
    "Verdict": "verdicts",
    "batch": "batches",
    "check": "checking",
    "compare": "comparing",
    "odds": "chances",
    "test": "suites",
    "tournament": "tournaments",
    "tune": "tuning",
    "why": "explaining",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = getattr(import_module(f"{__name__}.{_MODULES.get(name, 'results')}"), name)
    globals()[name] = found if isinstance(found, type) else _blaming_keywords(found)
    return globals()[name]


def _blaming_keywords(study: Callable[..., object]) -> Callable[..., object]:
    @wraps(study)
    def called_from_python(*arguments: object, **keywords: object) -> object:
        with as_keywords(keywords):
            return study(*arguments, **keywords)

    called_from_python.__module__ = __name__
    return called_from_python


def __dir__() -> list[str]:
    return __all__
