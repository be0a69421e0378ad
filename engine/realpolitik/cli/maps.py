"""`realpolitik import` and `realpolitik generate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from realpolitik.cli.shared.options import (
    AsJson,
    LimitOptions,
    check_outputs,
    print_json,
    read_limits,
)
from realpolitik.cli.shared.parameters import Argument, Option
from realpolitik.files.overwrite_guard import note_input
from realpolitik.report import terminal
from realpolitik.support.escaping import one_line
from realpolitik.support.limits import MEGABYTE, Limits

if TYPE_CHECKING:
    from realpolitik.importers import Map

Output = Annotated[
    Path,
    Option("--out", "-o", metavar="OUT.toml", help="The scenario to write; shapes go beside it."),
]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="For the map's own dice.")]


def _property(holding: str) -> Any:
    return Option(metavar="PROPERTY", help=f"Holds {holding}. Default: a guess; '' for none.")


def import_map(
    file: Annotated[Path, Argument(metavar="FILE", help="Its content tells its format.")],
    out: Output,
    id: Annotated[str | None, _property("a province's id")] = None,
    name: Annotated[str | None, _property("a province's name")] = None,
    owner: Annotated[str | None, _property("its owner")] = None,
    population: Annotated[str | None, _property("its population")] = None,
    adjacency: Annotated[
        Path | None, Option(metavar="FILE", help="The borders of a Cold Path scenario.")
    ] = None,
    lands: Annotated[
        int | None, Option(metavar="N", help="Deal this many fair realms, in place of any owners.")
    ] = None,
    seed: Seed = 1,
    force: Force = False,
    as_json: AsJson = False,
    limits: LimitOptions = None,
) -> None:
    """Turn a foreign map into a scenario.

    Reads GeoJSON, Azgaar's Fantasy Map Generator, TripleA, Conquest, Domination, Cold Path and
    GraphML.
    """
    from realpolitik import importers

    for source in filter(None, (file, adjacency)):
        note_input(source, f"{source}, which is being imported")
    _check_output(out, force)
    bounds = read_limits(limits)
    made = importers.import_map(
        file,
        id=id,
        name=name,
        owner=owner,
        population=population,
        adjacency=adjacency,
        lands=lands,
        seed=seed,
        limits=bounds,
    )
    _deliver(made, out, force, as_json, bounds, f"{file.name} ({made.format})")


def generate(
    out: Output,
    provinces: Annotated[int, Option(metavar="N", help="How many, seas included.")] = 120,
    lands: Annotated[int, Option(metavar="N", help="How many.")] = 6,
    symmetric: Annotated[bool, Option("--symmetric", help="Make every seat equal.")] = False,
    seed: Seed = 1,
    force: Force = False,
    as_json: AsJson = False,
    limits: LimitOptions = None,
) -> None:
    """Make a random map. The same options give the same map."""
    from realpolitik import importers

    _check_output(out, force)
    bounds = read_limits(limits)
    made = importers.generate(provinces, lands, seed=seed, symmetric=symmetric, limits=bounds)
    _deliver(made, out, force, as_json, bounds, f"{made.scenario.name}, seed {seed}")


def _check_output(out: Path, force: bool) -> None:
    from realpolitik.importers.pipeline.result import check_free, shapes_path

    check_outputs(out)
    # A pipe has no folder to put the shapes in.
    if out.is_file() or not out.exists():
        check_outputs(shapes_path(out))
    check_free(out, force)


def _deliver(
    made: "Map", out: Path, force: bool, as_json: bool, limits: Limits, title: str
) -> None:
    from realpolitik.importers.pipeline.draft import counted

    files = made.write(out, overwrite=force)
    if (size := out.stat().st_size) > limits.file_mb * MEGABYTE:
        terminal.warn(f"{out} is large: play it with --limit file_mb={size // MEGABYTE + 1}")
    scenario, notes = made.scenario, made.notes
    doubts = {"Repaired": notes.repaired, "Left out": notes.left_out}
    if as_json:
        for heading, phrases in doubts.items():
            for phrase in phrases:
                terminal.warn(one_line(f"{heading.lower()}: {phrase}"))
        print_json(made.summary())
        return
    seas = sum(province.sea for province in scenario.provinces.values())
    counts = (
        counted(len(scenario.provinces), "province") + f" ({seas:,} sea)" * bool(seas),
        counted(made.borders, "border"),
        counted(len(scenario.lands), "land"),
    )
    terminal.say(one_line(f"{title}: {', '.join(counts)}"), style="bold")
    for heading, phrases in ({"Read": notes.read, "Made up": notes.made_up} | doubts).items():
        for at, phrase in enumerate(phrases):
            terminal.say(f"  {'' if at else heading:<10}{one_line(phrase)}")
    written = " and ".join(map(str, files))
    typed = f'"{out}"' if " " in str(out) else out
    terminal.say(one_line(f"Wrote {written}. Play it with: realpolitik run {typed}"))
