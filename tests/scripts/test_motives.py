"""A mod adds motives to any decision of one AI, or of all."""

import pytest

from helpers import command, of_type
from realpolitik import Game, ModError
from realpolitik.support import bundled

AIS = ["strategist", "utility"]
SHARED = (
    "war peace pact alliance call join_war comply submission revolt "
    "attack defend recruit settle build research adopt"
)
DECISIONS = {
    "utility": SHARED.split(),
    "strategist": f"{SHARED} demand submit guarantee coalition gift".split(),
}

FAITH = """local strategist = require "AI"
strategist.motive("war", "religion", function(me, other)
  return other.id == "borea" and POINTS
end)
"""


def faith(ai, points):
    return FAITH.replace("AI", ai).replace("POINTS", str(points))


def motive(ai, decision, result):
    return f"""require("{ai}").motive("{decision}", "whim", function(me, subject, detail)
      return {result} end)"""


def swayed(start, ai, decision, result, scenario="duel", turns=30, **options):
    seats = {"aria": ai, "borea": "idle"}
    return start(scenario, motive(ai, decision, result), ai=seats, **options).run(turns)


def terms_labelled(game, label):
    return [
        term
        for note in game.notes
        for option in (note.details or {}).get("options", ())
        for term in option.get("terms") or ()
        if term["label"] == label
    ]


@pytest.mark.parametrize("ai", AIS)
def test_a_motive_starts_a_war_and_is_given_as_its_reason(start, ai):
    settings = {"strategist.use.ultimatums": False} if ai == "strategist" else {}
    assert not of_type(swayed(start, ai, "war", "nil", turns=16), "war_declared")
    game = swayed(start, ai, "war", 400, turns=16, settings=settings)
    assert of_type(game, "war_declared")[0].reason == "whim"


@pytest.mark.parametrize("ai", AIS)
def test_two_mods_add_up_under_one_label_and_why_names_each(write, ai):
    mods = [write("north.lua", faith(ai, 30)), write("south.lua", "\n" + faith(ai, 12))]
    game = Game("duel", mods=mods, ai={"aria": ai, "borea": "idle"})
    game.trace(["aria"])
    note = next(it for it in game.run(4).notes if "war" in it.text)
    (option,) = note.details["options"]
    added = [(it["value"], it["place"]) for it in option["terms"] if it["label"] == "religion"]
    assert added == [(30, "north.lua:2"), (12, "south.lua:3")]
    assert option["score"] == sum(it["value"] for it in option["terms"])


def test_the_command_prints_the_mod_and_line(write):
    words = ["--mod", write("faith.lua", faith("utility", 80)), "--ai", "utility"]
    done = command("why", "duel", *words, "--land", "aria", "--turn", 1)
    assert "religion 80 (faith.lua:2)" in " ".join(done.stdout.split())


@pytest.mark.parametrize("ai", AIS)
def test_motives_that_give_nothing_change_nothing(start, ai):
    lua = "\n".join(motive(ai, name, "nil") for name in DECISIONS[ai])
    for scenario in ("arena", "europe-1914"):
        assert start(scenario, lua, ai=ai).run(30).events == Game(scenario, ai=ai).run(30).events


@pytest.mark.claims
@pytest.mark.parametrize("ai", AIS)
def test_every_decision_shows_its_motives_and_why_changes_nothing(start, ai):
    lua = "\n".join(
        f'require("{ai}").motive("{name}", "{name}", function() return math.random(-20, 90) end)'
        for name in DECISIONS[ai]
    )
    # The utility AI makes no demands and seeks no overlord, so others must do that to it.
    orders = [
        "1 borea demand other=aria kind=pay_gold gold=5",
        "5 borea offer other=aria kind=submission",
    ]
    vassal = {"extends": "duel", "lands": {"aria": {"overlord": "borea"}}}
    feared = {"extends": "duel", "lands": {"borea": {"reputation": {"conquest": -90}}}}
    seats = {"aria": ai, "borea": "idle"}
    seen = set()
    for scenario, options in [
        ("arena", {"ai": ai}),
        ("europe-1914", {"ai": ai}),
        ("duel", {"ai": seats, "orders": orders}),
        (vassal, {"ai": seats}),
        (feared, {"ai": seats}),
    ]:
        game = start(scenario, lua, **options)
        game.trace(game.lands)
        assert game.run(40).events == start(scenario, lua, **options).run(40).events
        seen |= {name for name in DECISIONS[ai] if terms_labelled(game, name)}
    assert seen == set(DECISIONS[ai])


@pytest.mark.parametrize("ai", AIS)
def test_motives_steer_the_economy(start, ai):
    rich = {"lands.aria.gold": 600}

    def built(result):
        game = swayed(start, ai, "build", result, turns=4, settings=rich)
        own = [it for it in game.provinces.values() if it.owner == "aria"]
        return {name: sum(it.buildings[name] for it in own) for name in ("mine", "fort")}

    assert built("nil")["mine"] > 0
    assert built('detail == "fort" and 500')["fort"] > built("nil")["fort"]
    assert built('detail == "fort" and -500')["fort"] == 0
    assert built('detail == "mine" and -1000')["mine"] == 0
    game = swayed(start, ai, "research", 'subject == "agriculture" and 200', turns=1)
    assert game.lands["aria"].researching == "agriculture"
    game = swayed(start, ai, "adopt", 'subject == "theocracy" and 1000', settings=rich)
    assert game.lands["aria"].institution == "theocracy"
    small, large = (swayed(start, ai, "recruit", it).lands["aria"].army for it in (-50, 200))
    assert small < large


@pytest.mark.parametrize("ai", AIS)
def test_a_motive_spares_a_province(start, ai):
    scenario = {
        "extends": "duel",
        "lands": {"aria": {"personality": "warlord"}},
        "provinces": {"westmark": {"army": 40_000}},
        "relations": [{"between": ["aria", "borea"], "state": "war"}],
    }
    for points, owner in [("nil", "aria"), (-10_000, "borea")]:
        game = swayed(start, ai, "attack", f'subject.id == "eastmark" and {points}', scenario, 5)
        assert game.provinces["eastmark"].owner == owner


def test_a_war_that_it_would_not_think_of_is_weighed_if_a_mod_urges_it(start):
    settings = {"provinces.eastmark.army": 500_000, "rules.upkeep": 0}
    assert of_type(swayed(start, "strategist", "war", 900, settings=settings), "war_declared")


@pytest.mark.parametrize("ai", AIS)
@pytest.mark.parametrize("kind", ["pact", "alliance"])
def test_a_distant_land_is_courted_if_a_mod_urges_it(start, ai, kind):
    lua = motive(ai, kind, 'me.id == "portugal" and subject.id == "norway" and 900')
    offers = of_type(start("europe-1914", lua, ai=ai).run(13), "offer_made")
    assert ("portugal", "norway", kind) in [(it.land, it.other, it.kind) for it in offers]


@pytest.mark.parametrize("ai", AIS)
@pytest.mark.parametrize(
    ("lua", "words"),
    [
        ('motive("wra", "a", function() end)', "no decision 'wra'; did you mean 'war'"),
        (
            'motive("trade", "a", function() end)',
            "no decision 'trade'; the decisions are war, peace",
        ),
        ('motive("war", function() end)', "needs a decision, a label and a function"),
        ('motive("war", "a", function() return "80" end)', "'a' must give a number.*a string"),
        ('motive("war", "a", function() return true end)', "'a' must give a number"),
        ('motive("build", "a", function() return 0 / 0 end)', "'a' must give a number"),
        ('motive("war", "a", function(me) return me.faith end)', "no field 'faith'"),
        ('mod.on("turn_end", function() motive("war", "a", print) end)', "while the mod loads"),
    ],
)
def test_a_mistake_is_an_error_at_the_line_of_the_mod(start, ai, lua, words):
    with pytest.raises(ModError, match=words) as caught:
        start("duel", f'local motive = require("{ai}").motive\n{lua}', ai=ai).run(5)
    assert (caught.value.mod, caught.value.line) == ("probe", 2)


RELIGION = """mod.field("land", "faith", { type = "string", default = "old" })
local strategist = require "strategist"
strategist.motive("war", "religion", function(me, other)
  return me.fields.faith ~= other.fields.faith and 50
end)
"""


def test_religion_from_a_scenario_s_field_makes_wars_and_two_such_mods_make_more(start, write):
    zeal = write("zeal.lua", RELIGION.partition("\n")[2])

    def quarrels(faith, mods=()):
        lands = {"borea": {"fields": {"faith": faith}}}
        scenario = {"extends": "duel", "lands": lands, "provinces": {"boreholm": {"army": 60_000}}}
        seats = {"aria": "strategist", "borea": "idle"}
        games = (start(scenario, RELIGION, mods=mods, ai=seats, seed=it) for it in range(1, 11))
        return sum(bool(of_type(game.run(4), "strategy_changed")) for game in games)

    assert quarrels("old") == quarrels("old", [zeal]) < quarrels("new") < quarrels("new", [zeal])


def wish(decision, points, holds="true"):
    return f"""require("toolkit.motives").add("{decision}", "wish", {points},
      function(me, other) return {holds} end)"""


#: By decision, the orders that it decides.
ORDERS = {
    "war": {"declare_war", "back", "revolt", "accept join_war"},
    "peace": {"offer peace", "accept peace"},
    "pact": {"offer pact", "accept pact"},
    "alliance": {"offer alliance", "accept alliance"},
    "call": {"offer join_war"},
    "join_war": {"accept join_war"},
    "demand": {"demand"},
    "comply": {"comply"},
    "guarantee": {"guarantee"},
    "back": {"back"},
    "gift": {"gift"},
    "build": {"build", "develop"},
}


def orders_given(start, ai, lua):
    wars = ["2 italy declare_war other=switzerland", "2 greece declare_war other=albania"]
    game = start("july-1914", lua, ai=ai, orders=wars, settings={"lands.serbia.gold": 500})
    game.trace(game.lands)
    given = [note for note in game.run(24).notes if note.order and ".lua" in str(note.place)]
    kinds = {f"{note.order} {note.details.get('kind')}" for note in given}
    return kinds | {note.order for note in given}


@pytest.mark.claims
@pytest.mark.parametrize("ai", bundled.ais())
def test_one_wish_against_a_deed_stops_it_by_every_route(start, ai):
    usual = orders_given(start, ai, "")
    assert sum(bool(orders & usual) for orders in ORDERS.values()) >= 6
    # With no war, and then with no call, there would be little left to decide.
    for group in ({"war"}, {"call", "peace"}, ORDERS.keys() - {"war", "call", "peace"}):
        given = orders_given(start, ai, "\n".join(wish(name, -100_000) for name in sorted(group)))
        assert not [name for name in group if ORDERS[name] & given]


@pytest.mark.parametrize("ai", bundled.ais())
def test_one_wish_starts_a_war_and_why_names_its_line(start, ai):
    def played(points):
        lua = "\n" + wish("war", points)
        game = start("duel", lua, ai={"aria": ai, "borea": "idle"})
        game.trace(["aria"])
        return game.run(30)

    assert not of_type(played(-100_000), "war_declared")
    game = played(100_000)
    assert of_type(game, "war_declared")
    assert "probe.lua:2" in str([note.details for note in game.notes])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('add("wra", "a", 5, print)', "no decision 'wra'; did you mean 'war'"),
        ('add("war", "a", function() end)', r"write motives.add\(decision, label, points, holds"),
        ('add("war", "a", 5)', "write motives.add"),
        ('add("war", "a", 0 / 0, print)', "write motives.add"),
        ('mod.on("turn_end", function() add("war", "a", 5, print) end)', "while the mod loads"),
    ],
)
def test_a_wrong_wish_is_an_error_at_the_line_of_the_mod(start, call, words):
    with pytest.raises(ModError, match=words) as caught:
        start("duel", f'local add = require("toolkit.motives").add\n{call}').run(1)
    assert (caught.value.mod, caught.value.line) == ("probe", 2)


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize(
    "lua",
    [
        'require("classic").difficulty("nightmare", { from = "impossible" })',
        'require("toolkit.difficulties").add("nightmare", "impossible")',
    ],
)
def test_a_new_difficulty_starts_as_its_model_in_every_ai(start, ai, lua):
    def bonuses(level):
        game = start("duel", lua, ai={"borea": ai}, player="aria", difficulty=level)
        return game.run(1).lands["borea"].bonuses

    assert bonuses("nightmare") == bonuses("impossible") != bonuses("standard")


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("refusal", [[], ["1 borea refuse other=aria kind=ultimatum"]])
@pytest.mark.parametrize(("army", "fights"), [(90_000, True), (0, False)])
def test_it_stands_by_a_demand_made_in_its_name_if_it_can(start, ai, refusal, army, fights):
    orders = ["1 aria demand other=borea kind=cede_province province=eastmark", *refusal]
    armies = {"provinces.westmark.army": army, "provinces.eastmark.army": 90_000 - army}
    for seed in range(1, 6):
        seats = {"aria": ai, "borea": "idle"}
        game = start("duel", ai=seats, orders=orders, settings=armies, seed=seed).run(9)
        assert bool(of_type(game, "war_declared")) == fights, seed
