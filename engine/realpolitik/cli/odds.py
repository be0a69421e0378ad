"""`realpolitik odds`."""

from typing import Annotated

from realpolitik.cli.shared import lab_options as shared
from realpolitik.cli.shared.options import AsJson, Turns, check_outputs, plays
from realpolitik.cli.shared.parameters import Option
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.studies import odds as chances
from realpolitik.report import studies


@plays
def odds(
    blueprint: Blueprint,
    when: Annotated[str, Option(metavar="EXPR", help="A Lua condition, asked after each turn.")],
    seeds: shared.ManySeeds = None,
    turns: Turns = None,
    first: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop once it has come true in N seeds.")
    ] = None,
    html: shared.Html = None,
    jobs: shared.Jobs = None,
    cluster: shared.Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Find the chance that something comes true, with example seeds."""
    check_outputs(html)
    with shared.playing(seeds, turns, jobs, cluster) as options:
        result = chances.odds(blueprint, when, first=first, **options)
    fields = {it: getattr(result, it) for it in ("runs", "hits", "chance", "interval", "seeds")}
    shared.conclude(result, lambda: studies.show_odds(result), fields if as_json else None, html)
