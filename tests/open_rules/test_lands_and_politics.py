import itertools

import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, Limits, ModError, ScenarioError
from realpolitik.rules import laws

STATES = ("neutral", "pact", "alliance", "truce", "war")


def in_turn(turn, code):
    return f'mod.on("turn_start", function() if world.turn == {turn} then {code} end end)\n'


REBELS = in_turn(
    1,
    """
    local york = world.new_land {
      id = "ab", name = "York", provinces = { "b2" }, ai = "strategist",
    }
    world.edit { between = { york, "b" }, state = "war" }
    """,
)


def test_a_land_is_born_with_an_ai_that_nothing_had_loaded(start, three, tmp_path):
    game = start(three, REBELS)
    assert not game.holds('happened("land_founded", { land = "ab" }) or land("ab").alive')
    game.run(1).save(tmp_path / "s.json")
    assert [it.type for it in game.events[:3]] == [
        "land_founded",
        "province_captured",
        "war_declared",
    ]
    york = game.lands["ab"]
    assert (york.name, york.ai, york.capital, game.relation("ab", "b")) == (
        "York",
        "strategist",
        "b2",
        "war",
    )
    assert list(game.lands) == game.evaluate("world.lands") == ["a", "ab", "b", "c"]
    assert game.evaluate('land("b").neighbours') == ["a", "ab"]
    assert game.evaluate('land("c"):nearest(1)') == ["ab"]
    assert Game.load(tmp_path / "s.json").run(9).hash == game.run(9).hash
    for ai in ("idle", {"ab": "idle"}):
        changed = Game.load(tmp_path / "s.json", ai=ai).run(2)
        assert changed.fork().lands["ab"].ai == changed.rewound().run(3).lands["ab"].ai == "idle"


def test_a_condition_may_name_a_land_that_is_yet_to_be_born_but_not_misspell_it(start, three):
    game = start(three, in_turn(1, 'world.new_land { id = "york", provinces = { "b2" } }'))
    assert game.holds('relation("a", "york") == "neutral" and relation("york", "a") == "neutral"')
    with pytest.raises(ScenarioError, match="no land 'yrok'"):
        game.holds('false and land("yrok").alive')


def test_an_ai_that_cannot_start_is_the_fault_of_the_line_that_founded_its_land(start, three):
    spec = 'id = "d", provinces = { "b2" }, ai = "utility", personality = "meek"'
    with pytest.raises(ModError, match=r"probe\.lua:1: utility cannot take charge of D"):
        start(three, in_turn(1, f"world.new_land {{ {spec} }}")).run(1)


def test_a_birth_rerolls_no_other_lands_dice(start, three):
    lua = """mod.on("land_turn", function(me)
      mod.storage[me.id] = { me:roll("x"), math.random() }
    end)\n"""
    plain, more = (
        start(three, it).run(2).evaluate('storage("probe")') for it in (lua, lua + REBELS)
    )
    assert plain.items() < more.items()


def test_a_fallen_land_rises_under_its_id_even_as_it_falls(start, three):
    lua = in_turn(1, 'world.edit { province = "c1", owner = "b" }')
    lua += """mod.on("land_destroyed", function(it)
      world.new_land { id = it.land, provinces = { "a1" } }
    end)"""
    game = start(three, lua).run(2)
    assert [(it.land, it.kind) for it in of_type(game, "land_founded")] == [("c", "revived")]
    assert (game.lands["c"].provinces, game.lands["c"].ai) == (["a1"], "idle")
    assert game.evaluate("world.living") == ["a", "b", "c"]


@pytest.mark.parametrize("spec", ['id = "a", provinces = { "b1" }', 'id = "d", provinces = {}'])
def test_a_founding_that_cannot_be_is_refused(start, three, spec):
    with pytest.raises(ModError, match=r"probe\.lua:1: world\.new_land was refused"):
        start(three, in_turn(1, f"world.new_land {{ {spec} }}")).run(1)


def test_births_stop_at_the_limit(start, three):
    with pytest.raises(ModError, match="limit lands = 3"):
        start(three, REBELS, limits=Limits(lands=3)).run(1)


def test_scripted_edits_do_the_same_and_orders_can_name_the_new_land(start, three):
    three["edits"] = [
        {"turn": 1, "new_land": {"id": "york", "provinces": ["b2"], "gold": 7, "ai": "idle"}},
        {"turn": 1, "land": "york", "overlord": "b", "name": "Duchy", "personality": "meek"},
        {"turn": 1, "between": ["a", "b"], "state": "war"},
        {"turn": 1, "land": "c", "label": "aid", "modifiers": {"income": 9}},
    ]
    game = start(three, orders=["1 york gift other=c gold=7"]).run(1).fork()
    assert (game.lands["york"].name, game.lands["york"].overlord) == ("Duchy", "b")
    assert (game.relation("york", "a"), game.lands["c"].gold) == ("war", 107)
    assert game.evaluate('{ land("york").personality, land("c").modifiers.income }') == ["meek", 9]


REFUSED = {(it, "war") for it in ("pact", "alliance", "truce")}
REFUSED |= {(it, "truce") for it in ("neutral", "pact", "alliance")}


@pytest.mark.parametrize(("before", "after"), [*itertools.permutations(STATES, 2)])
def test_an_edit_of_a_relation_leaves_events_and_starts_no_war_across_a_treaty(
    start, three, before, after
):
    three["relations"] = relations(**{before: "a-b"})
    edit = f'{{ between = {{ "a", "b" }}, state = "{after}" }}'
    game = start(three, in_turn(1, f"if world.can_edit {edit} then world.edit {edit} end")).run(1)
    is_refused = (before, after) in REFUSED
    assert game.relation("a", "b") == (before if is_refused else after)
    assert bool(game.events) != is_refused
    assert laws.breaches(game.world) == []


def test_an_edit_of_the_ai_starts_the_new_one_with_an_empty_memory(start, three):
    lua = """mod.ai("new", { turn = function() end, bonuses = { money_increase = 2 },
      start = function(me) me.memory.new = 1 end })\n"""
    three["lands"]["a"]["memory"] = {"old": 1}
    game = start(three, lua + in_turn(1, 'world.edit { land = "a", ai = "new" }')).run(1).fork()
    assert (game.lands["a"].ai, game.evaluate('land("a").memory')) == ("new", {"new": 1})
    assert game.lands["a"].bonuses["money_increase"] == 2


def test_a_game_in_which_200_lands_are_born_resumes_and_replays(start, tmp_path):
    scenario = chain(*((f"p{at}", "ab"[at % 2], 500) for at in range(240)), ai="classic", rules={})
    lua = """mod.on("turn_start", function()
      for _ = 1, 20 do
        mod.storage.born = (mod.storage.born or 0) + 1
        local at = mod.storage.born
        local ai = ({ "classic", "utility", "strategist" })[at % 3 + 1]
        world.new_land { id = "n" .. at * 37 % 211, provinces = { "p" .. at }, ai = ai, gold = 50 }
      end
    end)"""
    game = start(scenario, lua).run(5)
    game.save(tmp_path / "s.json")
    game.run(5)
    assert len(of_type(game, "land_founded")) == 200
    for again in (Game.load(tmp_path / "s.json").run(5), game.rewound().run(10)):
        assert (again.events, again.hash) == (game.events, game.hash)
