"""Each finding as a scenario whose `[[expect]]` fails for as long as the fault is there."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.files import assignments, atomic_write
from realpolitik.files import scenario as scenarios
from realpolitik.files.mods import Mod, bundled_mod
from realpolitik.files.order_text import order_as_text
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.auditing.auditor import NAME
from realpolitik.lab.auditing.results import Finding, Loophole
from realpolitik.lab.suites.expectations import Expectation
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import LabGame, Setup
from realpolitik.support import bundled
from realpolitik.support.escaping import one_line

#: A file that no longer begins with this is someone's own work.
HEADER = (
    "# Written by `realpolitik audit`, which will write it again unless this line is removed.\n"
)
LOOPHOLES = "loopholes"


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
            for path in map(self._path, (*checks, LOOPHOLES)):
                atomic_write.check_writable(path)
                if path.exists() and not _is_ours(path):
                    message = "was not written by audit, or has been made someone's own; move it"
                    raise ScenarioError(Problem(f"{message}, or name another folder", str(path)))

    def _path(self, check: str) -> Path:
        return self._folder / f"test_{check}.toml"

    def write(
        self,
        findings: Mapping[str, Finding],
        loopholes: Sequence[Loophole],
        sample: LabGame,
        runner: Runner,
    ) -> tuple[Path, ...]:
        claims = {
            name: [*self._expectations(name, finding)]
            for name, finding in findings.items()
            if finding.examples
        }
        claims |= {LOOPHOLES: [*map(_refutation, loopholes)]} if loopholes else {}
        texts = {
            self._path(name): HEADER
            + tomli_w.dumps(self._game(sample, name != LOOPHOLES))
            + "".join(each)
            for name, each in claims.items()
        }
        atomic_write.write_together(
            {path: text.encode(errors="replace") for path, text in texts.items()}
        )
        # They all play the same game, so one shows whether that is the game that was audited.
        for name in list(claims)[:1]:
            first = loopholes[0] if name == LOOPHOLES else findings[name].examples[0]
            self._confirm(self._path(name), first.seed, runner)
        return tuple(texts)

    def _game(self, sample: LabGame, is_watched: bool) -> dict[str, Any]:
        """The scenario, with all that the options added to it."""
        blueprint = self._plain.blueprint
        source = Path(blueprint.origins.name)
        is_bundled = source == bundled.scenarios().get(source.stem)
        is_named = is_bundled and scenarios.find(source.stem, self._folder) == source
        added = [blueprint.mods[name] for chapter in blueprint.chapters for name in chapter.mods]
        if is_watched and NAME not in blueprint.mods:
            added.append(bundled_mod(NAME))
        game = {
            "extends": source.stem if is_named else self._way_to(source),
            "mods": list(dict.fromkeys(map(self._mod_entry, added))),
            "set": self._settings(sample),
            "orders": list(blueprint.orders),
        }
        return {key: value for key, value in game.items() if value}

    def _settings(self, sample: LabGame) -> dict[str, Any]:
        blueprint = self._plain.blueprint
        # A scenario's `[set]` beats its mods, though it does not beat one that came by `--mod`.
        settings = {
            key: sample.settings[key].value
            for key, value in assignments.leaves(blueprint.scenario.set)
            if key in sample.settings and sample.settings[key].value != value
        }
        for given in (each for chapter in blueprint.chapters for each in chapter.settings):
            settings.pop(given.key, None)
            settings[given.key] = given.value
        return settings

    def _mod_entry(self, mod: Mod) -> str:
        """A mod of the user's is named where it lies, so that mending it there mends the test."""
        if mod.path:
            return self._way_to(mod.path)
        is_hidden = (self._folder / mod.name).exists()
        return self._way_to(bundled.mods()[mod.name]) if is_hidden else mod.name

    def _way_to(self, path: Path) -> str:
        # Only the folder is resolved: a mod that is a link has the link's name.
        whole = path.parent.resolve() / path.name
        try:
            way = Path(os.path.relpath(whole, self._folder.resolve())).as_posix()
        except ValueError:  # On another drive.
            return whole.as_posix()
        return way if "/" in way else f"./{way}"

    def _expectations(self, check: str, finding: Finding) -> Iterable[str]:
        """One for each AI, in the order of their worst examples."""
        for ai in dict.fromkeys(fault.ai for fault in finding.examples):
            examples = [fault for fault in finding.examples if fault.ai == ai]
            claim: dict[str, Any] = {
                "name": f"{ai} has no {check}",
                "never": f"storage('{NAME}').found['{check}'][{_quoted(ai)}]",
                "seeds": ",".join(map(str, sorted({fault.seed for fault in examples}))),
            }
            if self._plain.turns is not None:
                claim["turns"] = self._plain.turns
            told = (
                f"# Seed {fault.seed}, turn {fault.turn}: {one_line(fault.text)}\n"
                for fault in examples
            )
            yield f"\n{''.join(told)}[[expect]]\n{tomli_w.dumps(claim)}"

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
    return f"\n# {one_line(loophole.text)}\n[[expect]]\n{tomli_w.dumps(claim)}"


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return HEADER.strip().encode() in file.readline(1000)


def _quoted(text: str) -> str:
    """As a string of Lua's."""
    return f"'{text}'" if text.isidentifier() else json.dumps(text, ensure_ascii=False)
