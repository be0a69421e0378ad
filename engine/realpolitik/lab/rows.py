"""A batch's games as rows of CSV or JSON Lines. Both have the same flat columns."""

import codecs
import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import replacing, writing
from realpolitik.lab.journal import append
from realpolitik.support.escaping import one_line

_FORMULA_SIGNS = ("=", "+", "-", "@")


def is_csv(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".jsonl", ".ndjson", ".json"):
        raise ScenarioError(Problem("rows are written to a .csv or a .jsonl file", str(path)))
    return path.suffix.lower() == ".csv"


def flat_row(
    summary: Mapping[str, Any],
    settings: Mapping[str, Any],
    metrics: Mapping[str, Any],
    event_types: Iterable[str],
    lands: Iterable[str],
) -> dict[str, Any]:
    """What `run --json` prints, with the swept settings and the metrics."""
    row = {key: summary[key] for key in ("turn", "hash", "winner")} | {**metrics}
    row |= {f"events.{name}": summary["events"].get(name, 0) for name in event_types}
    never_born = dict.fromkeys(next(iter(summary["lands"].values())))
    for land in lands:
        standing = summary["lands"].get(land, never_born)
        row |= {f"lands.{land}.{name}": value for name, value in standing.items()}
    # Such as lands.aria.gold, which is also how much it ends with.
    swept = {f"set.{key}" if key in row else key: value for key, value in settings.items()}
    return {"scenario": summary["scenario"], "seed": summary["seed"]} | swept | row


def _cell(value: object) -> object:
    if isinstance(value, bool | list | dict):
        return msgspec.json.encode(value).decode()
    if not isinstance(value, str):
        return value
    text = one_line(value)
    # A spreadsheet would run it as a formula.
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def _csv_line(values: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue().encode()


class RowFile:
    def __init__(self, path: Path) -> None:
        self._path, self._is_csv, self._is_empty = path, is_csv(path), True
        self._file: IO[bytes] | None = None

    def begin(self) -> IO[bytes]:
        """An earlier file stays until there is something to put in its place."""
        with writing(self._path):
            self._file = self._file or self._path.open("wb", buffering=0)
        return self._file

    def add(self, row: Mapping[str, Any]) -> None:
        append(self.begin(), self._lines(row))

    def rewrite(self, rows: Iterable[Mapping[str, Any]]) -> None:
        """Put these in the place of all that was added, unless that went down a pipe."""
        self.close()
        if self._path.is_file():
            self._is_empty = True
            with replacing(self._path) as file:
                file.writelines(map(self._lines, rows))

    def _lines(self, row: Mapping[str, Any]) -> bytes:
        if not self._is_csv:
            return msgspec.json.encode(row) + b"\n"
        line = _csv_line(row.values())
        if self._is_empty:
            line, self._is_empty = _csv_line(row) + line, False
            # Without the mark, Excel takes accented names for another encoding.
            line = line if line.isascii() else codecs.BOM_UTF8 + line
        return line

    def close(self) -> None:
        if self._file:
            self._file.close()
