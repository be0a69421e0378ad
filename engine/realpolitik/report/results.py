"""Each study's report, in a terminal or on a page."""

from collections.abc import Callable
from typing import Any

from realpolitik.lab.auditing.results import Audit
from realpolitik.lab.results import Batch, Comparison, Odds, Study, Tournament, Tuning
from realpolitik.report import audits, comparisons, contests, studies
from realpolitik.report.sheet import Sheet

_REPORTS: dict[type[Study], Callable[[Sheet, Any], None]] = {
    Audit: audits.tell_audit,
    Batch: studies.tell_batch,
    Comparison: comparisons.tell_comparison,
    Odds: studies.tell_odds,
    Tournament: contests.tell_tournament,
    Tuning: contests.tell_tuning,
}


def tell(sheet: Sheet, result: Study) -> None:
    _REPORTS[type(result)](sheet, result)


def show(result: Study, everything: bool = False) -> None:
    tell(Sheet(everything), result)
