"""`realpolitik batch`, `odds`, `compare`, `tournament` and `tune`."""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click

from realpolitik.cli.shared import lab_options, options
from realpolitik.cli.shared.lab_options import conclude, conduct, picked, read_metrics, read_values
from realpolitik.files.assignments import parse_value
from realpolitik.lab.results import Comparison
from realpolitik.lab.studies import batch as batches
from realpolitik.lab.studies import compare as comparing
from realpolitik.lab.studies import odds as chances
from realpolitik.lab.studies import tournament as tournaments
from realpolitik.lab.studies import tune as tuning
from realpolitik.report import results, terminal

_metrics = options.repeatable(
    "--metric",
    "metrics",
    metavar="NAME=EXPR",
    read=read_metrics,
    help="A Lua expression, read at the end of each game.",
)


@options.game_command
@lab_options.seeds
@options.turns
@_metrics
@options.repeatable(
    "--sweep", metavar="KEY=A,B,C", help="Play every seed with each value of a setting."
)
@options.file("--out", "-o", help="Write a row for each game: .csv or .jsonl.")
@options.flag("--resume", help="Play only what --out lacks.")
@lab_options.html
@lab_options.workers
@lab_options.everything
@options.as_json
def batch(html: Path | None, everything: bool, as_json: bool, **given: Any) -> None:
    """Play many seeds, and print statistics and what never occurred."""
    out, sweep = given["out"], options.pairs(given["sweep"], "--sweep", "KEY=A,B,C")
    given["sweep"] = {key: read_values(values) for key, values in sweep.items()}
    journal = out and Path(f"{out}.resume")
    try:
        result = conduct(batches.batch, out, html, journal, keep_rows=False, **given)
    except KeyboardInterrupt:
        if out:
            terminal.say(f"Stopped. With --resume, it goes on from {out}.", file=sys.stderr)
        raise
    fields = picked(result, "scenario", "runs", "groups", "never") if as_json else None
    conclude(result, partial(results.show, result, everything), fields, html)


@options.game_command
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
def odds(html: Path | None, as_json: bool, **given: Any) -> None:
    """Find the chance that something comes true, with example seeds."""
    result = conduct(chances.odds, html, **given)
    fields = picked(result, "runs", "hits", "chance", "interval", "seeds") if as_json else None
    conclude(result, partial(results.show, result), fields, html)


def _variant(flag: str, keyword: str, **more: Any) -> options.Decorator:
    meaning = f"As --{flag}, for the variant alone."
    return options.repeatable(f"--with-{flag}", keyword, help=meaning, **more)


@options.game_command
@_variant("mod", "with_mods", metavar="PATH_OR_NAME")
@_variant("set", "with_settings", metavar="KEY=VALUE", read=options.read_settings)
@_variant("ai", "with_ai", metavar="[LAND=]NAME", read=options.read_ais)
@_variant("order", "with_orders", metavar="'TURN LAND ORDER...'")
@options.seed
@options.seeds
@options.turns
@_metrics
@lab_options.html
@lab_options.workers
@lab_options.everything
@options.as_json
def compare(html: Path | None, everything: bool, as_json: bool, **given: Any) -> None:
    """Play a game and a variant of it: where they part, or with --seeds, whether it matters."""
    result = conduct(comparing.compare, html, **given)
    fields = _comparison_fields(result) if as_json else None
    conclude(result, partial(results.show, result, everything), fields, html)


def _comparison_fields(result: Comparison) -> dict[str, Any]:
    names = ("scenario", "runs", "identical", "verdict", "metrics", "lands", "events")
    story = lab_options.plain(result.story)
    if result.story and (parting := result.story.parting):
        story["parting"] |= {
            "base": parting.base and parting.base.as_dict(),
            "variant": parting.variant and parting.variant.as_dict(),
            "shared": [event.as_dict() for event in parting.shared],
        }
    return picked(result, *names) | {"story": story}


@options.game_command
@click.argument("entrants", nargs=-1, required=True, metavar="AI...")
@lab_options.seeds
@options.turns
@options.flag("--sequential", help="Stop as soon as one AI is clearly the best.")
@lab_options.html
@lab_options.workers
@options.as_json
def tournament(html: Path | None, as_json: bool, **given: Any) -> None:
    """Play AIs against each other, each of them in every seat.

    An AI is written as classic, as utility:personality=warlord, or as 'cmd:PROGRAM ARGUMENTS'
    for a client of `serve`'s protocol.
    """
    result = conduct(tournaments.tournament, html, **given)
    # No time is among them, so that the same command always prints the same JSON.
    names = ("wins", "share", "interval", "bonuses", "against")
    ais = {name: picked(entrant, *names) for name, entrant in result.ais.items()}
    fields = {"games": result.games, "ais": ais, "seats": result.seats}
    fields |= {"best": result.best} if given["sequential"] else {}
    conclude(result, partial(results.show, result), fields if as_json else None, html)


@options.game_command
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
def tune(vary: Iterable[str], metric: str | None, as_json: bool, **given: Any) -> None:
    """Search for the settings that hit a target or a maximum, and write them as a mod."""
    ranges = options.pairs(vary, "--vary", "KEY=LOW..HIGH")
    given["vary"] = {key: _read_range(text) for key, text in ranges.items()}
    if metric:
        [given["metric"]] = read_metrics([metric]).values()
    try:
        result = conduct(tuning.tune, given["out"], **given)
    except KeyboardInterrupt:
        terminal.say("Stopped. With --resume, it goes on from the last trial.", file=sys.stderr)
        raise
    fields = picked(result, "best", "tuned", "untuned", "trials") if as_json else None
    conclude(result, partial(results.show, result), fields)


def _read_range(text: str) -> Any:
    if ".." in text:
        # TOML has no .5, and people do.
        ends = (end.strip() for end in text.split(".."))
        return tuple(parse_value(f"0{end}" if end.startswith(".") else end) for end in ends)
    return read_values(text)
