"""`realpolitik tune`."""

import sys
from pathlib import Path
from typing import Any, Unpack

import click

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.files.assignments import parse_value
from realpolitik.lab.studies import tune as tuning
from realpolitik.report import contests, terminal


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@options.repeatable(
    "--vary", metavar="KEY=LOW..HIGH", required=True, help="A setting and its range, or A,B,C."
)
@options.text("--metric", metavar="[NAME=]EXPR", help="A Lua expression, read as each game ends.")
@options.text("--entrant", metavar="AI", help="Measure this AI's share of wins instead.")
@options.repeatable("--against", metavar="AI", help="A rival of --entrant.")
@options.number(
    "--target", type=float, metavar="X", help="The mean to aim at. Default: the highest."
)
@options.number(
    "--trials", type=options.AtLeast(1), default=tuning.DEFAULT_TRIALS, help="Settings to try."
)
@lab_options.seeds
@options.number("--search-seed", default=1, help="Fixes which settings are tried.")
@options.turns
@options.file(
    "--out", "-o", default=Path("tuned.lua"), help="The mod that takes the best settings."
)
@options.flag("--resume", help="Go on with the search for --out.")
@lab_options.workers
@options.as_json
@options.game
def tune(
    scenario: str,
    vary: tuple[str, ...],
    metric: str | None,
    entrant: str | None,
    against: tuple[str, ...],
    target: float | None,
    trials: int,
    seeds: str | None,
    search_seed: int,
    turns: int | None,
    out: Path,
    resume: bool,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Search for the settings that hit a target or a maximum, and write them as a mod."""
    blueprint = options.open_blueprint(scenario, **given)
    options.check_outputs(out)
    ranges = {
        key: _read_range(text)
        for key, text in options.pairs(vary, "--vary", "KEY=LOW..HIGH").items()
    }
    expression = next(iter(lab_options.read_metrics([metric] if metric else ()).values()), None)
    try:
        with lab_options.playing(seeds, turns, jobs, cluster) as how:
            result = tuning.tune(
                blueprint,
                ranges,
                metric=expression,
                entrant=entrant,
                against=against,
                target=target,
                trials=trials,
                search_seed=search_seed,
                out=out,
                resume=resume,
                **how,
            )
    except KeyboardInterrupt:
        terminal.say("Stopped. With --resume, it goes on from the last trial.", file=sys.stderr)
        raise
    fields = {name: getattr(result, name) for name in ("best", "tuned", "untuned", "trials")}
    lab_options.conclude(result, lambda: contests.show_tuning(result), fields if as_json else None)


def _read_range(text: str) -> Any:
    if ".." in text:
        # TOML has no .5, and people do.
        ends = (end.strip() for end in text.split(".."))
        return tuple(parse_value(f"0{end}" if end.startswith(".") else end) for end in ends)
    return lab_options.read_values(text)
