"""`realpolitik test`."""

import sys
from collections import Counter
from typing import Any, Unpack

import click
from click.exceptions import Exit
from rich.text import Text

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.exits import BAD_INPUT, FAILED, MOD_FAILED, complain
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Options
from realpolitik.lab.suites.run import Suite
from realpolitik.lab.suites.verdicts import Verdict
from realpolitik.lab.workers.in_order import Runner
from realpolitik.report import terminal, verdicts
from realpolitik.support.escaping import one_line
from realpolitik.support.limits import Limits

#: The gravest first.
_EXIT_CODES = {"invalid": BAD_INPUT, "crashed": MOD_FAILED, "failed": FAILED}


@click.command(epilog="PATH is a scenario, a mod, or a folder of them. Default: this folder.")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.text(
    "--match", "-k", metavar="TEXT", default="", help="Only tests with this in their names."
)
@options.text("--seeds", metavar="A..B", help="In the place of each expectation's own.")
@options.number("--turns", type=options.AtLeast(0), help="In the place of each expectation's own.")
@lab_options.workers
@options.as_json
@options.game
def test(
    paths: tuple[str, ...],
    match: str,
    seeds: str | None,
    turns: int | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    limits: Limits,
    **given: Unpack[Options],
) -> None:
    """Run the [[expect]] entries of scenarios, and the test_*.lua files of mods."""
    chosen, found = None if seeds is None else read_seeds(seeds), list[Verdict]()
    with (
        lab_options.playing(seeds, turns, jobs, cluster) as how,
        Runner(how["jobs"], how["executor"], how["progress"]) as runner,
    ):
        suite = Suite(runner, limits, chosen, turns, given)
        for verdict in suite.run(list(paths or ["."]), match):
            runner.expect(0)
            if not as_json:
                _show(verdict, is_first=not found or found[-1].file != verdict.file)
            if verdict.status == "invalid" and (as_json or not sys.stdout.isatty()):
                complain(verdict.message)
            if verdict.warning:
                terminal.warn(f"{verdict.name}: {verdict.warning}")
            found.append(verdict)
    counts = Counter(verdict.status for verdict in found)
    if as_json:
        totals = {"passed": counts["passed"], "failed": len(found) - counts["passed"]}
        options.print_json(totals | {"tests": [_as_json(verdict) for verdict in found]})
    else:
        terminal.say("", ", ".join(f"{n:,} {status}" for status, n in counts.items()), style="bold")
    raise Exit(next((code for status, code in _EXIT_CODES.items() if status in counts), 0))


def _show(verdict: Verdict, is_first: bool) -> None:
    if is_first:
        terminal.say(one_line(verdict.file), style="bold")
    mark = ("ok", "green") if verdict.passed else (verdict.status.upper(), "bold red")
    aside = verdicts.tally(verdict) if verdict.passed else verdict.line and f"line {verdict.line}"
    name = one_line(verdict.name)
    terminal.say(Text.assemble("  ", mark, "  ", name, (f" ({aside})" if aside else "", "dim")))
    if not verdict.passed:
        terminal.say(*(f"      {line}" for line in verdicts.explanation(verdict)))


def _as_json(verdict: Verdict) -> Any:
    names = ("name", "file", "line", "status", "message", "seen", "seeds", "failures", "warning")
    command = verdict.example.command if verdict.example else None
    return lab_options.plain(lab_options.picked(verdict, *names) | {"command": command})
