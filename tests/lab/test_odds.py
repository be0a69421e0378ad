import shlex

import pytest

from helpers import chain
from realpolitik import Game, GameWarning, ScenarioError, lab

HEADS = 'happened("heads")'


def test_each_game_is_told_as_it_finishes(coin, pool):
    told = []
    found = lab.odds(coin, HEADS, seeds="1..8", each=lambda *game: told.append(game), executor=pool)
    assert [seed for seed, _, _ in told] == [*range(1, 9)]
    assert tuple(seed for seed, came_true, _ in told if came_true) == found.seeds


def test_within_plays_until_the_interval_is_that_narrow_and_no_longer(coin, pool):
    found = lab.odds(coin, HEADS, within=0.2, executor=pool)
    assert found.chance - 0.2 <= found.interval.low < found.interval.high <= found.chance + 0.2
    with pytest.warns(GameWarning, match="the seeds ran out"):
        short = lab.odds(coin, HEADS, within=0.2, seeds=range(1, found.runs), executor=pool)
    assert max(short.chance - short.interval.low, short.interval.high - short.chance) > 0.2
    assert lab.odds(coin, "false", within=0.2, executor=pool).runs < found.runs / 2


@pytest.mark.parametrize("within", [0, -0.05, 5, float("nan")])
def test_within_is_a_share(coin, within):
    with pytest.raises(ScenarioError, match=r"such as 0\.05"):
        lab.odds(coin, HEADS, within=within)


def test_its_seeds_and_turns_are_those_of_real_games(coin, pool):
    found = lab.odds(coin, HEADS, seeds="1..15", executor=pool)
    firsts = {it: Game(coin, seed=it).run().evaluate(HEADS) for it in range(1, 16)}
    assert found.seeds == tuple(seed for seed, event in firsts.items() if event)
    assert found.misses == tuple(seed for seed, event in firsts.items() if not event)[:10]
    turns = [event["turn"] for event in firsts.values() if event]
    assert found.hits_by_turn == {turn: turns.count(turn) for turn in turns}
    assert (found.runs, found.chance, found.stopped_early) == (15, len(turns) / 15, False)


def test_a_game_stops_once_the_answer_is_known(coin, write, pool):
    trap = write("trap.lua", 'mod.on("turn_start", function() assert(world.turn < 3) end)')
    found = lab.odds(coin, "world.turn == 2", seeds="1..3", mods=[trap], executor=pool)
    assert (found.hits, found.failures) == (3, ())


def test_it_can_stop_at_the_first_hits(coin, pool):
    found = lab.odds(coin, HEADS, seeds="1..10_000_000", first=3, executor=pool)
    assert found.seeds == lab.odds(coin, HEADS, seeds="1..30", executor=pool).seeds[:3]
    assert (found.runs, found.stopped_early) == (found.seeds[-1], True)


def test_what_if_i_declare_war_now(start, pool, tmp_path):
    scenario = chain(("a1", "a", 105), ("b1", "b", 100), turns=12)
    scenario["rules"]["battle_luck"] = 30
    save = tmp_path / "now.json"
    start(scenario).run(10).save(save)
    orders = ["11 a declare_war other=b", "11 a march province=a1 to=b1 troops=105"]
    won = 'province("b1").owner == land("a")'
    assert lab.odds(save, won, seeds="1..30", executor=pool).hits == 0
    found = lab.odds(save, won, seeds="1..30", orders=orders, executor=pool)
    assert 0 < found.hits < 30
    assert (found.first_turn, found.last_turn) == (11, 12)
    assert Game(save, seed=found.seeds[0], orders=orders).run().holds(won)
    with pytest.warns(GameWarning, match="was refused"):
        lab.odds(save, won, seeds=1, orders=orders[1:], executor=pool)


def test_a_question_that_is_settled_already_gets_a_warning(coin, pool):
    game = Game(coin, settings={"coin.chance": 1}).run(2)
    with pytest.warns(GameWarning, match="true already"):
        lab.odds(game.blueprint(), HEADS, seeds=1, executor=pool)
    with pytest.warns(GameWarning, match="no turn to play"):
        lab.odds(game.run().blueprint(), HEADS, seeds=1, executor=pool)


def test_a_count_is_no_condition(coin, pool):
    with pytest.raises(ScenarioError, match="Lua counts as true"):
        lab.odds(coin, 'count("battle")', executor=pool)


def test_the_command_and_the_one_that_it_suggests(coin, cli, cli_json):
    words = ("odds", coin, "--when", HEADS, "--seeds", "1..20")
    found = cli_json(*words)
    assert list(found) == ["runs", "hits", "chance", "interval", "seeds"]
    text = cli(*words).stdout
    assert f"{found['hits']} of 20" in text
    repeated = cli_json(*shlex.split(text.partition("To see one: realpolitik")[2]))
    assert (repeated["seed"], repeated["events"]) == (found["seeds"][0], {"heads": 1})


def test_a_game_goes_wherever_a_scenario_does(pool):
    game = Game("ultimatum").run(16)
    found = lab.odds(game, 'happened("war_declared")', seeds="1..2", turns=1, executor=pool)
    assert (found.first_turn, found.hits, game.turn) == (17, 2, 16)
