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
from realpolitik import Game, ScenarioError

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
    assert [provinces[key].army for key in ("ashford", "peak", "elm")] == [3_000, 2_000, 4_000]
    assert provinces["ashford"].buildings == {"barracks": 1}
    assert borders_of(scenario)["ashford", "peak"] == 10
    assert relations_of(scenario) == {
        ("aria", "cyra"): "alliance",
        ("aria", "kingdom_of_borea"): "war",
    }
    assert "4 units abroad or at sea: brought home" in made.notes.repaired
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


def added(before, *elements):
    return f"</{before}>", "".join(elements) + f"</{before}>"


def unit(territory, owner):
    placed = f'<unitPlacement unitType="infantry" territory="{territory}" owner="{owner}"/>'
    return added("unitInitialize", placed)


def options(territory, **values):
    head = f'<attachment name="territoryAttachment" attachTo="{territory}">'
    body = [f'<option name="{name}" value="{value}"/>' for name, value in values.items()]
    return added("attachmentList", head, *body, "</attachment>")


def owned(territory, owner):
    return added("ownerInitialize", f'<territoryOwner territory="{territory}" owner="{owner}"/>')


@pytest.mark.parametrize(
    ("territory", "stands_in"), [("Elm", "elm"), ("Dunmow", "brene"), ("Peak", "ashford")]
)
def test_troops_abroad_stay_with_an_ally_or_go_home(tmp_path, territory, stands_in):
    before = read_changed(tmp_path, NAME).scenario.provinces
    after = read_changed(tmp_path, NAME, unit(territory, "Aria")).scenario.provinces
    gains = {key: after[key].army - before[key].army for key in after if after[key] != before[key]}
    assert gains == {stands_in: 1_000}


def test_of_two_capitals_the_first_on_the_map_holds(tmp_path):
    early = ("<attachmentList>", "<attachmentList>" + options("Brëne")[1].split("</attachmentL")[0])
    made = read_changed(tmp_path, NAME, early, options("Ashford", capital="Aria"))
    assert made.scenario.lands["aria"].capital == "ashford"


@pytest.mark.parametrize(("more", "gold"), [(6, 30), (-4, 20), (-99, 0)])
def test_gifts_of_money_add_up(tmp_path, more, gold):
    gift = f'<resourceGiven player="Aria" resource="PUs" quantity="{more}"/>'
    made = read_changed(tmp_path, NAME, added("resourceInitialize", gift))
    assert made.scenario.lands["aria"].gold == gold


def test_an_option_with_an_empty_loop_value_is_skipped(tmp_path):
    first = (
        '<option name="production"',
        '<option name="production" value="2"/><option name="production"',
    )
    provinces = read_changed(tmp_path, NAME, first, ('name="3"', 'name=""')).scenario.provinces
    assert (provinces["ashford"].richness, provinces["brene"].richness) == (5, 2)


@pytest.mark.parametrize(
    ("marks", "steps", "plays"),
    [
        ('isHidden="true" defaultType="DoesNothing"', "", False),
        ('isHidden="true"', '<step player="Aria"/>', False),
        ('isHidden="true" defaultType="AI"', '<step player="Cyra"/>', True),
        ('defaultType="DoesNothing"', "", True),
    ],
)
def test_a_hidden_player_that_does_nothing_leaves_natives(tmp_path, marks, steps, plays):
    swaps = [('name="Cyra"', f'name="Cyra" {marks}'), added("game", steps), unit("Elm", "Cyra")]
    scenario = read_changed(tmp_path, NAME, *swaps).scenario
    assert ("cyra" in scenario.lands) == plays
    assert (scenario.provinces["elm"].owner, scenario.provinces["elm"].army) == (
        "cyra" if plays else None,
        1_000,
    )


@pytest.mark.parametrize(
    ("swaps", "stays"),
    [
        ([], False),
        ([owned("Far", "Aria")], False),
        ([added("map", '<territory name="Debt"/><connection t1="Far" t2="Debt"/>')], False),
        ([owned("Far", "Aria"), unit("Far", "Aria")], True),
        ([owned("Far", "Spectator")], True),
        ([options("Far", production=2)], True),
        ([options("Far", isImpassable="true")], True),
    ],
)
def test_what_is_cut_off_and_of_no_use_only_keeps_accounts(tmp_path, swaps, stays):
    made = read_changed(tmp_path, NAME, added("map", '<territory name="Far"/>'), *swaps)
    assert ("far" in made.scenario.provinces) == stays
    assert ("only for keeping accounts" in said(made.notes.left_out)) != stays


@pytest.mark.parametrize("lands", [None, 2])
@pytest.mark.parametrize("swaps", [[], [owned("Far", "Aria"), unit("Far", "Aria")]])
def test_impassable_ground_with_no_way_in_is_scenery(tmp_path, swaps, lands):
    far = [added("map", '<territory name="Far"/>'), options("Far", isImpassable="true")]
    made = read_changed(tmp_path, NAME, *far, *swaps, lands=lands)
    scenery = made.scenario.provinces["far"]
    assert (scenery.borders, scenery.owner) == ((), None)
    assert Game(made.write(tmp_path / "map.toml")[0]).run(5).provinces["far"].owner is None
