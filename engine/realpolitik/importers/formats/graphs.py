"""GraphML files and networkx graphs: nodes are provinces, and edges are borders."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

import networkx as nx

from realpolitik.files.schema import LAST_TURN
from realpolitik.importers.formats import values
from realpolitik.importers.formats.columns import OWN_ID, Row, add_regions, choose_columns
from realpolitik.importers.formats.documents import each
from realpolitik.importers.formats.references import References
from realpolitik.importers.pipeline.draft import Draft, pair
from realpolitik.importers.pipeline.ids import folded, tidy

Edge = tuple[str, str, Row, bool]
"""From, to, attributes, and whether it is directed."""

_AXES = (("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"), ("x", "y"))
_BOX = ("x", "y", "width", "height")
_EDITORS_ID = re.compile(r"(n\d+::)*n\d+")


def read_networkx(draft: Draft, graph: "nx.Graph[Any]") -> None:
    draft.format = "networkx"
    draft.name = values.text(graph.name) or "Graph"
    draft.check_count("provinces", len(graph))
    keys: dict[Any, str] = {}
    nodes: dict[str, Row] = {}
    for node, attributes in graph.nodes(data=True):
        parts = node if isinstance(node, tuple) else (node,)
        key = tidy("_".join(map(str, parts))) or "province"
        while key in nodes:
            key += "_"
        keys[node], nodes[key] = key, _plain(attributes)
    directed = graph.is_directed()
    edges = [(keys[a], keys[b], _plain(data), directed) for a, b, data in graph.edges(data=True)]
    _read(draft, nodes, edges)


def _plain(attributes: Mapping[Any, Any]) -> Row:
    """With numpy's numbers and arrays as Python's own."""
    return {
        str(name): value.tolist() if hasattr(value, "tolist") else value
        for name, value in attributes.items()
    }


def read_graphml(draft: Draft, root: Element) -> None:
    draft.format = "graphml"
    graphs = root.findall("graph")
    if not graphs:
        draft.refuse("has no <graph>")
    if len(graphs) > 1:
        draft.notes.left_out.append("every <graph> but the first")
    graph = graphs[0]
    # A node that holds a graph is a folder in yEd, not a place.
    elements = [node for node in each(graph, "node") if node.find("graph") is None]
    draft.check_count("provinces", len(elements))
    keys = root.findall("key")
    names = {key.get("id", ""): tidy(key.get("attr.name") or key.get("id", "")) for key in keys}
    defaults: dict[str, dict[str, str | None]] = {"node": {}, "edge": {}}
    for kind, declared in product(defaults, keys):
        if declared.get("for", "all") in (kind, "all") and declared.findtext("default"):
            defaults[kind][declared.get("id", "")] = declared.findtext("default")

    def attributes(element: Element) -> dict[str, Any]:
        plain = (data for data in element.findall("data") if not len(data))
        given = defaults[element.tag] | {data.get("key", ""): data.text for data in plain}
        return {names.get(key, key): text for key, text in given.items()}

    nodes: dict[str, Row] = {}
    for number, element in enumerate(elements, 1):
        key = tidy(element.get("id", ""))
        if not key or key in nodes:
            cause = f"its id '{key[:60]}' is taken" if key else "it has no id"
            draft.refuse(cause, key=f"<node> number {number}")
        nodes[key] = _drawn(element) | attributes(element)
    directed = folded(graph.get("edgedefault", "")) == "directed"
    edges = []
    for edge in each(graph, "edge"):
        source, target = tidy(edge.get("source", "")), tidy(edge.get("target", ""))
        is_directed = values.flag(edge.get("directed", directed))
        edges.append((source, target, attributes(edge), is_directed))
    if graph.find("hyperedge") is not None:
        draft.notes.left_out.append("hyperedges")
    _read(draft, nodes, edges)


def _drawn(node: Element) -> dict[str, Any]:
    """The label and the place that yEd keeps in its own elements, with y pointing down."""
    found: dict[str, Any] = {}
    for label in each(node, "nodelabel"):
        if tidy(label.text or ""):
            found.setdefault("label", label.text)
    for box in each(node, "geometry"):
        x, y, width, height = (values.number(box.get(name, 0)) for name in _BOX)
        if x is not None and y is not None:
            found |= {"x": x + (width or 0) / 2, "y": -y - (height or 0) / 2}
    return found


def _read(draft: Draft, nodes: dict[str, Row], edges: Sequence[Edge]) -> None:
    if not nodes:
        draft.refuse("has no nodes")
    nodes = {key: {**row, OWN_ID: key} for key, row in nodes.items()}
    columns = choose_columns(draft, list(nodes.values()))
    add_regions(draft, nodes, columns)
    for key, region in draft.regions.items():
        if region.id is None and not ("name" in columns and _EDITORS_ID.fullmatch(key)):
            region.id = key
    _place(draft, nodes)

    references = References(draft, "node", nodes)
    directed = all(edge[3] for edge in edges)
    mentions = references.borders((one, other, None) for one, other, _, _ in edges)
    if edges:
        draft.add_borders(mentions, from_both_sides=directed)
    _slow_down(draft, references, edges)
    references.report()


def _place(draft: Draft, nodes: dict[str, Row]) -> None:
    present = {name for row in nodes.values() for name in row}
    found = (values.first_known(names, present) for names in _AXES)
    axes = next((names for names in found if len(names) == 2), None)
    draft.geographic = axes is not None and folded(axes[0]) != "x"
    for key, row in nodes.items():
        place = [row.get(axis) for axis in axes] if axes else row.get("position", row.get("pos"))
        if isinstance(place, str):
            place = place.strip("()[]! ").replace(",", " ").split()
        if isinstance(place, list | tuple) and len(place) >= 2:
            draft.regions[key].position = values.point(*place[:2])


def _slow_down(draft: Draft, references: References, edges: Iterable[Edge]) -> None:
    unreadable = []
    for source, target, row, _ in edges:
        one, other = references.find(source), references.find(target)
        given = next((row[name] for name in row if folded(name) == "turns"), None)
        if given is None or one is None or other is None or one == other:
            continue
        turns = values.amount(given)
        if turns and turns <= LAST_TURN:
            draft.borders[pair(one, other)] = turns
        else:
            unreadable.append(draft.between(one, other))
    draft.left_out("value", unreadable, "'turns' must be a whole number, 1 or more")
