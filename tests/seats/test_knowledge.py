"""Change a fact that a land does not know, and every answer of its seat stays the same."""

import json
import random

import pytest

from helpers import chain, relations
from realpolitik import Game

SECRETS = """
mod.field("land", "plot", { type = "string", default = "", secret = true })
mod.field("province", "cache", { type = "integer", default = 0, secret = true })
mod.treaty("cabal", { secret = true, turns = 30, modifiers = { income = 50, upkeep = 50 } })
mod.event("hatched", { secret = true, text = "{land} plots with {other}" })
mod.score("caches", function(me) return me.fields.plot == "" and 0 or 7 end)
mod.order("hatch", { arguments = { { "other", "land" } },
  act = function(me, other) mod.emit("hatched", { land = me, other = other }) end })
mod.order("spy", { arguments = { { "other", "land" } },
  act = function(me, other) world.reveal { land = other, to = me, turns = 2 } end })
mod.decision("poll", { text = "Well?", turns = 20, default = "no",
  options = { { id = "yes" }, { id = "no" } } })
mod.on("game_start", function() world.ask(world.living, "poll") end)
mod.ai("schemer", { turn = function(me) me.memory.scheme = me.memory.scheme or "none" end })
"""
ROW = ("a1", "a2", "b1", "b2", "b3", "c1", "c2", "d1")
QUESTIONS = """{ land("b").memory, land("b").gold, land("b").army, land("b").upkeep,
  land("b").income, land("b").score, land("b").fields.plot, #land("b").treaties,
  #land("c").offers, #world.marches, province("b3").army, province("b3").fields.cache,
  count("offer_made"), count("hatched"), count("message_sent"), count("treaty_signed") }"""


def row(fog=0, **more):
    entries = ((id, id[0], 12_345) for id in ROW)
    scenario = chain(*entries, ai="schemer", rules={"fog": fog}, **more)
    for land in scenario["lands"].values():
        land["gold"] = 54_321
    return scenario


def every_answer(game, land="a", questions=QUESTIONS):
    seat = game.seat(land)
    fork = seat.fork()
    return {
        "state": seat.state(),
        "briefing": seat.briefing(),
        "orders": seat.legal_orders(),
        "views": [(it.standing(), it.fields, it.upkeep) for it in seat.lands.values()],
        "garrisons": [(it.army, it.units, it.fields) for it in seat.provinces.values()],
        "lists": [seat.events, seat.offers, seat.marches, seat.messages, seat.decisions],
        "treaties": [it.treaties for it in seat.lands.values()],
        "lua": seat.evaluate(questions),
        "scenario": (seat.scenario.lands, seat.scenario.orders, seat.scenario.seed),
        "fork": (fork.hash, fork.events, fork.seed, fork.scenario.lands, fork.rewound().hash),
        "future": fork.run(3).hash,
    }


def cabal(game):
    game.order("b", "offer", other="c", kind="cabal")
    game.order("c", "accept", other="b", kind="cabal")


def refused_offer(game):
    game.order("b", "offer", other="c", kind="pact", gold=9, message="just us")
    game.order("c", "refuse", other="b", kind="pact")


HIDDEN = {
    "a message": lambda game: game.order("b", "say", message="psst", other="c"),
    "an offer": lambda game: game.order("b", "offer", other="c", kind="alliance", message="x"),
    "a refusal": refused_offer,
    "a new march": lambda game: game.order("b", "march", province="b1", to="b2", troops=999),
    "a secret treaty": cabal,
    "a secret event": lambda game: game.order("b", "hatch", other="c"),
    "a vote": lambda game: game.order("b", "decide", decision="poll", option="yes"),
    "a spy": lambda game: game.order("b", "spy", other="a"),
    "a land's secret": lambda game: game.simulation.edit({"land": "b", "fields": {"plot": "x"}}),
    "a province's": lambda game: game.simulation.edit({"province": "b3", "fields": {"cache": 5}}),
}


@pytest.mark.parametrize("fog", [0, 30])
@pytest.mark.parametrize("change", HIDDEN.values(), ids=HIDDEN)
def test_what_others_do_in_secret_changes_no_answer(start, change, fog):
    game = start(row(fog), SECRETS).run(2)
    before, ours, theirs = (game.hash, game.events), every_answer(game), game.fork()
    change(game)
    assert not game.seat("a").has_treaty("b", "c", "cabal")
    assert (game.hash, game.events) != before
    assert every_answer(game) == ours
    for each in (game, theirs):
        each.order("a", "march", province="a1", to="a2", troops=5)
    assert game.seat("a").marches == theirs.seat("a").marches


@pytest.mark.parametrize("seed", range(1, 5))
def test_nor_do_several_such_things_among_lively_ais(start, seed):
    dice = random.Random(seed)
    game = start(row(dice.choice([0, 10, 50])), SECRETS, seed=seed, ai="classic").run(seed * 3)
    ours, digest = every_answer(game), game.hash
    for name in dice.sample(["a message", "a secret event", "a land's secret", "a province's"], 3):
        HIDDEN[name](game)
    assert game.hash != digest
    assert every_answer(game) == ours


@pytest.mark.parametrize("seed", range(1, 5))
def test_nor_do_random_hidden_orders_in_a_war_with_the_bundled_mods(seed):
    dice, mods = random.Random(seed), ["intrigue", "league", "trade", "arms"]
    game = Game("arena", seed=seed, mods=mods, settings={"rules.fog": seed % 2 * 30}).run(20)
    viewer = dice.choice([id for id in game.lands if game.can(id, "say", message="hm")])
    for rival in game.lands:
        for order in game.legal_orders(rival, "declare_war"):
            if order["other"] == viewer and not game.lands[viewer].enemies:
                game.order(rival, **order)
        for order in game.legal_orders(viewer, "offer"):
            if order == {"order": "offer", "other": rival, "kind": "pact"}:
                game.order(viewer, **order)
                game.order(rival, "accept", other=viewer, kind="pact")
    ours, given = every_answer(game, viewer, "#world.marches"), 0
    for rival in sorted(game.lands.keys() - {viewer}) * 3:
        for name in ("march", "offer", "refuse"):
            hidden = [it for it in game.legal_orders(rival, name) if it.get("other") != viewer]
            hidden = [it for it in hidden if it.get("kind") not in ("join_war", "ultimatum")]
            at_us = [it for it in hidden if it.get("to") in game.lands[viewer].provinces]
            if hidden:
                game.order(rival, **dice.choice(at_us or hidden))
                given += 1
    assert given > 10
    assert every_answer(game, viewer, "#world.marches") == ours


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 99},
        {"settings": {"lands.b.memory.scheme": "attack"}},
        {"settings": {"lands.b.fields.plot": "regicide"}},
        {"orders": ["4 b declare_war other=a"]},
    ],
    ids=str,
)
def test_nor_does_the_seed_a_rivals_memory_or_what_is_scripted(start, options):
    plain, other = (start(row(), SECRETS, **each).run(2) for each in ({}, options))
    assert every_answer(plain) == every_answer(other)
    assert other.seat("a").fork().settings == plain.seat("a").fork().settings


@pytest.mark.parametrize("bonds", [{}, {"war": "a-b"}, {"pact": "a-b"}], ids=str)
def test_nor_under_fog_does_a_rivals_last_coin_or_last_soldier(start, bonds):
    plain, other = (
        start(row(30, relations=relations(**bonds)), SECRETS, settings=more)
        for more in ({}, {"lands.b.gold": 54_322, "provinces.b3.army": 12_346})
    )
    assert every_answer(plain) == every_answer(other)
    for order in ({"kind": "peace", "payer": "b"}, {"kind": "deal", "payer": "b"}):
        refusals = {
            it.refusal("a", "offer", other="b", gold=54_322, **order) for it in (plain, other)
        }
        assert len(refusals) == 1


@pytest.mark.parametrize("change", ["a message", "an offer", "a secret treaty", "a new march"])
def test_those_concerned_and_an_open_seat_do_know(start, change):
    game = start(row(), SECRETS).run(2)
    before = game.state("b"), game.seat("a", open=True).state()
    HIDDEN[change](game)
    assert game.state("b") != before[0]
    assert game.seat("a", open=True).state() != before[1]


def test_a_refusal_to_sell_does_not_tell_of_this_turns_marches(start):
    game = start(row(relations=relations(war="a-b", pact="a-c")), SECRETS)
    sale = {"other": "c", "kind": "deal", "provinces": ["a2"], "gold": 5}
    before = game.refusal("a", "offer", **sale)
    game.order("b", "march", province="b1", to="a2", troops=999)
    assert game.refusal("a", "offer", **sale) == before


def test_an_accepted_offer_and_a_speech_are_public(start):
    game = start(row(), SECRETS)
    game.order("b", "offer", other="c", kind="pact", gold=9)
    game.order("c", "accept", other="b", kind="pact")
    game.order("d", "say", message="Shame!")
    seat = game.seat("a")
    assert [it.type for it in seat.events[-3:]] == ["deal_made", "pact_signed", "message_sent"]
    assert "Shame!" in seat.briefing()
    assert [it.message for it in seat.messages] == ["Shame!"]
    game.run(2)
    assert seat.messages == []


def test_a_spy_knows_the_truth_for_its_turns_and_a_save_keeps_that(start, tmp_path):
    game = start(row(30), SECRETS, settings={"lands.b.fields.plot": "regicide"})
    cabal(game)
    game.order("a", "spy", other="b")
    game.run(1).save(tmp_path / "game.json")
    game = Game.load(tmp_path / "game.json")
    seat = game.seat("a")
    assert seat.state()["lands"]["b"] == game.state()["lands"]["b"]
    assert seat.has_treaty("b", "c", "cabal")
    game.run(2)
    assert (seat.lands["b"].fields["plot"], seat.has_treaty("b", "c", "cabal")) == ("", False)


def test_a_fork_rolls_other_dice_whatever_seed_it_is_given():
    game = Game("europe", seed=5)
    fork = game.seat("spain").fork(seed=5)
    assert game.seed not in (fork.seed, fork.fork(seed=5).seed)
    assert fork.run(5).events != game.run(5).events


def test_a_fork_keeps_our_own_memory_and_can_be_saved(start, tmp_path):
    game = start(row(), SECRETS, settings={"lands.a.memory.scheme": "ours"}).run(2)
    HIDDEN["a message"](game)
    game.order("a", "say", message="hello")
    fork = game.seat("a").fork()
    assert fork.evaluate('land("a").memory.scheme') == "ours"
    assert [it.type for it in fork.events[-2:]] == ["hidden", "message_sent"]
    fork.save(tmp_path / "fork.json")
    assert Game.load(tmp_path / "fork.json").run(2).hash == fork.run(2).hash


def test_an_agent_is_told_no_more_than_a_seat(write):
    env = pytest.importorskip("realpolitik.env", exc_type=ImportError).parallel_env(
        write("s.toml", row(30, relations=relations(war="a-b"))),
        mods=[write("secrets.lua", SECRETS)],
        orders_per_turn=99,
    )

    def seen_by_a(*actions):
        env.reset(seed=1)
        for action in actions:
            steps = {"a": env.action_names.index("gift d 25%"), "b": env.action_names.index(action)}
            seen, *_, infos = env.step(steps)
            assert "refusal" not in infos["b"]
        return json.dumps([seen["a"].tolist(), seen["b"].tolist()]).split("], [")

    quiet = seen_by_a("hatch c")
    for action in ("march b1 a2 50%", "offer c cabal", "spy a"):
        ours, theirs = seen_by_a(action)
        assert (ours == quiet[0], theirs == quiet[1]) == (True, False)
