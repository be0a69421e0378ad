"""What a study's report is written on. This sheet is the terminal, and `pages.lab` has a page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Batch, Distribution, Group, Interval, Odds, Rate, Study
from realpolitik.report import figures, terminal
from realpolitik.support.escaping import one_line

Row = Sequence[object]


class Whisker(NamedTuple):
    """A cell that draws a value in its interval. A terminal leaves such a column out."""

    value: float | None
    interval: Interval | None
    ends: tuple[float, float] = (0, 1)
    #: A value to compare it with.
    mark: float | None = None


def rate_cells(rate: Rate) -> Row:
    return figures.share(rate), Whisker(rate.share, rate.interval)


class Sheet:
    def __init__(self, everything: bool = False) -> None:
        self.everything = everything

    def begin(self, study: Study, extent: str) -> None:
        turns = f"turns {study.first_turn} to {study.last_turn}"
        turns = turns if study.last_turn >= study.first_turn else "no turns"
        self.say(f"{study.scenario}: {extent}, {turns}", "bold")
        if study.failures:
            seeds = figures.some_seeds(sorted({failure.seed for failure in study.failures}))
            left_out = counted(len(study.failures), "game")
            self.say(f"The figures leave out {left_out} that failed (seeds: {seeds}).", "red")

    def say(self, text: str, style: str = "", depth: int = 0) -> None:
        terminal.say("  " * depth + one_line(text), style=style)

    def command(self, command: str | None, depth: int = 0, label: str = "") -> None:
        if command:
            self.say(f"{label} {command}".lstrip(), "" if label else "dim", depth)

    def heading(self, text: str) -> None:
        terminal.say("", one_line(text), style="bold")

    def headline(self, answer: str, rest: str = "") -> None:
        self.heading(f"{answer} {rest}".rstrip())

    def table(
        self, columns: Sequence[str], rows: Iterable[Row], title: str = "", most: int | None = None
    ) -> None:
        """Columns are as `terminal.table` takes them. Rows beyond `most` are folded away."""
        if not (rows := list(rows)):
            return
        kept = [at for at, cell in enumerate(rows[0]) if not isinstance(cell, Whisker)]
        shown = [[row[at] for at in kept] for row in rows[: None if self.everything else most]]
        terminal.say("")
        terminal.table([columns[at] for at in kept], shown, title)
        if further := len(rows) - len(shown):
            self.say(f"({counted(further, 'further row')}; --all shows them)", "dim")

    def fold(self, summary: str) -> "Sheet | None":
        """A sheet for what only `--all` shows."""
        return self if self.everything else None

    def histogram(self, caption: str, values: Distribution, unit: str = "value") -> None:
        self.heading(f"{caption}: {figures.in_words(values)}".rstrip(": "))
        figures.show_histogram(values)

    # What only a page shows

    def section(self, title: str, legend: str = "") -> None: ...

    def chart(self, caption: str, values: Distribution, unit: str) -> None: ...

    def draw_group(self, batch: Batch, group: Group) -> None: ...

    def draw_sweep(self, batch: Batch) -> None: ...

    def draw_odds(self, odds: Odds) -> None: ...
