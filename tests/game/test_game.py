import pickle

import networkx as nx
import pytest

from helpers import chain
from realpolitik import Game, OrderRefused, ScenarioError, lab
from realpolitik.game.blueprint import Blueprint

STORMY = {"classic.standard.aggression": 20}


def test_an_order_at_once_is_the_same_as_a_scripted_one():
    scripted = Game("duel", player="aria", orders=["4 aria declare_war other=borea reason='a b'"])
    live = Game("duel", player="aria").run(3)
    live.order("aria", "declare_war", other="borea", reason="a b")
    assert (live.turn, live.events[-1].turn, live.relation("borea", "aria")) == (3, 4, "war")
    assert (live.run(7).events, live.hash) == (scripted.run(10).events, scripted.hash)


def test_asking_or_being_refused_does_not_open_the_turn(start):
    edits = [{"turn": 1, "land": "a", "gold": 500}]
    game = start(chain(("a1", "a", 0), ("b1", "b", 0), edits=edits))
    before = game.hash
    assert game.can("a", "gift", other="b", gold=500)
    with pytest.raises(OrderRefused):
        game.order("a", "gift", other="b", gold=501)
    assert game.hash == before
    game.order("a", "gift", other="b", gold=400)
    assert game.fork().run(1).lands["a"].gold == 100


@pytest.mark.parametrize(
    ("order", "arguments", "message"),
    [
        ("gfit", {"other": "borea", "gold": 1}, "did you mean 'gift'"),
        ("gift", {"other": "borea", "glod": 1}, "did you mean 'gold'"),
        ("gift", {"other": "boera", "gold": 1}, "did you mean 'borea'"),
        ("gift", {"other": "borea", "gold": "1"}, "expected a whole number"),
        ("gift", {"other": "borea"}, "needs 'gold'"),
        ("recruit", {"province": "wetmark", "troops": 1}, "no province 'wetmark'"),
        ("build", {"province": "westmark", "building": "mines"}, "did you mean 'mine'"),
        ("gift", {"other": "borea", "gold": 1, "turn": 3}, "takes no 'turn'"),
    ],
)
def test_a_misspelt_order_is_an_error_even_in_a_dry_run(order, arguments, message):
    game = Game("duel")
    for ask in (game.can, game.refusal, game.order):
        with pytest.raises(ScenarioError, match=message):
            ask("aria", order, **arguments)
    with pytest.raises(OrderRefused):
        game.order("aria", order, **arguments)
    assert game.events == [] and not game.can("aria", "gift", other="borea", gold=10**30)


def test_an_error_blames_the_keyword_that_the_program_gave():
    with pytest.raises(ScenarioError, match=r"^settings: rules.truce: "):
        Game("duel", settings={"rules.truce": 1})
    with pytest.raises(ScenarioError, match=r"^orders '1 aria gfit': "):
        Game("duel").fork(orders=["1 aria gfit"])
    with pytest.raises(ScenarioError, match=r"^with_settings: classic.envy: "):
        lab.compare("duel", with_settings={"classic.envy": 1}, jobs=1)


def test_a_fork_is_independent_and_a_new_seed_rerolls_only_the_future():
    game = Game("duel", settings=STORMY).run(20)
    past, digest = game.events, game.hash
    same, other = game.fork().run(60), game.fork(seed=99).run(60)
    assert (game.hash, other.events[: len(past)]) == (digest, past)
    assert game.run(60).events == same.events != other.events


def test_a_rewound_game_repeats_orders_and_changes_of_options(tmp_path):
    game = Game("europe", player="spain").run(5)
    game.order("spain", "offer", other="france", kind="pact")
    game.save(tmp_path / "game.json")
    changes = {"seed": 8, "mods": ["plague"], "settings": STORMY, "ai": {"italy": "idle"}}
    game = Game.load(tmp_path / "game.json", orders=["6 spain gift other=italy gold=1"], **changes)
    game = game.run(6).fork(difficulty="hard").run(4)
    replayed = game.rewound().run(15)
    assert (replayed.events, replayed.hash) == (game.events, game.hash)
    assert game.lands["italy"].bonuses["money_increase"] == 1
    assert game.lands["france"].bonuses["money_increase"] == 2


def test_how_a_game_began_cannot_be_changed_once_it_is_under_way():
    with pytest.raises(ScenarioError, match=r"lands.aria.gold: says how the game began"):
        Game("duel").run(1).fork(settings={"lands.aria.gold": 5})
    with pytest.raises(ScenarioError, match="turn 1 is never played"):
        Game("duel").run(1).fork(orders=["1 aria declare_war other=borea"])


def test_when_a_run_stops_is_invisible_to_the_game():
    in_steps = Game("duel", settings=STORMY).run(30).run(90)
    assert in_steps.hash == Game("duel", settings=STORMY).run(120).hash
    assert Game("duel", ai="idle").run().run().turn == 100


def test_a_blueprint_carries_its_mods_and_leaks_nothing_between_games(write):
    mod = write(
        "counting.lua", 'local n = 0 mod.on("turn_end", function() n = n + 1 mod.storage.n = n end)'
    )
    blueprint = pickle.loads(pickle.dumps(Blueprint.open("duel", mods=[mod], settings=STORMY)))
    expected = Game("duel", mods=[mod], settings=STORMY, seed=3).run(20).hash
    mod.unlink()
    Game(blueprint, seed=4).run(20)
    assert Game(blueprint, seed=3).run(20).hash == expected


def test_the_player_acts_only_when_given_an_ai_of_its_own():
    def ais(**options):
        return [land.ai for land in Game("duel", player="aria", **options).lands.values()]

    assert ais() == ["idle", "classic"]
    assert ais(ai="hawk") == ["idle", "hawk"]
    assert ais(ai={"aria": "classic"}) == ["classic", "classic"]


def test_the_graph_is_frozen_and_views_are_read_only():
    game = Game("duel")
    assert nx.is_frozen(game.graph) and game.graph.has_edge("westmark", "eastmark")
    with pytest.raises(AttributeError):
        game.lands["aria"].gold = 5


def test_an_expression_cannot_change_the_game():
    game = Game("ultimatum")
    before = game.hash
    for attempt in ('land("borea").memory.target = nil', 'storage("classic").first_size.x = 1'):
        with pytest.raises(ScenarioError, match="read-only"):
            game.evaluate(f"(function() {attempt} end)()")
    assert game.hash == before
