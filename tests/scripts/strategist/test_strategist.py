import pytest

from helpers import chain, of_type, relations, star
from realpolitik import Game, ModError, ScenarioError, lab


def test_it_has_no_bonuses(start):
    land = start(ai="strategist").run(1).lands["aria"]
    assert land.bonuses == {"population_increase": 1, "money_increase": 1, "upgrade_province": 0}


@pytest.mark.claims
@pytest.mark.parametrize("fog", [0, 30])
@pytest.mark.parametrize("rival", ["classic", "utility"])
def test_it_wins_most_games_on_arena(rival, fog):
    options = {"seeds": range(1001, 1005), "settings": {"rules.fog": fog}, "jobs": 1}
    assert lab.tournament("arena", ["strategist", rival], **options).ais["strategist"].share >= 0.75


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


@pytest.mark.parametrize(("reserve", "owner"), [(0, "aria"), (9000, "borea")])
def test_it_takes_nothing_that_a_reserve_would_take_back(start, reserve, owner):
    entries = ("home", "aria", 1500), ("ford", "borea", 1000), ("keep", "borea", reserve)
    scenario = chain(*entries, relations=relations(war="aria-borea"))
    scenario["lands"]["aria"] |= {"ai": "strategist", "gold": 0}
    scenario["lands"]["borea"]["gold"] = 0
    assert start(scenario).run(1).provinces["ford"].owner == owner


def test_it_closes_a_gap_in_its_front_before_it_attacks(start):
    scenario = star(
        ("hub", "aria", 6000),
        ("gap", "aria", 0),
        ("prize", "borea", 3000),
        relations=relations(war="aria-borea"),
    )
    scenario["provinces"]["camp"] = {"owner": "borea", "army": 3000, "borders": ["gap"]}
    scenario["lands"]["aria"] |= {"ai": "strategist", "gold": 0}
    provinces = start(scenario).run(1).provinces
    assert provinces["gap"].army == pytest.approx(3000, rel=0.05)
    assert provinces["prize"].owner == "borea"


def test_it_fights_from_the_land_of_an_ally(start):
    entries = ("home", "aria", 20_000), ("near", "cyra", 0), ("edge", "cyra", 0)
    bonds = relations(alliance="aria-cyra", war="aria-borea cyra-borea")
    scenario = chain(*entries, ("keep", "borea", 500_000), relations=bonds)
    scenario["lands"]["aria"] |= {"ai": "strategist", "gold": 0}
    assert start(scenario).run(6).provinces["edge"].guests == {"aria": 20_000}


def test_it_sends_unpaid_troops_home_while_others_are_on_the_march(start):
    scenario = chain(
        ("home", "aria", 1_000_000),
        *((f"p{n}", "aria", 0) for n in range(6)),
        rules={},
        orders=[
            {"turn": 1, "land": "aria", "order": "march"}
            | {"province": "home", "to": "p5", "troops": 600_000}
        ],
    )
    scenario["lands"]["aria"] |= {"ai": "strategist", "gold": 0}
    game = start(scenario)
    game.trace(["aria"])
    assert game.run(1).provinces["home"].army == 0
    assert not [note.refusal for note in game.notes if note.refusal]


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
    scenario["provinces"] = {"ardent": {"army": 20_000}}
    game = start(scenario, ai={"aria": "strategist", "borea": "idle"}).run(40)
    assert len(game.lands["aria"].provinces) > len(game.lands["borea"].provinces)


def test_a_mod_adds_a_personality_with_one_row(start):
    lua = 'require("strategist").personality("hermit", { caution = 3 })'

    def army(personality):
        scenario = chain(
            ("home", "aria", 0),
            *((f"p{n}", "aria", 0) for n in range(4)),
            ("far", "borea", 0),
            rules={},
        )
        scenario["provinces"]["home"] |= {"population": 9_000_000, "richness": 20}
        scenario["lands"]["aria"] |= {"ai": "strategist", "personality": personality}
        return (
            start(scenario, lua, settings={"strategist.use.wars": False}).run(30).lands["aria"].army
        )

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
