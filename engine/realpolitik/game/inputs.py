"""The files that a game is made from, which none of its outputs may replace."""

from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import check_writable
from realpolitik.files.mods import MANIFEST, Mod
from realpolitik.files.overwrite_guard import Inputs, guarding
from realpolitik.files.save import is_save
from realpolitik.files.scenario import shapes_path
from realpolitik.files.system_names import as_system_name
from realpolitik.game.blueprint import Blueprint
from realpolitik.support import bundled

_SAVE = "the save"


def protecting(blueprint: Blueprint) -> AbstractContextManager[Inputs]:
    return guarding(inputs_of(blueprint))


def saving(blueprint: Blueprint) -> AbstractContextManager[Inputs]:
    """A save may replace the one that its game was resumed from. Nothing else may."""
    return guarding(inputs_of(blueprint), but=_SAVE)


def check_save_path(path: Path, source: Blueprint) -> None:
    """For a file that a player names. A save may replace only a save."""
    with saving(source):
        check_writable(path)
    if path.is_file() and path.stat().st_size and not is_save(path, source.limits):
        raise ScenarioError(Problem("is not a save, and would be lost", str(path)))


def inputs_of(blueprint: Blueprint) -> Inputs:
    """With those that are read only if they are needed: the shapes, and the bundled mods."""
    origins = blueprint.origins
    found = dict.fromkeys(origins.paths, "the scenario")
    found = found or {Path(origins.name).absolute(): _SAVE}
    if shapes := shapes_path(blueprint.scenario):
        found[shapes] = "the scenario's shapes"
    for mod in blueprint.mods.values():
        found |= dict.fromkeys(_files_of(mod), f"the mod {mod.name}")
    return {**found, **_bundled_mods()}


def _files_of(mod: Mod) -> list[Path]:
    if not mod.path:
        return []
    # A label begins with the mod's own folder or file.
    inside = [file.label.partition("/")[2] for file in mod.files.values()]
    return [mod.path / as_system_name(name) for name in (*inside, MANIFEST)]


@cache
def _bundled_mods() -> Inputs:
    return {
        path: f"the bundled mod {name}"
        for name, place in bundled.mods().items()
        for path in (place, place / MANIFEST, *place.rglob("*.lua"))
    }
