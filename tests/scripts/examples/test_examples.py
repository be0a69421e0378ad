import pytest

from helpers import of_type
from realpolitik import Game
from realpolitik.lab.studies.check import check
from realpolitik.support import bundled

EXAMPLES = sorted(bundled.mods().keys() - bundled.libraries().keys())


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_passes_the_check(name):
    assert check(name, scenario="ultimatum", turns=20).ok


def test_the_hawk_arms_within_the_levy_and_wins():
    ai, settings = {"aria": "idle", "borea": "hawk"}, {"lands.borea.gold": 5000}
    game = Game("duel", mods=["hawk"], ai=ai, settings=settings).run(40)
    assert not game.lands["aria"].alive


def test_warmongers_plan_more_wars():
    plans = [
        len(of_type(Game("europe", mods=it).run(10), "strategy_changed"))
        for it in ([], ["warmongers"])
    ]
    assert plans[1] > 2 * plans[0]


def test_brutal_is_hard_with_changes_and_follows_what_is_set_on_hard():
    game = Game("duel", mods=["brutal"], difficulty="brutal", settings={"classic.hard.fear": 9})
    values = [game.settings[f"classic.brutal.{key}"].value for key in ("aggression", "fear")]
    assert (values, game.lands["aria"].bonuses["money_increase"]) == ([2, 9], 2)


def test_an_insult_makes_its_victim_the_one_to_attack():
    settings = {
        "classic.standard.peace.insult": 0.5,
        "insults.anger": 200,
        "provinces.ardent.army": 90_000,
    }
    game = Game("duel", mods=["insults"], settings=settings).run(6)
    assert of_type(game, "insult")[0].land == "aria"
    assert of_type(game, "strategy_changed")[0].land == "borea"


def test_a_blockade_comes_before_the_ultimatum_and_costs_its_target():
    game = Game("ultimatum", mods=["blockade"], settings={"blockade.chance": 1}).run(20)
    assert [it.kind for it in of_type(game, "strategy_changed")] == [
        "recruit",
        "blockade",
        "ultimatum",
    ]
    assert [it.turn for it in game.events if it.type.startswith("blockade")] == [13, 17]
    unblockaded = Game("ultimatum").run(16).lands["aria"].gold
    assert game.rewound().run(16).lands["aria"].gold < unblockaded


def test_a_blockade_is_a_modifier_that_lowers_income_while_it_lasts():
    def incomes(loss):
        settings = {"blockade.chance": 1, "blockade.loss": loss}
        game = Game("ultimatum", mods=["blockade"], settings=settings)
        return [game.run(turns).lands["aria"].income for turns in (12, 1, 4)]

    before, during, after = incomes(0)
    assert incomes(0.5) == [before, during // 2, after]


def test_the_hawk_conquers_an_idle_neighbour():
    assert Game("duel", ai={"aria": "idle", "borea": "hawk"}).run().lands["aria"].alive is False


def test_plague_spreads_along_borders_and_kills():
    game = Game("europe", mods=["plague"], ai="idle", settings={"plague.outbreak": 0.5}).run(12)
    spread = [
        it for it in of_type(game, "plague_spread") if game.events[it.cause - 1].type != "plague"
    ]
    assert spread
    for event in spread:
        assert game.graph.has_edge(event.province, game.events[event.cause - 1].province)
        assert (
            game.provinces[event.province].population
            < game.scenario.provinces[event.province].population
        )


def test_a_blockade_leaves_a_fallen_land_alone(start):
    lua = """mod.on("turn_start", function()
      if world.turn ~= 14 then return end
      for _, it in ipairs { table.unpack(world.land("aria").provinces) } do
        world.edit { province = it, owner = false }
      end
    end)"""
    game = start("ultimatum", lua, mods=["blockade"], settings={"blockade.chance": 1}).run(14)
    assert of_type(game, "blockade_begun") and not game.lands["aria"].alive
