"""`realpolitik tune`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from realpolitik.cli.shared import lab_options as shared
from realpolitik.cli.shared.options import AsJson, Turns, check_outputs, pairs, plays
from realpolitik.cli.shared.parameters import Option
from realpolitik.files.assignments import parse_value
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.studies import tune as tuning
from realpolitik.report import contests, terminal


@plays
def tune(
    blueprint: Blueprint,
    vary: Annotated[
        list[str],
        Option(metavar="KEY=LOW..HIGH", help="A setting and its range, or A,B,C. Repeatable."),
    ],
    metric: Annotated[
        str | None, Option(metavar="[NAME=]EXPR", help="A Lua expression, read as each game ends.")
    ] = None,
    entrant: Annotated[
        str | None, Option(metavar="AI", help="Measure this AI's share of wins instead.")
    ] = None,
    against: Annotated[
        list[str] | None, Option(metavar="AI", help="A rival of --entrant. Repeatable.")
    ] = None,
    target: Annotated[
        float | None, Option(metavar="X", help="The mean to aim at. Default: the highest.")
    ] = None,
    trials: Annotated[int, Option(min=1, metavar="N", help="Settings to try.")] = (
        tuning.DEFAULT_TRIALS
    ),
    seeds: shared.ManySeeds = None,
    search_seed: Annotated[int, Option(metavar="N", help="Fixes which settings are tried.")] = 1,
    turns: Turns = None,
    out: Annotated[
        Path, Option("--out", "-o", metavar="FILE", help="The mod that takes the best settings.")
    ] = Path("tuned.lua"),
    resume: Annotated[bool, Option("--resume", help="Go on with the search for --out.")] = False,
    jobs: shared.Jobs = None,
    cluster: shared.Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Search for the settings that hit a target or a maximum, and write them as a mod."""
    check_outputs(out)
    ranges = {key: _read_range(it) for key, it in pairs(vary, "--vary", "KEY=LOW..HIGH").items()}
    expression = next(iter(shared.read_metrics([metric] if metric else ()).values()), None)
    try:
        with shared.playing(seeds, turns, jobs, cluster) as options:
            result = tuning.tune(
                blueprint,
                ranges,
                metric=expression,
                entrant=entrant,
                against=against or (),
                target=target,
                trials=trials,
                search_seed=search_seed,
                out=out,
                resume=resume,
                **options,
            )
    except KeyboardInterrupt:
        terminal.say("Stopped. With --resume, it goes on from the last trial.", file=sys.stderr)
        raise
    fields = {name: getattr(result, name) for name in ("best", "tuned", "untuned", "trials")}
    shared.conclude(result, lambda: contests.show_tuning(result), fields if as_json else None)


def _read_range(text: str) -> Any:
    if ".." in text:
        # TOML has no .5, and people do.
        ends = (end.strip() for end in text.split(".."))
        return tuple(parse_value(f"0{end}" if end.startswith(".") else end) for end in ends)
    return shared.read_values(text)
