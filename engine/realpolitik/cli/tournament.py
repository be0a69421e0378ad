"""`realpolitik tournament`."""

from pathlib import Path
from typing import Unpack

import click

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.lab.studies import tournament as tournaments
from realpolitik.report import contests

# No time is among them, so that the same command always prints the same JSON.
_OF_AN_AI = ("wins", "share", "interval", "bonuses", "against")


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@click.argument("entrants", nargs=-1, required=True, metavar="AI...")
@lab_options.seeds
@options.turns
@options.flag("--sequential", help="Stop as soon as one AI is clearly the best.")
@lab_options.html
@lab_options.workers
@options.as_json
@options.game
def tournament(
    scenario: str,
    entrants: tuple[str, ...],
    seeds: str | None,
    turns: int | None,
    sequential: bool,
    html: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Play AIs against each other, each of them in every seat.

    An AI is written as classic, as utility:personality=warlord, or as 'cmd:PROGRAM ARGUMENTS'
    for a client of `serve`'s protocol.
    """
    blueprint = options.open_blueprint(scenario, **given)
    options.check_outputs(html)
    with lab_options.playing(seeds, turns, jobs, cluster) as how:
        result = tournaments.tournament(blueprint, entrants, sequential=sequential, **how)
    ais = {
        name: {key: getattr(entrant, key) for key in _OF_AN_AI}
        for name, entrant in result.ais.items()
    }
    fields = {"games": result.games, "ais": ais, "seats": result.seats}
    fields |= {"best": result.best} if sequential else {}
    lab_options.conclude(
        result, lambda: contests.show_tournament(result), fields if as_json else None, html
    )
