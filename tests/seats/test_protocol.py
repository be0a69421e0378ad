import io
import json
import random
import subprocess
import sys

import psutil
import pytest

from helpers import chain, command, started
from realpolitik import Game
from realpolitik.lab.protocol.messages import LONGEST_LINE, lines_of
from realpolitik.lab.protocol.table import OwnTable


def request(method, id=1, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params})


def talk(table, *lines):
    data = b"\n".join(it if isinstance(it, bytes) else it.encode() for it in lines)
    replies = []
    assert list(table.converse(lines_of(io.BytesIO(data)), replies.append)) == []
    return [json.loads(it) for it in replies]


@pytest.fixture
def table():
    return OwnTable(Game("duel", ai={"aria": "idle"}), ["aria"], lambda: None)


def test_a_served_game_has_the_history_of_the_same_orders_from_python(tmp_path):
    seats, dice = ["halea", "lebor"], random.Random(1)
    game, lines, expected = Game("arena", seed=5, ai=dict.fromkeys(seats, "idle")), [], {}
    for _ in range(12):
        for land in seats * 2:
            expected[len(lines)] = legal = game.legal_orders(land)
            game.order(land, **(order := dice.choice(legal)))
            lines += [request("legal_orders", land=land), request("order", land=land, **order)]
        lines.append(request("end_turn"))
        game.run(1)
    expected[len(lines)] = game.state("lebor")
    expected[len(lines) + 1] = [it.as_dict() for it in game.seat("halea").events]
    lines += [
        request("state", land="lebor"),
        request("events", land="halea"),
        request("save", path="game.json"),
    ]
    words = ("serve", "arena", "--seed", 5, "--seat", seats[0], "--seat", seats[1])
    done = command(*words, input="\n".join(lines), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    results = [json.loads(it)["result"] for it in done.stdout.splitlines()]
    assert {at: results[at] for at in expected} == expected
    assert Game.load(tmp_path / "game.json").hash == game.hash


BAD = {
    "prose": ("attack!", -32700),
    "not UTF-8": (b'{"method": "\xff"}', -32700),
    "too deep": ("[" * 100_000, -32700),
    "too long": (request("state", pad="x" * 3 * LONGEST_LINE), -32600),
    "no object": ("3", -32600),
    "empty batch": ("[]", -32600),
    "no version": ('{"id": 1, "method": "state"}', -32600),
    "no method": (request("converse"), -32601),
    "stray parameter": (request("state", lands="aria"), -32602),
    "wrong type": (request("legal_orders", land=["aria"]), -32602),
    "misspelt land": (request("legal_orders", land="arya"), -32602),
    "misspelt order": (request("order", land="aria", order="atack"), -32602),
    "no order": (request("order", land="aria"), -32602),
    "bad condition": (request("odds", when="1 +"), -32602),
    "the future": (request("why", land="aria", turn=9), -32602),
    "a folder": (request("save", path="."), -32602),
    "no file's name": (request("save", path="a\0b"), -32602),
    "another's land": (request("order", land="borea", order="declare_war", other="aria"), 1),
    "another's reasons": (request("why", land="borea"), 1),
    "another's orders": (request("legal_orders", land="borea"), 1),
    "another's briefing": (request("briefing", land="borea"), 1),
    "another's state": (request("state", land="borea"), 1),
    "another's history": (request("events", land="borea"), 1),
    "another's odds": (request("odds", when="true", land="borea"), 1),
    "against the rules": (request("order", order="gift", other="borea", gold=10**30), 1),
}


@pytest.mark.parametrize(("line", "code"), BAD.values(), ids=BAD)
def test_a_bad_line_gets_one_error_and_the_game_goes_on(table, line, code):
    error, good = talk(table, line, request("end_turn", id="next"))
    assert error["error"]["code"] == code
    assert (good["id"], good["result"]["turn"]) == ("next", 1)
    assert table.game.hash == Game("duel", ai={"aria": "idle"}).run(1).hash


def test_batches_notifications_and_other_languages_habits(table):
    gift = request("order", id=2.0, order="gift", other="borea", gold=3.0)
    batch = [
        {"jsonrpc": "2.0", "method": "end_turn", "params": []},
        {"jsonrpc": "2.0", "id": 3, "method": "why", "params": ["aria", None, 1.0]},
    ]
    given, [why] = talk(table, f"\ufeff{gift}\r", "", json.dumps(batch))
    assert given["result"]["events"][0]["gold"] == 3
    assert (why["id"], why["result"]["land"], why["result"]["turn"]) == (3, "aria", 1)


def test_a_save_replaces_only_a_save(table, write, tmp_path):
    notes, save = write("notes.json", "{}"), request("save", path=str(tmp_path / "game.json"))
    replies = talk(table, request("save", path=str(notes)), save, save)
    assert ["error" in it for it in replies] == [True, False, False]
    assert notes.read_text() == "{}"


def test_a_mods_failure_leaves_the_game_as_it_was(start):
    lua = 'mod.on("turn_end", function() assert(world.land("a").gold > 98, "too poor") end)'
    table = OwnTable(start(chain(("a1", "a", 1), ("b1", "b", 1)), lua), ["a", "b"], lambda: None)
    gifts = [request("order", land=a, order="gift", other=b, gold=5) for a, b in ("ab", "ba")]
    _, failed, _, ended = talk(table, gifts[0], request("end_turn"), gifts[1], request("end_turn"))
    assert (failed["error"]["code"], ended["result"]["turn"]) == (2, 1)
    assert "too poor" in failed["error"]["message"] and "seed" not in failed["error"]["message"]
    assert [it.type for it in table.game.events] == ["gift_sent"] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and closes one end of a pipe")
def test_it_gives_odds_with_no_socket_and_saves_for_a_client_that_has_died(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    with started("serve", "duel", "--seat", "aria", "--autosave", "auto.json", **pipes) as server:
        odds = request("odds", when="world.turn == 2", seeds="1..3", turns=2, jobs=1)
        server.stdin.write(f"{odds}\n".encode())
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["result"]["hits"] == 3
        assert psutil.Process(server.pid).net_connections("all") == []
        server.stdout.close()
        last = [request("end_turn"), request("save", path="last.json"), request("end_turn"), '{"js']
        server.stdin.write("\n".join(last).encode())
        server.stdin.close()
        assert (server.stderr.read(), server.wait()) == (b"", 0)
    assert [Game.load(tmp_path / it).turn for it in ("last.json", "auto.json")] == [1, 2]


def test_half_an_emoji_is_answered_under_its_id(table):
    [reply] = talk(table, request("order", id=7, order="say", message="\U0001f600 \ud83d"))
    assert (reply["id"], reply["result"]["events"][0]["message"]) == (7, "\U0001f600 \ufffd")


@pytest.mark.parametrize("rest", [b'"method": "\xff"}', b'"params": [NaN]}', b'"method": "sta'])
def test_a_line_that_cannot_be_read_is_still_answered_under_its_id(table, rest):
    [reply] = talk(table, b'{"jsonrpc": "2.0", "id": 7, ' + rest)
    assert (reply["id"], reply["error"]["code"]) == (7, -32700)


def test_a_new_game_is_saved_over_an_earlier_save(tmp_path):
    Game("duel").run(9).save(tmp_path / "a.json")
    Game("duel").run(9).save(tmp_path / "b.json")
    lines = "\n".join([request("end_turn"), request("save", path="b.json")])
    words = ("serve", "duel", "--seat", "aria", "--autosave", "a.json")
    done = command(*words, input=lines, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert [Game.load(tmp_path / it).turn for it in ("a.json", "b.json")] == [1, 1]


def test_only_an_open_table_tells_the_seed_and_a_rivals_reasons():
    def asked(*lines, is_open):
        game = Game("ultimatum", seed=424242).run(12)
        return json.dumps(talk(OwnTable(game, ["aria"], lambda: None, is_open), *lines))

    lines = [request("why", land="borea"), request("why", land="aria"), request("events")]
    for secret in ("424242", "strategy_changed"):
        assert secret in asked(*lines, is_open=True)
        assert secret not in asked(*lines, request("state"), is_open=False)


def test_odds_do_not_know_of_a_rivals_plan():
    def hits(is_open):
        game = Game("duel", ai="idle", orders=["3 borea declare_war other=aria"])
        odds = request("odds", when='happened("war_declared")', seeds=1, turns=5, jobs=1)
        return talk(OwnTable(game, ["aria"], lambda: None, is_open), odds)[0]["result"]["hits"]

    assert (hits(True), hits(False)) == (1, 0)


def test_a_served_land_delegates_as_a_seat_does_and_its_save_goes_on_so(tmp_path):
    game = Game("duel", ai="strategist")
    game.seat("aria", delegate=["economy"])
    words, turns = ("--seat", "aria", "--autosave", "a.json"), "\n".join([request("end_turn")] * 5)
    command(
        "serve", "duel", "--ai=strategist", "--delegate=economy", *words, input=turns, cwd=tmp_path
    )
    command("serve", "a.json", *words, input=turns, cwd=tmp_path)
    assert Game.load(tmp_path / "a.json").hash == game.run(10).hash


def test_an_id_with_half_an_emoji_comes_back_as_it_was():
    request = json.dumps({"jsonrpc": "2.0", "id": "a\ud800", "method": "seats"})
    reply = json.loads(command("serve", "duel", "--seat", "aria", input=request + "\n").stdout)
    assert (reply["id"], reply["result"]) == ("a\ud800", ["aria"])
