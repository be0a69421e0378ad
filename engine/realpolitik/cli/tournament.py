"""`realpolitik tournament`."""

from typing import Annotated

from realpolitik.cli.shared import lab_options as shared
from realpolitik.cli.shared.options import AsJson, Turns, check_outputs, plays
from realpolitik.cli.shared.parameters import Argument, Option
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.studies import tournament as tournaments
from realpolitik.report import contests

# No time is among them, so that the same command always prints the same JSON.
_OF_AN_AI = ("wins", "share", "interval", "bonuses", "against")


@plays
def tournament(
    blueprint: Blueprint,
    entrants: Annotated[
        list[str],
        Argument(metavar="AI...", help="Such as classic, or utility:personality=warlord."),
    ],
    seeds: shared.ManySeeds = None,
    turns: Turns = None,
    sequential: Annotated[
        bool, Option("--sequential", help="Stop as soon as one AI is clearly the best.")
    ] = False,
    html: shared.Html = None,
    jobs: shared.Jobs = None,
    cluster: shared.Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Play AIs against each other, each of them in every seat."""
    check_outputs(html)
    with shared.playing(seeds, turns, jobs, cluster) as options:
        result = tournaments.tournament(blueprint, entrants, sequential=sequential, **options)
    ais = {name: {key: getattr(it, key) for key in _OF_AN_AI} for name, it in result.ais.items()}
    fields = {"games": result.games, "ais": ais, "seats": result.seats}
    fields |= {"best": result.best} if sequential else {}
    shared.conclude(
        result, lambda: contests.show_tournament(result), fields if as_json else None, html
    )
