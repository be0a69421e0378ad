"""`realpolitik serve`."""

import os
import sys
from pathlib import Path
from typing import Unpack

from realpolitik.cli.shared import options
from realpolitik.cli.shared.exits import complain
from realpolitik.cli.shared.options import GameOptions
from realpolitik.cli.shared.seat_options import seat_options
from realpolitik.errors import ModError, Problem, ScenarioError
from realpolitik.game import Game
from realpolitik.game.inputs import check_save_path
from realpolitik.game.seating import vacating
from realpolitik.lab.protocol.messages import lines_of
from realpolitik.lab.protocol.table import OwnTable
from realpolitik.support import suggestions


@options.game_command
@options.repeatable(
    "--seat", "seats", metavar="LAND", help="A land that the client plays. Default: the player's."
)
@options.seed
@options.file("--autosave", help="Save here after each turn, and when the input ends.")
@seat_options
def serve(
    scenario: str,
    seats: tuple[str, ...],
    autosave: Path | None,
    delegate: str | None,
    is_open: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Let a program play, by JSON-RPC 2.0 on standard input and output.

    One message to a line. The methods are state, legal_orders, order, end_turn, events, why,
    odds, save, seats and briefing.
    """
    blueprint = options.open_blueprint(scenario, **given)
    game = Game(blueprint)
    lands = _lands(game, seats)
    vacated = vacating(given["ai"], lands)
    # A land that delegates, here or in the save that goes on, needs its AI.
    whole = (id for id in lands if not (delegate or game.world.land_by_id[id].is_taken))
    if ai := {id: vacated[id] for id in whole if game.lands[id].ai != vacated[id]}:
        game = Game(blueprint, ai=ai)
    for land in lands:
        game.seat(land, delegate)
    if autosave:
        check_save_path(autosave, blueprint)

    def keep() -> None:
        try:
            if autosave:
                table.game.save(autosave)
        except (ScenarioError, ModError) as error:
            complain(f"warning: no autosave: {error}")

    table = OwnTable(game, lands, keep, is_open)
    for _ in table.converse(lines_of(sys.stdin.buffer), _send):
        pass
    keep()


def _lands(game: Game, seats: tuple[str, ...]) -> list[str]:
    lands = list(dict.fromkeys(seats or filter(None, [game.scenario.player])))
    if not lands:
        raise ScenarioError(f"choose a land with --seat LAND, such as {next(iter(game.lands))}")
    for land in lands:
        if land not in game.lands:
            raise ScenarioError(Problem(suggestions.unknown("land", land, game.lands), "--seat"))
    return lands


def _send(reply: bytes) -> None:
    try:
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()
    except OSError:
        # The client has died. What it has already sent is still done, since a save may be among it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
