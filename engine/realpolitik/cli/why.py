"""`realpolitik why`."""

from typing import Annotated

from typer import Option

from realpolitik.blueprint import Blueprint
from realpolitik.cli.options import AsJson, Seed, Seeds, Turns, plays, print_json
from realpolitik.errors import ScenarioError
from realpolitik.lab import explaining
from realpolitik.lab.funnel import Funnel
from realpolitik.report import reasons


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
    as_json: AsJson = False,
) -> None:
    """Explain what a land did and did not do, in one turn or over whole games."""
    if seeds is not None and (turn is not None or seed is not None):
        raise ScenarioError("--seeds is for whole games: it goes with neither --turn nor --seed")
    result: explaining.Explanation | Funnel
    if turn is None:
        result = explaining.why(blueprint, land, other, seeds=seeds, turns=turns, seed=seed)
    else:
        result = explaining.why(blueprint, land, other, turn=turn, seed=seed)
    if as_json:
        print_json(reasons.as_json(result))
    else:
        reasons.show(result)
