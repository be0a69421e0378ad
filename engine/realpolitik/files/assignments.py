"""Keys given a value from outside: by `--set`, `[set]` or `mod.set`."""

import dataclasses
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import tomli
from msgspec import Struct

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files import migration
from realpolitik.files import scenario as scenarios
from realpolitik.files.scenario import Origins
from realpolitik.files.schema import Scenario
from realpolitik.files.toml_lines import KeyPath
from realpolitik.files.type_check import check_plain
from realpolitik.support import suggestions
from realpolitik.support.limits import Limits

SCENARIO_KEYS = frozenset(Scenario.__struct_encode_fields__)
#: As a land's id: all but the player.
EVERY_LAND = "*"

_FIXED_BY_THE_FILE = ("format", "extends", "mods", "set")
_STILL_OPEN_IN_PLAY = re.compile(
    r"(rules|technologies|institutions)\..*|name|seed|turns|difficulty|player"
    r"|lands\..*\.(ai|personality|name)"
)


class Assignment(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    value: Any
    #: Who set it, for people: an option, or a file and a line.
    source: str

    @property
    def owner(self) -> str:
        """The mod whose setting it is, or the scenario's top-level key."""
        return self.key.partition(".")[0]

    @property
    def is_scenarios(self) -> bool:
        return self.owner in SCENARIO_KEYS

    def problem(self, message: str) -> Problem:
        return Problem(message, self.source, None, self.key)


def leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def assign(table: Mapping[str, Any], source: str, limits: Limits) -> list[Assignment]:
    problems: list[Problem] = []

    def report(path: KeyPath, message: str) -> None:
        problems.append(Problem(message, source, None, str(path[0])))

    for key, value in table.items():
        check_plain(value, (key,), report, limits)
    if problems:
        raise ScenarioError(*problems)
    return [Assignment(key.strip(), value, source) for key, value in leaves(table)]


def parse_value(text: str) -> Any:
    """A value as typed in an option: TOML if it is that, else text."""
    try:
        value = tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()
    return value if isinstance(value, str | int | float | list | dict) else text.strip()


def check_open_in_play(assignments: Iterable[Assignment]) -> None:
    message = "says how the game began, and this one is under way; use an order or a mod's edit"
    problems = [
        assignment.problem(message)
        for assignment in assignments
        if assignment.is_scenarios and not _STILL_OPEN_IN_PLAY.fullmatch(assignment.key)
    ]
    if problems:
        raise ScenarioError(*problems)


def is_about(assignment: Assignment, lands: Collection[str]) -> bool:
    """Whether it sets the AI, the personality or the name of one of these lands."""
    found = re.fullmatch(r"lands\.(.*)\.(ai|personality|name)", assignment.key)
    return bool(found and suggestions.same_name(found[1], lands))


def apply(
    scenario: Scenario, origins: Origins, assignments: Iterable[Assignment], limits: Limits
) -> tuple[Scenario, Origins]:
    """The scenario with those of the assignments that are paths into it, later ones winning."""
    ours = [
        assignment
        for assignment in assignments
        if assignment.is_scenarios and not migration.is_dropped(assignment.key)
    ]
    if not ours:
        return scenario, origins
    data = scenarios.to_table(scenario)
    origins = dataclasses.replace(origins, overrides={})
    named = {assignment.key: assignment.value for assignment in ours}.get("player", scenario.player)
    player = suggestions.same_name(str(named), scenario.lands)
    problems = []
    for assignment in ours:
        try:
            for path in _paths(assignment, data, player):
                _put(data, path, assignment)
                origins.overrides[path] = assignment.source
        except ScenarioError as error:
            problems += error.problems
    if problems:
        raise ScenarioError(*problems)
    return scenarios.validate(data, origins, limits), origins


def _paths(
    assignment: Assignment, data: dict[str, Any], player: str | None
) -> list[tuple[str, ...]]:
    section, *rest = assignment.key.split(".")
    if section in _FIXED_BY_THE_FILE:
        raise ScenarioError(assignment.problem("can be given only in the scenario's file"))
    if section not in ("lands", "provinces") or not rest:
        return [(section, *rest)]
    if (section, rest[0]) == ("lands", EVERY_LAND):
        return [(section, land, *rest[1:]) for land in data[section] if land != player]
    # An id may hold dots, so take the longest that exists.
    for length in range(len(rest), 0, -1):
        if name := suggestions.same_name(".".join(rest[:length]), data[section]):
            return [(section, name, *rest[length:])]
    message = suggestions.unknown(section[:-1], rest[0], data[section])
    raise ScenarioError(assignment.problem(message))


def _put(data: dict[str, Any], path: tuple[str, ...], assignment: Assignment) -> None:
    for part in path[:-1]:
        data = data.setdefault(part, {})
        if not isinstance(data, dict):
            raise ScenarioError(assignment.problem(f"'{part}' is not a table, so it has no keys"))
    value = assignment.value
    data[path[-1]] = list(value) if isinstance(value, tuple) else value
