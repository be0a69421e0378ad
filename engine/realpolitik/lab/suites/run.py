"""`test`: finding and running the expectations of scenarios and the unit tests of mods."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from realpolitik.errors import GameWarning, ModError, Problem, ScenarioError
from realpolitik.files import scenario as scenarios
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint, Options, PathLike
from realpolitik.lab.suites.discovery import has_expectations, why_foreign
from realpolitik.lab.suites.expectations import Expectation
from realpolitik.lab.suites.lua_cases import Case, find_cases
from realpolitik.lab.suites.verdicts import Verdict
from realpolitik.lab.workers.in_order import Progress, Runner
from realpolitik.lab.workers.setups import Seeds, Setup
from realpolitik.support import bundled
from realpolitik.support.limits import DEFAULT_LIMITS, Limits

_NOT_SEARCHED = {"node_modules", "venv", "site-packages", "__pycache__"}

Test = Expectation | Case


@dataclass(frozen=True)
class Suite:
    """The options of a run of tests. Seeds and turns replace those of every expectation."""

    runner: Runner
    limits: Limits = DEFAULT_LIMITS
    seeds: Sequence[int] | None = None
    turns: int | None = None
    options: Options = field(default_factory=Options)

    def tests(self, path: Path) -> Sequence[Test]:
        """Those of one file."""
        if path.suffix.lower() == ".lua":
            return find_cases(path, self.runner, self.limits, **self.options)
        is_bundled = path == bundled.scenarios().get(path.stem) and not Path(path.stem).is_file()
        blueprint = Blueprint.open(path.stem if is_bundled else path, self.limits, **self.options)
        if not blueprint.scenario.expect:
            raise ScenarioError(Problem("has no [[expect]] to test", str(path)))
        setup = Setup(blueprint, self.turns)
        return [Expectation(setup, at, self.seeds) for at in range(len(blueprint.scenario.expect))]

    def run(self, paths: Iterable[PathLike], match: str = "") -> Iterator[Verdict]:
        """A file that cannot be read is one invalid test, and the others go on."""
        is_empty = True
        for path in dict.fromkeys([file for given in paths for file in find_files(given)]):
            try:
                tests = self.tests(path)
            except (ScenarioError, ModError) as error:
                is_empty = False
                yield Verdict("the file", str(path), None, "invalid", str(error))
                continue
            for test in tests:
                if match.casefold() in test.name.casefold():
                    is_empty = False
                    yield test.run(self.runner)
        if is_empty:
            raise ScenarioError(f"no test has '{match}' in its name")


def find_files(name: PathLike) -> list[Path]:
    """The files with tests that a path or a bundled name stands for."""
    path = Path(name)
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path's, it never raises
        path = bundled.mods().get(str(name)) or scenarios.find(str(name))
    if path.name in ("mod.toml", "init.lua"):
        path = path.parent
    if path.is_dir():
        found, wanted = list(_search(path)), "scenario with [[expect]], and no test_*.lua"
    elif path.suffix.lower() == ".lua" and not path.name.startswith("test_"):
        beside = path.with_name(f"test_{path.name}")
        found, wanted = [beside] if beside.is_file() else [], f"{beside.name} beside it"
    else:
        return [path]
    if not found:
        raise ScenarioError(Problem(f"has no {wanted}", str(path)))
    return found


def _search(folder: Path) -> Iterator[Path]:
    for root, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in {*folders} - _NOT_SEARCHED if name[0] != ".")
        for path in (Path(root, name) for name in sorted(files) if name[0] != "."):
            if path.suffix == ".toml" and has_expectations(path):
                yield path
            elif path.suffix == ".lua" and path.name.startswith("test_"):
                if sign := why_foreign(path):
                    message = f"{path} is left out as another project's test, since {sign}"
                    warnings.warn(f"{message}; name it to run it", GameWarning, stacklevel=1)
                else:
                    yield path


def test(
    *paths: PathLike,
    match: str = "",
    seeds: Seeds | None = None,
    turns: int | None = None,
    limits: Limits | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> list[Verdict]:
    """Run the tests in these files and folders, or those with `match` in their names."""
    with Runner(jobs, executor, progress) as runner:
        chosen = None if seeds is None else read_seeds(seeds)
        suite = Suite(runner, limits or DEFAULT_LIMITS, chosen, turns, options)
        return list(suite.run(paths or ["."], match))


# Or pytest would take it for a test in every module that imports it.
vars(test)["__test__"] = False
