"""`realpolitik batch`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from realpolitik.cli.shared import lab_options as shared
from realpolitik.cli.shared.options import AsJson, Turns, check_outputs, pairs, plays
from realpolitik.cli.shared.parameters import Option
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.studies import batch as batches
from realpolitik.report import studies, terminal


@plays
def batch(
    blueprint: Blueprint,
    seeds: shared.ManySeeds = None,
    turns: Turns = None,
    metrics: shared.Metrics = None,
    sweeps: Annotated[
        list[str] | None,
        Option(
            "--sweep",
            metavar="KEY=A,B,C",
            help="Play every seed with each value of a setting. Repeatable.",
            show_default=False,
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", "-o", metavar="FILE", help="Write a row for each game: .csv or .jsonl."),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Play only what --out lacks.")] = False,
    html: shared.Html = None,
    jobs: shared.Jobs = None,
    cluster: shared.Cluster = None,
    everything: shared.Everything = False,
    as_json: AsJson = False,
) -> None:
    """Play many seeds, and print statistics and what never occurred."""
    check_outputs(out, html)
    if out:
        check_outputs(out.with_name(f"{out.name}.resume"))
    named = shared.read_metrics(metrics)
    sweep = {
        key: shared.read_values(it) for key, it in pairs(sweeps, "--sweep", "KEY=A,B,C").items()
    }
    try:
        with shared.playing(seeds, turns, jobs, cluster) as options:
            result = batches.batch(
                blueprint, metrics=named, sweep=sweep, out=out, resume=resume, **options
            )
    except KeyboardInterrupt:
        if out:
            terminal.say(f"Stopped. With --resume, it goes on from {out}.", file=sys.stderr)
        raise
    fields: dict[str, Any] = {"scenario": result.scenario, "runs": result.runs}
    fields |= {"groups": result.groups, "never": result.never}
    shared.conclude(
        result, lambda: studies.show_batch(result, everything), fields if as_json else None, html
    )
