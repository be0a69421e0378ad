import pytest

from realpolitik import Game


def order(turn, land, name, province, troops, **more):
    return {
        "turn": turn,
        "land": land,
        "order": name,
        "province": province,
        "troops": troops,
    } | more


OUTPOST = {
    "rules": {"upkeep": 0, "entrench": 0},
    "lands": {"aria": {"capital": "keep"}, "borea": {}},
    "provinces": {
        "keep": {"owner": "aria", "army": 3000, "buildings": {"fort": 1}},
        "rear": {"owner": "aria", "army": 900, "borders": ["keep"]},
        "camp": {"owner": "borea", "army": 9000, "borders": ["keep"]},
    },
    "relations": [{"between": ["aria", "borea"], "state": "war"}],
    "orders": [
        order(1, "aria", "recruit", "keep", 500),
        order(2, "aria", "march", "rear", 700, to="keep"),
        order(3, "borea", "march", "camp", 1500, to="keep"),
        order(4, "aria", "march", "keep", 100, to="rear"),
        order(12, "borea", "march", "camp", 7000, to="keep"),
    ],
}

WATCH = """
mod.on("turn_end", function()
  local keep = world.province "keep"
  local spenders = flows.spenders(world.land "aria")
  mod.storage.seen = { flows.growth(keep), flows.growth(keep, 2), spenders }
end)
"""


def seen(game):
    return game.evaluate('storage("probe").seen')


def test_growth_counts_recruits_arrivals_attackers_and_departures(game_with):
    whole, last_two, spenders = seen(game_with(WATCH, OUTPOST).run(4))
    assert whole == (500 + 700 - 1500 - 100) / 4
    assert last_two == (-1500 - 100) / 2
    assert spenders == ["rear", "keep"]


def test_old_turns_and_old_owners_are_forgotten(game_with):
    game = game_with(WATCH, OUTPOST)
    assert seen(game.run(11))[0] == pytest.approx((700 - 1500 - 100) / 10)
    assert seen(game.run(1))[0] == 0


@pytest.mark.parametrize(("fog", "is_known"), [(0, True), (30, False)])
def test_under_fog_a_land_knows_only_its_own(game_with, fog, is_known):
    lua = """mod.ai("watcher", { turn = function(me)
      mod.storage[me.id] = flows.growth(world.province "keep")
    end })"""
    game = game_with(lua, OUTPOST, ai="watcher", settings={"rules.fog": fog}).run(3)
    growth = game.evaluate('storage("probe")')
    assert growth["aria"] == 600
    assert growth["borea"] == (600 if is_known else 0)


def test_the_record_is_saved(game_with, tmp_path):
    game = game_with(WATCH, OUTPOST).run(3)
    game.save(tmp_path / "save.json")
    assert seen(Game.load(tmp_path / "save.json").run(2)) == seen(game.run(2))
