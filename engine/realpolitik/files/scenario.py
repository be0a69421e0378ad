"""From a scenario's name to a checked `Scenario`: finding it, following `extends`, validating."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files import migration, type_check
from realpolitik.files.cross_checks import Declared, References
from realpolitik.files.schema import FORMAT, Scenario
from realpolitik.files.system_names import as_system_name, as_text, encodable
from realpolitik.files.text import read_text
from realpolitik.files.toml_lines import KeyPath, TomlFile, dotted
from realpolitik.support import bundled, gc_pause, suggestions
from realpolitik.support.limits import DEFAULT_LIMITS, Limits

Table = dict[str, Any]

MOST_EXTENDS = 32
_COUNTED = ("lands", "provinces")
_APPENDED = ("mods", "relations", "orders", "edits")
_NOT_INHERITED = ("name", "description", "expect")


@dataclass
class Origins:
    """Where each part of a scenario came from, so that an error can point there."""

    name: str
    #: The file that was named first, then each that it extends.
    files: list[TomlFile] = field(default_factory=list)
    #: The same as absolute paths, for a program that changes its folder.
    paths: list[Path] = field(default_factory=list, compare=False)
    #: For an entry of an appended list, its file and its position there.
    entries: dict[KeyPath, tuple[TomlFile, int]] = field(default_factory=dict)
    #: For a key set from elsewhere, who set it.
    overrides: dict[KeyPath, str] = field(default_factory=dict)
    #: Whether it has names that only a mod can declare, to be checked once the mods have loaded.
    needs_mods: bool = False
    #: By file, the keys of an earlier release that were passed over.
    dropped: dict[str, list[str]] = field(default_factory=dict)

    def problem(self, path: KeyPath, message: str) -> Problem:
        for key, source in self.overrides.items():
            if path and key[: len(path)] == path[: len(key)]:
                return Problem(message, source, None, dotted(path))
        if path[:2] in self.entries:
            file, position = self.entries[path[:2]]
            return file.problem((path[0], position, *path[2:]), message)
        if not self.files:
            return Problem(message, self.name, None, dotted(path))
        return max(self.files, key=lambda file: file.nearest(path)[0]).problem(path, message)


def find(name: str | Path, folder: Path = Path()) -> Path:
    """A file if there is one by that name, else a bundled scenario."""
    path = folder / as_system_name(str(name))
    try:
        if path.exists() and not path.is_dir():
            return path
        known = bundled.scenarios()
        if match := suggestions.same_name(str(name), known):
            return known[match]
        if (suffixed := Path(f"{path}.toml")).is_file():
            return suffixed
        beside = [str(Path(name).with_name(file.name)) for file in path.parent.glob("*.toml")]
    except (OSError, ValueError) as error:
        raise ScenarioError(Problem(f"cannot be read: {error}", str(name)[:200])) from None
    if path.is_dir():
        raise ScenarioError(Problem("is a folder; name a scenario's .toml file", str(path)))
    hint = suggestions.hint(str(name), [*known, *beside])
    raise ScenarioError(f"there is no file or bundled scenario '{name}'{hint}")


def read(path: Path, limits: Limits = DEFAULT_LIMITS) -> tuple[Scenario, Origins]:
    return parse(path, read_text(path, limits), limits)


@gc_pause.paused()
def parse(path: Path, text: str, limits: Limits = DEFAULT_LIMITS) -> tuple[Scenario, Origins]:
    origins = Origins(str(path))
    data: Table = {}
    appended: dict[str, list[tuple[Any, TomlFile, int]]] = {}
    for file, layer in reversed(_layers(path, text, limits)):
        origins.files.insert(0, file)
        origins.paths.insert(0, Path(file.name).absolute())
        origins.dropped[file.name] = migration.upgrade_scenario(layer)
        for key in _NOT_INHERITED:
            data.pop(key, None)
        for key in _APPENDED:
            if isinstance(entries := layer.get(key), list):
                del layer[key]
                replaced = [_pair(entry) for entry in entries if _pair(entry)]
                kept = [
                    placed for placed in appended.get(key, ()) if _pair(placed[0]) not in replaced
                ]
                appended[key] = kept + [(entry, file, at) for at, entry in enumerate(entries)]
        _merge(data, layer)
    for key, placed in appended.items():
        if data.setdefault(key, []) == []:
            for entry, file, at in placed:
                origins.entries[key, len(data[key])] = (file, at)
                data[key].append(entry)
    data.setdefault("name", as_text(path.stem))
    return validate(data, origins, limits), origins


def _layers(path: Path, text: str, limits: Limits) -> list[tuple[TomlFile, Table]]:
    layers: list[tuple[TomlFile, Table]] = []
    seen = [path.resolve()]
    while True:
        _count_tables(text, str(path), limits)
        file = TomlFile(str(path), text)
        layer = file.parse()
        layers.append((file, layer))
        if isinstance(number := layer.get("format"), int) and number > FORMAT:
            message = f"format {number} is newer than this version reads ({FORMAT}); upgrade it"
            raise ScenarioError(file.problem(("format",), message))
        _anchor(layer, path.parent)
        if not isinstance(layer.get("extends"), str):
            return layers
        try:
            path = find(_portable(layer.pop("extends")), path.parent)
        except ScenarioError as error:
            raise ScenarioError(file.problem(("extends",), str(error))) from None
        if path.resolve() in seen or len(seen) > MOST_EXTENDS:
            circle = " extends ".join(step.name for step in (*seen, path))
            raise ScenarioError(file.problem(("extends",), f"goes round in a circle: {circle}"))
        seen.append(path.resolve())
        text = read_text(path, limits)


def _count_tables(text: str, file: str, limits: Limits) -> None:
    """A map that is too large is refused before the seconds that parsing it takes."""
    for section in _COUNTED:
        if text.count(f"\n[{section}.") > getattr(limits, section):
            headers = re.findall(rf"\n\[{section}\.[\w-]+\]", text)
            _check_count(len(headers), section, file, limits)


def _check_count(count: int, section: str, file: str, limits: Limits) -> None:
    if count > getattr(limits, section):
        raise ScenarioError(Problem(f"{count:,} {section} is {limits.exceeded(section)}", file))


def _portable(path: str) -> str:
    return as_system_name(path.strip().replace("\\", "/"))


def _anchor(layer: Table, folder: Path) -> None:
    """Paths are relative to the file that names them, which merging would forget."""
    if isinstance(mods := layer.get("mods"), list):
        for at, name in enumerate(mods):
            if isinstance(name, str):
                local = folder / _portable(name)
                is_bundled = name in bundled.mods() and not local.exists()
                mods[at] = name if is_bundled else str(local.absolute())
    if isinstance(layer.get("shapes"), str) and folder != bundled.SCENARIOS:
        layer["shapes"] = str((folder / _portable(layer["shapes"])).absolute())


def shapes_path(scenario: Scenario) -> Path | None:
    """Where the outlines are. Only a bundled scenario's path is relative once it is read."""
    return bundled.SCENARIOS / as_system_name(scenario.shapes) if scenario.shapes else None


def _pair(entry: Any) -> set[str] | None:
    between = entry.get("between") if isinstance(entry, dict) else None
    return {*map(suggestions.folded, map(str, between))} if isinstance(between, list) else None


def _merge(base: Table, changes: Table) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            _merge(base[key], value)
        else:
            base[key] = value


@gc_pause.paused()
def validate(
    data: Table, origins: Origins, limits: Limits = DEFAULT_LIMITS, declared: Declared | None = None
) -> Scenario:
    """Raises one error that lists every mistake."""
    for section in _COUNTED:
        if isinstance(entries := data.get(section), dict):
            _check_count(len(entries), section, origins.name, limits)
    problems: list[Problem] = []

    def report(path: KeyPath, message: str) -> None:
        is_top_level = path and path[-1] in Scenario.__struct_encode_fields__
        if is_top_level and message.startswith("unknown key") and path not in origins.overrides:
            message = "unknown key here; if it is the scenario's, move it above the first [table]"
        problems.append(origins.problem(path, message))

    data = type_check.tidy(data, Scenario, report)
    references = References(data, report, limits, declared)
    references.check()
    origins.needs_mods = bool(references.doubts)
    if problems:
        # With no mod in sight they are probably mistakes too, and better told now than next time.
        for doubt in () if data.get("mods") else references.doubts:
            report(*doubt)
        raise ScenarioError(*sorted(problems, key=lambda found: (found.file, found.line or 0)))
    return msgspec.convert(data, Scenario)


def to_table(scenario: Scenario) -> Table:
    """Plain data that can be changed and validated again."""
    try:
        encoded = msgspec.json.encode(scenario)
    except UnicodeEncodeError:
        encoded = msgspec.json.encode(encodable(msgspec.to_builtins(scenario)))
    table: Table = msgspec.json.decode(encoded)
    return table
