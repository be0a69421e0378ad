"""No output replaces an input. Reads are noted here, and every write asks here first.

The guard lasts for one piece of work: a command, or one call from Python. So a program may well
play a scenario, and then write another in its place.
"""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path

from realpolitik.errors import ScenarioError

#: Files by their absolute paths, each with what it is, such as "the scenario".
Inputs = Mapping[Path, str]


@dataclass
class _Work:
    inputs: dict[Path, str] = field(default_factory=dict)
    outputs: list[Path] = field(default_factory=list)
    written: set[Path] = field(default_factory=set)


_current: ContextVar[_Work | None] = ContextVar("work", default=None)


@contextmanager
def guarding(inputs: Inputs | None = None, *, but: str = "") -> Iterator[Inputs]:
    """Protects `inputs`, whatever is read inside, and what a guard around this one protects.

    The input that is called `but` may be replaced. Gives all the inputs, as they come to be known.
    """
    outer = _current.get() or _Work()
    known = {**outer.inputs, **(inputs or {})}
    work = replace(outer, inputs={path: what for path, what in known.items() if what != but})
    token = _current.set(work)
    try:
        yield work.inputs
    finally:
        _current.reset(token)


def note_input(path: Path, what: str = "") -> None:
    """Raises if an output has been promised that file."""
    work = _current.get()
    if work and (path := path.absolute()) not in work.written:
        work.inputs[path] = what or work.inputs.get(path) or f"{path.name}, which is an input"
        for output in work.outputs:
            _check(output, {path: work.inputs[path]})


def note_output(path: Path) -> None:
    """Announces a later write, so that a clash is found before the work and not after it."""
    if work := _current.get():
        if _identity(path) in map(_identity, work.outputs):
            raise ScenarioError(f"{path} would overwrite the other output")
        work.outputs.append(path)


def note_written(path: Path) -> None:
    """Reading back a file of our own making does not turn it into an input."""
    if work := _current.get():
        work.written.add(path.absolute())


def check_output(path: Path) -> None:
    if work := _current.get():
        _check(path, work.inputs)


def _check(output: Path, inputs: Inputs) -> None:
    found = _status(output)
    # A terminal or a pipe can be read and written with no loss.
    if found and stat.S_ISREG(found.st_mode):
        identity = _identity(output)
        for path, what in inputs.items():
            if _status(path) and _identity(path) == identity:
                raise ScenarioError(f"{output} would overwrite {what}; choose another name")


def _identity(path: Path) -> object:
    """The same for all names of one file: links, and other letter case on a Mac."""
    found = _status(path)
    return (found.st_dev, found.st_ino) if found and found.st_ino else os.path.realpath(path)


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (OSError, ValueError):
        return None
