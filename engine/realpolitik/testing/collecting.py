"""Expectations and Lua cases as pytest items."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from realpolitik.errors import GameWarning, ModError, ScenarioError
from realpolitik.lab.suites.run import Suite, Test
from realpolitik.lab.workers.in_order import Runner
from realpolitik.report import verdicts
from realpolitik.support.escaping import one_line, printable

_RUNNER = pytest.StashKey[Runner]()


def _runner(config: pytest.Config) -> Runner:
    """One for the whole run, so that its workers start once."""
    if _RUNNER not in config.stash:
        # Under pytest-xdist the cores are taken already.
        runner = config.stash[_RUNNER] = Runner(1 if hasattr(config, "workerinput") else None)
        config.add_cleanup(runner.close)
    return config.stash[_RUNNER]


class GameFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        # As short as the user would type it, since failures give a command to paste.
        here = self.config.invocation_params.dir
        is_near = self.path.is_relative_to(here) and Path.cwd() == here
        path = self.path.relative_to(here) if is_near else self.path
        try:
            tests = Suite(_runner(self.config)).tests(path)
        except (ScenarioError, ModError) as error:
            raise self.CollectError(printable(str(error))) from None
        seen: Counter[str] = Counter()
        for test in tests:
            seen[name := one_line(test.name)] += 1
            unique = name if seen[name] == 1 else f"{name} #{seen[name]}"
            yield GameTest.from_parent(self, name=unique, test=test)


class GameTest(pytest.Item):
    def __init__(self, *, test: Test, **given: Any) -> None:
        super().__init__(**given)
        self._test = test

    def runtest(self) -> None:
        verdict = self._test.run(_runner(self.config))
        if not verdict.passed:
            lines = [*verdicts.explanation(verdict), *filter(None, [verdict.warning])]
            pytest.fail("\n".join(lines), pytrace=False)
        if verdict.warning:
            self.warn(GameWarning(verdict.warning))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self._test.line or 1) - 1, self.name
