"""A page as the sheet that a report is written on."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Batch, Distribution, Group, Odds, Study
from realpolitik.report.pages.lab import batch as of_batches
from realpolitik.report.pages.lab import charts, sweep
from realpolitik.report.pages.lab.markup import Element, note, table, tag
from realpolitik.report.sheet import Row, Sheet, Whisker

_MOST_FAILURES = 20
_MOST_ROWS = 25
_MOST_FOLDS = 40
_CLASSES = {"dim": "faint", "red": "bad"}


class Page(Sheet):
    def __init__(self, command: str | None = None, root: Element | None = None) -> None:
        super().__init__(everything=True)
        self.title, self._command = "", command
        self.root = self._section = root or Element("main")
        self._folds = 0

    def _add(self, *parts: object) -> None:
        self._section.children += parts

    def begin(self, study: Study, extent: str) -> None:
        self.title = f"{study.scenario}: {extent}"
        turns = f"Turns {study.first_turn:,} to {study.last_turn:,}. Intervals are 95% ones."
        command = self._command and tag("pre", self._command, id="command")
        self._add(tag("header", tag("h1", self.title), note(turns), command))
        if failures := study.failures:
            self.section("Failures")
            failed = counted(len(failures), "game")
            self.say(f"{failed} failed, and the figures leave them out.", "red")
            rows = [
                (f"{failure.seed} {failure.variant}", _lines(failure.message))
                for failure in failures[:_MOST_FAILURES]
            ]
            self.table(("Seed", "What went wrong"), rows)

    def section(self, title: str, legend: str = "") -> None:
        self._section = Element("section", [tag("h2", title), note(legend) if legend else None])
        self.root.children.append(self._section)

    def say(self, text: str, style: str = "", depth: int = 0) -> None:
        self._add(tag("p", text, class_=_CLASSES.get(style)))

    def command(self, command: str | None, depth: int = 0, label: str = "") -> None:
        if command:
            self._add(tag("p", label) if label else None, tag("pre", command, class_="command"))

    def heading(self, text: str) -> None:
        self._add(tag("h3", text))

    def headline(self, answer: str, rest: str = "") -> None:
        """A terminal is read from its end, and a page from its top."""
        words = tag("p", tag("strong", answer.rstrip(":")), " ", rest, class_="headline")
        self.root.children.insert(1, words)

    def table(
        self, columns: Sequence[str], rows: Iterable[Row], title: str = "", most: int | None = None
    ) -> None:
        rows, most = [[*map(_cell, row)] for row in rows], min(most or _MOST_ROWS, _MOST_ROWS)
        kind = "changes" if "Against no change" in columns else ""
        if rows:
            self._add(tag("h3", title) if title else None, table(columns, rows[:most], kind))
        if rest := rows[most:]:
            summary = tag("summary", f"{len(rest):,} more")
            self._add(tag("details", summary, table(columns, rest, kind)))

    def fold(self, summary: str) -> Sheet | None:
        self._folds += 1
        if self._folds == _MOST_FOLDS + 1:
            self.say(f"Only the first {_MOST_FOLDS} are shown.", "dim")
        if self._folds > _MOST_FOLDS:
            return None
        self._add(details := Element("details", [tag("summary", summary)]))
        return Page(root=details)

    def histogram(self, caption: str, values: Distribution, unit: str = "value") -> None:
        self._hang(charts.histogram(caption, values, unit))

    chart = histogram

    def _hang(self, *figures: Markup) -> None:
        """Figures that follow each other share a gallery."""
        last = self._section.children[-1]
        if not (isinstance(last, Element) and last.kind == "gallery"):
            self._add(last := Element("div", kind="gallery"))
        last.children += figures

    def draw_group(self, batch: Batch, group: Group) -> None:
        self.section("Survival")
        self._hang(*of_batches.survival(batch, group))
        self.section("Who fights whom")
        self._add(*of_batches.wars(batch.names, group))
        self.section("Events")
        self.chart("Wars", group.wars, "count")
        for name, caption in sweep.MAIN_EVENTS.items():
            if name in group.events:
                self.chart(caption, group.events[name], "count")
        if group.turn.least != group.turn.most:
            self.chart("The last turn", group.turn, "turn")

    def draw_sweep(self, batch: Batch) -> None:
        legend = "Each point is a mean over the same seeds, and the band is its interval."
        self.section("Over the sweep", legend)
        self._hang(*sweep.curves(batch))

    def draw_odds(self, odds: Odds) -> None:
        ends = tag("div", tag("span", "0%"), tag("span", "100%"), class_="ends faint")
        self._add(charts.whisker(odds.chance, odds.interval), ends)
        if odds.hits:
            self.section("When")
            chance = of_batches.running_share(odds, 0, odds.hits_by_turn, odds.runs)
            self._hang(of_batches.over_turns("The chance by each turn", odds, [("", chance)]))


def _cell(cell: object) -> object:
    return charts.whisker(*cell) if isinstance(cell, Whisker) else cell


def _lines(message: str) -> Markup:
    return tag("pre", *(tag("div", line) for line in message.split("\n")))
