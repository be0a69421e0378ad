"""Files that people bring in place of a map: what each is, and what to bring instead."""

import re
from typing import NoReturn

from realpolitik.files.text import binary_kind, decode
from realpolitik.importers.formats.azgaar import RIGHT_EXPORT
from realpolitik.importers.pipeline.draft import Draft

FORMATS = (
    "the formats are GeoJSON, TopoJSON, Azgaar's JSON or cells, TripleA, Conquest, Domination, "
    "Cold Path and GraphML"
)
_TO_GEOJSON = "convert it to GeoJSON first, with mapshaper, ogr2ogr or QGIS"
_NATIVE_AZGAAR = f"is Azgaar's own save file; load it and, {RIGHT_EXPORT}"
_UNPACK = "unpack it, and import the map inside (for TripleA, an XML file in its games folder)"

_BY_BEGINNING = {
    rb"(\xef\xbb\xbf)?[\d.a-z]+(\||%7C)File(\s|%20)can": _NATIVE_AZGAAR,
    rb"M[CS]4[A-Za-z0-9+/]{100}": _NATIVE_AZGAAR,
    rb"```": "begins with a Markdown fence; remove the ``` lines around the map",
    rb"version https://git-lfs": "is a Git LFS pointer; fetch the file that it stands for",
    rb"\x1f\x8b": "is compressed; unpack it first. If it is a save of Azgaar's or of TripleA's, "
    "use Azgaar's full JSON export, or the XML file in the TripleA map's games folder",
    rb"\x00\x00\x27\x0a": f"is a shapefile; {_TO_GEOJSON}",
    rb"\x03.[\x01-\x0c][\x01-\x1f].{3}\x00": f"is a shapefile's dBase table; {_TO_GEOJSON}",
    rb"SQLite format 3": f"is a GeoPackage or another SQLite database; {_TO_GEOJSON}",
    rb"fgb\x03": f"is FlatGeobuf; {_TO_GEOJSON}",
    rb"PAR1\x15": f"is Parquet; {_TO_GEOJSON}",
    rb".{6}OSMHeader": f"is OpenStreetMap data; {_TO_GEOJSON}",
    rb"\x80[\x02-\x05][\x95c]": "is a Python pickle; write the graph as GraphML instead",
}
BY_XML_ROOT = {
    "kml": f"is KML; {_TO_GEOJSON}",
    "gexf": "is GEXF; export the graph as GraphML instead",
    "svg": f"is an SVG drawing, which has no borders; if it is Azgaar's, {RIGHT_EXPORT}",
    "html": "is a web page; download the raw file that it shows",
}
_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")


def as_text(draft: Draft, data: bytes) -> str:
    """The file's text, unless it is something else."""
    for beginning, message in _BY_BEGINNING.items():
        if re.match(beginning, data[:300], re.S):
            draft.refuse(message)
    if kind := binary_kind(data):
        is_packed = "archive" in kind or "compressed" in kind
        draft.refuse(f"is {kind}; {_UNPACK if is_packed else FORMATS}")
    return decode(data, draft.file)


def refuse_unknown(draft: Draft, text: str) -> NoReturn:
    kind = "binary data" if _CONTROL.search(text[:1000]) else "in no known format"
    draft.refuse(f"is {kind}; {FORMATS}")
