import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, ModError, OrderRefused, ScenarioError


def at(moment, code):
    return f'mod.on("{moment}", function() {code} end)\n'


def modify(subject, more="", **modifiers):
    listed = ", ".join(f"{name} = {percent}" for name, percent in modifiers.items())
    return f'world.modify {{ {subject}, label = "test", modifiers = {{ {listed} }}, {more} }}\n'


def test_an_embargo_lowers_income_until_troops_desert_and_then_ends(start, three, tmp_path):
    three["rules"] |= {"base_income": 100, "upkeep": 4000}
    three["lands"]["a"] |= {"gold": 0, "technologies": ["writing", "banking"]}
    game = start(three, at("game_start", modify('land = "a"', "turns = 2", income=-65)))
    assert (game.lands["a"].income, game.lands["a"].upkeep) == (50, 80)
    assert game.lands["a"].modifier_terms["income"] == {"banking": 15, "test": -65}
    assert game.evaluate('{ land("a").income, land("a").modifier_terms.income.test }') == [50, -65]
    game.run(1).save(tmp_path / "s.json")
    assert [it.land for it in of_type(game, "troops_deserted")] == ["a"]
    for each in (game, Game.load(tmp_path / "s.json")):
        assert each.lands["a"].income == 50
        assert each.run(1).lands["a"].income == each.evaluate('land("a").income') == 115


def test_a_label_replaces_and_empty_modifiers_remove(start, three):
    first = at("game_start", modify('land = "a"', attack=10) + modify('land = "a"', defence=20))
    game = start(three, first + at("turn_end", modify('land = "a"')))
    assert game.evaluate('{ land("a").modifiers.attack, land("a").modifiers.defence }') == [0, 20]
    assert not any(game.run(1).lands["a"].modifiers.values())


@pytest.mark.parametrize(
    ("subject", "modifiers", "left"),
    [
        ('province = "b1"', {}, 50),
        ('province = "b1"', {"defence": 25}, 25),
        ('province = "b2"', {"defence": 25}, 50),
        ('province = "a1"', {"attack": 100}, 100),
        ('province = "a0"', {"attack": 100}, 50),
        ('land = "a"', {"attack": 100}, 100),
    ],
)
def test_a_province_modifies_those_who_defend_it_or_set_out_from_it(
    start, subject, modifiers, left
):
    row = [("a0", "a", 0), ("a1", "a", 150), ("b1", "b", 100), ("b2", "b", 0)]
    scenario = chain(*row, relations=relations(war="a-b"))
    game = start(scenario, at("game_start", modify(subject, **modifiers)))
    game.order("a", "march", province="a1", to="b1", troops=150)
    assert game.fork().run(1).provinces["b1"].army == left


def test_a_province_modifies_its_own_yield_people_lab_and_garrison(start, three):
    three["rules"] |= {"growth": 100, "upkeep": 100}
    for id in ("a1", "a2"):
        three["provinces"][id] |= {"richness": 10, "buildings": {"lab": 1}}
    percents = dict.fromkeys(("income", "growth", "research", "upkeep"), 100)
    game = start(three, at("game_start", modify('province = "a1"', **percents)))
    assert (game.lands["a"].income, game.lands["a"].upkeep) == (30, 3)
    game.order("a", "research", technology="drill")
    game.order("a", "march", province="a1", to="a2", troops=100)
    assert game.evaluate('land("a").upkeep') == 2
    assert [game.run(1).provinces["a1"].population, game.provinces["a2"].population] == [
        102_000,
        101_000,
    ]
    assert game.lands["a"].research == 6


STABLES = """mod.building("stables",
  { cost = 20, most = 2, requires = { "drill" }, modifiers = { attack = 15 } })"""


def test_a_mods_building_is_bought_like_any_other(start, three):
    three["lands"]["a"]["technologies"] = ["drill"]
    game = start(three, STABLES, orders=["1 a build province=a1 building=stables"]).run(1)
    assert game.evaluate('land("a"):price("stables", "a1")') == 40
    game.order("a", "build", province="a1", building="stables")
    assert (game.lands["a"].gold, game.provinces["a1"].modifiers["attack"]) == (40, 30)
    assert game.evaluate(
        '{ province("a1").buildings.stables, province("a2").buildings.stables }'
    ) == [2, 0]
    assert game.fork().evaluate('province("a1").modifier_terms.attack.stables') == 30
    assert game.counters["probe", "building", "stables"] == 2
    with pytest.raises(OrderRefused, match="no room"):
        game.order("a", "build", province="a1", building="stables")
    assert (
        game.refusal("b", "build", province="b1", building="stables") == "stables needs drill first"
    )


def test_a_scenario_can_begin_with_a_mods_building_only_if_the_mod_is_there(start, three):
    three["provinces"]["a1"]["buildings"] = {"stables": 1}
    assert start(three, STABLES).evaluate('province("a1").modifiers.attack') == 15
    with pytest.raises(ScenarioError, match=r"scenario\.toml:\d+: .*no building 'stables'"):
        start(three)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ('province = "a1", buildings = { frot = 1 }', "did you mean 'fort'"),
        ('province = "a1", buildings = { fort = 2 }', "at most 1"),
        ('land = "a", gold = -5', "must be 0 or more"),
    ],
)
def test_a_refused_edit_is_an_error_at_its_line_which_a_dry_run_foretells(
    start, three, edit, message
):
    game = start(three, "\n" + at("turn_end", f"world.edit {{ {edit} }}"))
    is_allowed, refusal = game.evaluate(f"{{ world.can_edit {{ {edit} }} }}")
    assert not is_allowed and message in refusal
    with pytest.raises(ModError, match=rf"probe\.lua:2: .*{message}"):
        game.run(1)


def test_an_order_whose_payment_is_refused_does_not_pay_out(start, three):
    lua = """mod.order("hire", { act = function(me)
      world.edit { land = me, gold = me.gold - 500 }
      world.edit { province = me.capital, army = 9000 }
    end })"""
    game = start(three, lua)
    assert game.evaluate('world.can_edit { land = "a", gold = 0 }') and game.lands["a"].gold == 100
    with pytest.raises(ModError, match=r"probe\.lua:2: gold: must be 0 or more"):
        game.order("a", "hire")
    assert game.lands["a"].army == 200
