"""Files as people really save them give the same game as clean ones."""

import codecs
import re

import pytest

from importers.samples import SAMPLES, read, read_changed, sample

WAYS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16, no mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "stray spaces": lambda text: (
        "\n " + text.replace("\n", " \t\n  ").replace(",", " , ")
    ).encode(),
    "split accents": lambda text: text.replace("ë", "e\u0308", 1).encode(),
}


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", SAMPLES)
def test_encodings_line_ends_and_spaces(tmp_path, name, way):
    clean = read_changed(tmp_path, name)
    saved = read(tmp_path, WAYS[way](sample(name)), name)
    assert (saved.scenario, saved.shapes) == (clean.scenario, clean.shapes)
    assert saved.notes.repaired == clean.notes.repaired


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("way", [*WAYS, "trailing commas", "capitals"])
def test_the_adjacency_file(tmp_path, way):
    text, path = sample("cold_path.dat"), tmp_path / "adjacency.dat"
    others = {"trailing commas": text.replace("\n", ",\n"), "capitals": text.upper()}
    path.write_bytes(WAYS[way](text) if way in WAYS else others[way].encode())
    saved = read_changed(tmp_path, "cold_path.json", adjacency=path).scenario
    clean = read_changed(tmp_path, "cold_path.json").scenario
    assert saved.provinces["elm"] == clean.provinces["elm"]
    assert (saved.lands, list(saved.provinces)) == (clean.lands, list(clean.provinces))


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(("json", "map"))])
def test_trailing_commas(tmp_path, name):
    if name.endswith("json"):
        text = re.sub(r"(?<=[\d\"\]}])(?=\s*[\]}])", ",", sample(name))
    else:
        text = sample(name).replace("\n", ",,\n")
    assert read(tmp_path, text, name) == read_changed(tmp_path, name)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("conquest.map", ",Cold Harbour", ",cold  HARBOUR "),
        ("conquest.map", ",Uplands", ",UPLANDS"),
        ("domination.map", "[borders]", "[Borders]"),
        ("triplea.xml", 't2="Gulf"', 't2=" GULF"'),
        ("triplea.xml", 'owner="Aria"', 'owner="aria "'),
        ("triplea.xml", 'attachTo="Peak"', 'attachTo="peak"'),
        ("triplea.xml", 'water="true"', 'water="True"'),
        ("vale.graphml", 'source="bre"', 'source="BRE"'),
        ("vale.geojson", '"Borea", "pop_2020": 1200', '"BOREA ", "pop_2020": "1 200"'),
        ("cold_path.json", '"o": "Aria"', '"o": "ARIA"'),
        ("cold_path.json", '"capital": "brene"', '"capital": "Brene"'),
        ("cold_path.lua", 'o = "Undeveloped_land"', 'o = "undeveloped_land"'),
        ("azgaar.json", '"Enemy"', '"enemy "'),
    ],
)
def test_other_letter_case_in_references(tmp_path, name, old, new):
    clean = read_changed(tmp_path, name).scenario
    assert read_changed(tmp_path, name, (old, new)).scenario == clean
