import json

import pytest

from importers.samples import borders_of, holdings_of, read, read_changed, relations_of, sample
from realpolitik import Limits, ScenarioError


@pytest.mark.parametrize("name", ["cold_path.lua", "cold_path.json"])
def test_a_scenario_is_read(tmp_path, name):
    made = read_changed(tmp_path, name)
    scenario, provinces = made.scenario, made.scenario.provinces
    assert holdings_of(scenario) == {
        "aria": ["ashford", "brene"],
        "civ_1": ["cold_harbour"],
        "cyra": ["dunmow"],
    }
    assert (made.format, made.borders) == ("cold-path", 6)
    assert [key for key, province in provinces.items() if province.sea] == ["gulf"]
    assert (scenario.lands["civ_1"].name, scenario.lands["civ_1"].gold) == ("Boréa", 70)
    assert scenario.lands["aria"].capital == "brene"
    assert (provinces["ashford"].population, provinces["ashford"].buildings) == (4_000, {"fort": 1})
    assert provinces["brene"].army == 600
    assert relations_of(scenario) == {("aria", "civ_1"): "war", ("aria", "cyra"): "alliance"}


def test_numbered_provinces_count_from_one(tmp_path):
    adjacency = tmp_path / "adjacency.dat"
    adjacency.write_text("1 2\n2 1 3\n3 2", encoding="utf-8")
    provinces = [{"o": "A"}, {"water": True}, {"o": "A"}]
    text = json.dumps({"lands": {"A": {"capital": 3}}, "provinces": provinces})
    scenario = read(tmp_path, text, adjacency=adjacency).scenario
    assert set(borders_of(scenario)) == {("province_1", "sea_2"), ("province_3", "sea_2")}
    assert scenario.lands["a"].capital == "province_3"


def test_doubtful_entries_are_reported(tmp_path):
    adjacency = tmp_path / "adjacency.dat"
    adjacency.write_text(sample("cold_path.dat") + "elm dunmov", encoding="utf-8")
    notes = read_changed(tmp_path, "cold_path.json", ("70", "-70"), adjacency=adjacency).notes
    assert notes.repaired[0].startswith("1 name (dunmov): has no line")
    assert notes.left_out[0].startswith("1 value (civ_1): money")


def test_the_adjacency_file_is_needed_and_must_fit(tmp_path):
    with pytest.raises(ScenarioError, match="--adjacency FILE"):
        read(tmp_path, sample("cold_path.lua"))
    other = tmp_path / "other.dat"
    other.write_text("1 2\n2 1 elm", encoding="utf-8")
    with pytest.raises(ScenarioError, match=r"other\.dat: names only 1 of the 5 provinces"):
        read_changed(tmp_path, "cold_path.lua", adjacency=other)


def test_a_lua_scenario_can_reach_nothing(tmp_path):
    proof = tmp_path / "proof"
    with pytest.raises(ScenarioError, match="io"):
        read_changed(tmp_path, "cold_path.lua", ("return", f"io.open([[{proof}]], 'w') return"))
    assert not proof.exists()


def test_a_lua_scenario_that_never_ends_is_stopped(tmp_path):
    endless = ("return", "while true do end return")
    with pytest.raises(ScenarioError, match="instructions"):
        read_changed(tmp_path, "cold_path.lua", endless, limits=Limits(instructions=100_000))


@pytest.mark.parametrize("name", ["vale.txt", "borders.dat"])
def test_a_map_is_never_written_over_its_source(tmp_path, name):
    (tmp_path / "borders.dat").write_text(sample("cold_path.dat"), encoding="utf-8")
    made = read_changed(tmp_path, "cold_path.json", adjacency=tmp_path / "borders.dat")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(ScenarioError, match="which is being imported"):
        made.write(tmp_path / name, overwrite=True)
    assert (tmp_path / name).read_bytes() == before


def test_troops_abroad_are_not_lost(tmp_path):
    swaps = [('{"o": "Cyra"}', '{"o": "Cyra", "a": {"Aria": 50, "Cyra": 7, "civ_1": 20}}')]
    provinces = read_changed(tmp_path, "cold_path.json", *swaps).scenario.provinces
    assert [provinces[key].army for key in ("brene", "dunmow", "cold_harbour")] == [600, 57, 20]
