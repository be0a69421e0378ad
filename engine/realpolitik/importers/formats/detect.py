"""Telling a map's format by its content, and handing it to its reader."""

import re
from pathlib import Path
from typing import Any

from realpolitik.files.text import read_bytes
from realpolitik.importers.formats import (
    azgaar,
    cold_path,
    cold_path_package,
    documents,
    geojson,
    graphs,
    risk,
    topojson,
    triplea,
    wrong_files,
)
from realpolitik.importers.pipeline.draft import Draft
from realpolitik.importers.pipeline.geometry import PiledUp

_PROPERTIES = ("GeoJSON and GraphML, or TopoJSON", ("geojson", "topojson", "graphml"))
_FORMATS_OF_OPTION = {
    "adjacency": ("Cold Path", ("cold-path",)),
    "part": ("TopoJSON and Cold Path's packages", ("topojson", "cold-path")),
    **dict.fromkeys(("id", "name", "owner", "population"), _PROPERTIES),
}
_WEB_PAGE = re.compile(r"\s*<(!doctype )?html", re.I)
_XML_PLACE = re.compile(r"<!--.*?(?:-->|\Z)|(<)(?:node|territory)\s", re.S)
_OUR_SCENARIO = re.compile(r"^\[(lands|provinces)[.\]]", re.M)
_LUA_SCENARIO = re.compile(r"""\bprovinces(["']\])?\s*+=\s*+\{""")


def read(draft: Draft, path: Path) -> None:
    data = read_bytes(path, draft.limits)
    if data.startswith(cold_path_package.MAGIC):
        cold_path.read_package(draft, data)
    else:
        try:
            _read_text(draft, documents.as_declared(data), path)
        except PiledUp:
            draft.refuse("its polygons lie on top of one another; export a single layer of areas")
    # An option that had no effect is a misunderstanding worth stopping for.
    for name, (purpose, formats) in _FORMATS_OF_OPTION.items():
        if getattr(draft.options, name) is not None and draft.format not in formats:
            draft.refuse(f"is for {purpose}, and this is {draft.format}", key=f"--{name}")


def _read_text(draft: Draft, data: bytes, path: Path) -> None:
    text = wrong_files.as_text(draft, data)
    if not text.strip():
        draft.refuse("is empty")
    if text.lstrip().startswith("<"):
        _read_xml(draft, text)
    elif documents.JSON_START.match(text):
        # Counting is quicker than parsing. But Azgaar's features, which have a height, are cells.
        if '"height"' not in text:
            draft.check_count("provinces", text.count('"Feature"'))
        _read_json(draft, documents.parse_json(draft, text))
    elif risk.SIGNATURE.search(text):
        risk.read(draft, text)
    elif _OUR_SCENARIO.search(text):
        draft.refuse("is a scenario already; play it with `realpolitik run`")
    elif _LUA_SCENARIO.search(text):
        _read_lua(draft, text)
    elif text.lstrip().startswith(("{", "[{")):
        _read_json(draft, documents.parse_json(draft, text.lstrip()))
    elif path.suffix.lower() == ".dat":
        draft.refuse("looks like Cold Path's adjacency file; import the scenario, with --adjacency")
    else:
        wrong_files.refuse_unknown(draft, text)


def _read_xml(draft: Draft, text: str) -> None:
    if _WEB_PAGE.match(text):
        draft.refuse(wrong_files.BY_XML_ROOT["html"])
    # Parsing tens of megabytes takes far longer than counting.
    draft.check_count("provinces", _XML_PLACE.findall(text).count("<"))
    root = documents.parse_xml(draft, text)
    if root.tag == "game":
        triplea.Reader(draft, root).read()
    elif root.tag == "graphml":
        graphs.read_graphml(draft, root)
    else:
        other = f"is XML about <{root.tag[:40]}>, not TripleA's <game> or <graphml>"
        draft.refuse(wrong_files.BY_XML_ROOT.get(root.tag, other))


def _read_json(draft: Draft, document: Any) -> None:
    if isinstance(document, list) and all(_is_feature(item) for item in document):
        document = {"features": document}
    if not isinstance(document, dict):
        draft.refuse("holds a list or several JSON documents, where one map should be")
    if azgaar.is_cells(document):
        azgaar.read_cells(draft, document)
    elif azgaar.is_zones(document):
        draft.refuse(f"is Azgaar's export of zones; {azgaar.RIGHT_EXPORT}")
    elif "features" in document or _is_feature(document):
        geojson.read(draft, document)
    elif azgaar.is_export(document):
        azgaar.read_export(draft, document)
    elif cold_path.is_scenario(document):
        cold_path.read(draft, document)
    elif topojson.is_topology(document):
        topojson.read(draft, document)
    elif "coordinates" in document or "geometries" in document:
        shapes = document.get("geometries", [document])
        features = [{"geometry": shape} for shape in shapes] if isinstance(shapes, list) else None
        geojson.read(draft, {"features": features})
    else:
        draft.refuse(
            "is JSON, but has neither GeoJSON's 'features', TopoJSON's 'arcs', "
            "Azgaar's 'pack', nor Cold Path's 'lands' and 'provinces'"
        )


def _is_feature(item: object) -> bool:
    return isinstance(item, dict) and "geometry" in item


def _read_lua(draft: Draft, text: str) -> None:
    from realpolitik.scripting.bridge.data_file import read_lua_table

    table = read_lua_table(text, draft.file, draft.limits)
    if not cold_path.is_scenario(table):
        draft.refuse("must return a table with 'lands' and 'provinces', as Cold Path's do")
    cold_path.read(draft, table)
