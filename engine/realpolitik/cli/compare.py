"""`realpolitik compare`."""

from typing import Annotated, Any

from realpolitik.cli.shared import lab_options as shared
from realpolitik.cli.shared.options import (
    AsJson,
    Seed,
    Seeds,
    Turns,
    check_outputs,
    plays,
    read_options,
)
from realpolitik.cli.shared.parameters import Option
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.results import Comparison
from realpolitik.lab.studies import compare as comparing
from realpolitik.report import comparisons


def _variant(flag: str, metavar: str) -> Any:
    meaning = f"As --{flag}, for the variant alone. Repeatable."
    return Option(f"--with-{flag}", metavar=metavar, help=meaning, show_default=False)


@plays
def compare(
    blueprint: Blueprint,
    with_mods: Annotated[list[str] | None, _variant("mod", "PATH_OR_NAME")] = None,
    with_sets: Annotated[list[str] | None, _variant("set", "KEY=VALUE")] = None,
    with_ais: Annotated[list[str] | None, _variant("ai", "[LAND=]NAME")] = None,
    with_orders: Annotated[list[str] | None, _variant("order", "'TURN LAND ORDER...'")] = None,
    seed: Seed = None,
    seeds: Seeds = None,
    turns: Turns = None,
    metrics: shared.Metrics = None,
    html: shared.Html = None,
    jobs: shared.Jobs = None,
    cluster: shared.Cluster = None,
    everything: shared.Everything = False,
    as_json: AsJson = False,
) -> None:
    """Play a game and a variant of it: where they part, or with --seeds, whether it matters."""
    check_outputs(html)
    variant = read_options(with_mods, with_ais, with_sets, with_orders)
    named = shared.read_metrics(metrics)
    with shared.playing(seeds, turns, jobs, cluster) as options:
        options["seed"] = seed
        result = comparing.compare(
            blueprint,
            with_mods=variant["mods"],
            with_settings=variant["settings"],
            with_ai=variant["ai"],
            with_orders=variant["orders"],
            metrics=named,
            **options,
        )
    fields = _as_json(result) if as_json else None
    shared.conclude(result, lambda: comparisons.show_comparison(result, everything), fields, html)


def _as_json(result: Comparison) -> dict[str, Any]:
    names = ("scenario", "runs", "identical", "verdict", "metrics", "lands", "events")
    story = shared.plain(result.story)
    if result.story and (parting := result.story.parting):
        story["parting"] |= {
            "base": parting.base and parting.base.as_dict(),
            "variant": parting.variant and parting.variant.as_dict(),
            "shared": [event.as_dict() for event in parting.shared],
        }
    return {name: getattr(result, name) for name in names} | {"story": story}
