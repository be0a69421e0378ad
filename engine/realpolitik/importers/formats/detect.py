"""Telling a map's format by its content, and handing it to its reader."""

import re
from pathlib import Path
from typing import Any

from realpolitik.files.text import decode, read_bytes
from realpolitik.importers.formats import (
    azgaar,
    cold_path,
    documents,
    geojson,
    graphs,
    risk,
    triplea,
)
from realpolitik.importers.pipeline.draft import Draft
from realpolitik.importers.pipeline.options import Options

FORMATS = "GeoJSON, Azgaar's JSON or cells, TripleA, Conquest, Domination, Cold Path and GraphML"
_TO_GEOJSON = "convert it to GeoJSON first, with mapshaper, ogr2ogr or QGIS"
_NATIVE_AZGAAR = f"is Azgaar's own save file; load it and, {azgaar.RIGHT_EXPORT}"

# Files that people bring in place of the right one, by how they begin.
_MISTAKEN = {
    rb"(\xef\xbb\xbf)?[\d.a-z]+(\||%7C)File(\s|%20)can": _NATIVE_AZGAAR,
    rb"M[CS]4[A-Za-z0-9+/]{100}": _NATIVE_AZGAAR,
    rb"\x1f\x8b": "is compressed; unpack it first. If it is a save of Azgaar's or of TripleA's, "
    "use Azgaar's full JSON export, or the XML file in the TripleA map's games folder",
    rb"PK\x03\x04": "is a zip archive; unpack it, and import the map inside "
    "(for TripleA, an XML file in its games folder)",
    rb"\x00\x00\x27\x0a": f"is a shapefile; {_TO_GEOJSON}",
    rb"```": "begins with a Markdown fence; remove the ``` lines around the map",
    rb"SQLite format 3": f"is a GeoPackage or another database; {_TO_GEOJSON}",
    rb"\x89PNG|\xff\xd8\xff|GIF8|BM.{4}\x00\x00": f"is a picture; the formats are {FORMATS}",
}
_MISTAKEN_XML = {
    "kml": f"is KML; {_TO_GEOJSON}",
    "gexf": "is GEXF; export the graph as GraphML instead",
    "svg": f"is an SVG drawing, which has no borders; if it is Azgaar's, {azgaar.RIGHT_EXPORT}",
    "html": "is a web page; download the raw file that it shows",
}
_WEB_PAGE = re.compile(r"\s*<(!doctype )?html", re.I)
_XML_PLACE = re.compile(r"<!--.*?(?:-->|\Z)|(<)(?:node|territory)\s", re.S)
_OUR_SCENARIO = re.compile(r"^\[(lands|provinces)[.\]]", re.M)
_LUA_SCENARIO = re.compile(r"""\bprovinces(["']\])?\s*+=\s*+\{""")


def read(draft: Draft, path: Path, options: Options) -> None:
    data = read_bytes(path, draft.limits)
    for beginning, message in _MISTAKEN.items():
        if re.match(beginning, data[:200], re.S):
            draft.refuse(message)
    data = documents.as_declared(data)
    text = decode(data, draft.file)
    if not text.isascii() and data.decode("utf-8", "ignore").isascii() and b"\0" not in data:
        draft.notes.repaired.append("text that is not UTF-8: read as Windows-1252")
    if not text.strip():
        draft.refuse("is empty")
    if text.lstrip().startswith("<"):
        _read_xml(draft, text, options)
    elif documents.JSON_START.match(text):
        # Counting is quicker than parsing. But Azgaar's features, which have a height, are cells.
        if '"height"' not in text:
            draft.check_count("provinces", text.count('"Feature"'))
        _read_json(draft, documents.parse_json(draft, text), options)
    elif risk.SIGNATURE.search(text):
        risk.read(draft, text)
    elif _OUR_SCENARIO.search(text):
        draft.refuse("is a scenario already; play it with `realpolitik run`")
    elif _LUA_SCENARIO.search(text):
        _read_lua(draft, text, options)
    elif text.lstrip().startswith(("{", "[{")):
        _read_json(draft, documents.parse_json(draft, text.lstrip()), options)
    elif path.suffix.lower() == ".dat":
        draft.refuse("looks like Cold Path's adjacency file; import the scenario, with --adjacency")
    else:
        draft.refuse(f"is in no known format; the formats are {FORMATS}")
    _check_options(draft, options)


def _read_xml(draft: Draft, text: str, options: Options) -> None:
    if _WEB_PAGE.match(text):
        draft.refuse(_MISTAKEN_XML["html"])
    # Parsing tens of megabytes takes far longer than counting.
    draft.check_count("provinces", _XML_PLACE.findall(text).count("<"))
    root = documents.parse_xml(draft, text)
    if root.tag == "game":
        triplea.read(draft, root)
    elif root.tag == "graphml":
        graphs.read_graphml(draft, root, options)
    else:
        other = f"is XML about <{root.tag[:40]}>, not TripleA's <game> or <graphml>"
        draft.refuse(_MISTAKEN_XML.get(root.tag, other))


def _read_json(draft: Draft, document: Any, options: Options) -> None:
    if isinstance(document, list) and all(_is_feature(item) for item in document):
        document = {"features": document}
    if not isinstance(document, dict):
        draft.refuse("holds a list or several JSON documents, where one map should be")
    if azgaar.is_cells(document):
        azgaar.read_cells(draft, document)
    elif azgaar.is_zones(document):
        draft.refuse(f"is Azgaar's export of zones; {azgaar.RIGHT_EXPORT}")
    elif "features" in document or _is_feature(document):
        geojson.read(draft, document, options)
    elif azgaar.is_export(document):
        azgaar.read_export(draft, document)
    elif cold_path.is_scenario(document):
        cold_path.read(draft, document, options.adjacency)
    elif "arcs" in document:
        draft.refuse(f"is TopoJSON; {_TO_GEOJSON}")
    elif "coordinates" in document or "geometries" in document:
        shapes = document.get("geometries", [document])
        features = [{"geometry": shape} for shape in shapes] if isinstance(shapes, list) else None
        geojson.read(draft, {"features": features}, options)
    else:
        draft.refuse(
            "is JSON, but has neither GeoJSON's 'features', Azgaar's 'pack', "
            "nor Cold Path's 'lands' and 'provinces'"
        )


def _is_feature(item: object) -> bool:
    return isinstance(item, dict) and "geometry" in item


def _read_lua(draft: Draft, text: str, options: Options) -> None:
    from realpolitik.scripting.bridge.data_file import read_lua_table

    table = read_lua_table(text, draft.file, draft.limits)
    if not isinstance(table, dict) or not cold_path.is_scenario(table):
        draft.refuse("must return a table with 'lands' and 'provinces', as Cold Path's do")
    cold_path.read(draft, table, options.adjacency)


def _check_options(draft: Draft, options: Options) -> None:
    """An option that had no effect is a misunderstanding worth stopping for."""
    if options.adjacency is not None and draft.format != "cold-path":
        draft.refuse(f"is for Cold Path, and this is {draft.format}", key="--adjacency")
    for name in ("id", "name", "owner", "population"):
        if getattr(options, name) is not None and draft.format not in ("geojson", "graphml"):
            draft.refuse(f"is for GeoJSON and GraphML, and this is {draft.format}", key=f"--{name}")
