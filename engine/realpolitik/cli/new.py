"""`realpolitik new`."""

import json
import shlex
from pathlib import Path

import click
import tomli_w

from realpolitik.cli.shared import options
from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import replacing
from realpolitik.files.mods import MANIFEST, unfit_name
from realpolitik.report import stubs, terminal
from realpolitik.support import bundled

_STARTERS = Path(__file__).parent.parent / "starters"
# Hidden, so that it is no part of the mod.
_FOR_EDITORS = ".realpolitik"

Files = dict[Path, str]


@click.command(epilog="PATH is a folder or a .lua file for a mod, and a .toml file for a scenario.")
@click.argument("what", type=click.Choice(["mod", "scenario"]))
@click.argument("path", type=options.PATH)
def new(what: str, path: Path) -> None:
    """Write a working starter, and what an editor needs to complete and check it."""
    is_mod = what == "mod"
    if not is_mod and path.suffix.lower() != ".toml":
        path = path.with_name(f"{path.name or 'scenario'}.toml")
    own, generated = _mod(path) if is_mod else _scenario(path)
    if taken := [each for each in own if each.exists()]:
        raise ScenarioError(Problem("exists already; choose another path", str(taken[0])))
    for each, text in (own | generated).items():
        # Definitions are brought up to date; a .luarc.json may have been edited, so it stays.
        if not each.exists() or _FOR_EDITORS in each.parts:
            _write(each, text)
    word = shlex.quote(str(path))
    terminal.say(f"Wrote {', '.join(map(str, own))}. Try it:")
    terminal.say(f"  realpolitik run {f'duel --mod {word}' if is_mod else word}")


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ScenarioError(
            Problem(f"cannot be made: {error.strerror}", str(path.parent))
        ) from None
    with replacing(path) as file:
        file.write(text.encode())


def _starter(name: str, path: Path, mod: str = "") -> str:
    text = (_STARTERS / name).read_text(encoding="utf-8")
    return text.replace("@PATH@", shlex.quote(path.as_posix())).replace("@NAME@", mod)


def _mod(path: Path) -> tuple[Files, Files]:
    is_single = path.suffix.lower() == ".lua"
    name = (path.stem if is_single else path.resolve().name).replace(".", "_")
    taken = f"a mod named '{name}' would replace the bundled one; choose another name"
    if mistake := taken if name in bundled.libraries() else unfit_name(name):
        raise ScenarioError(Problem(mistake, str(path)))
    folder, code = path.parent if is_single else path, _starter("init.lua", path, name)
    manifest = tomli_w.dumps({"name": name, "version": "0.1", "depends": []})
    tests = {path / "test_boldness.lua": _starter("test_boldness.lua", path, name)}
    own = (
        {path: code} if is_single else {path / "init.lua": code, path / MANIFEST: manifest, **tests}
    )

    settings = {
        "runtime.version": "Lua 5.4",
        "runtime.builtin": dict.fromkeys(("io", "os", "debug", "coroutine"), "disable"),
        "diagnostics.globals": ["test", "assert_equal", "assert_near", "assert_error"],
        "workspace.library": [_FOR_EDITORS],
        "workspace.checkThirdParty": False,
    }
    definitions = {"realpolitik": stubs.lua_definitions(), **stubs.library_definitions()}
    generated = {folder / _FOR_EDITORS / f"{it}.lua": text for it, text in definitions.items()}
    return own, generated | {folder / ".luarc.json": json.dumps(settings, indent=2) + "\n"}


def _scenario(path: Path) -> tuple[Files, Files]:
    schema = f"{_FOR_EDITORS}/scenario.schema.json"
    own = {path: f"#:schema ./{schema}\n{_starter('scenario.toml', path)}"}
    return own, {path.parent / schema: json.dumps(stubs.scenario_schema(), indent=2) + "\n"}
