import pytest

from importers.samples import (
    borders_of,
    holdings_of,
    read,
    read_changed,
    relations_of,
    said,
    sample,
)
from realpolitik import ScenarioError

NAME = "triplea.xml"


def test_a_game_is_read(tmp_path):
    made = read_changed(tmp_path, NAME)
    scenario, provinces = made.scenario, made.scenario.provinces
    assert scenario.name == "The Vale"
    assert holdings_of(scenario) == {
        "aria": ["ashford", "brene"],
        "cyra": ["elm"],
        "kingdom_of_borea": ["dunmow"],
    }
    assert provinces["gulf"].sea
    assert [provinces[key].richness for key in ("ashford", "brene", "elm")] == [5, 3, 0]
    assert (scenario.lands["aria"].capital, scenario.lands["aria"].gold) == ("brene", 24)
    assert [provinces[key].army for key in ("ashford", "peak", "elm")] == [3_000, 2_000, 0]
    assert provinces["ashford"].buildings == {"barracks": 1}
    assert borders_of(scenario)["ashford", "peak"] == 10
    assert relations_of(scenario) == {
        ("aria", "cyra"): "alliance",
        ("aria", "kingdom_of_borea"): "war",
    }
    assert "4 units at sea or abroad" in made.notes.left_out
    assert "Spectator" in said(made.notes.left_out)


def test_old_spellings(tmp_path):
    old = [("ttach", "ttatch"), ("Impassable", "Impassible"), ("PUs", "IPCs")]
    assert read_changed(tmp_path, NAME, *old).scenario == read_changed(tmp_path, NAME).scenario


def test_large_figures_are_scaled_to_the_rules(tmp_path):
    swaps = [('name="5"', 'name="500"'), ('name="3"', 'name="100"'), ('"3" owner', '"60" owner')]
    provinces = read_changed(tmp_path, NAME, *swaps).scenario.provinces
    assert (provinces["ashford"].richness, provinces["brene"].richness) == (5, 1)
    assert 6_000 <= provinces["ashford"].army < 60_000


def test_nested_loops_take_every_pair(tmp_path):
    provinces = read_changed(tmp_path, NAME, ("$:$", "$^$")).scenario.provinces
    assert (provinces["ashford"].richness, provinces["brene"].richness) == (3, 3)


def test_a_declared_legacy_encoding_is_used(tmp_path):
    text = sample(NAME).replace("UTF-8", "windows-1251").replace("Brëne", "Тверь")
    assert read(tmp_path, text.encode("cp1251")).scenario.provinces["тверь"].name == "Тверь"


def test_no_dtd_or_entity_is_resolved(tmp_path):
    dtd = tmp_path / "game.dtd"
    dtd.write_text('<!ENTITY title "Secret">', encoding="utf-8")
    use = ("The Vale", "&title;")
    with pytest.raises(ScenarioError, match=r":4: .*undefined entity"):
        read_changed(tmp_path, NAME, use, ("game.dtd", dtd.as_uri()))
    for subset in ('<!ENTITY title "Secret">', f'<!ENTITY % all SYSTEM "{dtd.as_uri()}"> %all;'):
        with pytest.raises(ScenarioError, match="entities, which are never resolved"):
            read_changed(tmp_path, NAME, use, ('SYSTEM "game.dtd"', f"[{subset}]"))


def test_variables_that_double_without_end_are_refused(tmp_path):
    doubling = "".join(
        f'<variable name="v{n + 1}">' + f'<element name="$v{n}$"/>' * 2 + "</variable>"
        for n in range(60)
    )
    with pytest.raises(ScenarioError, match="expand to more than"):
        read_changed(tmp_path, NAME, ("</variableList>", doubling + "</variableList>"))
