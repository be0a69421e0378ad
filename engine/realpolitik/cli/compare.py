"""`realpolitik compare`."""

from pathlib import Path
from typing import Any, Unpack

import click

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.lab.results import Comparison
from realpolitik.lab.studies import compare as comparing
from realpolitik.report import comparisons


def _variant(flag: str, metavar: str) -> options.Decorator:
    meaning = f"As --{flag}, for the variant alone."
    return options.repeatable(f"--with-{flag}", metavar=metavar, help=meaning)


@click.command(epilog=options.ABOUT_SCENARIO)
@click.argument("scenario")
@_variant("mod", "PATH_OR_NAME")
@_variant("set", "KEY=VALUE")
@_variant("ai", "[LAND=]NAME")
@_variant("order", "'TURN LAND ORDER...'")
@options.seed
@options.seeds
@options.turns
@lab_options.metrics
@lab_options.html
@lab_options.workers
@lab_options.everything
@options.as_json
@options.game
def compare(
    scenario: str,
    with_mod: tuple[str, ...],
    with_set: tuple[str, ...],
    with_ai: tuple[str, ...],
    with_order: tuple[str, ...],
    seed: int | None,
    seeds: str | None,
    turns: int | None,
    metrics: tuple[str, ...],
    html: Path | None,
    jobs: int | None,
    cluster: str | None,
    everything: bool,
    as_json: bool,
    **given: Unpack[GameOptions],
) -> None:
    """Play a game and a variant of it: where they part, or with --seeds, whether it matters."""
    blueprint = options.open_blueprint(scenario, **given)
    options.check_outputs(html)
    variant = options.read_options(mods=with_mod, ais=with_ai, sets=with_set, orders=with_order)
    named = lab_options.read_metrics(metrics)
    with lab_options.playing(seeds, turns, jobs, cluster) as how:
        how["seed"] = seed
        result = comparing.compare(
            blueprint,
            with_mods=variant["mods"],
            with_settings=variant["settings"],
            with_ai=variant["ai"],
            with_orders=variant["orders"],
            metrics=named,
            **how,
        )
    fields = _as_json(result) if as_json else None
    lab_options.conclude(
        result, lambda: comparisons.show_comparison(result, everything), fields, html
    )


def _as_json(result: Comparison) -> dict[str, Any]:
    names = ("scenario", "runs", "identical", "verdict", "metrics", "lands", "events")
    story = lab_options.plain(result.story)
    if result.story and (parting := result.story.parting):
        story["parting"] |= {
            "base": parting.base and parting.base.as_dict(),
            "variant": parting.variant and parting.variant.as_dict(),
            "shared": [event.as_dict() for event in parting.shared],
        }
    return {name: getattr(result, name) for name in names} | {"story": story}
