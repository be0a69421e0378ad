"""Writing to a terminal or a pipe. Names are other people's text, and never read as markup."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from realpolitik.support.escaping import one_line, printable

# A pipe has no width, and a line that is cut or folded there cannot be searched.
_PIPE_WIDTH = 10_000
_SECONDS_BEFORE_A_BAR = 0.5
_GAP = "   "

_Cells = list[list[str | Text]]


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
    headings = [one_line(column.strip()) for column in columns]
    set_right = [
        column.endswith(" ") or any(type(row[at]) in (int, float) for row in rows)
        for at, column in enumerate(columns)
    ]
    cells = [[_cell(value) for value in row] for row in rows]
    out = console()
    if title:
        out.print(one_line(title), style="bold", soft_wrap=True)
    lay_out = _styled if out.is_terminal else _padded
    out.file.writelines(f"{line.rstrip()}\n" for line in lay_out(out, headings, set_right, cells))


def _cell(value: object) -> str | Text:
    if isinstance(value, Text):
        return value
    return f"{value:,}" if type(value) in (int, float) else one_line(str(value))


def _styled(out: Console, headings: list[str], set_right: list[bool], cells: _Cells) -> list[str]:
    from rich import box
    from rich.table import Table

    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading, is_right in zip(headings, set_right, strict=True):
        drawn.add_column(heading, justify="right" if is_right else "left", overflow="fold")
    for row in cells:
        drawn.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    with out.capture() as captured:
        out.print(drawn)
    return captured.get().splitlines()


def _padded(out: Console, headings: list[str], set_right: list[bool], cells: _Cells) -> list[str]:
    """The same for a pipe, which needs no colour and no folding, at a fraction of the cost."""
    rows = [headings, *([str(cell) for cell in row] for row in cells)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, width: int, is_right: bool) -> str:
        room = " " * (width - cell_len(text))
        return room + text if is_right else text + room

    head, *body = (_GAP.join(map(padded, row, widths, set_right)) for row in rows)
    return [head, ("-" if out.options.ascii_only else "─") * cell_len(head), *body]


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
