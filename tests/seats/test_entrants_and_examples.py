import contextlib
import os
import runpy
import shlex
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT, chain, shared_pool
from realpolitik import Game, Limits, ScenarioError, lab

EXAMPLES = ROOT / "examples"


@pytest.fixture
def node():
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("the example client needs node")
    return ["node", str(EXAMPLES / "client.js")]


def builder(seat):
    """As examples/client.js plays."""
    wishes = [("accept", "kind", "pact"), ("accept", "kind", "peace"), ("settle", "kind", None)]
    wishes.append(("build", "building", "mine"))
    while True:
        legal = seat.legal_orders()
        found = [
            it
            for order, key, to in wishes
            for it in legal
            if (it["order"], it.get(key)) == (order, to)
        ]
        if not found:
            return
        seat.order(**found[0])


def test_a_function_and_a_program_that_play_alike_do_alike_as_entrants(node):
    entrants = {
        "program": f"cmd:{shlex.join(node)}",
        "seat": lambda place: builder(place),
        "game": lambda game, land: builder(game.seat(land)),
        "nobody": "idle",
    }
    result = lab.tournament("duel", entrants, seeds=1, turns=12, jobs=1)
    scores = {name: it.score.mean for name, it in result.ais.items()}
    assert result.failures == ()
    assert scores["program"] == scores["seat"] == scores["game"] > scores["nobody"]


def test_a_program_that_quits_or_hangs_fails_its_own_games_alone():
    quits, hangs = (f"cmd:{shlex.join([sys.executable, '-Sc', it])}" for it in ("pass", "input()"))
    options = {"seeds": 1, "turns": 2, "jobs": 1, "limits": Limits(seconds=1)}
    for program, words in ((quits, "ended before the game did"), (hangs, "sent no end_turn")):
        [failure] = lab.batch("duel", bots={"aria": program}, **options).failures
        assert words in failure.message


@pytest.mark.parametrize("entrant", [3, "cmd:", "cmd:no-such-program", "cmd:node 'x"])
def test_a_bad_entrant_is_refused_before_any_game(entrant):
    with pytest.raises(ScenarioError):
        lab.tournament("duel", [entrant, "classic"])


def test_an_audit_blames_an_entrant_by_its_name(write):
    def warmonger(seat):
        for order in seat.legal_orders():
            if order["order"] == "declare_war":
                seat.order(**order)

    scenario = write("s.toml", chain(("a1", "a", 1), ("b1", "b", 50_000), turns=30))
    result = lab.audit(scenario, [warmonger, "idle"], seeds=1, exploits=False, jobs=1)
    assert {it.ai for found in result.findings.values() for it in found.examples} == {"warmonger"}


def test_the_random_bot(capsys):
    runpy.run_path(str(EXAMPLES / "random_bot.py"), run_name="__main__")
    assert "It is turn" in capsys.readouterr().out


def test_the_bot_that_looks_ahead_outdoes_an_idle_land_and_its_forks_leave_no_trace():
    """How often it goes on to win takes many games, and is in benchmarks/seats.py."""
    bot = runpy.run_path(str(EXAMPLES / "lookahead_bot.py"))["LookaheadBot"]()
    game = Game("arena", ai={"balmark": "idle"}, settings={"turns": 50})
    while game.winner is None:
        bot(game.seat("balmark"))
        game.run(1)
    idle = Game("arena", ai={"balmark": "idle"}).run(50)
    assert game.lands["balmark"].score > 1.5 * idle.lands["balmark"].score
    assert game.rewound().run().hash == game.hash


def test_the_client_in_javascript_starts_a_game_and_plays_it_out(node):
    serve = [sys.executable, "-m", "realpolitik", "serve", "duel", "--seat=aria", "--set=turns=9"]
    done = subprocess.run([*node, *serve], capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    assert "It is turn 10" in done.stdout
    assert "mine" in done.stdout


def disarms_its_rival(game):
    with contextlib.suppress(Exception):
        game.order("borea", "disband", province="eastmark", troops=100)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (disarms_its_rival, "gave an order as borea"),
        (lambda game: game.seat("borea"), "took the seat of borea"),
        (lambda game: game.run(1), "ran the game"),
        (lambda game: game.legal_orders("borea"), "asked for the orders of borea"),
        (lambda game: game.seed, "is not given the game's seed"),
    ],
)
def test_a_bot_that_reaches_past_its_seat_fails_that_game(bot, words):
    played = lab.batch("duel", seeds=1, turns=2, bots={"aria": bot}, executor=shared_pool())
    assert played.runs == 0
    assert words in played.failures[0].message


def test_a_bot_that_takes_the_game_plays_its_own_land_and_may_run_a_fork():
    def bot(game):
        game.fork().run(2)
        if game.turn == 0 and game.can("aria", "declare_war", other="borea"):
            game.order("aria", "declare_war", other="borea")

    options = {"seeds": 1, "turns": 1, "bots": {"aria": bot}, "executor": shared_pool()}
    assert lab.odds("duel", 'happened("war_declared")', **options).hits == 1


def test_an_entrant_writes_no_file(tmp_path, write):
    Game("duel").save(save := tmp_path / "game.json")
    before = save.read_bytes()
    program = write(
        "saver.py",
        """import json, sys
def call(method, **params):
    print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), flush=True)
    return json.loads(input())
for path in sys.argv[1:]:
    assert "writes no file" in call("save", path=path)["error"]["message"]
call("end_turn")
""",
    )
    bot = f"cmd:{shlex.join([sys.executable, str(program), str(save), str(tmp_path / 'new.json')])}"
    played = lab.batch(save, seeds=1, turns=1, bots={"aria": bot}, executor=shared_pool())
    assert (played.failures, save.read_bytes()) == ((), before)
    assert not (tmp_path / "new.json").exists()
