import random
from itertools import product

import pytest

from helpers import chain
from realpolitik import Game, ScenarioError

CHURCH = """
mod.field("land", "piety", { type = "integer", default = 17 })
mod.building("shrine", { cost = 7, most = 2 })
mod.treaty("marriage", { allowed = function(land, other) return land.gold >= other.gold // 2 end })
mod.order("pray", { act = function() end })
mod.order("curse", {
  arguments = { { "other", "land" }, { "turns", "integer" } },
  allowed = function(me, _, turns) return turns >= 3 and turns <= me.fields.piety end,
  act = function(me, _, turns)
    world.edit { land = me, fields = { piety = me.fields.piety - turns } }
  end,
})
mod.order("bless", {
  arguments = { { "place", "province" }, { "how", "string", choices = { "rain", "sun" } } },
  allowed = function(me, place, how) return (place.owner == me) == (how == "sun") end,
  act = function() end,
})
"""
PLACES = ["a1", "a2", "b1", "b2", "wild", "c1", "c2", "d1", "e1"]


def small_world():
    entries = [(it, None if it == "wild" else it[0], 300) for it in PLACES]
    scenario = chain(*entries, rules={"vassal_turns": 1, "coalition_conquest": 10})
    for at, it in enumerate(PLACES):
        scenario["provinces"][it] |= {"richness": 1 + at % 4 * 3, "population": 900 + 250 * at}
    scenario["provinces"]["a1"]["borders"] = ["e1", "c1"]
    return scenario


def amounts(game, name):
    return [key for key, it in game.ruleset.orders[name].parameters.items() if it == "integer"]


def shape(game, order):
    """An order without its amounts."""
    left_out = amounts(game, order["order"])
    return tuple(sorted((key, str(it)) for key, it in order.items() if key not in left_out))


def every_order(game, land):
    """All of the stated scope, from the declared types alone. Amounts take a few values."""
    ruleset = game.ruleset
    by_type = {"land": game.lands, "province": game.provinces, "integer": (1, 3, 100)}
    by_name = {"technology": game.technologies, "institution": game.institutions}
    for name, order in ruleset.orders.items():
        named = by_name | ruleset.choices(order)
        values = [named.get(key, by_type.get(kind, ())) for key, kind in order.arguments.items()]
        for each in product(*values):
            bare = {"order": name, **dict(zip(order.arguments, each, strict=True))}
            if name != "march" or game.graph.has_edge(bare["province"], bare["to"]):
                yield bare
                yield from (bare | terms for terms in terms_for(game, land, bare))


def terms_for(game, land, order):
    match order["order"], order.get("kind"):
        case ("demand", "cede_province") | ("state_goal", "province"):
            return [{"province": it} for it in game.provinces]
        case "demand", "reduce_army":
            return [{"province": it, "troops": 0} for it, at in game.provinces.items() if at.army]
        case "demand", "pay_gold":
            return [{"gold": 1}]
        case _, "join_war":
            return [{"enemy": it} for it in game.lands]
        case "offer", "deal" if order["other"] in game.lands[land].relations:
            return [{"provinces": [it]} for it in game.provinces]
        case "offer", "peace":
            ceded = [{"provinces": [it]} for it in game.provinces]
            return ceded + [{"vassal": it} for it in game.lands]
    return []


def choose(dice, legal):
    """Answers come first, since they open the way to the rarer orders."""
    names = sorted({it["order"] for it in legal})
    name = dice.choice(
        names + ["accept"] * 6 * ("accept" in names) + ["offer"] * 3 * ("offer" in names)
    )
    return dice.choice([it for it in legal if it["order"] == name])


def test_the_list_is_what_can_allows_in_random_games_with_a_mod(start):
    seen = set()
    for seed in range(3):
        dice, game = random.Random(seed), start(small_world(), CHURCH, seed=seed)
        for _ in range(8):
            land = dice.choice(list(game.lands))
            legal = game.legal_orders(land)
            assert all(game.can(land, **it) for it in legal)
            allowed = {shape(game, it) for it in every_order(game, land) if game.can(land, **it)}
            assert allowed <= {shape(game, it) for it in legal}
            assert len({str(it) for it in legal}) == len(legal)
            for it in (
                it
                for it in legal
                if it["order"] not in ("demand", "offer", "raise_army", "cut_army")
            ):
                for key, more in product(it.keys() & amounts(game, it["order"]), (1, 100)):
                    assert not game.can(land, **it | {key: it[key] + more})
            for land in [*game.lands] * 4:
                if legal := game.legal_orders(land):
                    seen.update(it["order"] for it in legal)
                    game.order(land, **choose(dice, legal))
            game.run(1)
    assert set(game.ruleset.orders) - seen == {"say", "decide"}


@pytest.mark.parametrize(
    ("condition", "most"),
    [
        ("n >= 1 and n <= me.gold", 100),
        ("n >= 40 and n <= 73", 73),
        ("n > 0 and n % 10 == 0 and n <= 1234", 1230),
        ("n > 0 and n % 250 == 0 and n <= 1800", 1750),
        ("n == 777", 777),
        ("n > 0", 10**12),
        ("false", None),
    ],
)
def test_a_mods_amount_is_found_from_its_check_alone(start, condition, most):
    lua = f"""mod.order("spend", {{ arguments = {{ {{ "n", "integer" }} }}, act = function() end,
      allowed = function(me, n) return {condition} end,
      candidates = function() return {{ 777 }} end }})"""
    listed = [
        it["n"] for it in start(small_world(), lua).legal_orders("a") if it["order"] == "spend"
    ]
    assert listed == ([most] if most else [])


def test_free_text_comes_from_the_mods_candidates(start):
    lua = """mod.order("insult", { arguments = { { "other", "land" }, { "words", "string" } },
      act = function() end, allowed = function(_, _, words) return words ~= "boor" end,
      candidates = function(me) return { { me.neighbours[1], "knave" }, { "c", "boor" } } end })"""
    listed = [it for it in start(small_world(), lua).legal_orders("a") if it["order"] == "insult"]
    assert listed == [{"order": "insult", "other": "b", "words": "knave"}]


@pytest.mark.parametrize("lua", [None, CHURCH])
def test_it_allows_for_the_turns_scripted_steps_without_running_them(start, lua):
    scenario = small_world() | {"edits": [{"turn": 1, "land": "a", "gold": 9}]}
    game = start(scenario, lua, orders=["1 b declare_war other=a"])
    before, legal = game.hash, game.legal_orders("a")
    assert game.hash == before
    assert {"order": "gift", "other": "c", "gold": 9} in legal
    assert {"order": "march", "province": "a2", "to": "b1", "troops": 300} in legal


def test_asking_changes_no_history_and_a_real_maps_orders_are_all_allowed():
    game = Game("europe", seed=3)
    for _ in range(3):
        legal = game.run(4).legal_orders("france")
    assert len(legal) > 100
    assert all(game.can("france", **it) for it in legal)
    assert game.run(2).hash == Game("europe", seed=3).run(14).hash


def test_a_fallen_land_has_none_and_a_misspelt_one_is_named(start):
    game = start(small_world() | {"edits": [{"turn": 1, "province": "e1", "owner": "a"}]})
    assert game.run(1).legal_orders("e") == []
    with pytest.raises(ScenarioError, match="did you mean 'aria'"):
        Game("duel").legal_orders("arya")


def test_a_list_of_provinces_comes_from_the_mods_candidates(start):
    lua = """mod.order("tour", { arguments = { { "stops", "provinces" } }, act = function() end,
      allowed = function(_, stops) return #stops > 1 end,
      candidates = function(me) return { { me.provinces[1], me.provinces[2] } } end })"""
    assert start(small_world(), lua).legal_orders("a", "tour") == [
        {"order": "tour", "stops": ["a1", "a2"]}
    ]


def test_goods_are_listed_as_amounts(start):
    game = start(small_world(), 'mod.resource("salt", { start = 7 })')
    demand = {"order": "demand", "other": "b", "kind": "pay_goods", "goods": {"salt": 7}}
    assert demand in game.legal_orders("a")
    assert "7 salt" in game.briefing("a")


def test_one_order_can_be_asked_for():
    game = Game("duel")
    marches = [it for it in game.legal_orders("aria") if it["order"] == "march"]
    assert game.legal_orders("aria", order="march") == marches != []
    with pytest.raises(ScenarioError, match="did you mean 'march'"):
        game.legal_orders("aria", "marsh")
