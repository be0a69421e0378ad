"""`realpolitik generate`."""

from pathlib import Path

import click

from realpolitik.cli.shared import map_output, options


@click.command()
@map_output.out
@options.number("--provinces", default=120, help="How many, seas included.")
@options.number("--lands", default=6, help="How many.")
@options.flag("--symmetric", help="Make every seat equal.")
@map_output.common
def generate(
    out: Path,
    provinces: int,
    lands: int,
    symmetric: bool,
    seed: int,
    force: bool,
    as_json: bool,
    limits: tuple[str, ...],
) -> None:
    """Make a random map. The same options give the same map."""
    from realpolitik import importers

    map_output.check(out, force)
    bounds = options.read_limits(limits)
    made = importers.generate(provinces, lands, seed=seed, symmetric=symmetric, limits=bounds)
    map_output.deliver(made, out, force, as_json, bounds, f"{made.scenario.name}, seed {seed}")
