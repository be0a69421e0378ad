"""`realpolitik audit`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from click.exceptions import Exit

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.exits import FAILED, complain
from realpolitik.errors import Problem, ScenarioError
from realpolitik.lab.auditing import study
from realpolitik.report import audits, results


def _read_rates(words: Iterable[str]) -> dict[str, float]:
    rates = {}
    for name, text in options.pairs(words, "--max", "NAME=RATE").items():
        try:
            rates[name] = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            message = f"write a rate as 0.05 or 5%, not '{text}'"
            raise ScenarioError(Problem(message, "--max", key=name)) from None
    return rates


@options.game_command
@click.argument("entrants", nargs=-1, metavar="[AI]...")
@options.text("--seeds", metavar="A..B", help="Such as 1..200, or 3,5,9. Default: 1..24.")
@options.turns
@options.flag("--no-exploits", help="Only watch ordinary games, with no trick and no search.")
@options.repeatable(
    "--exploit",
    metavar="NAME",
    help="Try only this trick, or with `loopholes` only the search.",
)
@options.repeatable(
    "--max",
    "most",
    read=_read_rates,
    metavar="NAME=RATE",
    help="Exit with 1 if a finding's rate, a trick's gain, or the number of `loopholes` is higher.",
)
@options.file(
    "--write-tests", metavar="FOLDER", help="Write a failing test for each finding and loophole."
)
@lab_options.html
@lab_options.workers
@options.flag("--all", "everything", help="Show every example that was kept.")
@options.as_json
def audit(
    no_exploits: bool, html: Path | None, everything: bool, as_json: bool, **given: Any
) -> None:
    """Find what is absurd in the AIs' games, which tricks beat them, and loopholes in the rules.

    Any AIs that are named, as in `tournament`, take the lands in turn.
    """
    tricks, most = given.pop("exploit"), given["most"]
    if no_exploits and tricks:
        raise ScenarioError("give either --no-exploits or --exploit, not both")
    result = lab_options.conduct(study.audit, html, exploits=tricks or not no_exploits, **given)
    fields = lab_options.picked(result, "games", "findings", "exploits", "loopholes")
    fields |= {"exceeded": result.exceeded} if most else {}
    fields |= {"tests": [*map(str, result.tests)]} if given["write_tests"] else {}
    lab_options.conclude(
        result, lambda: results.show(result, everything), fields if as_json else None, html
    )
    if result.exceeded:
        sys.stdout.flush()
        complain("\n".join(audits.excess(result, name, most[name]) for name in result.exceeded))
        raise Exit(FAILED)
