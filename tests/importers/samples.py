"""The small maps in maps/, one of each format, and ways to look at what they become."""

import json
from pathlib import Path

import networkx as nx

from realpolitik.importers import import_map

MAPS = Path(__file__).parent / "maps"
SAMPLES = sorted(path.name for path in MAPS.iterdir() if path.suffix != ".dat")


def sample(name):
    return (MAPS / name).read_text(encoding="utf-8")


def read(folder, content, like="", **options):
    """Import text or bytes from a file whose name gives no hint of the format."""
    path = folder / "vale.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if like.startswith("cold_path"):
        options.setdefault("adjacency", MAPS / "cold_path.dat")
    return import_map(path, **options)


def read_changed(folder, name, *swaps, **options):
    """Import a sample with each (old, new) swapped."""
    text = sample(name)
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return read(folder, text, name, **options)


def collection(shapes, **columns):
    features = [
        {
            "type": "Feature",
            "properties": {"name": "abcdefgh"[n]} | {key: row[n] for key, row in columns.items()},
            "geometry": shape and shape.__geo_interface__,
        }
        for n, shape in enumerate(shapes)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def graph_of(scenario):
    graph = nx.Graph()
    for key, province in scenario.provinces.items():
        graph.add_node(key)
        for border in province.borders:
            to, turns = (border, 1) if isinstance(border, str) else (border.to, border.turns)
            graph.add_edge(key, to, turns=turns)
    return graph


def borders_of(scenario):
    return {tuple(sorted(ends)): turns for *ends, turns in graph_of(scenario).edges(data="turns")}


def relations_of(scenario):
    return {relation.between: relation.state for relation in scenario.relations}


def holdings_of(scenario):
    holdings = {land: [] for land in scenario.lands}
    for key, province in scenario.provinces.items():
        if province.owner:
            holdings[province.owner].append(key)
    return holdings


def said(notes):
    return "\n".join(notes)
