"""`realpolitik import`."""

from pathlib import Path

import click

from realpolitik.cli.shared import map_output, options
from realpolitik.files.overwrite_guard import note_input


def _property(flag: str, holding: str) -> options.Decorator:
    meaning = f"Holds {holding}. Default: a guess; '' for none."
    return options.text(flag, metavar="PROPERTY", help=meaning)


@click.command(epilog="The content of FILE tells its format.")
@click.argument("file", type=options.PATH)
@map_output.out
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
@map_output.common
def import_map(
    file: Path,
    out: Path,
    id: str | None,
    name: str | None,
    owner: str | None,
    population: str | None,
    adjacency: Path | None,
    part: str | None,
    lands: int | None,
    seed: int,
    force: bool,
    as_json: bool,
    limits: tuple[str, ...],
) -> None:
    """Turn a foreign map into a scenario.

    Reads GeoJSON, TopoJSON, Azgaar's Fantasy Map Generator, TripleA, Conquest, Domination,
    Cold Path and GraphML.
    """
    from realpolitik import importers

    for source in filter(None, (file, adjacency)):
        note_input(source, f"{source}, which is being imported")
    map_output.check(out, force)
    bounds = options.read_limits(limits)
    made = importers.import_map(
        file,
        id=id,
        name=name,
        owner=owner,
        population=population,
        adjacency=adjacency,
        part=part,
        lands=lands,
        seed=seed,
        limits=bounds,
    )
    map_output.deliver(made, out, force, as_json, bounds, f"{file.name} ({made.format})")
