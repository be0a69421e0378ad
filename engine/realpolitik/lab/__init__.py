"""Questions that take many games to answer. Each function gives a typed result."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING

from realpolitik.support.option_names import as_keywords

if TYPE_CHECKING:
    from realpolitik.lab.auditing.results import Audit
    from realpolitik.lab.auditing.study import audit
    from realpolitik.lab.explain.never import Funnel
    from realpolitik.lab.explain.turn import Explanation, why
    from realpolitik.lab.results import Batch, Comparison, Odds, Tournament, Tuning
    from realpolitik.lab.studies.batch import batch
    from realpolitik.lab.studies.check import Checked, check
    from realpolitik.lab.studies.compare import compare
    from realpolitik.lab.studies.odds import odds
    from realpolitik.lab.studies.tournament import tournament
    from realpolitik.lab.studies.tune import tune
    from realpolitik.lab.suites.run import test
    from realpolitik.lab.suites.verdicts import Verdict

__all__ = [
    "Audit",
    "Batch",
    "Checked",
    "Comparison",
    "Explanation",
    "Funnel",
    "Odds",
    "Tournament",
    "Tuning",
    "Verdict",
    "audit",
    "batch",
    "check",
    "compare",
    "odds",
    "test",
    "tournament",
    "tune",
    "why",
]

# No module or folder at this level is named as a function is: it would take the function's place.
_MODULES = {
    "Audit": "auditing.results",
    "Checked": "studies.check",
    "Explanation": "explain.turn",
    "Funnel": "explain.never",
    "Verdict": "suites.verdicts",
    "audit": "auditing.study",
    "batch": "studies.batch",
    "check": "studies.check",
    "compare": "studies.compare",
    "odds": "studies.odds",
    "test": "suites.run",
    "tournament": "studies.tournament",
    "tune": "studies.tune",
    "why": "explain.turn",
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
