"""Damaged and mistaken input ends in a clear error or a valid scenario."""

import bz2
import gzip
import json
import lzma
import os
import pickle
import re
from random import Random

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from importers.samples import SAMPLES, graph_of, read, read_changed, sample
from realpolitik import Limits, ScenarioError
from realpolitik.files import scenario as scenario_files

pytestmark = pytest.mark.filterwarnings("ignore:.*is not Unicode, and was read as")

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

ODD_WORDS = [
    *("", " ", "\n", ",", '"', "\\", "[", "]", "{", "}", "<", "&", "@", "$", ";", "\x1b", "\x7f"),
    *("0", "1", "2", "-1", "0.5", "1e308", "1e-320", "1e999", "9" * 30, "9" * 5000, "NaN", "²"),
    *("null", "true", "nil", "\\ud800", "\u202e", "Aria", "Ashford", "Gulf", "ß", "İ"),
]
ODD_VALUES = [None, True, 0, 1, 2, -1, 0.5, 1e308, 1e-320, 10**400, float("nan"), "", "x", "\ud800"]
ODD_VALUES += [[], {}, [None], [[]], [[0, 0]], {"i": 1}, "Aria"]


def error_or_valid(folder, content, like, **options):
    try:
        made = read(folder, content, like, **options)
    except ScenarioError as error:
        assert all(problem.file and problem.message for problem in error.problems)
        return
    path = made.write(folder / "out.toml", overwrite=True)[0]
    written = scenario_files.read(path)[0]
    assert written.provinces == made.scenario.provinces
    assert nx.is_connected(graph_of(written))


@st.composite
def mangled(draw, text):
    words = re.findall(r"\w+|\W", text)
    for _ in range(draw(st.integers(1, 3))):
        # Most changes to punctuation stop at the syntax; those to words get further.
        places = [at for at, word in enumerate(words) if word[:1].isalnum()]
        at = draw(st.sampled_from(places or [0]) | st.integers(0, len(words)))
        span = draw(st.sampled_from([1, 1, 1, 1, 0, 8, len(words)]))
        words[at : at + span] = [draw(st.sampled_from(ODD_WORDS + words[::7]))]
    return "".join(words)


@pytest.mark.parametrize("name", SAMPLES)
@fuzz
@given(data=st.data())
def test_damaged_text(tmp_path, name, data):
    error_or_valid(tmp_path, data.draw(mangled(sample(name))), name)


@fuzz
@given(text=mangled(sample("cold_path.dat")))
def test_damaged_adjacency(tmp_path, text):
    path = tmp_path / "adjacency.dat"
    path.write_bytes(text.encode())
    error_or_valid(tmp_path, sample("cold_path.json"), "cold_path", adjacency=path)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith("json")])
@fuzz
@given(data=st.data())
def test_json_with_values_of_the_wrong_kind(tmp_path, name, data):
    document = json.loads(sample(name))
    places = list(slots(document))
    for at in data.draw(st.lists(st.integers(0, len(places) - 1), min_size=1, max_size=3)):
        holder, key = places[at]
        holder[key] = data.draw(st.sampled_from(ODD_VALUES))
    error_or_valid(tmp_path, json.dumps(document), name)


@pytest.mark.parametrize("name", SAMPLES)
def test_input_over_a_limit_is_refused(tmp_path, name):
    with pytest.raises(ScenarioError, match="over the limit provinces = 2; raise it with --limit"):
        read_changed(tmp_path, name, limits=Limits(provinces=2))
    with pytest.raises(ScenarioError, match="over the limit lands = 1"):
        read_changed(tmp_path, name, lands=2, limits=Limits(lands=1))
    with pytest.raises(ScenarioError, match="over the limit file_mb = 0"):
        read_changed(tmp_path, name, limits=Limits(file_mb=0))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"1.97.05|File can be loaded in azgaar.github.io|2024", "Azgaar's own save.*JSON > full"),
        (gzip.compress(b"{}"), "is compressed"),
        (b"PK\x03\x04", "zip archive"),
        (b"\x00\x00\x27\x0a\x00", "shapefile; convert it to GeoJSON"),
        (b"\x89PNG\r\n", "is a picture"),
        (b'{"type": "Topology", "arcs": []}', "TopoJSON with no 'objects'"),
        (b"%PDF-1.7\n%\xe2\xe3", "is a PDF"),
        (bz2.compress(b"{}"), "is compressed"),
        (lzma.compress(b"{}"), "is compressed"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
        (b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml", "spreadsheet"),
        (b"\x1bLuaT\0\x19\x93\r\n\x1a\n\4\b\bxV\0\0\0\0\0\0", "compiled Lua"),
        (pickle.dumps(nx.path_graph(2), 4), "pickle; write the graph as GraphML"),
        (Random(1).randbytes(2_000), "is binary data"),
        (bytes(range(1, 40)), "is binary data"),
        (bytes(100), "is binary data"),
        (b"ABCD\x01\x00\x00\x03" + b'{"a": 1}' * 900 + b"\x9d\x00", "is binary data"),
        (b'{"features": [{"geometry": {"type": "LineString"}}]}', "only 1 LineString.*cells"),
        (b'{"features": [\n{"geometry": ', ":2: is not valid JSON: it ends too soon"),
        (b'{"a": ' * 100_000, "nested too deeply"),
        (b"<game>\n<map>", ":2: is not well-formed XML: it ends too soon"),
        (b"<kml/>", "is KML"),
        (b"<!DOCTYPE html><p>", "is a web page"),
        (b"[lands.aria]\n", "is a scenario already"),
        (b"Dear diary", "no known format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_file_is_named_for_what_it_is(tmp_path, content, message):
    with pytest.raises(ScenarioError, match=message):
        read(tmp_path, content)


def test_an_option_for_another_format_is_refused(tmp_path):
    with pytest.raises(ScenarioError, match="--owner: is for GeoJSON and GraphML"):
        read_changed(tmp_path, "conquest.map", owner="country")
