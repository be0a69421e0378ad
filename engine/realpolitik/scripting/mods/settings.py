"""Mods' settings: their defaults, who set them since, and who wins."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from realpolitik.files import migration
from realpolitik.files.assignments import SCENARIO_KEYS, Assignment, leaves
from realpolitik.files.mods import MANIFEST, Mod
from realpolitik.files.schema import Scenario
from realpolitik.files.type_check import shown
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.support import bundled, suggestions
from realpolitik.world.rulebook import Rules


@dataclass(frozen=True)
class Setting:
    key: str
    #: Its default first, and the one that wins last.
    history: tuple[Assignment, ...]

    @property
    def value(self) -> Any:
        return self.history[-1].value

    @property
    def set_by(self) -> str:
        return setter(self.history[-1])


def setter(assignment: Assignment) -> str:
    """Who made it. A bundled scenario goes by its file's name, wherever it is installed."""
    return assignment.source.removeprefix(f"{bundled.SCENARIOS}{os.sep}")


def scenario_settings(scenario: Scenario, assignments: Iterable[Assignment]) -> dict[str, Setting]:
    """Every rule, and every other key of the scenario that something has set."""
    histories: dict[str, list[Assignment]] = defaultdict(list)
    for name, default in msgspec.structs.asdict(Rules()).items():
        histories[f"rules.{name}"].append(
            Assignment(f"rules.{name}", default, "the engine's default")
        )
        if (value := getattr(scenario.rules, name)) != default:
            histories[f"rules.{name}"].append(Assignment(f"rules.{name}", value, "the scenario"))
    for each in assignments:
        if each.is_scenarios and not migration.is_dropped(each.key):
            histories[each.key].append(each)
    return {key: Setting(key, tuple(history)) for key, history in histories.items()}


def _nature(value: object) -> str:
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, int | float):
        return "a number"
    return "text" if isinstance(value, str) else "a list"


class Settings:
    def __init__(self, assignments: Iterable[Assignment]) -> None:
        """`assignments` are in order of precedence: later wins."""
        self._assigned: dict[str, list[Assignment]] = defaultdict(list)
        for each in assignments:
            if not each.is_scenarios and not migration.is_dropped(each.key):
                self._assigned[each.key].append(each)
        #: By key: its default, and who declared it.
        self._defaults: dict[str, tuple[Any, str]] = {}
        self._groups: set[str] = set()
        self._introduced: set[str] = set()

    @property
    def declared(self) -> dict[str, Setting]:
        return {
            key: Setting(key, (Assignment(key, default, source), *self._fitting(key, default)))
            for key, (default, source) in self._defaults.items()
        }

    def _fitting(self, key: str, default: Any) -> list[Assignment]:
        return [
            assignment
            for assignment in self._assigned.get(key, ())
            if _nature(assignment.value) == _nature(default)
        ]

    def introduce(self, mod: Mod) -> None:
        """Take in the defaults that a mod's manifest gives, before the mod declares any."""
        if mod.name not in self._introduced:
            self._introduced.add(mod.name)
            for key, value in leaves(mod.defaults, f"{mod.name}."):
                self._assigned[key].insert(0, Assignment(key, value, f"{mod.name}/{MANIFEST}"))

    def declare(self, prefix: str, defaults: Mapping[str, Any], source: str) -> dict[str, Any]:
        """The final values of newly declared settings, nested as their defaults are."""
        values = {}
        for name, default in defaults.items():
            key = f"{prefix}.{name}"
            if isinstance(default, dict) and default and key not in self._defaults:
                self._groups.add(key)
                values[name] = self.declare(key, default, source)
                continue
            if key in self._defaults or key in self._groups:
                raise Mistake(f"the setting {key} is declared twice; mod.set changes one")
            self._defaults[key] = (default, source)
            fitting = key in self._assigned and self._fitting(key, default)
            values[name] = fitting[-1].value if fitting else default
        return values

    def credit(self, copy: str, original: str) -> None:
        """One group of settings began as a copy of another, whose setters are its defaults' too."""
        for key, (default, _) in self._defaults.items():
            model = original + key.removeprefix(copy)
            if key.startswith(f"{copy}.") and model in self._defaults:
                value, source = self._defaults[model]
                for assignment in self._fitting(model, value)[-1:]:
                    value, source = assignment.value, setter(assignment)
                if value == default:
                    self._defaults[key] = (default, f"{source}, by way of {original}")

    def problems(self) -> Iterator[tuple[Assignment, str]]:
        for key, assignments in self._assigned.items():
            for each in assignments:
                if key not in self._defaults:
                    yield each, self._unknown(key)
                elif _nature(each.value) != (wanted := _nature(self._defaults[key][0])):
                    yield each, f"expected {wanted}, not {shown(each.value)}"

    def _unknown(self, key: str) -> str:
        inside = [each for each in self._defaults if each.startswith(f"{key}.")]
        if inside:
            return f"is a group of settings; name one, such as {inside[0]}"
        owner, dot, rest = key.partition(".")
        owners = {each.partition(".")[0] for each in self._defaults}
        if endings := [each for each in self._defaults if each.endswith(f".{key}")]:
            near: str | None = endings[0]
        elif owner in owners:
            siblings = [each for each in self._defaults if each.startswith(f"{owner}.")]
            near = suggestions.nearest(key, siblings)
        else:
            near = suggestions.nearest(owner, SCENARIO_KEYS | owners)
            near = f"{near}{dot}{rest}" if near else suggestions.nearest(key, self._defaults)
        fix = f"did you mean '{near}'?" if near else "`realpolitik list settings` shows them all"
        return f"there is no such setting; {fix}"
