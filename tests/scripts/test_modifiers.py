"""The strategist and the utility AI reckon with what mods' modifiers do."""

import pytest

from helpers import STILL, chain, of_type, relations

pytestmark = pytest.mark.parametrize("ai", ["strategist", "utility"])


def modify(what, **modifiers):
    listed = ", ".join(f"{name} = {percent}" for name, percent in modifiers.items())
    return f"""mod.on("game_start", function()
      world.modify {{ {what}, label = "test", modifiers = {{ {listed} }} }} end)"""


def front(ai, ours, theirs, **more):
    scenario = chain(("home", "aria", ours), ("pass", "borea", theirs), **more)
    scenario["lands"]["aria"] |= {"ai": ai, "personality": "warlord", "gold": 0}
    scenario["lands"]["borea"]["gold"] = 0
    for province in scenario["provinces"].values():
        province["richness"] = 9
    return scenario


@pytest.mark.parametrize(
    ("lua", "ours", "attacks"),
    [
        ("", 3000, True),
        (modify('province = "pass"', defence=300), 3000, False),
        (modify('land = "borea"', defence=300), 3000, False),
        (modify('province = "home"', attack=-80), 3000, False),
        ("", 700, False),
        (modify('province = "home"', attack=300), 700, True),
    ],
)
def test_it_attacks_only_where_the_ground_lets_it_win(start, ai, lua, ours, attacks):
    game = start(front(ai, ours, 1000, relations=relations(war="aria-borea")), lua).run(3)
    assert bool(of_type(game, "battle")) == attacks
    assert (game.provinces["pass"].owner == "aria") == attacks


@pytest.mark.parametrize(("percent", "threatens"), [(0, True), (1000, False)])
def test_a_neighbour_s_modifiers_deter_it(start, ai, percent, threatens):
    game = start(front(ai, 3000, 1000), modify('land = "borea"', defence=percent)).run(20)
    assert bool(of_type(game, "war_declared") + of_type(game, "ultimatum_issued")) == threatens


def test_it_keeps_a_smaller_army_where_upkeep_is_dear(start, ai):
    def army(lua):
        scenario = front(
            ai, 0, 0, rules=STILL | {"base_income": 100, "upkeep": 50, "troop_unit": 100}
        )
        scenario["provinces"]["home"] |= {"population": 10**7, "buildings": {"barracks": 1}}
        calm = f'require("{ai}").motive("war", "calm", function() return -1000 end)\n'
        settings = {"strategist.use.stances": False} if ai == "strategist" else {}
        game = start(scenario, calm + lua, settings=settings).run(30)
        assert not of_type(game, "troops_deserted")
        return game.lands["aria"].army

    assert 0 < army(modify('land = "aria"', upkeep=900)) < army("") / 3


def test_it_digs_where_a_modifier_raises_the_yield(start, ai):
    scenario = chain(("east", "aria", 0), ("west", "aria", 0), ai=ai)
    scenario["lands"]["aria"] |= {"gold": 15}
    for province in scenario["provinces"].values():
        province |= {"richness": 4, "buildings": {"barracks": 1}}
    game = start(scenario, modify('province = "west"', income=50))
    game.trace(["aria"])
    first, *_ = (note.details for note in game.run(8).notes if note.order == "build")
    assert (first["province"], first["building"]) == ("west", "mine")
