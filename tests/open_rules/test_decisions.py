"""Decisions and votes: what mods put to lands, and how it is answered."""

import pytest

from helpers import command, of_type
from realpolitik import Game, GameWarning, ModError, OrderRefused
from realpolitik.game.sentences import sentence
from realpolitik.support import bundled

HEIR = """
mod.decision("heir", {
  text = "The heir of {land} is murdered in {other}, and {price} gold is asked.",
  turns = 3, default = "let_pass",
  options = {
    { id = "punish", label = "Demand satisfaction",
      allowed = function(me, about) return me:relation(about.other) == "neutral", "it is bound" end,
      worth = function(me, about) return about.worth end,
      act = function(me, about) me:demand(about.other, "pay_gold", { gold = about.price }) end },
    { id = "let_pass", worth = function() return -30 end,
      act = function(me) world.edit { land = me, gold = 1 } end },
  },
})
"""
VOTE = """
mod.decision("sanction", {
  text = "Shall we act against {other}?", turns = 2, default = "no",
  options = { { id = "yes", act = function(me) print(me.id) end }, { id = "no" }, { id = "war" } },
  weight = function(me) return me.gold end,
  resolve = function(option, tally, about) mod.storage.outcome = { option, tally, about.other } end,
})
mod.on("game_start", function() world.ask(world.living, "sanction", { other = world.land "c" }) end)
"""


def heir(worth=0, times=1):
    about = f'{{ other = "b", price = 1000, worth = {worth} }}'
    return HEIR + f'mod.on("game_start", function() world.ask("a", "heir", {about}) end)\n' * times


def vote(game, **options):
    for land, option in options.items():
        game.order(land, "decide", decision="sanction", option=option)
    return game


def outcome(game):
    return game.evaluate('storage("probe").outcome')


def test_a_land_answers_with_an_order_and_the_option_is_carried_out(start, three):
    game = start(three, heir())
    assert game.evaluate('land("a").decisions[1].about.other.name') == "B"
    assert game.evaluate('#land("b").decisions') == 0
    legal = [order["option"] for order in game.legal_orders("a") if order["order"] == "decide"]
    assert legal == ["punish", "let_pass"]
    game.order("a", "decide", decision="heir", option="punish", reason="honour")
    asked, made, demand = game.events
    assert (made.decision, made.option, made.cause, demand.gold) == (
        "heir",
        "punish",
        asked.id,
        1000,
    )
    assert sentence(game, made) == (
        "The heir of A is murdered in B, and 1,000 gold is asked. "
        'A answers "Demand satisfaction": honour.'
    )
    with pytest.raises(OrderRefused, match="A has no decision 'heir' to make"):
        game.order("a", "decide", decision="heir", option="punish")


def test_silence_takes_the_default_at_the_deadline(start, three):
    game = start(three, heir()).run(2)
    assert game.holds('#land("a").decisions == 1 and not happened("decision_made")')
    assert game.run(1).holds(
        'happened("decision_made", { decision = "heir", option = "let_pass" })'
    )
    assert game.lands["a"].gold == 1 and game.holds('#land("a").decisions == 0')


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize(
    ("worth", "state", "option"),
    [(-29, "neutral", "punish"), (-30, "neutral", "let_pass"), (500, "pact", "let_pass")],
)
def test_an_ai_takes_the_best_allowed_option_even_below_nothing(
    start, three, ai, worth, state, option
):
    three["edits"] = [{"turn": 1, "between": ["a", "b"], "state": state}]
    game = start(three, heir(worth), ai={"a": ai}).run(1)
    assert [(made.option, made.reason) for made in of_type(game, "decision_made")] == [
        (option, None)
    ]


def test_an_ai_answers_two_alike_each_by_its_own_worth(start, three):
    again = """mod.on("game_start", function()
      world.ask("a", "heir", { other = world.land "c", price = 5, worth = 9 })
    end)"""
    game = start(three, heir(-99) + again, ai={"a": "utility"}).run(1)
    made = [(event.other, event.option) for event in of_type(game, "decision_made")]
    assert made == [("b", "let_pass"), ("c", "punish")]


def test_why_shows_each_option_with_the_mods_line(write, three):
    words = (write("three.toml", three), "--mod", write("heir.lua", heir(40)), "--ai", "strategist")
    told = command("why", *words, "--land", "a", "--turn", 1).stdout
    assert all(part in told for part in ("Demand satisfaction", "Let pass", "heir.lua:2")), told


def test_what_it_is_about_comes_back_as_it_was_given_after_a_save(start, three):
    lua = """mod.decision("it", { options = { { id = "only", act = function(_, about)
      print(about.lands[2].name, about.deep.at.name, about.id, about.share, about.sure,
        about.war.attacker)
    end } } })
    mod.on("war_declared", function(event)
      world.ask("c", "it", { lands = world.living, deep = { at = event.land.capital }, id = "a",
        share = 0.5, sure = false, war = world.wars[1] })
    end)"""
    printed = []
    game = start(three, lua, orders=["1 a declare_war other=b"], output=printed.append)
    game.run(1).fork().run(3)
    assert printed == ["B\tA1\ta\t0.5\tfalse\ta"]


def test_a_vote_is_sealed_until_the_last_answer_and_goes_by_weight(start, three):
    three["lands"]["c"]["gold"] = 201
    printed = []
    game = vote(start(three, VOTE, output=printed.append), a="yes", b="yes")
    assert ({event.type for event in game.events}, printed) == ({"decision_asked"}, [])
    vote(game, c="war")
    assert outcome(game) == ["war", {"yes": 200, "no": 0, "war": 201}, "c"]
    assert printed == ["a", "b"] and len(of_type(game, "decision_made")) == 3
    assert sentence(game, game.events[-1]).endswith('goes to "War" (Yes: 200, No: 0, War: 201).')


def test_a_tie_goes_to_the_default_and_so_does_silence(start, three):
    three["lands"]["c"]["gold"] = 50
    game = vote(start(three, VOTE), a="yes", b="war")
    assert outcome(game.run(1)) is None
    assert outcome(game.run(1)) == ["no", {"yes": 100, "no": 50, "war": 100}, "c"]


def test_a_save_in_mid_vote_resumes_as_the_unbroken_game(start, three, tmp_path):
    game = vote(start(three, VOTE, output=lambda _: None), a="yes").run(1)
    game.save(tmp_path / "vote.json")
    games = [game, Game.load(tmp_path / "vote.json", output=lambda _: None)]
    for each in games:
        vote(each, b="yes").run(2)
    assert games[0].hash == games[1].hash == game.rewound().run(3).hash
    assert outcome(games[1])[0] == "yes"


def test_the_fallen_do_not_vote_and_a_vote_about_one_lapses(start, three):
    three["edits"] = [{"turn": 1, "province": id, "owner": "b"} for id in ("a1", "a2")]
    game = vote(start(three, VOTE), b="war", c="war").run(1)
    assert outcome(game) == ["war", {"yes": 0, "no": 0, "war": 200}, "c"]
    three["edits"] = [{"turn": 1, "province": "c1", "owner": "b"}]
    game = start(three, VOTE).run(3)
    assert of_type(game, "decision_lapsed") and outcome(game) is None


def test_a_save_opens_after_its_mod_has_dropped_the_decision(write, three, tmp_path):
    Game(write("three.toml", three), mods=[write("old.lua", VOTE)]).run(1).save(tmp_path / "s.json")
    write("old.lua", "")
    with pytest.warns(GameWarning) as warned:
        game = Game.load(tmp_path / "s.json").run(3)
    assert any("sanction" in str(warning.message) for warning in warned)
    assert not of_type(game, "vote_ended")


ONE = 'options = { { id = "a" } }'


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        ('mod.decision("d", {})', "needs options"),
        ('mod.decision("d", { options = { "yes" } })', "must be a table"),
        ('mod.decision("d", { options = { { label = "x" } } })', "'id' is missing"),
        (
            'mod.decision("d", { options = { { id = "a" }, { id = "a" } } })',
            "already has a meaning",
        ),
        ('mod.decision("d", { options = { { id = "a", wort = print } } })', "did you mean 'worth'"),
        (f'mod.decision("d", {{ {ONE}, default = "b" }})', "default: there is no option 'b'"),
        (f'mod.decision("d", {{ {ONE}, turns = 0 }})', "1 or more"),
        (f'mod.decision("d", {{ {ONE}, text = "{{" }})', "stray brace"),
        ('world.ask("a", "heir")', "works only in a mod.on handler"),
    ],
)
def test_a_wrong_declaration_is_an_error_at_its_line(start, three, lua, message):
    with pytest.raises(ModError, match=rf"probe\.lua:2: .*{message}"):
        start(three, f"\n{lua}")


@pytest.mark.parametrize(
    ("asking", "message"),
    [
        ('"a", "hier"', "did you mean 'heir'"),
        ('"a", "heir", { other = "b" }', "names {price}, and world.ask was given no 'price'"),
        ('"a", "heir", world.land "b"', "must be a table, as in"),
        ('"a", "heir", { f = print }', "cannot hold a function"),
        ('nil, "heir"', "must be a land"),
    ],
)
def test_a_wrong_asking_is_an_error_at_its_line(start, three, asking, message):
    with pytest.raises(ModError, match=rf"probe\.lua:1: .*{message}"):
        start(three, f'mod.on("game_start", function() world.ask({asking}) end)' + HEIR)
