"""`realpolitik play`."""

from pathlib import Path
from typing import Annotated

from realpolitik.cli import BAD_INPUT
from realpolitik.cli.play.files import Files
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.shell import Shell
from realpolitik.cli.shared.options import Seed, plays
from realpolitik.cli.shared.parameters import Exit, Option
from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.unused_ais import warn_of_unused_ais


@plays
def play(
    blueprint: Blueprint,
    turns: Annotated[
        int | None, Option(min=0, metavar="N", help="Leave after so many turns.")
    ] = None,
    seed: Seed = None,
    autosave: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save here each turn. Default: a new file in this folder."),
    ] = None,
) -> None:
    """Play a land from the terminal, or by commands from a pipe."""
    game = Game(blueprint, seed=seed)
    if game.scenario.player is None:
        lands = [key for key, land in game.lands.items() if land.alive]
        listed = ", ".join(lands[:60]) + (", ..." if len(lands) > 60 else "")
        raise ScenarioError(f"choose your land with --player ID: {listed}")
    warn_of_unused_ais(game)
    session = Session(game, game.scenario.player, turns)
    files = Files(session, autosave)
    shell = Shell(session, files)
    try:
        shell.converse()
    finally:
        files.autosave()
    if files.has_failed and not shell.is_typed:
        raise Exit(BAD_INPUT)
