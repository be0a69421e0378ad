import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from helpers import command
from realpolitik import Game, GameWarning, Limits, ModError, ScenarioError, lab

GIFTS = {"gifts": 'count("gift_sent")'}

turns_seen = []


def remembering_bot(game):
    turns_seen.append(game.turn)
    if len(turns_seen) <= 2:
        game.order("aria", "gift", other="borea", gold=1)


def seeds_where(coin, roll, chance, seeds):
    condition = f'land("aria"):roll("{roll}") < {chance}'
    return [seed for seed in seeds if Game(coin, seed=seed).run(1).holds(condition)]


def test_seeds_that_fail_or_hang_are_named_and_the_rest_finish(coin, tmp_path):
    broken, hung = (seeds_where(coin, roll, 0.1, range(1, 21)) for roll in ("breaks", "hangs"))
    lost = sorted({*broken, *hung})
    assert broken and set(hung) - set(broken)
    out = tmp_path / "rows.csv"
    options = ("--set", "coin.breaks=0.1", "--set", "coin.hangs=0.1", "--limit", "seconds=1")
    done = command(
        "batch", coin, "--seeds", "1..20", "--turns", 1, "--jobs", 1, "--out", out, *options
    )
    assert done.returncode == 3
    assert f"{20 - len(lost)} games" in done.stdout
    assert (
        f"leave out {len(lost)} games that failed (seeds: {', '.join(map(str, lost))})"
        in done.stdout
    )
    assert (
        f"seed {lost[0]}: coin.lua:" in done.stderr and f"--seed {lost[0]} --turns 1" in done.stderr
    )
    kept = [int(line.split(",")[1]) for line in out.read_text(encoding="utf-8").splitlines()[1:]]
    assert kept == [seed for seed in range(1, 21) if seed not in lost]


def test_a_bot_that_kills_hangs_or_raises_costs_only_its_seed(coin, write, pool):
    # A bot is not told the seed, so it goes by a sum that the dice give it.
    lua = """mod.on("game_start", function()
      world.edit { land = "aria", gold = math.floor(1e6 * world.land("aria"):roll("mark")) }
    end)"""
    mods = [write("mark.lua", lua)]
    seeds = {Game(coin, seed=seed, mods=mods).lands["aria"].gold: seed for seed in range(1, 9)}

    def bot(game):
        seed = seeds.get(game.lands["aria"].gold)
        if seed == 2:
            os._exit(7)
        while seed == 4:
            threading.Event().wait(1)
        if seed == 5:
            game.order("aria", "gift", other="borea", gold=10**9)

    result = lab.batch(
        coin, seeds="1..8", mods=mods, bots={"aria": bot}, limits=Limits(seconds=1), executor=pool
    )
    said = {failure.seed: failure.message for failure in result.failures}
    assert (result.runs, list(said)) == (5, [2, 4, 5])
    assert "died (exit code 7)" in said[2]
    assert "ran too long" in said[4] and "the bot for aria" in said[4]
    assert f"{bot.__code__.co_firstlineno + 7}: OrderRefused: that costs" in said[5]


def test_a_worker_that_dies_for_no_fault_of_the_seed_loses_nothing(coin, pool, tmp_path):
    def bot(game):
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)

    with pytest.warns(GameWarning, match="played again"):
        result = lab.batch(coin, seeds="1..5", bots={"aria": bot}, executor=pool)
    assert (result.runs, result.failures) == (5, ())


def test_a_bot_starts_each_game_with_no_memory_of_another(coin, pool):
    result = lab.batch(
        coin, seeds="1..8", bots={"aria": remembering_bot}, metrics=GIFTS, executor=pool
    )
    assert (result.metrics["gifts"].least, result.metrics["gifts"].most) == (2, 2)


def test_a_bot_replaces_the_ai_and_may_be_told_its_land(pool):
    def bot(game, land):
        if game.turn == 3:
            game.order(land, "declare_war", other="borea")

    by_hand = Game("duel", ai={"aria": "idle"}, orders=["4 aria declare_war other=borea"]).run(20)
    story = lab.compare("duel", turns=20, bots={"aria": bot}, executor=pool).story
    assert story.base == by_hand.summary()


def test_a_bot_that_cannot_be_sent_is_refused(coin):
    lock = threading.Lock()
    with pytest.raises(ScenarioError, match="cannot be sent"):
        lab.batch(coin, bots={"aria": lambda game: lock.locked()})


def test_a_mod_that_cannot_load_fails_once_and_not_for_each_seed(coin, write):
    with pytest.raises(ModError, match=r"broken\.lua:1"):
        lab.batch(coin, mods=[write("broken.lua", "nonsense(")])


def test_a_plain_script_needs_no_main_guard(coin, write):
    script = f"""
import realpolitik.lab.studies.batch
from realpolitik import lab
print("begun")
bots = {{"aria": lambda game: game.order("aria", "gift", other="borea", gold=1)}}
print(lab.batch({str(coin)!r}, seeds="1..4", bots=bots, jobs=1).events["gift_sent"].mean)
"""
    done = subprocess.run(
        [sys.executable, write("study.py", script)], capture_output=True, encoding="utf-8"
    )
    assert (done.stdout.split(), done.stderr) == (["begun", "5.0"], "")


@pytest.mark.parametrize(
    "make",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_any_executor_gives_the_same_and_is_left_open(coin, pool, make):
    with make(1) as executor:
        result = lab.batch(coin, seeds="1..20", executor=executor)
        assert executor.submit(abs, -1).result() == 1
    assert result == lab.batch(coin, seeds="1..20", executor=pool)
    with pytest.raises(ScenarioError, match="takes no more"):
        lab.batch(coin, executor=executor)
