"""Questions that take many games to answer. Each function gives a typed result."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING

from realpolitik.support.option_names import as_keywords

if TYPE_CHECKING:
    from realpolitik.lab.auditing.results import Audit as Audit
    from realpolitik.lab.auditing.study import audit as audit
    from realpolitik.lab.explain.never import Funnel as Funnel
    from realpolitik.lab.explain.turn import Explanation as Explanation
    from realpolitik.lab.explain.turn import why as why
    from realpolitik.lab.results import Batch as Batch
    from realpolitik.lab.results import Comparison as Comparison
    from realpolitik.lab.results import Odds as Odds
    from realpolitik.lab.results import Tournament as Tournament
    from realpolitik.lab.results import Tuning as Tuning
    from realpolitik.lab.studies.batch import batch as batch
    from realpolitik.lab.studies.check import Checked as Checked
    from realpolitik.lab.studies.check import check as check
    from realpolitik.lab.studies.compare import compare as compare
    from realpolitik.lab.studies.odds import odds as odds
    from realpolitik.lab.studies.tournament import tournament as tournament
    from realpolitik.lab.studies.tune import tune as tune
    from realpolitik.lab.suites.run import test as test
    from realpolitik.lab.suites.verdicts import Verdict as Verdict

# No module or folder at this level is named as a function is: it would take the function's place.
_MODULES = {
    **dict.fromkeys(("Batch", "Comparison", "Odds", "Tournament", "Tuning"), "results"),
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
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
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
