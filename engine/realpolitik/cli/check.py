"""`realpolitik check`."""

import dataclasses
from typing import Annotated

from realpolitik.cli import FAILED
from realpolitik.cli.shared import options
from realpolitik.cli.shared.parameters import Argument, Exit, Option
from realpolitik.lab.studies import check as checking
from realpolitik.report import terminal
from realpolitik.report.sentences import counted


def check(
    path: Annotated[str, Argument(metavar="PATH", help="A scenario, a save or a mod.")],
    scenario: Annotated[
        str | None,
        Option(metavar="SCENARIO", help=f"Where to try a mod. Default: {checking.PROVING_GROUND}."),
    ] = None,
    turns: Annotated[int, Option(min=0, metavar="N", help="Turns to play.")] = checking.TURNS,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
    difficulty: options.Difficulty = None,
    player: options.Player = None,
    mods: options.Mods = None,
    ais: options.Ais = None,
    sets: options.Sets = None,
    orders: options.Orders = None,
    limits: options.LimitOptions = None,
) -> None:
    """Validate a scenario or a mod, and prove that it gives the same history every time."""
    given = options.read_options(mods, ais, sets, orders)
    given |= {"seed": seed, "difficulty": difficulty, "player": player}
    result = checking.check(
        path, scenario=scenario, turns=turns, limits=options.read_limits(limits), **given
    )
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
    if result.untried:
        advice = "a longer or stormier game would, with --turns, --scenario or --set"
        terminal.warn(f"no event tried the handlers of {', '.join(result.untried)}; {advice}")
    if not result.ok:
        raise Exit(FAILED)
