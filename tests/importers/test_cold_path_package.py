import json
import struct

import pytest

from importers.samples import MAPS, read, read_changed, said, sample
from realpolitik import Limits, ScenarioError

BLANK = {"lands": {"One": {}}, "provinces": {"ashford": {"o": "One"}}}
VALE = {"adjacency": sample("cold_path.dat"), "vale": sample("cold_path.json")}


def package(sections, version=1, **changes):
    index, body = [], b""
    for id, content in sections.items():
        data = content if isinstance(content, bytes) else content.encode()
        encoding = {"adjacency": "text", "pictures": "binary"}.get(id, "json")
        entry = {"id": id, "encoding": encoding, "size": len(data), "offset": len(body)}
        index.append(entry | changes)
        body += data
    head = json.dumps({"sections": index}).encode()
    return struct.pack(">4sBI", b"CPMP", version, len(head)) + head + body


def test_a_package_gives_the_game_of_its_two_files(tmp_path):
    made = read(tmp_path, package({"pictures": b"\x00\xff\x9d", **VALE}))
    assert made == read_changed(tmp_path, "cold_path.json")


def test_the_blank_scenario_is_taken_only_if_asked_for(tmp_path):
    data = package({"generated_scenario": json.dumps(BLANK), **VALE})
    made = read(tmp_path, data)
    assert len(made.scenario.lands) == 3
    assert "1 other scenario (generated_scenario)" in said(made.notes.left_out)
    assert list(read(tmp_path, data, part="generated_scenario").scenario.lands) == ["one"]


def test_a_package_gives_borders_and_places_to_a_scenario_beside_it(tmp_path):
    info = {"provinces": [{"position": [5, 7]}, {"position": [9, 1]}]}
    path = tmp_path / "two.map"
    path.write_bytes(package({"map_info": json.dumps(info), "adjacency": "1 2\r\n2 1"}))
    scenario = json.dumps({"lands": {"A": {}}, "provinces": [{"o": "A"}, {}]})
    made = read(tmp_path, scenario, adjacency=path)
    assert (made.borders, made.scenario.provinces["province_2"].position) == (1, (9, 1))


def test_a_package_cut_anywhere_says_so(tmp_path):
    data = package(VALE)
    for length in range(4, len(data), 7):
        with pytest.raises(ScenarioError, match="package that ends too soon"):
            read(tmp_path, data[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (package(VALE, version=2), "version 2; only 1"),
        (package(VALE, offset=-1), r"index: .*sections\[0\].offset"),
        (package(VALE, offset=0, size=500), "sections overlap"),
        (package(VALE, size=2**60), "ends too soon, in its section 'adjacency'"),
        (package(VALE, compression="zlib"), "is compressed"),
        (package(VALE).replace(b"[{", b"[?", 1), r"\(index\):1: is not valid JSON"),
        (package(VALE | {"vale": '{\n"lands": ?}'}), r"\(vale\):2: is not valid JSON"),
        (package(VALE | {"vale": b"\x9d\x00\x00\x01\xff"}), r"\(vale\): is binary data"),
        (package(VALE | {"adjacency": "1 2"}), r"\(adjacency\): names only 0 of the 5"),
        (package({"vale": VALE["vale"]}), "no section 'adjacency'"),
        (package({"adjacency": "1 2"}), "no scenario"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_pointed_out(tmp_path, data, message):
    with pytest.raises(ScenarioError, match=message):
        read(tmp_path, data)


def test_limits_and_options(tmp_path):
    with pytest.raises(ScenarioError, match="over the limit provinces = 2"):
        read(tmp_path, package(VALE), limits=Limits(provinces=2))
    with pytest.raises(ScenarioError, match="--adjacency: is not needed"):
        read(tmp_path, package(VALE), adjacency=MAPS / "cold_path.dat")
