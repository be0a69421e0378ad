"""The lab follows decisions, votes, endings, secrets and fog."""

import pytest

from helpers import chain
from realpolitik import ModError, lab

CONCLAVE = """
mod.field("land", "bribe", { type = "integer", default = 0, secret = true })
mod.event("bribed", { secret = true })
mod.decision("omen", { text = "A comet!", turns = 1, default = "a", options = { { id = "a" } } })
mod.decision("crown", {
  text = "Shall {other} be emperor?", turns = 2, default = "no",
  options = {
    { id = "yes", worth = function(me) return me:roll("mood") - 0.3 end }, { id = "no" },
  },
  resolve = function(option, _, about)
    if option == "yes" then world.finish { winner = about.other, reason = "it is elected" } end
  end,
})
mod.on("turn_start", function()
  if world.turn ~= 2 then return end
  world.edit { land = "a", fields = { bribe = 7 } }
  mod.emit("bribed", { land = "a", other = "b" })
  world.ask(world.living, "crown", { other = world.land "a" })
end)
"""
ELECTED = 'happened("vote_ended", { decision = "crown", option = "yes" })'


@pytest.fixture
def conclave(write):
    """By score `b` would win."""
    write("conclave.lua", CONCLAVE)
    scenario = chain(("a1", "a", 100), ("b1", "b", 100), ("c1", "c", 100), ai="utility", turns=6)
    scenario["provinces"]["b1"]["richness"] = 9
    scenario["rules"]["fog"] = 30
    return write("conclave.toml", scenario | {"mods": ["./conclave.lua"]})


def test_every_study_gives_the_game_to_the_winner_that_a_mod_names(conclave, pool):
    how = {"seeds": "1..8", "executor": pool}
    elected = lab.odds(conclave, ELECTED, **how).hits
    assert 0 < elected < 8

    batch = lab.batch(conclave, **how)
    assert (batch.lands["a"].wins.hits, batch.lands["b"].wins.hits) == (elected, 8 - elected)
    assert batch.groups[0].turn.least < 6
    assert batch.never["conclave decision"] == ("omen",)
    assert lab.tournament(conclave, ["utility"], **how).seats["a"].hits == elected
    assert (
        lab.compare(conclave, with_ai="idle", **how).lands["a"]["wins"].change.mean == -elected / 8
    )


def test_a_trick_that_wins_the_game_for_no_score_pays(conclave, write, pool):
    lua = """mod.depends "audit"
    require("audit").trick("coup", { turn = function(me) world.finish { winner = me } end })"""
    result = lab.audit(
        conclave, exploits=["coup"], mods=[write("coup.lua", lua)], seed=1, executor=pool
    )
    assert (result.exploits["coup"].gain, result.exploits["coup"].wins) == (0.5, 2)


def test_conditions_see_what_is_secret_and_what_is_true_under_fog(conclave, pool):
    when = 'happened("bribed") and land("a").fields.bribe == 7 and land("c").gold == 100'
    assert lab.odds(conclave, when, seeds="1..2", ai="idle", executor=pool).hits == 2


def test_check_reloads_in_the_middle_of_a_vote_and_names_what_was_never_asked(conclave):
    result = lab.check(conclave, ai={"c": "idle"})
    assert (result.ok, result.unused) == (True, ["the decision omen (conclave.lua:4)"])


@pytest.mark.parametrize("worth", ["", "worth = function() return 1000 end,"])
def test_check_fails_a_mod_whose_edit_is_refused(write, worth):
    lua = f"""mod.order("buy", {{ {worth}
      act = function(me) world.edit {{ land = me, gold = me.gold - 5000 }} end }})"""
    with pytest.raises(ModError, match=r"shop\.lua:2"):
        lab.check(write("shop.lua", lua), scenario="duel", turns=10)
