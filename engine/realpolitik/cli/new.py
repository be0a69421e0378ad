"""`realpolitik new`."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

import click
import tomli_w

from realpolitik.cli.shared import options
from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import write_together, writing
from realpolitik.files.mods import MANIFEST, unfit_name
from realpolitik.game import Game
from realpolitik.report import stubs, terminal
from realpolitik.support import bundled
from realpolitik.world.ruleset import Ruleset

_STARTERS = Path(__file__).parent.parent / "starters"
# Hidden, so that it is no part of the mod.
_FOR_EDITORS = ".realpolitik"
_SCHEMA = f"{_FOR_EDITORS}/scenario.schema.json"
_LUA_SETTINGS = {
    "runtime.version": "Lua 5.4",
    "runtime.builtin": dict.fromkeys(("io", "os", "debug", "coroutine"), "disable"),
    "diagnostics.globals": ["test", "assert_equal", "assert_near", "assert_error"],
    "workspace.library": [_FOR_EDITORS],
    "workspace.checkThirdParty": False,
}

Files = dict[Path, str]


@click.command()
@click.argument("what", type=click.Choice(["mod", "scenario", "definitions"]))
@click.argument("path", type=options.PATH)
@options.mods
@options.text(
    "--scenario", metavar="SCENARIO", help=f"Where to load the mods. Default: {options.STAND_IN}."
)
def new(what: str, path: Path, mods: tuple[str, ...], scenario: str | None) -> None:
    """Write a working starter, and what an editor needs to complete and check it.

    PATH is a folder or a .lua file for a mod, and a .toml file for a scenario. For one that
    exists, `new definitions PATH` writes the editor's files again, with all that its mods add.
    """
    if what == "definitions":
        _refresh(path, mods, scenario)
        return
    is_mod = what == "mod"
    if not is_mod and path.suffix.lower() != ".toml":
        path = path.with_name(f"{path.name or 'scenario'}.toml")
    own = _mod(path) if is_mod else _scenario(path)
    word = shlex.quote(str(path))
    if taken := [file for file in own if file.exists()]:
        advice = f"choose another path, or refresh the editor's files with: new definitions {word}"
        raise ScenarioError(Problem(f"exists already; {advice}", str(taken[0])))
    _write(own | _for_editors(next(iter(own)).parent, _ruleset(scenario, mods), is_mod))
    terminal.say(f"Wrote {', '.join(map(str, own))}. Try it:")
    terminal.say(f"  realpolitik run {f'duel --mod {word}' if is_mod else word}")


def _refresh(path: Path, mods: tuple[str, ...], scenario: str | None) -> None:
    if not path.exists():
        raise ScenarioError(Problem("there is no such mod or scenario", str(path)))
    is_mod = path.is_dir() or path.suffix.lower() == ".lua" or path.name == MANIFEST
    ruleset = _ruleset(scenario, (*mods, path)) if is_mod else _ruleset(path, mods)
    folder = path if path.is_dir() else path.parent
    _write(_for_editors(folder, ruleset, is_mod))
    terminal.say(f"Wrote the editor's files in {folder / _FOR_EDITORS}.")


def _ruleset(scenario: str | Path | None, mods: Sequence[str | Path]) -> Ruleset:
    return Game(scenario or options.STAND_IN, mods=mods).ruleset


def _write(files: Files) -> None:
    for path in files:
        with writing(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
    write_together({path: text.encode() for path, text in files.items()})


def _starter(name: str, path: Path, mod: str = "") -> str:
    text = (_STARTERS / name).read_text(encoding="utf-8")
    return text.replace("@PATH@", shlex.quote(path.as_posix())).replace("@NAME@", mod)


def _mod(path: Path) -> Files:
    is_single = path.suffix.lower() == ".lua"
    name = (path.stem if is_single else path.resolve().name).replace(".", "_")
    taken = f"a mod named '{name}' would replace the bundled one; choose another name"
    if mistake := taken if name in bundled.libraries() else unfit_name(name):
        raise ScenarioError(Problem(mistake, str(path)))
    code = _starter("init.lua", path, name)
    if is_single:
        return {path: code}
    return {
        path / "init.lua": code,
        path / MANIFEST: tomli_w.dumps({"name": name, "version": "0.1", "depends": []}),
        path / "test_boldness.lua": _starter("test_boldness.lua", path, name),
    }


def _scenario(path: Path) -> Files:
    return {path: f"#:schema ./{_SCHEMA}\n{_starter('scenario.toml', path)}"}


def _for_editors(folder: Path, ruleset: Ruleset, has_lua: bool) -> Files:
    files = {folder / _SCHEMA: json.dumps(stubs.scenario_schema(ruleset), indent=2) + "\n"}
    if not has_lua:
        return files
    definitions = {"realpolitik": stubs.lua_definitions(ruleset), **stubs.library_definitions()}
    files |= {folder / _FOR_EDITORS / f"{name}.lua": text for name, text in definitions.items()}
    # One that is there may have been edited.
    if not (settings := folder / ".luarc.json").exists():
        files[settings] = json.dumps(_LUA_SETTINGS, indent=2) + "\n"
    return files
