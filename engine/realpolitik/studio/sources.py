"""The files that a game is read from: which to watch, and how to show a line of one."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.files.mods import MANIFEST, bundled_mod, find_mod
from realpolitik.files.scenario import shapes_path
from realpolitik.game.blueprint import Blueprint, Options
from realpolitik.support import bundled
from realpolitik.support.limits import Limits

_LINES_AROUND = 12


@dataclass(frozen=True)
class Opening:
    """What the command line said."""

    scenario: str
    limits: Limits
    options: Options

    def read(self) -> Blueprint:
        return Blueprint.open(self.scenario, self.limits, **self.options)

    def read_again(self, opened: Blueprint) -> Blueprint:
        """A save is read once. Only its mods can change."""
        bundled_mod.cache_clear()
        if opened.origins.files:
            return self.read()
        mods = {
            name: find_mod(mod.path, self.limits) if mod.path else bundled_mod(name)
            for name, mod in opened.mods.items()
        }
        return replace(opened, mods=mods, resolved=[])


@dataclass(frozen=True)
class Sources:
    #: By the name that errors and `why` give it.
    files: dict[str, Path] = field(default_factory=dict)
    #: Those of mods, in which a new file counts too.
    folders: frozenset[Path] = frozenset()

    @staticmethod
    def of(opened: Blueprint) -> "Sources":
        read = [*opened.origins.paths, *filter(None, [shapes_path(opened.scenario)])]
        files = {name: path for path in read for name in (str(path), path.name)}
        # A user's mod may have the name of a bundled one, and then that name means the user's.
        places = [*bundled.mods().values(), *(mod.path for mod in opened.mods.values() if mod.path)]
        folders = frozenset(place.resolve() for place in places if place.is_dir())
        for place in places:
            inside = [place / MANIFEST, *place.rglob("*.lua")] if place.is_dir() else [place]
            files |= {path.relative_to(place.parent).as_posix(): path for path in inside}
        return Sources({name: path.resolve() for name, path in files.items()}, folders)

    def watched(self) -> dict[Path, int]:
        """Folders, since many editors save by putting a new file in the old one's place.

        Each has its inode, which tells when a folder has itself been replaced.
        """
        folders = {path.parent for path in (*self.files.values(), *self.folders)}
        return {folder: folder.stat().st_ino for folder in folders if folder.is_dir()}

    def concerns(self, path: Path) -> bool:
        is_code = path.suffix == ".lua" and not path.name.startswith(".")
        in_a_mod = is_code and not self.folders.isdisjoint(path.parents)
        return in_a_mod or path in self.folders or path in self.files.values()

    def excerpt(self, place: str) -> dict[str, Any]:
        """The lines around a `file:line`. No other file can be read this way."""
        name, _, number = place.rpartition(":")
        path = self.files.get(name) or self.files.get(Path(name).name)
        if not (path and number.isdecimal() and path.is_file()):
            raise ScenarioError(f"{place} is no line of this game's files")
        lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        first = max(1, int(number) - _LINES_AROUND)
        shown = [line[:400] for line in lines[first - 1 : int(number) + _LINES_AROUND]]
        return {"path": str(path), "first": first, "line": int(number), "lines": shown}
