"""`realpolitik batch`."""

import sys
from pathlib import Path
from typing import Any, Unpack

import click

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.lab.studies import batch as batches
from realpolitik.report import studies, terminal


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@lab_options.seeds
@options.turns
@lab_options.metrics
@options.repeatable(
    "--sweep", "sweeps", metavar="KEY=A,B,C", help="Play every seed with each value of a setting."
)
@options.file("--out", "-o", help="Write a row for each game: .csv or .jsonl.")
@options.flag("--resume", help="Play only what --out lacks.")
@lab_options.html
@lab_options.workers
@lab_options.everything
@options.as_json
@options.game
def batch(
    scenario: str,
    seeds: str | None,
    turns: int | None,
    metrics: tuple[str, ...],
    sweeps: tuple[str, ...],
    out: Path | None,
    resume: bool,
    html: Path | None,
    jobs: int | None,
    cluster: str | None,
    everything: bool,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Play many seeds, and print statistics and what never occurred."""
    blueprint = options.open_blueprint(scenario, **given)
    options.check_outputs(out, html)
    if out:
        options.check_outputs(out.with_name(f"{out.name}.resume"))
    named = lab_options.read_metrics(metrics)
    sweep = {
        key: lab_options.read_values(values)
        for key, values in options.pairs(sweeps, "--sweep", "KEY=A,B,C").items()
    }
    try:
        with lab_options.playing(seeds, turns, jobs, cluster) as how:
            result = batches.batch(
                blueprint,
                metrics=named,
                sweep=sweep,
                out=out,
                resume=resume,
                keep_rows=False,
                **how,
            )
    except KeyboardInterrupt:
        if out:
            terminal.say(f"Stopped. With --resume, it goes on from {out}.", file=sys.stderr)
        raise
    fields: dict[str, Any] = {"scenario": result.scenario, "runs": result.runs}
    fields |= {"groups": result.groups, "never": result.never}
    lab_options.conclude(
        result, lambda: studies.show_batch(result, everything), fields if as_json else None, html
    )
