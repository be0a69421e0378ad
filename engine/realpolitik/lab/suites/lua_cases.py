"""The cases of a mod's `test_*.lua` files as tests."""

import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from realpolitik.errors import ModError, Problem, ScenarioError
from realpolitik.files import scenario as scenarios
from realpolitik.files.mods import ENTRY, Mod, ModFile, find_mod
from realpolitik.files.save import Chapter
from realpolitik.files.text import read_text
from realpolitik.game.blueprint import Blueprint, Options
from realpolitik.lab.suites.discovery import mod_of
from realpolitik.lab.suites.verdicts import Verdict
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import Setup
from realpolitik.scripting.mods.lua_cases import Cases, with_test_file
from realpolitik.support import bundled
from realpolitik.support.limits import Limits

#: The world that cases see, unless their file has a line such as `-- scenario: europe`.
DEFAULT_SCENARIO = "duel"

_SCENARIO_LINE = re.compile(r"^--\s*scenario:\s*(.+?)\s*$", re.MULTILINE)
_DEPENDS = re.compile(r"""\bmod\.depends\s*\(?\s*["']([\w-]+)""")


@dataclass(frozen=True)
class Case:
    name: str
    file: str
    setup: Setup
    mod: str
    module: str
    line: int | None = None
    #: None: the file as a whole, whose assertions stand at its top level.
    index: int | None = None

    def ask(self, runner: Runner) -> list[tuple[str, int]] | str:
        """The file's cases, or what went wrong in loading it or in this case."""
        make = self.setup.tasks(_play, self.mod, self.module, self.index)
        runner.expect(1)
        [(_, answer)] = runner.play([make(self.setup.blueprint.scenario.seed)])
        return runner.failures[0].message if runner.failures else answer

    def run(self, runner: Runner) -> Verdict:
        if isinstance(answer := self.ask(runner), str):
            again = shlex.join(["realpolitik", "test", self.file, "-k", self.name])
            message = f"{answer}\nto see it again: {again}"
            return Verdict(self.name, self.file, self.line, "failed", message)
        return Verdict(self.name, self.file, self.line, "passed")


def _play(
    setup: Setup, mod: str, module: str, index: int | None, seed: int
) -> list[tuple[str, int]]:
    """Each case has a game of its own, so that none depends on another."""
    try:
        game = setup.start(seed)
    except ModError as error:
        raise ScenarioError(str(error)) from None
    cases = Cases(game.simulation.scripts, game.source.mods[mod], module)
    if index is not None:
        try:
            cases.run(index)
        except ModError as error:
            raise replace(error, mod=None) from None
    return cases.listed


def find_cases(
    path: Path, runner: Runner, limits: Limits, **options: Unpack[Options]
) -> list[Case]:
    text = read_text(path, limits)
    mod, module = _mod_with(path, text, limits)
    named = _SCENARIO_LINE.search(text)
    try:
        default = bundled.scenarios()[DEFAULT_SCENARIO]
        scenario = scenarios.find(named[1], path.parent) if named else default
    except ScenarioError as error:
        line = text.count("\n", 0, named.start()) + 1 if named else None
        raise ScenarioError(Problem(str(error), str(path), line)) from None
    blueprint = Blueprint.open(scenario, limits, **options)
    blueprint = replace(
        blueprint,
        mods=_dependencies(mod, limits, {}) | {**blueprint.mods, mod.name: mod},
        chapters=(Chapter(mods=(mod.name,)), *blueprint.chapters),
        words=(),
    )
    whole = Case(path.stem, str(path), Setup(blueprint), mod.name, module)
    listed = whole.ask(runner)
    if not isinstance(listed, str) and listed:
        cases = enumerate(listed)
        return [replace(whole, name=name, line=line, index=at) for at, (name, line) in cases]
    if isinstance(listed, str) or re.search(r"^[^-\n]*\bassert", text, re.MULTILINE):
        return [whole]
    raise ScenarioError(Problem('has no case; add test("name", function() ... end)', str(path)))


def _mod_with(path: Path, text: str, limits: Limits) -> tuple[Mod, str]:
    """The mod that a test file belongs to, with the file in it, and the file's name there."""
    place = mod_of(path)
    empty = Mod(path.stem.replace(".", "_"), {ENTRY: ModFile(f"{ENTRY}.lua", "")})
    mod = find_mod(place, limits) if place else empty
    inside = path.absolute().relative_to(place) if place and place.is_dir() else Path(path.name)
    module = ".".join(inside.with_suffix("").parts)
    label = mod.files[module].label if module in mod.files else path.name
    return with_test_file(mod, module, ModFile(label, text)), module


def _dependencies(mod: Mod, limits: Limits, found: dict[str, Mod]) -> dict[str, Mod]:
    """Those that lie beside it. Others are bundled, or are given with `--mod`."""
    declared = (name for file in mod.files.values() for name in _DEPENDS.findall(file.text))
    for name in (*mod.depends, *declared) if mod.path else ():
        beside = Path(mod.path or "").parent / name
        is_there = (beside / f"{ENTRY}.lua").is_file() or Path(f"{beside}.lua").is_file()
        if is_there and name not in found and name not in bundled.mods():
            found[name] = find_mod(beside, limits)
            _dependencies(found[name], limits, found)
    return found
