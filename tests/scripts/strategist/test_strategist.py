import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, ModError, ScenarioError, lab


def test_it_has_no_bonuses(start):
    land = start(ai="strategist").run(1).lands["aria"]
    assert land.bonuses == {"population_increase": 1, "money_increase": 1, "upgrade_province": 0}


@pytest.mark.parametrize(("rival", "share"), [("classic", 0.75), ("utility", 0.65)])
def test_it_wins_most_games_on_arena(rival, share):
    result = lab.tournament("arena", ["strategist", rival], seeds=[1001, 1002], jobs=1)
    assert result.ais["strategist"].share >= share


def test_a_war_is_the_same_when_traced_and_when_resumed(tmp_path):
    options = {"ai": "strategist", "orders": ["12 balmark declare_war other=raldor"]}
    plain, traced = Game("arena", **options).run(25), Game("arena", **options)
    traced.trace(traced.lands)
    traced.run(16).save(tmp_path / "save.json")
    assert any(event.other == "raldor" for event in of_type(plain, "battle"))
    assert traced.run(9).hash == plain.hash
    assert Game.load(tmp_path / "save.json").run(9).hash == plain.hash


@pytest.mark.parametrize(
    ("natives", "event"), [(500, "province_captured"), (50_000, "province_settled")]
)
def test_free_land_is_taken_or_bought_whichever_is_cheaper(start, natives, event):
    scenario = chain(("home", "aria", 0), ("wild", None, natives), ai="strategist", rules={})
    scenario["lands"]["aria"]["gold"] = 45
    scenario["provinces"]["home"]["population"] = 1_000_000
    scenario["provinces"]["wild"]["richness"] = 4
    assert of_type(start(scenario).run(1), event)


def test_it_masses_toward_the_land_that_it_plans_to_attack(start):
    scenario = chain(("rear", "aria", 9000), ("edge", "aria", 0), ("keep", "borea", 20_000))
    scenario["lands"]["aria"] |= {
        "ai": "strategist",
        "memory": {"target": "borea", "strategy": "recruit"},
    }
    assert start(scenario).run(1).provinces["edge"].army == 9000


@pytest.mark.parametrize(("has_moved", "owner"), [(True, "aria"), (False, "borea")])
def test_a_small_wave_is_enough_once_the_defender_has_moved(start, has_moved, owner):
    march = {"turn": 1, "land": "borea", "order": "march"}
    scenario = chain(
        ("home", "aria", 1500),
        ("ford", "borea", 1000),
        ("keep", "borea", 9000),
        ("rear", "borea", 0),
        relations=relations(war="aria-borea"),
        orders=[march | {"province": "keep", "to": "rear", "troops": 1}] if has_moved else [],
    )
    scenario["lands"]["aria"] |= {"ai": "strategist", "gold": 0}
    assert start(scenario).run(1).provinces["ford"].owner == owner


def test_troops_left_with_an_ally_come_home(start):
    scenario = chain(
        ("home", "aria", 5000),
        ("abroad", "borea", 0),
        relations=relations(alliance="aria-borea"),
        orders=[
            {"turn": 1, "land": "aria", "order": "march"}
            | {"province": "home", "to": "abroad", "troops": 5000}
        ],
    )
    scenario["lands"]["aria"]["ai"] = "strategist"
    game = start(scenario).run(1)
    assert game.provinces["home"].army == 0
    assert game.run(3).provinces["home"].army > 0


@pytest.mark.parametrize(
    "rules",
    [
        {"unit_cost": 0, "upkeep": 0},
        {"troop_unit": 5, "unit_cost": 8, "tax": 0},
        {"battle_luck": 30, "fort_defence": 0},
        {"mine_cost": 0, "lab_cost": 0, "barracks_cost": 0, "settle_cost": 0, "settle_step": 0},
        {"max_mines": 0, "lab_research": 0, "base_income": 0},
    ],
)
def test_it_fights_under_unusual_rules(start, rules):
    scenario = {"extends": "duel", "rules": rules, "relations": relations(war="aria-borea")}
    game = start(scenario, ai={"aria": "strategist", "borea": "idle"}).run(40)
    assert game.lands["aria"].score > game.lands["borea"].score


def test_a_mod_adds_a_personality_with_one_row(start):
    lua = 'require("strategist").personality("hermit", { caution = 3 })'

    def army(personality):
        settings = {"strategist.use.wars": False, "strategist.personality": personality}
        return start("arena", lua, ai="strategist", settings=settings).run(60).lands["lebor"].army

    assert army("hermit") > 1.5 * army("balanced")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"lands.aria.personality": "warlrod"}, "did you mean 'warlord'"),
        ({"lands.aria.memory": {"target": "boria"}}, "target must be another land.*'borea'"),
        ({"strategist.personality": "scholr"}, "did you mean 'scholar'"),
        ({"strategist.warlord.attack": -1}, "strategist.warlord.attack must be a number above 0"),
    ],
)
def test_a_bad_personality_or_target_is_refused(start, settings, words):
    with pytest.raises((ScenarioError, ModError), match=words):
        start(ai="strategist", settings=settings).run(1)
