"""`realpolitik check`."""

import dataclasses
from typing import Any

import click
from click.exceptions import Exit

from realpolitik.cli.shared import options
from realpolitik.cli.shared.exits import FAILED
from realpolitik.game.sentences import counted
from realpolitik.lab.studies import check as checking
from realpolitik.report import terminal


@click.command(epilog="PATH is a scenario, a save or a mod.")
@click.argument("path")
@options.text(
    "--scenario",
    metavar="SCENARIO",
    help=f"Where to try a mod. Default: {checking.PROVING_GROUND}.",
)
@options.number("--turns", type=options.AtLeast(0), default=checking.TURNS, help="Turns to play.")
@options.seed
@options.as_json
@options.game
def check(path: str, as_json: bool, **given: Any) -> None:
    """Validate a scenario or a mod, and prove that it gives the same history every time."""
    result = checking.check(path, **given)
    game = f"{counted(result.turns, 'turn')} of {result.scenario}, seed {result.seed}"
    game += f", with {' and '.join(result.ais)} playing" if result.ais else ""
    if as_json:
        options.print_json({"ok": result.ok, **dataclasses.asdict(result)})
    elif failure := result.failure:
        terminal.say(f"{path} fails the check ({game}).", style="bold red")
        terminal.say(f"On {failure.trial}, at turn {failure.turn}: {failure.difference}")
        terminal.say(*filter(None, [failure.advice]))
    else:
        terminal.say(f"{path} is sound ({game}).", style="green")
        terminal.say("It gave one history in two processes, and with a reload at every turn.")
    if result.warnings and not as_json:
        terminal.say(f"It gave {counted(len(result.warnings), 'warning')}.", style="yellow")
    if result.untried:
        advice = "a longer or stormier game would, with --turns, --scenario or --set"
        terminal.warn(f"no event tried the handlers of {', '.join(result.untried)}; {advice}")
    if result.unused:
        terminal.warn(f"the game never used {', '.join(result.unused)}")
    if not result.ok:
        raise Exit(FAILED)
