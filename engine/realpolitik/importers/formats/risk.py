"""Conquest and Domination: two text formats for Risk-like games, both named `.map`."""

import csv
import re
from collections import Counter

from realpolitik.importers.formats import values
from realpolitik.importers.formats.references import References
from realpolitik.importers.pipeline.draft import Draft, Region, counted
from realpolitik.importers.pipeline.ids import folded, tidy

Lines = list[tuple[int, str]]

SIGNATURE = re.compile(
    r'^[^\S\n]*"?\[ *(territories|countries|continents|borders) *\]', re.I | re.M
)
_HEADING = re.compile(r'"?\[([^\]]*)\]"?[\s,]*(;.*|#.*)?')
_COMMENT = (";", "#", "//")
_WHOLE_NUMBER = re.compile(r"-?\d{1,18}")


def read(draft: Draft, text: str) -> None:
    sections = _sections(text)
    rows = sections.get("territories") or sections.get("countries")
    if not rows:
        draft.refuse("has no rows under [Territories] or [countries]; was it cut short?")
    draft.check_count("provinces", len(rows))
    continents = sections.get("continents", [])
    if "borders" in sections or ("countries" in sections and "," not in rows[0][1]):
        draft.format = "domination"
        _read_domination(draft, rows, sections.get("borders", []))
    else:
        draft.format = "conquest"
        names = {folded(re.split("[=,]", line)[0].strip('"')) for _, line in continents}
        _read_conquest(draft, rows, names)
    if continents:
        draft.notes.left_out.append(f"the bonuses of {counted(len(continents), 'continent')}")


def _sections(text: str) -> dict[str, Lines]:
    sections: dict[str, Lines] = {}
    current: Lines = []
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip().lstrip("\ufeff")
        if heading := _HEADING.fullmatch(line):
            current = sections.setdefault(folded(heading[1]), [])
        elif line.strip(", \t") and not line.startswith(_COMMENT):
            current.append((number, line))
    return sections


def _read_conquest(draft: Draft, rows: Lines, continents: set[str]) -> None:
    """A row is `name, x, y, continent, neighbours...`; some files leave out x and y."""
    delimiter = max(",;\t", key=lambda mark: sum(mark in line for _, line in rows))
    table: dict[str, tuple[int, list[str]]] = {}
    repeated = []
    for line, row in rows:
        name, *rest = _fields(draft, row, delimiter, line)
        if not name or not any(rest):
            draft.refuse("a territory needs a name, a continent and its neighbours", line)
        if name in table and table[name][1] != rest:
            earlier = table[name][0]
            draft.refuse(f"'{name}' is also the territory on line {earlier}; rename one", line)
        if name in table:
            repeated.append(name)
        table.setdefault(name, (line, rest))
    draft.repaired("doubled row", repeated, "counted once")

    territories = {folded(name) for name in table}
    mentions, unplaced = [], []
    for name, (line, rest) in table.items():
        region = draft.regions[name] = Region(name)
        if _has_coordinates(rest, continents):
            region.position = values.pixel(*rest[:2])
            if region.position is None and any(rest[:2]):
                unplaced.append(name)
            rest = rest[2:]
        # Some files have no continents, and go straight on to the neighbours.
        first = folded(rest[0]) if rest else ""
        if first in continents or first not in territories:
            rest = rest[1:]
        mentions += [(name, other, line) for other in rest if other]
    draft.left_out("position", unplaced, "not a pair of numbers")
    _connect(draft, "territory", mentions)


def _fields(draft: Draft, row: str, delimiter: str, line: int) -> list[str]:
    try:
        fields = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        draft.refuse(f"cannot be read as a row: {error}", line)
    while len(fields) > 1 and not fields[-1].strip():
        fields.pop()
    return [tidy(field) for field in fields]


def _has_coordinates(fields: list[str], continents: set[str]) -> bool:
    if len(fields) > 2 and folded(fields[2]) in continents and folded(fields[0]) not in continents:
        return True
    if folded(fields[0]) in continents and (len(fields) < 3 or folded(fields[2]) not in continents):
        return False
    return len(fields) > 1 and all(not at or values.number(at) is not None for at in fields[:2])


def _read_domination(draft: Draft, rows: Lines, borders: Lines) -> None:
    """A country is `number name continent x y`, and a border row is a list of such numbers."""
    lines: dict[str, int] = {}
    for line, row in rows:
        number, *words = row.partition(";")[0].rstrip(", \t").split() or [""]
        if not _WHOLE_NUMBER.fullmatch(number) or not words:
            draft.refuse("a country is written as: number name continent x y", line)
        key = str(int(number))
        if key in lines:
            draft.refuse(f"number {key} is also the country on line {lines[key]}", line)
        lines[key] = line
        position = values.pixel(*words[-2:]) if len(words) >= 4 else None
        figures = 3 if position else len(words) > 1 and words[-1].isdigit()
        name = " ".join(words[: len(words) - figures])
        draft.regions[key] = Region(tidy(name.replace("_", " ")) or key, position=position)
    names = [region.name for region in draft.regions.values()]
    uses = Counter(map(folded, names))
    twins = dict.fromkeys(name for name in names if uses[folded(name)] > 1)
    draft.repaired("duplicate name", list(twins), "each territory has an id of its own")

    if not borders and len(rows) > 1:
        draft.refuse("has no rows under [borders]; was it cut short?")
    mentions = []
    for line, row in borders:
        words = row.partition(";")[0].replace(",", " ").split()
        for word in words:
            if not _WHOLE_NUMBER.fullmatch(word):
                draft.refuse(f"'{word[:40]}' is not the number of a country", line)
        mentions += [(str(int(words[0])), str(int(word)), line) for word in words[1:]]
    _connect(draft, "country", mentions)


def _connect(draft: Draft, what: str, mentions: list[tuple[str, str, int]]) -> None:
    references = References(draft, what, draft.regions)
    draft.add_borders(references.borders(mentions), from_both_sides=True)
    references.report()
