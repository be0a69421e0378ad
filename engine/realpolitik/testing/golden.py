"""Golden chronicles: a history as text, of which the facts are compared and not the wording.

A line is facts, then perhaps a comment for people. The file ends with the event types and fields
that existed when it was written, so that a mod may add others.
"""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import pytest

from realpolitik.files.atomic_write import replacing
from realpolitik.files.text import read_text
from realpolitik.game import Game
from realpolitik.game.sentences import sentence
from realpolitik.support.escaping import one_line
from realpolitik.support.version import VERSION

MOST_LINES_OF_DIFFERENCE = 40

_NOT_KEPT = ("id", "turn", "type", "reason", "cause")
_COMPARES = "compares"
_RECORDED_BY = "# Recorded by version "
_COMMENT_COLUMN = 64

#: The fields that are compared, by event type, and under `standing` those of the lands.
Kept = Mapping[str, Sequence[str]]


class GoldenChronicle:
    def __init__(self, folder: Path, test: str, update: bool) -> None:
        self._folder, self._test, self._update, self._calls = folder, test, update, 0

    def __call__(self, game: Game, name: str | None = None) -> None:
        """The file is named after the test, unless it is given a `name`."""
        __tracebackhide__ = True
        self._calls += name is None
        name = name or (self._test if self._calls == 1 else f"{self._test}-{self._calls}")
        path = self._folder / f"{quote(name.replace('::', '.'), safe='[]=, ')}.txt"
        if self._update:
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(write(game).encode())
        elif not path.exists():
            pytest.fail(f"there is no {path}; --update-chronicles writes it", pytrace=False)
        elif changes := difference(game, golden := read_text(path)):
            heading = f"The game (+) parts from {path} (-):"
            pytest.fail("\n".join([heading, *changes, _advice(golden)]), pytrace=False)


def _advice(golden: str) -> str:
    found = re.search(rf"^{_RECORDED_BY}(\S+)", golden, re.MULTILINE)
    version = found[1] if found else "0.2.0 or earlier"
    if version == VERSION:
        return "If the change is meant, `pytest --update-chronicles` records it again."
    return (
        f"It was recorded by version {version}, and this is {VERSION}. A seed fixes the history "
        "only within one version, so record it again with `pytest --update-chronicles`."
    )


def write(game: Game) -> str:
    kept = {
        name: [field for field in declared.roles or declared.fields if field not in _NOT_KEPT]
        for name, declared in sorted(game.ruleset.events.items())
    }
    kept["standing"] = list(next(iter(game.lands.values())).standing())
    heading = one_line(f"# {game.scenario.name}, seed {game.seed}. Comments are not compared.")
    schema = (" ".join([_COMPARES, name, *fields]) for name, fields in kept.items())
    return "\n".join([heading, _RECORDED_BY + VERSION, *_lines(game, kept), "", *schema, ""])


def difference(game: Game, golden: str) -> list[str]:
    """Empty if they agree."""
    rows = [line for line in golden.splitlines() if _facts(line)]
    schema = [line.split() for line in map(_facts, rows) if line.startswith(f"{_COMPARES} ")]
    theirs = [line for line in rows if not _facts(line).startswith(f"{_COMPARES} ")]
    kept = {name: fields for _, name, *fields in schema}
    ours = [*filter(None, _lines(game, kept))]
    matcher = difflib.SequenceMatcher(None, [*map(_facts, theirs)], [*map(_facts, ours)], False)
    changes: list[str] = []
    for group in matcher.get_grouped_opcodes(2):
        changes += ["  ..."] if changes else []
        for kind, start, stop, our_start, our_stop in group:
            changes += (f"{' ' if kind == 'equal' else '-'} {line}" for line in theirs[start:stop])
            changes += (f"+ {line}" for line in ours[our_start:our_stop] if kind != "equal")
    more = ["  ..."] if len(changes) > MOST_LINES_OF_DIFFERENCE else []
    return [*changes[:MOST_LINES_OF_DIFFERENCE], *more]


def _facts(line: str) -> str:
    return " ".join(line.partition("#")[0].split())


def _word(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_word, value))
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return re.sub(r"[^\w.:+-]", lambda found: quote(found[0], safe="", errors="replace"), text)


def _pairs(values: Mapping[str, object], names: Sequence[str]) -> str:
    return " ".join(f"{name}={_word(values[name])}" for name in names if name in values)


def _lines(game: Game, kept: Kept) -> Iterator[str]:
    for event in game.events:
        if event.type in kept:
            facts = f"Turn {event.turn:<3} {event.type} {_pairs(event.as_dict(), kept[event.type])}"
            yield f"{facts:<{_COMMENT_COLUMN}}  # {sentence(game, event)}"
    yield ""
    yield f"After turn {game.turn}"
    for land in game.lands.values():
        yield f"  {_word(land.id)} {_pairs(land.standing(), kept.get('standing', ()))}"
