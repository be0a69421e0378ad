import pytest

from helpers import chain
from realpolitik import Game, ScenarioError
from realpolitik.world.event_types import EVENT_TYPES

GRUDGES = """
mod.event("grudge", { fields = { bitter = "boolean" } })
mod.on("war_declared", function(event)
  mod.storage.last_attacker = event.land
  event.other.memory.feeling = "wounded"
  mod.emit("grudge", { land = event.other, kind = "invasion", bitter = false, cause = event.id })
end)
"""


@pytest.fixture
def game(start):
    """a threatens b in turn 1, is refused in 2 and attacks in 3; c attacks a in 4."""
    orders = [
        "1 a demand other=b kind=pay_gold gold=50 turns=3",
        "2 b refuse other=a kind=ultimatum",
        "3 a declare_war other=b",
        "4 c declare_war other=a",
    ]
    scenario = chain(("b1", "b", 5), ("a1", "a", 10), ("c1", "c", 7))
    return start(scenario, lua=GRUDGES, orders=orders).run(5)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("world.turn", 5),
        ('land("a").army + province("c1").army', 17),
        ('province("a1").owner', "a"),
        ('relation("b", land("a"))', "war"),
        ('storage("probe").last_attacker', "c"),
        ('land("b").memory.feeling == "wounded"', True),
        ('land("b").memory.zzz', None),
        ('count("war_declared")', 2),
        ('happened("war_declared").turn', 3),
        ('happened("peace_made")', None),
        ('count("war_declared", { land = "a" })', 1),
        ('count("war_declared", { ["land"] = land("c"), other = "a"; })', 1),
        ('count("war_declared", { kind = "ultimatum" })', 1),
        ('count("war_declared", { between = { "b", "a" } })', 1),
        ('count("war_declared", { between = { "b", "c" } })', 0),
        ('count("war_declared", { after = 3 })', 1),
        ('count("war_declared", { after = happened("war_declared") })', 1),
        ('count("grudge", { cause = happened("ultimatum_issued") })', 1),
        ('count("grudge", { bitter = false, kind = "invasion" })', 2),
        ('count("grudge", { bitter = 1 == 1 })', 0),
        ('count("ultimatum_issued", { gold = 100 / 2 })', 1),
        ('count "war_declared" -- land("nobody")', 2),
        ("""'land("nobody")' .. [[ count("x") ]]""", 'land("nobody") count("x") '),
        ('"x" .. land("a") == "xa"', True),
        (
            "(function(n) for _, it in ipairs(world.lands) do n = n + it.army end return n end)(0)",
            22,
        ),
        ('(function() local land = string.upper return land("zz") end)()', "ZZ"),
    ],
)
def test_values(game, expression, value):
    assert game.evaluate(expression) == value


@pytest.mark.parametrize("field", ["after", "cause"])
def test_nothing_follows_an_event_that_has_not_happened(game, field):
    assert game.evaluate(f'count("war_declared", {{ {field} = happened("peace_made") }})') == 0
    line = f'count("war_declared", {{ {field} = happened("peace_made") }})'
    assert game.simulation.inspect(line) == "0"


def test_a_filter_on_a_nil_field_matches_nothing(game):
    assert not game.holds('happened("war_declared", { land = world.player })')


def test_a_search_keeps_up_with_the_game(start):
    orders = ["2 a gift other=b gold=1", "4 a gift other=b gold=1"]
    game = start(chain(("a1", "a", 0), ("b1", "b", 0)), orders=orders)
    assert [game.run(1).evaluate('count("gift_sent")') for _ in range(5)] == [0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ('land("aa").alive', "no land 'aa'"),
        ("land'aa'.alive", "no land 'aa'"),
        ('world.land("aa")', "no land 'aa'"),
        ('province("a11")', "no province 'a11'; did you mean 'a1'"),
        ('relation("a", "bb")', "no land 'bb'"),
        ('land("a"):relation("bb")', "no land 'bb'"),
        ('relation("a", "b") == "wars"', "no relation 'wars'; did you mean 'war'"),
        ('"wars" ~= land("a"):relation("b")', "no relation 'wars'"),
        ('land("a").armies > 0', "no field 'armies'; did you mean 'army'"),
        ("world.lands[1].capital.buildings.mines", "no field 'mines'"),
        ("world.rules.truce_turn", "did you mean 'truce_turns'"),
        ('province("a1").owner.id == "bb"', "no land 'bb'"),
        ('province("a1").owner == "b"', 'compare it with land("b")'),
        ('hapened("battle")', "did you mean 'happened'"),
        ("land(a).alive", 'write "a" in quotes'),
        ('happened("war_declard")', "did you mean 'war_declared'"),
        ('happened("war_declared", { lnad = "a" })', "did you mean 'land'"),
        ('happened("war_declared", { land = "aa" })', "no land 'aa'"),
        ('happened("war_declared", { between = { "a", "bb" } })', "no land 'bb'"),
        ('happened("war_declared", { after = happened("batle") })', "did you mean 'battle'"),
        ('happened("peace_made", { province = "a1" })', "peace_made has no field 'province'"),
        ('happened("offer_made", { kind = "peas" })', "did you mean 'peace'"),
        ('happened("ultimatum_met", { kind = "pay" })', "did you mean 'pay_gold'"),
        ('happened("war_declared", { kind = "joinwar" })', "did you mean 'join_war'"),
        ('happened("strategy_changed", { kind = "retreet" })', "no mod names a state 'retreet'"),
        ('happened("grudge", { kind = "invaison" })', "did you mean 'invasion'"),
        ('happened("war_declared").trun', "did you mean 'turn'"),
        ('happened("offer_made").kind == "peas"', "did you mean 'peace'"),
        ('storage("prob")', "did you mean 'probe'"),
        ('storage("probe").last_atacker', "did you mean 'last_attacker'"),
        ('land("b").memory.feeling == "wonded"', "did you mean 'wounded'"),
        ('not count("battle")', "Lua counts 0 as true"),
    ],
)
def test_a_slip_is_an_error_even_where_it_would_not_be_run(game, expression, complaint):
    with pytest.raises(ScenarioError) as error:
        game.evaluate(f"false and ({expression})")
    assert complaint in str(error.value)


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ('land("a" .. "a")', "no land 'aa'"),
        ('happened("war" .. "s")', "no event type 'wars'"),
        ('happened("offer_made", { kind = ("peas"):lower() })', "did you mean 'peace'"),
        ('happened("battle", "a")', "must be a table"),
        ('happened("battle", { land = "a" }, { other = "b" })', "one table"),
        ('happened("battle", { "a" })', "names its fields"),
        ('happened("battle", { between = "a" })', "two lands"),
        ('happened("battle", { between = { "a", "a" } })', "two lands"),
        ('happened("battle", { after = "3" })', "a turn or an event"),
        ('happened("battle").turn', "happened gives nil"),
        ("world.turn != 3", "~="),
        ("world.turn = 3", "compare with =="),
        (" ", "empty"),
        ("(function() while true do end end)()", "ran too long"),
    ],
)
def test_other_mistakes(game, expression, complaint):
    with pytest.raises(ScenarioError) as error:
        game.evaluate(expression)
    assert complaint in str(error.value)
    assert game.run(1).turn == 6


@pytest.mark.parametrize(
    "change",
    [
        'land("a").gold = 1',
        'land("a").memory.x = 1',
        'rawset(land("a").memory, "x", 1)',
        'table.insert(storage("probe"), 1)',
        'local a = land("a") a:gift("c", 1)',
        'world.edit { province = "a1", army = 1 }',
        "leak = 1",
    ],
)
def test_an_expression_cannot_change_the_game(game, change):
    before = game.hash
    with pytest.raises(ScenarioError):
        game.evaluate(f"(function() {change} end)()")
    assert game.hash == before


def test_asking_does_not_alter_the_history():
    asked = Game("arena", seed=3)
    for _ in range(20):
        asked.run(1).evaluate('math.random() + world.lands[1]:roll("x") + count("battle")')
    assert asked.hash == Game("arena", seed=3).run(20).hash


def test_every_field_that_an_event_carries_can_be_filtered_on():
    game = Game("arena", seed=2, settings={"classic.standard.aggression": 5}).run(100)
    examples = {(it.type, it.kind, *it.as_dict()): it for it in game.events}
    assert len({it.type for it in examples.values()}) > 12
    for event in examples.values():
        # A list is matched by any one of its items.
        fields = {
            key: it[0] if isinstance(it, list) else it for key, it in event.as_dict().items() if it
        }
        wanted = ", ".join(f"{key} = {it!r}" for key, it in fields.items() if key != "reason")
        assert game.evaluate(f'happened("{event.type}", {{ {wanted} }}).id') == event.id


def test_run_until_stops_in_that_turn(cli, cli_json):
    declared = next(it for it in Game("ultimatum").run().events if it.type == "war_declared")
    assert (
        cli_json("run", "ultimatum", "--until", 'happened("war_declared")')["turn"] == declared.turn
    )
    done = cli("run", "ultimatum", "--until", 'world.turn > 99 and land("arai").alive')
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean 'aria'" in done.stderr


@pytest.mark.parametrize("name", [it.name for it in EVENT_TYPES.values() if "kind" in it.roles])
def test_no_event_of_the_engine_takes_any_word_for_its_kind(game, name):
    with pytest.raises(ScenarioError, match="'zzz'"):
        game.evaluate(f'happened("{name}", {{ kind = "zzz" }})')


def test_a_span_of_turns_that_slides_finds_what_a_look_at_every_event_does(start):
    game = start("europe")
    for _ in range(12):
        now = game.run(1).turn
        offers = [it for it in game.events if it.type == "offer_made" and it.kind == "pact"]
        for span, turns in {
            "after = world.turn - 2.5": range(now - 2, now + 1),
            "turn = world.turn - 1": [now - 1],
            "turn = 4, after = world.turn - 3": [4] if now < 7 else [],
            "turn = 0/0": [],
        }.items():
            wanted = [it.id for it in offers if it.turn in turns]
            asked = f'("offer_made", {{ kind = "pact", {span} }})'
            first = game.evaluate(f"happened{asked}")
            assert game.evaluate(f"count{asked}") == len(wanted)
            assert ([first["id"]] if first else []) == wanted[:1]
