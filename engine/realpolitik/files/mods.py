"""Mods on disk. A mod is read whole, once, so that a game never goes back to the disk."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files import migration, type_check
from realpolitik.files.assignments import SCENARIO_KEYS
from realpolitik.files.system_names import as_system_name, as_text
from realpolitik.files.text import read_text
from realpolitik.files.toml_lines import TomlFile
from realpolitik.support import bundled, suggestions
from realpolitik.support.limits import DEFAULT_LIMITS, MEGABYTE, Limits

ENTRY = "init"
MANIFEST = "mod.toml"


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str | None = None
    version: str = ""
    description: str = ""
    depends: tuple[str, ...] = ()


@dataclass(frozen=True)
class ModFile:
    #: As errors show it, such as `hawk/init.lua`.
    label: str
    text: str


@dataclass(frozen=True)
class Mod:
    name: str
    #: By the name that `require` takes.
    files: dict[str, ModFile] = field(repr=False)
    #: Where it was read from; None if it is bundled.
    path: Path | None = None
    version: str = ""
    description: str = ""
    depends: tuple[str, ...] = ()
    #: Defaults for its settings, which an old mod.toml gave.
    defaults: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """Of the code that can affect a game, so not of its tests."""
        code = {name: file.text for name, file in self.files.items() if not is_test(name)}
        return hashlib.sha256(msgspec.json.encode(code, order="sorted")).hexdigest()[:16]


def is_test(module: str) -> bool:
    return module.rpartition(".")[2].startswith("test_")


@cache
def bundled_mod(name: str) -> Mod:
    return replace(_read(bundled.mods()[name], DEFAULT_LIMITS), path=None)


def find_mod(name: str | Path, limits: Limits = DEFAULT_LIMITS) -> Mod:
    """A mod's folder or file if there is one at that path, else a bundled mod."""
    path, known = Path(as_system_name(str(name))), bundled.mods()
    if os.path.isfile(path / f"{ENTRY}.lua"):  # noqa: PTH113 - unlike Path's, it never raises
        return _read(path, limits)
    if isinstance(name, str) and name in known:
        return bundled_mod(name)
    if os.path.isdir(path):  # noqa: PTH112
        raise ScenarioError(Problem(f"a mod's folder needs an {ENTRY}.lua", str(path)))
    for candidate in (path, Path(f"{path}.lua")):
        if os.path.isfile(candidate):  # noqa: PTH113
            is_part = candidate.name == MANIFEST or (
                candidate.stem == ENTRY and candidate.with_name(MANIFEST).exists()
            )
            return _read(candidate.parent if is_part else candidate, limits)
    hint = suggestions.hint(path.stem, known)
    raise ScenarioError(f"there is no mod at '{name}', and no bundled one by that name{hint}")


def _read(path: Path, limits: Limits) -> Mod:
    label = as_text(path.resolve().name)
    if path.is_dir():
        manifest, defaults = _manifest(path / MANIFEST, limits)
        files = _lua_files(path, label, limits)
    elif path.suffix.lower() == ".lua":
        manifest, defaults, files = Manifest(), {}, {ENTRY: ModFile(label, _lua_text(path, limits))}
        label = as_text(path.stem)
    else:
        message = "a mod is a .lua file, or a folder with an init.lua"
        raise ScenarioError(Problem(message, str(path)))
    name = manifest.name or label.replace(".", "_")
    if mistake := unfit_name(name):
        raise ScenarioError(Problem(mistake, str(path)))
    about = (manifest.version, manifest.description, manifest.depends, defaults)
    return Mod(name, files, path.absolute(), *about)


def unfit_name(name: str) -> str | None:
    if not name or "." in name or name in SCENARIO_KEYS or not name.isprintable():
        return f"a mod cannot be named '{name}', since its settings' keys begin with its name"
    return None


def _manifest(path: Path, limits: Limits) -> tuple[Manifest, dict[str, Any]]:
    if not path.exists():
        return Manifest(), {}
    file = TomlFile(str(path), read_text(path, limits))
    problems: list[Problem] = []
    data = file.parse()
    defaults = migration.upgrade_manifest(data)
    data = type_check.tidy(data, Manifest, lambda *found: problems.append(file.problem(*found)))
    if problems:
        raise ScenarioError(*problems)
    return msgspec.convert(data, Manifest), defaults


def _lua_files(folder: Path, label: str, limits: Limits) -> dict[str, ModFile]:
    files: dict[str, ModFile] = {}
    size, root = 0, folder.resolve()
    for path in sorted(folder.rglob("*.lua")):
        parts = [as_text(part) for part in path.relative_to(folder).parts]
        # A link could make any file on the machine part of a stranger's mod.
        inside = path.is_file() and path.resolve().is_relative_to(root)
        if inside and not any(part.startswith(".") for part in parts):
            text = _lua_text(path, limits)
            files[".".join(parts).removesuffix(".lua")] = ModFile("/".join((label, *parts)), text)
            if (size := size + len(text)) > limits.file_mb * MEGABYTE:
                message = f"its size is {limits.exceeded('file_mb')}"
                raise ScenarioError(Problem(message, str(folder)))
    if ENTRY not in files:
        # Windows and macOS find Init.lua under that name too.
        message = f"{ENTRY}.lua is a link to outside the mod, or its name is not in lower case"
        raise ScenarioError(Problem(message, str(folder)))
    return files


def _lua_text(path: Path, limits: Limits) -> str:
    text = read_text(path, limits)
    return f"--{text}" if text.startswith("#!") else text


def load_order(names: Iterable[str], given: Mapping[str, Mod]) -> list[Mod]:
    """As listed, except that each mod comes after those that it depends on."""
    ordered: dict[str, Mod] = {}

    def visit(name: str, chain: dict[str, Mod]) -> None:
        if name in ordered:
            return
        if name in chain:
            circle = " needs ".join([*chain, name])
            _refuse(chain, f"these mods depend on each other in a cycle: {circle}")
        if name not in given and name not in bundled.mods():
            hint = suggestions.nearest(name, [*given, *bundled.mods()])
            fix = f"did you mean '{hint}'? If not, add" if hint else "add"
            missing = f"{[*chain][-1]} depends on '{name}', which is missing"
            _refuse(chain, f"{missing}; {fix} it with --mod")
        mod = given.get(name) or bundled_mod(name)
        for dependency in mod.depends:
            visit(dependency, chain | {name: mod})
        ordered[name] = mod

    for name in names:
        visit(name, {})
    return list(ordered.values())


def _refuse(chain: dict[str, Mod], message: str) -> NoReturn:
    """The last mod of a chain of dependencies gets the blame."""
    *_, mod = chain.values()
    raise ScenarioError(Problem(message, str(Path(mod.path or mod.name) / MANIFEST), key="depends"))
