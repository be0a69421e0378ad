"""Each finding as a scenario whose `[[expect]]` fails for as long as the fault is there."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.files import atomic_write
from realpolitik.files.order_text import order_as_text
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.auditing.auditor import NAME, with_auditor
from realpolitik.lab.auditing.results import SEARCH, Finding, Loophole
from realpolitik.lab.suites.expectations import Expectation
from realpolitik.lab.transcript import array_table, as_scenario
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import Setup
from realpolitik.support.escaping import one_line

#: A file that no longer begins with this is someone's own work.
HEADER = (
    "# Written by `realpolitik audit`, which will write it again unless this line is removed.\n"
)


class TestWriter:
    """Making one finds whatever would stop the writing, before any game is played."""

    __test__ = False

    def __init__(self, folder: Path, plain: Setup, checks: Iterable[str]) -> None:
        self._folder, self._plain = folder, plain
        if plain.blueprint.progress or plain.bots or not plain.blueprint.origins.files:
            message = "a test is a scenario, so it cannot hold a save, a game under way or a bot"
            raise ScenarioError(Problem(message, "--write-tests"))
        with atomic_write.writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            for path in map(self._path, (*checks, SEARCH)):
                atomic_write.check_writable(path)
                if path.exists() and not _is_ours(path):
                    message = "was not written by audit, or has been made someone's own; move it"
                    raise ScenarioError(Problem(f"{message}, or name another folder", str(path)))

    def _path(self, check: str) -> Path:
        return self._folder / f"test_{check}.toml"

    def write(
        self, findings: Mapping[str, Finding], loopholes: Sequence[Loophole], runner: Runner
    ) -> tuple[Path, ...]:
        # By its name: the game that a test plays, a seed that shows the fault, and its claims.
        watched = with_auditor(self._plain, {})
        tests = {
            name: (watched, finding.examples[0].seed, self._expectations(name, finding))
            for name, finding in findings.items()
            if finding.examples
        }
        if loopholes:
            tests[SEARCH] = (self._plain, loopholes[0].seed, map(_refutation, loopholes))
        texts = {}
        for name, (setup, seed, claims) in tests.items():
            text = HEADER + as_scenario(setup.sample([seed]), self._folder) + "".join(claims)
            texts[self._path(name)] = text.encode(errors="replace")
        atomic_write.write_together(texts)
        # They all play the same game, so one shows whether that is the game that was audited.
        for name, (_, seed, _) in list(tests.items())[:1]:
            self._confirm(self._path(name), seed, runner)
        return tuple(texts)

    def _expectations(self, check: str, finding: Finding) -> Iterator[str]:
        """One for each AI, in the order of their worst examples."""
        for ai in dict.fromkeys(fault.ai for fault in finding.examples):
            examples = [fault for fault in finding.examples if fault.ai == ai]
            claim = {
                "name": f"{ai} has no {check}",
                "never": f"storage('{NAME}').found['{check}'][{_quoted(ai)}]",
                "seeds": ",".join(map(str, sorted({fault.seed for fault in examples}))),
            }
            turns = {} if self._plain.turns is None else {"turns": self._plain.turns}
            for fault in examples:
                yield f"\n# Seed {fault.seed}, turn {fault.turn}: {one_line(fault.text)}"
            yield array_table("expect", claim | turns)

    def _confirm(self, path: Path, seed: int, runner: Runner) -> None:
        setup = Setup(Blueprint.open(path, self._plain.blueprint.limits))
        verdict = Expectation(setup, 0, [seed]).run(runner)
        if verdict.status != "failed":
            outcome = verdict.message or "it passes already"
            message = f"{path} does not repeat the game that was audited: {outcome}"
            warnings.warn(message, GameWarning, stacklevel=5)


def _refutation(loophole: Loophole) -> str:
    deeds = ", ".join(dict.fromkeys(order["order"] for order in loophole.orders))
    claim = {
        "name": f"{loophole.ai or 'the game'} has no loophole in {deeds}",
        "no_loophole": [*map(order_as_text, loophole.orders)],
        "seeds": loophole.seed,
    }
    return f"\n# {one_line(loophole.text)}{array_table('expect', claim)}"


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return HEADER.strip().encode() in file.readline(1000)


def _quoted(text: str) -> str:
    """As a string of Lua's."""
    return f"'{text}'" if text.isidentifier() else json.dumps(text, ensure_ascii=False)
