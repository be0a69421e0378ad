"""`realpolitik why`."""

from typing import Unpack

import click
from click.exceptions import Exit

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.exits import MOD_FAILED, complain
from realpolitik.cli.shared.options import GameOptions
from realpolitik.lab.explain import turn as explaining
from realpolitik.lab.explain.as_json import as_json as plain
from realpolitik.lab.explain.never import Funnel
from realpolitik.report import figures, reasons


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@options.text("--land", metavar="ID", required=True, help="Whose conduct to explain.")
@options.text("--other", metavar="ID", help="Only toward this land.")
@options.number("--turn", help="The turn to explain. Default: whole games.")
@options.turns
@options.seed
@options.seeds
@lab_options.workers
@options.as_json
@options.game
def why(
    scenario: str,
    land: str,
    other: str | None,
    turn: int | None,
    turns: int | None,
    seed: int | None,
    seeds: str | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Explain what a land did and did not do, in one turn or over whole games."""
    blueprint = options.open_blueprint(scenario, **given)
    with lab_options.playing(seeds, turns, jobs, cluster) as how:
        how["seed"] = seed
        result = explaining.why(blueprint, land, other, turn=turn, **how)
    if as_json:
        options.print_json(plain(result))
    else:
        reasons.show(result)
    if isinstance(result, Funnel) and result.failures:
        complain("\n".join(figures.failure_lines(result.failures)))
        raise Exit(MOD_FAILED)
