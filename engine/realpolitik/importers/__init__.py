"""Other people's maps, and generated ones, as scenarios."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import networkx as nx

from realpolitik.files.overwrite_guard import guarding, note_input
from realpolitik.importers.formats import detect, graphs
from realpolitik.importers.generator import generate
from realpolitik.importers.pipeline.draft import Draft, Options
from realpolitik.importers.pipeline.finish import finish
from realpolitik.importers.pipeline.result import Map
from realpolitik.support import gc_pause
from realpolitik.support.limits import DEFAULT_LIMITS, Limits

__all__ = ["Map", "generate", "import_map"]


def import_map(
    source: "str | PathLike[str] | nx.Graph[Any]",
    *,
    id: str | None = None,
    name: str | None = None,
    owner: str | None = None,
    population: str | None = None,
    adjacency: str | PathLike[str] | None = None,
    part: str | None = None,
    lands: int | None = None,
    seed: int = 1,
    limits: Limits | None = None,
) -> Map:
    """Read a map file of any known format, or any networkx graph. Raises `ScenarioError`.

    `id`, `name`, `owner` and `population` name the properties that hold them; each is guessed
    if not given, and `""` uses none. `part` names an object of a TopoJSON file, or a scenario of a
    Cold Path package. `lands` deals that many realms, by the dice of `seed`.
    """
    limits = limits or DEFAULT_LIMITS
    borders = None if adjacency is None else Path(adjacency)
    options = Options(id, name, owner, population, borders, part)
    with guarding() as inputs, gc_pause.paused():
        if isinstance(source, nx.Graph):
            draft = Draft("the graph", limits, options)
            graphs.read_networkx(draft, source)
        else:
            draft = Draft(str(source), limits, options)
            for path in filter(None, (Path(source), borders)):
                note_input(path, f"{path}, which is being imported")
            detect.read(draft, Path(source))
    made = finish(draft, lands=lands, seed=seed, cross_narrows=True)
    return replace(made, _sources=dict(inputs))
