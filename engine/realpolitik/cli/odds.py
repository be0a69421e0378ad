"""`realpolitik odds`."""

from pathlib import Path
from typing import Unpack

import click

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.lab.studies import odds as chances
from realpolitik.report import studies


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@options.text(
    "--when", metavar="EXPR", required=True, help="A Lua condition, asked after each turn."
)
@lab_options.seeds
@options.turns
@options.number("--first", type=options.AtLeast(1), help="Stop once it has come true in N seeds.")
@options.number(
    "--within",
    type=float,
    metavar="SHARE",
    help="Play until the chance is known to this margin either way, such as 0.05.",
)
@lab_options.html
@lab_options.workers
@options.as_json
@options.game
def odds(
    scenario: str,
    when: str,
    seeds: str | None,
    turns: int | None,
    first: int | None,
    within: float | None,
    html: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Find the chance that something comes true, with example seeds."""
    blueprint = options.open_blueprint(scenario, **given)
    options.check_outputs(html)
    with lab_options.playing(seeds, turns, jobs, cluster) as how:
        result = chances.odds(blueprint, when, first=first, within=within, **how)
    fields = {key: getattr(result, key) for key in ("runs", "hits", "chance", "interval", "seeds")}
    lab_options.conclude(
        result, lambda: studies.show_odds(result), fields if as_json else None, html
    )
