import warnings
from statistics import mean

import pytest

from helpers import chain, of_type, relations
from realpolitik import Game, GameWarning, ModError
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.explain.turn import why


def games(write, scenario, turns, seeds=40, **options):
    blueprint = Blueprint.open(write("scenario.toml", scenario), **options)
    return [Game(blueprint, seed=seed).run(turns) for seed in range(1, seeds + 1)]


def row(*owners, **more):
    entries = [(f"p{at}", owner, 1000) for at, owner in enumerate(owners)]
    return chain(*entries, ai="classic", rules={}, **more)


def test_only_a_land_that_has_grown_too_strong_is_envied(start):
    settings = {"classic.standard.peace.envy": 0.9, "classic.standard.peace.war_neighbour": 0}
    equals = row(*"aabbcc")
    assert not of_type(start(equals, settings=settings).run(5), "strategy_changed")
    grown = equals | {"edits": [{"turn": 1, "province": "p1", "owner": "b"}]}
    plans = of_type(start(grown, settings=settings).run(5), "strategy_changed")
    assert {(it.land, it.other) for it in plans} == {("a", "b"), ("c", "b")}


def test_fear_and_weariness_multiply_the_wish_for_peace(start):
    scenario = chain(("a1", "a", 1000), ("b1", "b", 9000), relations=relations(war="a-b"))
    scenario["lands"]["a"]["ai"] = "classic"
    game = start(
        scenario, settings={"rules.unit_cost": 1000, "classic.standard.war.agree_peace": 0}
    )

    def factors(turn):
        [band] = why(game, "a", "b", turn=turn).rolls[0].bands
        return [it.factor for it in band.multipliers]

    assert (factors(1), factors(10), factors(60)) == ([3, 1, 1], [3, 11, 1], [3, 30, 1])


@pytest.mark.claims
def test_the_outmatched_give_in_more_readily(write):
    def share_met(issuer_army):
        scenario = row("a", "b")
        scenario["provinces"]["p0"]["army"], scenario["provinces"]["p1"]["army"] = issuer_army, 6000
        scenario["lands"]["a"]["ai"] = "idle"
        demand = "1 a demand other=b kind=pay_gold gold=5 turns=1"
        return mean(
            bool(of_type(it, "ultimatum_met")) for it in games(write, scenario, 2, orders=[demand])
        )

    assert share_met(1000) == 0 < share_met(40_000) < share_met(400_000)


def test_an_attacked_land_calls_its_ally_who_comes_or_leaves(write):
    scenario = row(*"abc", relations=relations(alliance="b-c"))
    scenario["provinces"]["p0"]["buildings"] = {"fort": 1}
    scenario["rules"] = {"fort_defence": 100_000}
    played = games(write, scenario, 2, orders=["1 a declare_war other=b"], ai={"a": "idle"})
    outcomes = [(it.relation("a", "c"), it.relation("b", "c")) for it in played]
    assert set(outcomes) == {("war", "alliance"), ("neutral", "neutral")}
    assert 0.5 < mean(it[0] == "war" for it in outcomes) < 0.9


def test_support_needs_a_common_enemy(start):
    settings = {
        "classic.standard.player.peace.support": 0.8,
        "classic.standard.player.peace.voluntary_support": 0,
    }

    def gifts(wars):
        scenario = row(*"abc", relations=relations(war=wars))
        game = start(scenario, player="a", ai={"a": "idle", "c": "idle"}, settings=settings)
        return of_type(game.run(4), "gift_sent")

    assert gifts("a-c b-c") and not gifts("a-c")


def test_a_classic_land_settles_and_neither_researches_nor_adopts():
    game = Game("arena").run(60)
    assert of_type(game, "province_settled")
    assert not any(land.researching or land.institution for land in game.lands.values())


@pytest.mark.claims
def test_each_level_is_harder_on_the_player_than_the_last(write):
    scenario = row(*"aabbcc")
    del scenario["lands"]["b"]["ai"]
    kept = [
        mean(
            len(it.lands["b"].provinces)
            for it in games(write, scenario, 100, player="b", difficulty=level)
        )
        for level in ("easy", "standard", "hard", "impossible")
    ]
    assert kept == sorted(set(kept), reverse=True)


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        ('classic.multiplier("agre_pact", "x", print)', "did you mean 'agree_pact'"),
        ('classic.difficulty("x", { from = "hardd" })', "did you mean 'hard'"),
        ('classic.difficulty("x", { agression = 2 })', "did you mean 'aggression'"),
        ('classic.action("x", { chance = 0.1 })', "act must be a function"),
        ('classic.state("x", { after = "recrut" })', "did you mean 'recruit'"),
        ('classic.state("recriut", { turn = print })', "did you mean 'recruit'"),
        ('classic.state("x", { after = "retreat", turns = 2.5 })', "whole number"),
        ('classic.action("x", { chance = 5, act = print })', "from 0 to 1"),
        ('classic.multiplyer("pact", "x", print)', "did you mean 'multiplier'"),
        ('classic.multiplier("pact", "x", function() end)', "'x' must give a number"),
    ],
)
def test_a_mistake_in_an_extension_is_blamed_on_its_line(start, lua, message):
    with pytest.raises(ModError, match=message) as caught:
        start(lua=f'local classic = require "classic"\n{lua}').run(1)
    assert (caught.value.mod, caught.value.file, caught.value.line) == ("probe", "probe.lua", 2)


def test_an_action_is_replaced_in_part(start):
    lua = """require("classic").action("envy", { chance = 0.5, allowed = function() return true end,
      act = function(me, other) me:gift(other, 1, "envy") end })"""
    game = start(lua=lua, settings={"classic.hard.peace.envy": 0.1}).run(10)
    assert {it.reason for it in of_type(game, "gift_sent")} == {"envy"}
    values = [game.settings[f"classic.{it}.peace.envy"].value for it in ("easy.player", "hard")]
    assert values == [0.5, 0.1]


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("every.muster", 0, "a whole number, 1 or more"),
        ("army.guard", 2, "from 0 to 1"),
        ("strategy.retreat_turns", 1.5, "a whole number"),
        ("fear", -1, "0 or more"),
    ],
)
def test_a_number_that_makes_no_sense_is_refused(setting, value, message):
    with pytest.raises(ModError, match=f"classic.hard.{setting} must be {message}, not {value}"):
        Game("duel", settings={f"classic.hard.{setting}": value})


@pytest.mark.parametrize(
    ("what", "name", "part"),
    [("state", "retreat", "turn"), ("action", "pact", "act"), ("ultimatum", "pay_gold", "demand")],
)
def test_when_two_mods_replace_one_thing_a_warning_says_who_won(write, what, name, part):
    lua = f'require("classic").{what}("{name}", {{ {part} = function() end }})\n'
    first, second = write("first.lua", lua * 2), write("second.lua", f"\n\n{lua}")
    with warnings.catch_warnings(action="error"):
        Game("duel", mods=[first])
    with pytest.warns(GameWarning, match=rf"{what} '{name}'.*second.lua:3 wins over first.lua:2"):
        Game("duel", mods=[first, second])


@pytest.mark.parametrize(("defence", "attacks"), [(0, True), (400, False)])
def test_it_does_not_storm_mountains_that_it_cannot_take(start, defence, attacks):
    scenario = chain(("a1", "a", 3000), ("b1", "b", 1000), relations=relations(war="a-b"))
    scenario["lands"]["a"] |= {"ai": "classic", "gold": 0}
    scenario["edits"] = [
        {"turn": 1, "province": "b1", "label": "mountains", "modifiers": {"defence": defence}}
    ]
    assert bool(of_type(start(scenario).run(2), "battle")) is attacks
