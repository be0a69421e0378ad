"""`realpolitik play`."""

from pathlib import Path
from typing import Unpack

from click.exceptions import Exit

from realpolitik.cli.play.session import Session
from realpolitik.cli.play.shell import Shell
from realpolitik.cli.shared import options
from realpolitik.cli.shared.exits import BAD_INPUT
from realpolitik.cli.shared.options import GameOptions
from realpolitik.cli.shared.seat_options import seat_options
from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.lab.unused_ais import warn_of_unused_ais


@options.game_command
@options.number("--turns", type=options.AtLeast(0), help="Leave after so many turns.")
@options.seed
@options.file("--autosave", help="Save here each turn. Default: a new file in this folder.")
@seat_options
def play(
    scenario: str,
    turns: int | None,
    autosave: Path | None,
    delegate: str | None,
    is_open: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Play a land from the terminal, or by commands from a pipe."""
    blueprint = options.open_blueprint(scenario, **given)
    game = Game(blueprint)
    if game.scenario.player is None:
        lands = [key for key, land in game.lands.items() if land.alive]
        listed = ", ".join(lands[:60]) + (", ..." if len(lands) > 60 else "")
        raise ScenarioError(f"choose your land with --player ID: {listed}")
    warn_of_unused_ais(game)
    game.seat(game.scenario.player, delegate)
    session = Session(game, game.scenario.player, turns, is_open, autosave)
    shell = Shell(session)
    try:
        shell.converse()
    finally:
        session.autosave()
    if session.has_failed and not shell.is_typed:
        raise Exit(BAD_INPUT)
