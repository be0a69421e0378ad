"""`realpolitik audit`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Unpack

import click
from click.exceptions import Exit

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.exits import FAILED, complain
from realpolitik.cli.shared.options import GameOptions
from realpolitik.errors import Problem, ScenarioError
from realpolitik.lab.auditing import study
from realpolitik.report import audits


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@click.argument("entrants", nargs=-1, metavar="[AI]...")
@options.text("--seeds", metavar="A..B", help="Such as 1..200, or 3,5,9. Default: 1..24.")
@options.turns
@options.flag("--no-exploits", help="Only watch ordinary games, with no trick and no search.")
@options.repeatable(
    "--exploit",
    "tricks",
    metavar="NAME",
    help="Try only this trick, or with `loopholes` only the search.",
)
@options.repeatable(
    "--max",
    "maxima",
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
@options.game
def audit(
    scenario: str,
    entrants: tuple[str, ...],
    seeds: str | None,
    turns: int | None,
    no_exploits: bool,
    tricks: tuple[str, ...],
    maxima: tuple[str, ...],
    write_tests: Path | None,
    html: Path | None,
    jobs: int | None,
    cluster: str | None,
    everything: bool,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Find what is absurd in the AIs' games, which tricks beat them, and loopholes in the rules.

    Any AIs that are named, as in `tournament`, take the lands in turn.
    """
    if no_exploits and tricks:
        raise ScenarioError("give either --no-exploits or --exploit, not both")
    blueprint, most = options.open_blueprint(scenario, **given), _read_rates(maxima)
    options.check_outputs(html)
    with lab_options.playing(seeds, turns, jobs, cluster) as how:
        result = study.audit(
            blueprint,
            entrants,
            exploits=tricks or not no_exploits,
            most=most,
            write_tests=write_tests,
            **how,
        )
    fields: dict[str, Any] = {
        key: getattr(result, key) for key in ("games", "findings", "exploits", "loopholes")
    }
    fields |= {"exceeded": result.exceeded} if most else {}
    fields |= {"tests": [*map(str, result.tests)]} if write_tests else {}
    lab_options.conclude(
        result, lambda: audits.show(result, everything), fields if as_json else None, html
    )
    if result.exceeded:
        sys.stdout.flush()
        complain("\n".join(audits.excess(result, name, most[name]) for name in result.exceeded))
        raise Exit(FAILED)


def _read_rates(words: Iterable[str]) -> dict[str, float]:
    rates = {}
    for name, text in options.pairs(words, "--max", "NAME=RATE").items():
        try:
            rates[name] = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            message = f"write a rate as 0.05 or 5%, not '{text}'"
            raise ScenarioError(Problem(message, "--max", key=name)) from None
    return rates
