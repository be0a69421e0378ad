"""`realpolitik import` and `generate`. They load the geometry libraries only once they run."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from realpolitik.cli.shared import options
from realpolitik.files.overwrite_guard import note_input
from realpolitik.report import terminal
from realpolitik.support.escaping import one_line
from realpolitik.support.limits import MEGABYTE

if TYPE_CHECKING:
    from realpolitik.importers import Map

_out = options.file(
    "--out",
    "-o",
    metavar="OUT.toml",
    required=True,
    help="The scenario to write; shapes go beside it.",
)
_common = options.together(
    options.number("--seed", type=options.AtLeast(0), default=1, help="For the map's own dice."),
    options.flag("--force", help="Replace files that exist."),
    options.as_json,
    options.limits,
)


def _property(flag: str, holding: str) -> options.Decorator:
    meaning = f"Holds {holding}. Default: a guess; '' for none."
    return options.text(flag, metavar="PROPERTY", help=meaning)


@click.command(epilog="The content of FILE tells its format.")
@click.argument("source", type=options.PATH, metavar="FILE")
@_out
@_property("--id", "a province's id")
@_property("--name", "a province's name")
@_property("--owner", "its owner")
@_property("--population", "its population")
@options.file("--adjacency", help="The borders of a Cold Path scenario.")
@options.text(
    "--part",
    metavar="NAME",
    help="Which object of a TopoJSON file, or scenario of a Cold Path package.",
)
@options.number("--lands", help="Deal this many fair realms, in place of any owners.")
@_common
def import_map(**given: Any) -> None:
    """Turn a foreign map into a scenario.

    Reads GeoJSON, TopoJSON, Azgaar's Fantasy Map Generator, TripleA, Conquest, Domination,
    Cold Path and GraphML.
    """
    from realpolitik import importers

    for source in filter(None, (given["source"], given["adjacency"])):
        note_input(source, f"{source}, which is being imported")
    _make(importers.import_map, lambda made: f"{given['source'].name} ({made.format})", **given)


@click.command()
@_out
@options.number("--provinces", default=120, help="How many, seas included.")
@options.number("--lands", default=6, help="How many.")
@options.flag("--symmetric", help="Make every seat equal.")
@_common
def generate(**given: Any) -> None:
    """Make a random map. The same options give the same map."""
    from realpolitik import importers

    _make(importers.generate, lambda made: f"{made.scenario.name}, seed {given['seed']}", **given)


def _make(
    maker: Callable[..., "Map"],
    title: Callable[["Map"], str],
    out: Path,
    force: bool,
    as_json: bool,
    **keywords: Any,
) -> None:
    from realpolitik.importers.pipeline.draft import counted
    from realpolitik.importers.pipeline.result import check_free, shapes_path

    options.check_outputs(out, shapes_path(out))
    check_free(out, force)
    made = maker(**keywords)
    files = made.write(out, overwrite=force)
    if (size := out.stat().st_size) > keywords["limits"].file_mb * MEGABYTE:
        terminal.warn(f"{out} is large: play it with --limit file_mb={size // MEGABYTE + 1}")
    scenario, notes = made.scenario, made.notes
    doubts = {"Repaired": notes.repaired, "Left out": notes.left_out}
    if as_json:
        for heading, phrases in doubts.items():
            for phrase in phrases:
                terminal.warn(one_line(f"{heading.lower()}: {phrase}"))
        options.print_json(made.summary())
        return
    seas = sum(province.sea for province in scenario.provinces.values())
    counts = (
        counted(len(scenario.provinces), "province") + f" ({seas:,} sea)" * bool(seas),
        counted(made.borders, "border"),
        counted(len(scenario.lands), "land"),
    )
    terminal.say(one_line(f"{title(made)}: {', '.join(counts)}"), style="bold")
    for heading, phrases in ({"Read": notes.read, "Made up": notes.made_up} | doubts).items():
        for at, phrase in enumerate(phrases):
            terminal.say(f"  {'' if at else heading:<10}{one_line(phrase)}")
    written = " and ".join(map(str, files))
    typed = f'"{out}"' if " " in str(out) else out
    terminal.say(one_line(f"Wrote {written}. Play it with: realpolitik run {typed}"))
