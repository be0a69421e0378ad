"""`realpolitik console`."""

from typing import Unpack

from click.exceptions import Exit

from realpolitik.cli.console.session import Session
from realpolitik.cli.console.shell import Shell
from realpolitik.cli.shared import options, prompt
from realpolitik.cli.shared.exits import MOD_FAILED
from realpolitik.cli.shared.options import GameOptions
from realpolitik.game import Game
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.report import terminal


@options.game_command
@options.number("--turns", type=options.AtLeast(0), default=0, help="Turns to play first.")
@options.seed
def console(scenario: str, turns: int, **given: Unpack[GameOptions]) -> None:
    """Open a Lua prompt inside a game, at its start or after --turns."""
    blueprint = options.open_blueprint(scenario, **given)
    game = Game(blueprint, output=terminal.say)
    warn_of_unused_ais(game)
    game.run(turns)
    if prompt.is_typed():
        terminal.say(f"{game.scenario.name}, seed {game.seed}. Type help for help.", style="dim")
    shell = Shell(Session(game))
    shell.converse()
    if shell.has_mod_failed:
        raise Exit(MOD_FAILED)
