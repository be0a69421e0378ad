"""The files that a game is read from: which to watch, and how to show a line of one."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.files.mods import MANIFEST, bundled_mod, find_mod
from realpolitik.files.scenario import shapes_path
from realpolitik.files.text import read_text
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
        """A save is read once, and a scenario only if it has changed."""
        files = zip(opened.origins.paths, opened.origins.files, strict=True)
        if any(read_text(path, self.limits) != file.text for path, file in files):
            return self.read()
        mods = {
            name: find_mod(mod.path, self.limits) if mod.path else bundled_mod(name)
            for name, mod in opened.mods.items()
        }
        if opened.origins.files and any(mod.name != name for name, mod in mods.items()):
            return self.read()
        return replace(opened, mods=mods, resolved=[])


def bundled_digests() -> tuple[str, ...]:
    """A blueprint does not hold the AIs and the other bundled mods that a game loads by itself."""
    return tuple(bundled_mod(name).digest for name in bundled.mods())


@dataclass(frozen=True)
class Sources:
    #: Files, and the folders of mods, by the name that errors and `why` give them.
    places: dict[str, Path] = field(default_factory=dict)

    @staticmethod
    def of(opened: Blueprint) -> "Sources":
        read = [*opened.origins.paths, *filter(None, [shapes_path(opened.scenario)])]
        places = {name: path.resolve() for path in read for name in (str(path), path.name)}
        # A user's mod may have the name of a bundled one, and then that name means the user's.
        own = [mod.path.resolve() for mod in opened.mods.values() if mod.path]
        return Sources(places | {path.name: path for path in (*bundled.mods().values(), *own)})

    def watched(self) -> dict[Path, int]:
        """Folders, since many editors save by putting a new file in the old one's place.

        Each has its inode, which tells when a folder has itself been replaced.
        """
        places = self.places.values()
        folders = {path.parent for place in places for path in (place, *place.rglob("*.lua"))}
        return {folder: folder.stat().st_ino for folder in folders if folder.is_dir()}

    def concerns(self, path: Path) -> bool:
        places = set(self.places.values())
        is_of_a_mod = path.name == MANIFEST or (path.suffix == ".lua" and path.name[0] != ".")
        return path in places or (is_of_a_mod and not places.isdisjoint(path.parents))

    def excerpt(self, place: str) -> dict[str, Any]:
        """The lines around a `file:line`. No other file can be read this way."""
        name, _, number = place.rpartition(":")
        mod, _, inside = name.partition("/")
        in_a_mod = (self.places[mod] / inside).resolve() if mod in self.places else None
        for path in (self.places.get(name), in_a_mod, self.places.get(Path(name).name)):
            if path and self.concerns(path) and number.isdecimal():
                with suppress(OSError):
                    return _excerpt(path, int(number))
        raise ScenarioError(f"{place} is no line of this game's files")


def _excerpt(path: Path, number: int) -> dict[str, Any]:
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    first = max(1, number - _LINES_AROUND)
    shown = [line[:400] for line in lines[first - 1 : number + _LINES_AROUND]]
    return {"path": str(path), "first": first, "line": number, "lines": shown}
