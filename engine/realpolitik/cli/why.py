"""`realpolitik why`."""

from typing import Annotated

from realpolitik.cli import MOD_FAILED, complain
from realpolitik.cli.shared import lab_options
from realpolitik.cli.shared.options import AsJson, Seed, Seeds, Turns, plays, print_json
from realpolitik.cli.shared.parameters import Exit, Option
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.explain import turn as explaining
from realpolitik.lab.explain.never import Funnel
from realpolitik.report import figures, reasons


@plays
def why(
    blueprint: Blueprint,
    land: Annotated[str, Option(metavar="ID", help="Whose conduct to explain.")],
    other: Annotated[str | None, Option(metavar="ID", help="Only toward this land.")] = None,
    turn: Annotated[
        int | None, Option(metavar="N", help="The turn to explain. Default: whole games.")
    ] = None,
    turns: Turns = None,
    seed: Seed = None,
    seeds: Seeds = None,
    jobs: lab_options.Jobs = None,
    cluster: lab_options.Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Explain what a land did and did not do, in one turn or over whole games."""
    with lab_options.playing(seeds, turns, jobs, cluster) as options:
        options["seed"] = seed
        result = explaining.why(blueprint, land, other, turn=turn, **options)
    if as_json:
        print_json(reasons.as_json(result))
    else:
        reasons.show(result)
    if isinstance(result, Funnel) and result.failures:
        complain("\n".join(figures.failure_lines(result.failures)))
        raise Exit(MOD_FAILED)
