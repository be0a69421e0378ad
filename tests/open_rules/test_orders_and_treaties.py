import pytest

from helpers import of_type
from realpolitik import Game, Limits, ModError, OrderRefused, ScenarioError
from realpolitik.game.sentences import sentence

CHURCH = """
mod.field("land", "piety", { type = "integer", default = 10 })
mod.event("cast_out", { text = "{land} casts out {other}." })
mod.order("excommunicate", {
  arguments = { { "other", "land" }, { "turns", "integer" } },
  allowed = function(me) return me.fields.piety >= 10, "that needs 10 piety" end,
  act = function(me, other, turns)
    world.edit { land = me, fields = { piety = me.fields.piety - 10 } }
    world.modify { land = other, label = "cast out", turns = turns, modifiers = { income = -50 } }
    mod.emit("cast_out", { land = me, other = other })
  end,
  worth = function(me, other) return other.gold end,
})
mod.treaty("marriage", {
  turns = 3,
  allowed = function(land) return land.fields.piety > 0, "it is impious" end,
  modifiers = { income = 5 },
})
"""
ORDER = {"turn": 1, "land": "a", "order": "excommunicate", "other": "b", "turns": 5}
FROM_LUA = """mod.on("land_turn", function(me)
  if me.id == "a" then assert(me:excommunicate("b", 5)) end
end)"""


@pytest.mark.parametrize("route", ["python", "text", "table", "scenario", "lua"])
def test_a_mods_order_is_given_like_any_other(start, three, route):
    orders = {"text": ["1 a Excommunicate other=B turns=5"], "table": [ORDER]}.get(route, [])
    three["orders"] = [ORDER] * (route == "scenario")
    game = start(three, CHURCH + FROM_LUA * (route == "lua"), orders=orders)
    if route == "python":
        game.order("a", "excommunicate", other="b", turns=5)
    assert game.run(1).lands["b"].modifier_ends == {"cast out": 6}
    assert game.refusal("a", "excommunicate", other="b", turns=1) == "that needs 10 piety"
    assert game.evaluate('{ land("a"):can("excommunicate", "b", 1) }') == [
        False,
        "that needs 10 piety",
    ]
    assert game.rewound().run(1).hash == game.hash
    assert game.counters["probe", "order", "excommunicate"] == 1


def test_its_reason_lands_on_its_event(start, three):
    game = start(three, CHURCH)
    game.order("a", "excommunicate", other="b", turns=5, reason="heresy")
    assert game.events[-1].reason == "heresy"


def test_it_is_judged_after_the_turns_scripted_steps_which_asking_does_not_run(start, three):
    three["edits"] = [{"turn": 1, "land": "a", "fields": {"piety": 0}}]
    game = start(three, CHURCH)
    before = game.hash
    with pytest.raises(OrderRefused, match="10 piety"):
        game.order("a", "excommunicate", other="b", turns=5)
    assert game.hash == before


@pytest.mark.parametrize("order", ["1 a excomunicate other=b", "1 a excommunicate other=b turns=x"])
def test_a_wrong_one_from_outside_is_bad_input(start, three, order):
    with pytest.raises(ScenarioError, match=r"did you mean 'excommunicate'|whole number"):
        start(three, CHURCH, orders=[order])


@pytest.mark.parametrize(
    "meddling",
    [
        "world.edit { land = me, gold = 0 }",
        'me:gift("b", 1)',
        "mod.storage.x = 1",
        "me.memory.x = 1",
    ],
)
def test_allowed_can_only_read(start, three, meddling):
    lua = f'\nmod.order("pray", {{ act = print, allowed = function(me) {meddling} end }})\n'
    with pytest.raises(ModError, match=r"probe\.lua:2"):
        start(three, lua + 'mod.on("land_turn", function(me) me:can("pray") end)').run(1)


@pytest.mark.parametrize(
    ("act", "message"),
    [("error('no')", "no"), ("while true do end", "ran too long"), ("me:pray()", "20 times over")],
)
def test_a_failure_in_act_names_its_line_and_cannot_be_swallowed(start, three, act, message):
    lua = f'\nmod.order("pray", {{ act = function(me) {act} end }})\n'
    lua += 'mod.on("land_turn", function(me) pcall(me.pray, me) end)'
    with pytest.raises(ModError, match=rf"probe\.lua:2: .*{message}"):
        start(three, lua, limits=Limits(instructions=200_000)).run(1)


def test_dice_in_an_order_survive_a_save_and_questions_use_none_up(start, three):
    lua = """
    local function draw() table.insert(mod.storage, math.random(1000000)) end
    mod.order("pray", { act = draw, allowed = function() return math.random() < 2 end })
    mod.on("land_turn", draw)
    """
    game = start(three, lua)
    game.order("a", "pray")
    fork = game.fork()
    assert game.can("a", "pray")
    for each in (game, fork):
        each.order("a", "pray")
    assert game.run(1).hash == fork.run(1).hash
    assert len(set(game.evaluate('storage("probe")'))) == 5


def test_an_ai_finds_mechanics_with_their_worth_and_candidates(start, three):
    game = start(three, CHURCH)
    assert game.evaluate("{ world.mechanics[1].name, world.mechanics[2].kind }") == [
        "excommunicate",
        "treaty",
    ]
    assert game.evaluate('world.mechanics[1].worth(land("a"), land("b"), 1)') == 100
    assert game.evaluate('world.mechanics[2].candidates(land("b"))') == [["a"], ["c"]]


@pytest.fixture
def married(start, three):
    game = start(three, CHURCH)
    game.order("a", "offer", other="b", kind="marriage")
    game.order("b", "accept", other="a", kind="marriage")
    return game


def test_a_treaty_stands_beside_the_relation_until_its_time_is_up(married, tmp_path):
    assert sentence(married, married.events[-1]) == "A and B agree on a marriage."
    assert "already have" in married.refusal("b", "offer", other="a", kind="marriage")
    married.run(3).save(tmp_path / "s.json")
    game = Game.load(tmp_path / "s.json")
    assert (game.relation("a", "b"), game.lands["b"].modifiers["income"]) == ("neutral", 5)
    assert game.holds(
        'land("b"):has_treaty("a", "marriage") and not land("b"):has_treaty("c", "marriage")'
    )
    assert not game.run(1).has_treaty("a", "b", "marriage")
    assert game.holds(
        'happened("treaty_ended", { kind = "marriage" }) and land("b").modifiers.income == 0'
    )


@pytest.mark.parametrize("order", [("declare_war", {}), ("end_treaty", {"kind": "marriage"})])
def test_a_treaty_ends_at_war_or_by_order(married, order):
    married.order("b", order[0], other="a", **order[1])
    assert not married.has_treaty("a", "b", "marriage")
    assert [(it.land, it.kind) for it in of_type(married, "treaty_ended")] == [("b", "marriage")]


def test_an_offer_that_is_no_longer_allowed_cannot_be_accepted_and_lapses(start, three):
    game = start(three, CHURCH)
    game.order("a", "offer", other="b", kind="marriage")
    game.order("a", "excommunicate", other="c", turns=1)
    assert game.refusal("b", "accept", other="a", kind="marriage") == "it is impious"
    assert [it.reason for it in of_type(game.run(1), "offer_lapsed")] == ["it is impious"]


def test_one_games_mechanics_are_not_anothers(start, three):
    start(three, CHURCH)
    with pytest.raises(ScenarioError, match="no order 'excommunicate'"):
        start(three).can("a", "excommunicate", other="b", turns=1)


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ('mod.order("pray", {})', "needs an act"),
        ('mod.order("pray", { act = print, alowed = print })', "did you mean 'allowed'"),
        (
            'mod.order("pray", { act = print, arguments = { { "x", "lnad" } } })',
            "did you mean 'land'",
        ),
        (
            'mod.order("pray", { act = print, arguments = { "other", "land" } })',
            "a name and a type",
        ),
        (
            'mod.order("pray", { act = print, arguments = { { "land", "land" } } })',
            "already has a meaning",
        ),
        ('mod.order("gold", { act = print })', "already has a meaning"),
        ('mod.order("march", { act = print })', "already declared, by the engine"),
        ('mod.order("two words", { act = print })', "one word"),
        ('mod.treaty("pact", {})', "already declared, by the engine"),
        ('mod.treaty("t", { turns = 0 })', "1 or more"),
        ('mod.treaty("t", { modifiers = { incom = 1 } })', "did you mean 'income'"),
        ('mod.treaty("t", { worth = 3 })', "must be a function"),
        ('mod.treaty("t", {}) mod.treaty("t", {})', "already declared, by probe"),
        ('mod.building("b", {})', "'cost' is missing"),
        ('mod.building("b", { cost = 1, requires = { "dril" } })', "did you mean 'drill'"),
        ('mod.field("county", "f", { type = "string" })', "a 'land' or a 'province'"),
        ('mod.field("land", "f", { type = "int" })', "did you mean 'integer'"),
        ('mod.field("land", "f", { type = "integer", default = "x" })', "must fit"),
    ],
)
def test_a_wrong_declaration_is_an_error_at_its_line(start, three, declaration, message):
    with pytest.raises(ModError, match=rf"probe\.lua:2: .*{message}"):
        start(three, f"\n{declaration}")


@pytest.mark.parametrize(
    ("kind", "noun"), [("open_ports", "open ports"), ("entente", "an entente")]
)
def test_a_sentence_names_a_treaty_in_plain_words(start, three, kind, noun):
    game = start(three, f'mod.treaty("{kind}", {{}})', orders=[f"1 a offer other=b kind={kind}"])
    assert sentence(game.run(1), game.events[0]) == f"A offers B {noun}."


def test_text_in_the_place_of_an_orders_terms_is_its_reason(start, three):
    lua = """mod.on("land_turn", function(me)
      assert(me:build(me.capital, "mine", "ore") and me:offer("c", "pact", "peace of mind"))
    end)"""
    game = start(three, lua.replace("assert(", 'assert(me.id ~= "a" or ')).run(1)
    assert of_type(game, "offer_made")[0].reason == "peace of mind"
