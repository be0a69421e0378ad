"""AIs play orders, treaties and buildings that they have never heard of."""

from collections import Counter

import pytest

from helpers import command, of_type
from realpolitik import Game

OWN_AI = """mod.ai("own", { turn = require("toolkit.mechanics").turn })
"""


@pytest.fixture(params=["strategist", "utility", "own"])
def play(request, start):
    """Aria has the AI, and Borea does only as it is ordered."""

    def play(lua, turns, scenario="duel", **options):
        seats = {"aria": request.param, "borea": "idle"}
        peace = "".join(
            f'require("{ai}").motive("war", "calm", function() return -1000 end)\n'
            for ai in ("strategist", "utility")
        )
        return start(scenario, f"{lua}\n{OWN_AI}{peace}", ai=seats, **options).run(turns)

    return play


def marriage(worth, more=""):
    return f'mod.treaty("marriage", {{ {more} worth = function(me, other) return {worth} end }})'


def marriages(game, type):
    return [it for it in of_type(game, type) if it.kind == "marriage"]


PROPOSAL = ["2 borea offer other=aria kind=marriage"]


@pytest.mark.parametrize(
    ("worth", "reason"), [(50, None), (0, "it gains nothing"), (-1, "it stands to lose")]
)
def test_a_treaty_is_answered_at_once_by_its_worth(play, worth, reason):
    game = play(marriage(f"world.turn > 1 and {worth} or 0"), 2, orders=PROPOSAL)
    assert game.has_treaty("aria", "borea", "marriage") == (reason is None)
    assert [it.reason for it in marriages(game, "offer_refused")] == [reason] * bool(reason)


def test_a_treaty_with_no_worth_is_refused(play):
    assert marriages(play('mod.treaty("marriage", {})', 2, orders=PROPOSAL), "offer_refused")


def test_a_land_that_does_not_answer_is_asked_ever_more_seldom(play):
    game = play(marriage(100), 130, settings={"rules.offer_turns": 1, "rules.offer_cooldown": 0})
    assert [it.turn for it in marriages(game, "offer_made")] == [1, 21, 61, 121]


def test_a_treaty_worth_nothing_is_not_offered(play):
    assert not marriages(play(marriage(0), 10), "offer_made")


@pytest.mark.parametrize(("later", "is_kept"), [(-5, True), (-80, False)])
def test_a_treaty_is_ended_once_it_is_a_clear_loss(play, later, is_kept):
    worth = f"world.turn == 2 and 50 or {later}"
    game = play(marriage(worth), 10, orders=PROPOSAL)
    assert marriages(game, "treaty_signed")
    assert game.has_treaty("aria", "borea", "marriage") == is_kept


TITHE = """mod.order("tithe", {
  arguments = { { "province", "province" } },
  allowed = function(me, province) return province.owner == me, "it is not ours" end,
  candidates = function() return world.provinces end,
  act = function(me, province) mod.storage[#mod.storage + 1] = province.id end,
  worth = function(me, province) return WORTH end,
})"""


@pytest.mark.parametrize(
    ("worth", "given"),
    [('province.id == "westmark" and 9 or 2', ["westmark"] * 3), ("0", []), ("-4", [])],
)
def test_the_best_order_that_is_allowed_is_given_once_a_turn(play, worth, given):
    game = play(TITHE.replace("WORTH", worth), 3)
    assert list(game.evaluate('storage("probe")')) == given


@pytest.mark.parametrize(
    ("terms", "is_built"),
    [
        ("worth = function() return 300 end", True),
        ("worth = function() return -5 end, modifiers = { income = 500 }", False),
        ("modifiers = { income = 100 }", True),
        ("modifiers = { defence = 200 }", True),
        ("modifiers = { income = 1 }", False),
        ("modifiers = { upkeep = 100 }", False),
        ('modifiers = { income = 100 }, requires = { "industry" }', False),
    ],
)
def test_a_building_is_bought_if_it_is_worth_its_price(play, terms, is_built):
    game = play(f'mod.building("market", {{ cost = 40, {terms} }})', 2)
    assert any(it.buildings["market"] for it in game.provinces.values()) == is_built


def test_why_says_what_stopped_an_order(start):
    game = start("duel", TITHE.replace("WORTH", "1"), ai="utility")
    game.trace(["aria"])
    options = game.run(1).notes[0].details["options"]
    assert {it["label"]: it.get("veto") for it in options}["tithe Eastmark"] == "it is not ours"


def test_why_gives_the_worth_with_the_mod_and_line(write):
    mod = write("wedding.lua", f"\n{marriage(70)}")
    done = command("why", "duel", "--mod", mod, "--ai", "utility", "--land", "aria", "--turn", 1)
    assert "Borea = its worth 70 (wedding.lua:2)" in " ".join(done.stdout.split())


@pytest.mark.parametrize("ai", ["strategist", "utility"])
def test_a_game_of_marriages_is_the_same_when_traced_and_resumed(start, tmp_path, ai):
    lua = marriage("200 * me:roll('match', other) - 100 + math.random(5)", "turns = 30,")
    whole, broken = start("arena", lua, ai=ai).run(60), start("arena", lua, ai=ai)
    broken.trace(broken.lands)
    broken.run(23).save(tmp_path / "save.json")
    assert Game.load(tmp_path / "save.json").run(37).events == whole.events
    seen = Counter(it.type for it in whole.events if it.kind == "marriage")
    assert min(seen["treaty_signed"], seen["offer_refused"], seen["treaty_ended"]) > 0
