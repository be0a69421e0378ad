import re

import pytest

from importers.samples import borders_of, read, read_changed, said, sample
from realpolitik import ScenarioError

BORDERS = {
    ("ashford", "brene"),
    ("ashford", "cold_harbour"),
    ("brene", "cold_harbour"),
    ("brene", "dunmow"),
    ("cold_harbour", "elm"),
    ("dunmow", "fenwick"),
    ("elm", "fenwick"),
}


@pytest.mark.parametrize("format", ["conquest", "domination"])
def test_both_formats_are_read(tmp_path, format):
    made = read_changed(tmp_path, f"{format}.map")
    assert made.format == format
    assert set(borders_of(made.scenario)) == BORDERS
    harbour = made.scenario.provinces["cold_harbour"]
    assert (harbour.name, harbour.position) == ("Cold Harbour", (10, -50))
    assert made.notes.repaired == []


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r",\d+,\d+", ""),
        (r",\d+,\d+", ",,"),
        (r",(Up|Low)lands", ""),
        (",", ";"),
        (",", "\t"),
        ("Cold Harbour", '"Cold Harbour"'),
        (r"\[Territories\]", "[ TERRITORIES ],,,"),
        (r"\[Territories\]", "[Countries]"),
        (r"(?s)\A.*(?=\[Terr)", ""),
    ],
)
def test_conquest_dialects(tmp_path, pattern, replacement):
    made = read(tmp_path, re.sub(pattern, replacement, sample("conquest.map")))
    assert set(borders_of(made.scenario)) == BORDERS
    assert made.notes.repaired == []


def test_faulty_borders_are_mended_and_reported(tmp_path):
    faulty = ("Lowlands,Dunmow,Elm", "Lowlands,Dunmow,Dunmow,Fenwick,Narnia")
    made = read_changed(tmp_path, "conquest.map", faulty)
    assert set(borders_of(made.scenario)) == BORDERS
    assert made.notes.repaired == [
        "1 one-way border (Elm - Fenwick): opened both ways",
        "1 doubled border (Fenwick - Dunmow): counted once",
    ]
    assert "(Fenwick): from a province to itself" in said(made.notes.left_out)
    assert "('Narnia')" in said(made.notes.left_out)


def test_domination_names_may_hold_spaces_and_repeat(tmp_path):
    made = read_changed(tmp_path, "domination.map", ("Elm", "Area 51"), ("Fenwick", "Area 51"))
    assert ("area_51", "area_51_2") in borders_of(made.scenario)
    assert "duplicate name (Area 51)" in said(made.notes.repaired)


@pytest.mark.parametrize(
    ("name", "swap", "message"),
    [
        ("conquest.map", ("Elm,50", "Dunmow,50"), ":15: 'Dunmow' is also the territory on line 14"),
        ("conquest.map", ("Elm,50", "ASHFORD,1,1,Uplands,ashford\nElm,50"), ":15: .* could mean"),
        ("domination.map", ("5 Elm", "4 Elm"), ":16: number 4 is also the country on line 15"),
        ("domination.map", ("6 4 5", "6 4 Elm"), ":25: 'Elm' is not the number of a country"),
        ("domination.map", ("[borders]", "[notes]"), r"no rows under \[borders\]"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, name, swap, message):
    with pytest.raises(ScenarioError, match=message):
        read_changed(tmp_path, name, swap)


def test_a_file_cut_short_is_refused(tmp_path):
    text = sample("conquest.map")
    with pytest.raises(ScenarioError, match=r":10: .*Brëne.*cut short"):
        read(tmp_path, text[: text.index("Brëne,50")])
