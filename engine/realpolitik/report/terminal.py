"""Writing to a terminal or a pipe. Names are other people's text, and never read as markup."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from realpolitik.printable import one_line, printable

# A pipe has no width, and a line that is cut or folded there cannot be searched.
_PIPE_WIDTH = 10_000
_SECONDS_BEFORE_A_BAR = 0.5


def console(file: IO[str] | None = None) -> Console:
    file = file or sys.stdout
    width = None if file.isatty() else _PIPE_WIDTH
    return Console(file=file, width=width, markup=False, highlight=False, emoji=False)


def say(*lines: str | Text, style: str = "", file: IO[str] | None = None) -> None:
    out = console(file)
    for line in lines:
        out.print(printable(line) if isinstance(line, str) else line, style=style, soft_wrap=True)


def warn(message: str) -> None:
    say(f"warning: {message}", style="yellow", file=sys.stderr)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Numbers are grouped and set right. So is a column whose heading ends in a space."""
    rows = list(rows)
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for at, column in enumerate(columns):
        is_number = column.endswith(" ") or any(type(row[at]) in (int, float) for row in rows)
        justify = "right" if is_number else "left"
        drawn.add_column(one_line(column.strip()), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        drawn.add_row(*map(_cell, row))
    out = console()
    if title:
        out.print(one_line(title), style="bold", soft_wrap=True)
    with out.capture() as captured:
        out.print(drawn)
    out.file.writelines(f"{line.rstrip()}\n" for line in captured.get().splitlines())


def _cell(value: object) -> Text:
    if isinstance(value, Text):
        return value
    return Text(f"{value:,}" if type(value) in (int, float) else one_line(str(value)))


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the count done. A bar appears only if someone is kept waiting."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (what, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=console(sys.stderr), transient=True, redirect_stdout=False)
    task, began = bar.add_task(what, total=total), time.monotonic()

    def advance(done: int) -> None:
        bar.update(task, completed=done)
        if not bar.live.is_started and time.monotonic() - began > _SECONDS_BEFORE_A_BAR:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
