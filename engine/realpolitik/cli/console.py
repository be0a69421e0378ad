"""`realpolitik console`."""

import re
from typing import Unpack

import click
from click.exceptions import Exit

from realpolitik.cli import MOD_FAILED, complain
from realpolitik.cli.shared import options, prompt
from realpolitik.cli.shared.options import GameOptions
from realpolitik.errors import ModError, OrderRefused, ScenarioError
from realpolitik.files.order_text import check_orders
from realpolitik.game import Game, simulation_of
from realpolitik.game.inputs import saving
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.report import chronicle, terminal
from realpolitik.scripting.expressions.questions import Unfinished
from realpolitik.support.limits import DEFAULT_LIMITS

HELP = """\
Type Lua to look at the game, which it cannot change:
  world.turn   land("ID")   land("ID").memory   province("ID")   relation("ID", "ID")
  storage("MOD")   happened("war_declared", { land = "ID" })   count("battle")
Globals that you set stay. These lines are commands rather than Lua:
  step [N]                        play N turns, default 1
  order LAND ORDER key=value...   give an order at once
  standings   save FILE   help   quit"""

# `step 5`, `:step 5` and `step(5)`, but not the Lua of `step = 5` or `order.x`.
_COMMAND = re.compile(
    r"[:.]?(step|order|standings|save|help|quit|exit)(?:\s*\((.*)\)|\s+([^=].*))?\s*"
)


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@options.number("--turns", type=options.AtLeast(0), default=0, help="Turns to play first.")
@options.seed
@options.game
def console(scenario: str, turns: int, seed: int | None, **given: Unpack[GameOptions]) -> None:
    """Open a Lua prompt inside a game, at its start or after --turns."""
    blueprint = options.open_blueprint(scenario, **given)
    game = Game(blueprint, seed=seed, output=terminal.say)
    warn_of_unused_ais(game)
    game.run(turns)
    if prompt.is_typed():
        terminal.say(f"{game.scenario.name}, seed {game.seed}. Type help for help.", style="dim")
    mod_failed = False
    pending: list[str] = []
    for line in prompt.lines(
        lambda: "    ... " if pending else f"turn {game.turn}> ", lambda *_: [], pending.clear
    ):
        command = None if pending else _COMMAND.fullmatch(line.strip())
        if command and command[1] in ("quit", "exit"):
            break
        text = "\n".join([*pending, line])
        pending.clear()
        try:
            if command:
                _obey(game, command[1], (command[2] or command[3] or "").strip())
            elif answer := simulation_of(game).inspect(text):
                terminal.say(answer)
        except Unfinished:
            pending.append(text)
        except (ScenarioError, OrderRefused, ModError) as error:
            # The game cannot go on after a mod's error, but it can still be looked at.
            mod_failed |= isinstance(error, ModError)
            complain(error)
    if pending:
        complain(f"the input ended in the middle of: {pending[0]}")
    if mod_failed:
        raise Exit(MOD_FAILED)


def _obey(game: Game, command: str, rest: str) -> None:
    told = len(game.events)
    if command == "step":
        if not re.fullmatch(r"[0-9]{0,9}", rest):
            raise ScenarioError(f"step takes a number of turns, not '{rest}'")
        game.run(int(rest or 1))
        chronicle.show_events(game, chronicle.notable(game, game.events[told:]))
        terminal.say(
            f"Turn {game.turn}{', and the game is over' if game.over else ''}.", style="dim"
        )
    elif command == "order":
        [entry] = check_orders([f"{game.turn + 1} {rest}"], game.scenario, None, DEFAULT_LIMITS)
        del entry["turn"]
        game.order(entry.pop("land"), entry.pop("order"), **entry)
        chronicle.show_events(game, game.events[told:])
    elif command == "save":
        if not rest:
            raise ScenarioError("write save FILE")
        with saving(simulation_of(game).source):
            game.save(rest.strip("'\""))
    elif command == "standings":
        chronicle.show_standings(game)
    else:
        terminal.say(HELP)
