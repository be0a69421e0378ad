"""The rules that mods lay on a game, and the edits that go with them."""

import random

import pytest

from helpers import command, of_type, relations
from realpolitik import Game, ModError, OrderRefused
from realpolitik.rules import built_in, laws
from realpolitik.support import bundled

PACIFISM = """
mod.forbid("declare_war", function(me, other) return other.id == "b" and "it has renounced war" end)
"""
RELICS = """
mod.field("land", "relics", { type = "integer", default = 1 })
mod.score("relics", function(me) return 10 * me.fields.relics end)
mod.order("dig", { act = function(me)
  world.edit { land = me, fields = { relics = me.fields.relics + 1 } }
  mod.storage.seen = me.score
end })
"""


def at_start(code):
    return f'mod.on("turn_start", function() if world.turn == 1 then {code} end end)\n'


def test_a_forbidden_order_is_refused_and_unlisted_but_its_land_can_be_attacked(start, three):
    game = start(three, PACIFISM)
    assert game.refusal("a", "declare_war", other="b") == "it has renounced war"
    listed = [order["other"] for order in game.legal_orders("a") if order["order"] == "declare_war"]
    assert listed == ["c"]
    assert game.evaluate(
        '{ land("a"):forbidden("declare_war", "b"), land("a"):forbidden("gift", "b", 1) }'
    ) == ["it has renounced war"]
    game.order("b", "declare_war", other="a")


def test_a_ban_gets_the_arguments_and_then_the_terms(start, three):
    lua = """mod.forbid("offer", function(me, other, kind, terms)
      local first = terms.provinces and terms.provinces[1].name
      return first and table.concat({ other.name, kind, first, terms.gold }, " ")
    end)"""
    game = start(three, lua)
    terms = {"other": "b", "kind": "deal", "gold": 5}
    assert game.refusal("a", "offer", **terms, provinces=["a2"]) == "B deal A2 5"
    assert game.can("a", "offer", **terms)


def test_a_ban_may_come_before_its_order_but_not_misspell_it(start, three):
    game = start(three, 'mod.forbid("dig", function() return true end)' + RELICS)
    assert game.refusal("a", "dig") == "dig is not allowed now"
    with pytest.raises(ModError, match=r"probe\.lua:1: .*did you mean 'declare_war'"):
        start(three, 'mod.forbid("declare_wr", print)')


def test_why_names_the_line_of_the_ban(write, three):
    lua = PACIFISM + 'mod.ai("hawk", { turn = function(me) me:declare_war("b") end })'
    words = (write("three.toml", three), "--mod", write("calm.lua", lua), "--ai", "a=hawk")
    told = " ".join(command("why", *words, "--land", "a", "--turn", 1).stdout.split())
    assert "may not declare_war B: it has renounced war" in told and "calm.lua:2" in told


#: Each ban holds for a land in some turns. The test repeats the roll from outside.
RANDOM_BANS = """
for _, name in ipairs { %s } do
  mod.forbid(name, function(me) return me:roll(name) < %s and "forbidden" end)
end"""


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("seed", range(2))
def test_no_ai_and_no_listed_order_breaks_a_random_ban_and_the_laws_hold(start, ai, seed):
    dice = random.Random(f"{ai}{seed}")
    banned, share = dice.sample(sorted(built_in.ruleset().orders), 12), dice.choice([0.5, 1])
    lua = RANDOM_BANS % (", ".join(map(repr, banned)), share)
    game = start("arena", lua, ai=ai, seed=seed, settings={"classic.standard.aggression": 8})
    game.trace(game.lands)

    def is_banned(land, order):
        return order in banned and game.evaluate(f'land("{land}"):roll("{order}")') < share

    for _ in range(17):
        living = [land.id for land in game.lands.values() if land.alive]
        listed = (
            {order["order"] for order in game.legal_orders(living[0])} if game.turn % 8 == 0 else ()
        )
        seen = len(game.notes)
        assert laws.breaches(game.run(1).world) == []
        given = {
            (note.land, note.order) for note in game.notes[seen:] if note.order and not note.refusal
        }
        assert not any(
            is_banned(*order) for order in given | {(living[0], name) for name in listed}
        )
    assert any(note.text.endswith(": forbidden") for note in game.notes)


@pytest.mark.parametrize(
    ("other", "ground", "reputation"), [("b", "holy_war", 0), ("c", None, -15)]
)
def test_a_mods_ground_names_the_war_and_spares_the_reputation(
    start, three, other, ground, reputation
):
    game = start(
        three, 'mod.ground("holy_war", { holds = function(_, it) return it.id == "b" end })'
    )
    assert game.evaluate(f'land("a"):has_ground("{other}")') == ground
    game.order("a", "declare_war", other=other)
    assert of_type(game, "war_declared")[0].kind == ground
    assert game.run(1).lands["a"].reputation in (reputation, min(0, reputation + 1))
    assert game.holds('happened("war_declared", { kind = "holy_war" })') == bool(ground)


def test_a_mods_score_is_a_labelled_part_that_follows_an_edit_at_once(start, three):
    plain = start(three).lands["a"].score
    game = start(three, RELICS)
    game.order("a", "dig")
    assert game.evaluate('storage("probe").seen') == game.lands["a"].score == plain + 20
    assert game.fork().evaluate('land("a").score_terms') == {"relics": 20}
    assert laws.breaches(game.run(1).world) == [] and game.run().winner == "a"


def test_a_score_that_rests_on_the_score_does_not_feed_on_itself(start, three):
    three["provinces"]["a1"]["richness"] = 50
    game = start(three, 'mod.score("glory", function(me) return me.score end)').run(5)
    assert (
        game.lands["a"].score
        == 2 * start(three).lands["a"].score
        == game.evaluate('land("a").score')
    )


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("points", ["-me.score", "-1000"])
def test_every_ai_plays_on_with_scores_of_nothing_or_less(start, ai, points):
    game = start("july-1914", f'mod.score("shame", function(me) return {points} end)', ai=ai)
    assert laws.breaches(game.run(10).world) == []


@pytest.mark.parametrize("moment", ["turn_start", "land_turn", "turn_end"])
@pytest.mark.parametrize(("ending", "winner"), [('winner = "c",', "c"), ("", None)])
def test_a_mod_ends_the_game_at_once_and_for_good(start, three, tmp_path, moment, ending, winner):
    lua = f"""mod.on("{moment}", function()
      if world.turn < 3 then return end
      world.finish {{ {ending} reason = "it is written" }}
      world.finish {{ winner = "a" }}
    end)"""
    start(three, lua, ai="classic").run().save(tmp_path / "over.json")
    game = Game.load(tmp_path / "over.json").run(5)
    assert (game.over, game.winner, game.turn) == (True, winner, 3)
    assert (game.events[-1].type, game.events[-1].reason) == ("game_finished", "it is written")
    with pytest.raises(OrderRefused, match="the game is over"):
        game.order("a", "gift", other="b", gold=1)


@pytest.mark.parametrize(("side", "enemy"), [("defenders", "a"), ("attackers", "b")])
def test_an_edit_brings_a_land_into_a_war_and_starts_no_other(start, three, side, enemy):
    three["relations"] = relations(war="a-b")
    entry = f'{{ land = "c", joins = world.wars[1], side = "{side}" }}'
    game = start(three, at_start(f"world.edit {entry}")).run(1)
    assert len(game.wars) == 1 and game.relation("c", enemy) == "war"
    assert not game.holds(f"world.can_edit {entry}") and laws.breaches(game.world) == []


def test_edits_of_learning_and_claims_add_and_take_away(start, three):
    three["lands"]["a"]["technologies"] = ["writing"]
    three["edits"] = [
        {"turn": 2, "land": "a", "technologies": {"writing": False}, "institution": ""},
        {"turn": 2, "province": "b1", "claims": {"b": False}},
    ]
    lua = """world.edit { land = "a", technologies = { "drill" }, institution = "republic" }
    world.edit { province = "b1", claims = { world.land "a" } }"""
    game = start(three, at_start(lua))
    seen = '{ land("a").technologies, land("a").modifiers.income, province("b1").claims }'
    assert game.run(1).evaluate(seen) == [{"drill": True, "writing": True}, 15, ["a", "b"]]
    assert game.run(1).evaluate(seen) == [{"drill": True}, 0, ["a"]]


def test_casualties_are_losses_in_the_owners_war(start, three):
    three["relations"] = relations(war="a-b")
    lua = """world.edit { province = "b1", casualties = 500 }
    world.edit { province = "c1", casualties = 30 }"""
    game = start(three, at_start(lua)).run(1)
    assert [land.army for land in game.lands.values()] == [200, 100, 70]
    assert game.evaluate("world.wars[1].losses") == {"b": 100}


@pytest.mark.parametrize(
    ("candidates", "lists"),
    [
        ("", [["a1"], ["a2"], ["b1"]]),
        ("candidates = function(me) return me.provinces end,", [["a1"], ["a2"]]),
        ("candidates = function(me) return { me.provinces } end,", [["a1", "a2"]]),
        ('candidates = function() return { { { "a1", "b2" } } } end,', [["a1", "b2"]]),
    ],
)
def test_candidates_for_a_list_of_provinces(start, three, candidates, lists):
    lua = f"""mod.order("tour", {{
      arguments = {{ {{ "stops", "provinces" }} }}, {candidates} act = print }})"""
    game = start(three, lua)
    assert game.evaluate('world.mechanics[1].candidates(land("a"))') == [[stops] for stops in lists]
    listed = [order["stops"] for order in game.legal_orders("a") if order["order"] == "tour"]
    assert all(stops in listed for stops in lists)


def test_the_usual_candidates_include_the_sea(start, three):
    three["provinces"]["bay"] = {"sea": True, "borders": ["a1"]}
    game = start(three, 'mod.order("hunt", { arguments = { { "at", "province" } }, act = print })')
    assert ["bay"] in game.evaluate('world.mechanics[1].candidates(land("a"))')


def test_a_dry_run_of_a_function_changes_nothing_and_uses_up_no_dice(start, three):
    lua = """mod.on("land_turn", function(me)
      local _, foreseen = mod.try(math.random, 1000000)
      assert(foreseen == math.random(1000000))
      assert(not mod.try(me.gift, me, "c", 1) and not mod.try(world.edit, { land = me, gold = 0 }))
      assert(not mod.try(function() mod.storage.x = 1 end))
      assert(not mod.try(function() me.memory.x = 1 end))
      mod.storage.x, me.memory.x = 2, 2
    end)"""
    assert [land.gold for land in start(three, lua).run(2).lands.values()] == [100, 100, 100]


def test_a_ground_that_rests_on_a_secret_is_hidden_with_it(start):
    lua = """
    mod.field("land", "relic", { type = "boolean", default = false, secret = true })
    mod.ground("hunt", { holds = function(_, other) return other.fields.relic end })
    mod.on("game_start", function() world.edit { land = "borea", fields = { relic = true } } end)
    mod.on("turn_end", function() world.reveal { land = "borea", to = "aria", turns = 5 } end)
    mod.ai("peek", { turn = function(me) print(me:has_ground("borea") or "none") end })
    """
    seen = []
    start(lua=lua, ai={"aria": "peek", "borea": "idle"}, output=seen.append).run(2)
    assert [line.split()[-1] for line in seen] == ["none", "hunt"]


@pytest.mark.parametrize(
    ("ai", "order", "figure"),
    [
        *((ai, "build", "provinces") for ai in bundled.ais()),
        ("strategist", "settle", "provinces"),
        ("classic", "raise_army", "army"),
    ],
)
def test_a_ban_on_one_way_to_grow_leaves_an_ai_the_others(start, ai, order, figure):
    game = start("arena", f'mod.forbid("{order}", function() return "no" end)', ai=ai)

    def total():
        return sum(land[figure] for land in game.summary()["lands"].values())

    before = total()
    game.run(20)
    assert total() > before


def test_a_ban_on_demands_is_no_mistake_in_a_scenario_that_plans_one(start):
    game = start("ultimatum", 'mod.forbid("demand", function() return "no" end)').run(20)
    assert not [event for event in game.events if event.type == "ultimatum_issued"]
