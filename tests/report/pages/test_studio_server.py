"""What the studio's server answers, and what it refuses."""

import json
import pickle
import shutil
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from helpers import ROOT, process
from realpolitik import Game
from realpolitik.files.mods import bundled_mod
from realpolitik.rules.delegation import KINDS
from realpolitik.studio.session import Session
from realpolitik.studio.sources import Opening
from realpolitik.studio.workbench import Kept
from realpolitik.support import bundled
from realpolitik.support.limits import DEFAULT_LIMITS


class Client:
    def __init__(self, studio):
        self.url = urlsplit(studio.address)

    def request(self, path, body=None, query=None, **headers):
        connection = HTTPConnection(self.url.netloc)
        query = self.url.query if query is None else query
        connection.request("POST" if body else "GET", f"{path}?{query}", body, headers)
        with connection.getresponse() as response:
            answer = response.status, response.read()
        connection.close()
        return answer

    @property
    def history(self):
        return json.loads(self.request("/history")[1])

    def attempt(self, command, revision=None, **arguments):
        revision = revision or self.history["revision"]
        body = json.dumps({"command": command, "arguments": arguments, "revision": revision})
        code, answer = self.request("/do", body)
        return code, json.loads(answer)

    def do(self, command, **arguments):
        code, answer = self.attempt(command, **arguments)
        assert code == 200, answer
        return answer["value"]


def test_it_answers_only_its_own_page_and_refuses_nonsense(launch, write, tmp_path):
    write("private.lua", "-- not a part of the game")
    client = Client(launch("duel"))
    assert client.url.hostname == "127.0.0.1"
    step = json.dumps({"command": "play", "arguments": {"turn": 1}})
    for path, body in (("/", None), ("/map", None), ("/history", None), ("/do", step)):
        for stranger in (
            {"query": ""},
            {"query": "key=%C3%A9"},
            {"query": client.url.query[:-1]},
            {"Host": f"studio.example:{client.url.port}"},
            {"Origin": "http://studio.example"},
            {"Origin": "null"},
        ):
            assert client.request(path, body, **stranger)[0] == 403, (path, stranger)
    assert client.history["data"]["studio"]["last"] == 0
    assert client.request("/do", step, Origin=f"http://{client.url.netloc}")[0] == 200

    for body in ("{", "[]", '{"command": "begin"}', "[" * 100_000, '{"command": "\\ud800"}'):
        assert client.request("/do", body)[0] == 400
    for command, arguments in (
        ("play", {"turn": "x"}),
        ("play", {}),
        ("seed", {"seed": "9" * 25, "turn": 0}),
        ("why", {"land": "atlantis", "other": None, "turn": 1, "as_known": False}),
        ("source", {"place": "private.lua:1"}),
        ("source", {"place": f"{tmp_path / 'private.lua'}:1"}),
        ("source", {"place": f"classic/{'../' * 30}{tmp_path / 'private.lua'}:1"}),
        ("take", {"land": "atlantis", "turn": 0, "delegate": []}),
        ("take", {"land": "aria", "turn": 1, "delegate": ["navy"]}),
        ("order", {"order": "declare_war", "arguments": {"other": "borea"}}),
        ("undo", {}),
        ("ask", {"when": "true", "turn": 0, "turns": 0, "games": 1, "viewer": None}),
    ):
        code, answer = client.attempt(command, **arguments)
        assert code == 400 and "Error" not in answer["error"], (command, answer)
    assert [path.name for path in tmp_path.iterdir()] == ["private.lua"]


def test_a_land_taken_in_mid_game_with_delegation_and_handed_back(launch, tmp_path):
    (tmp_path / "arena-aria.autosave.json").write_text("another game's")
    client = Client(launch("arena", "--turns", 12, "--set", "rules.fog=30"))
    game = Game("arena", settings={"rules.fog": 30}).run(9)
    land, other, *_ = game.lands
    client.do("take", land=land, turn=9, delegate=["armies", "economy"])
    seen = client.history
    gift = {"order": "gift", "arguments": {"other": other, "gold": 1}}
    codes = [client.attempt("order", seen["revision"], **gift)[0] for _ in range(2)]
    assert codes == [200, 409]
    assert list(seen["data"]["histories"][0]["figures"]) == ["0", "1"]
    for step in ("end_turn", "end_turn", "undo", "end_turn", "hand_back"):
        client.do(step)
    client.do("play", turn=12)
    client.do("take", land=other, turn=12, delegate=[])

    game.seat(land, delegate=["armies", "economy"]).order("gift", other=other, gold=1)
    game.run(2).seat(land, delegate=KINDS)
    game.run(1).seat(other, delegate=[])
    assert Game(tmp_path / client.history["data"]["studio"]["autosave"]).hash == game.hash
    assert (tmp_path / "arena-aria.autosave.json").read_text() == "another game's"


def test_a_mod_that_fails_in_play_leaves_the_turns_before(launch, write):
    mod = write("slip.lua", 'mod.on("turn_end", function() assert(world.turn < 4, "oops") end)')
    client = Client(launch("duel", "--mod", mod, "--turns", 9))
    code, answer = client.attempt("play", turn=9)
    assert code == 400 and answer["status"]["fault"]["place"] == "slip.lua:1"
    assert client.history["data"]["studio"]["last"] == 3
    assert client.do("why", land="aria", other=None, turn=3, as_known=False)


def test_a_file_that_is_saved_twice_is_played_again_once(write):
    mod = write("tax.lua", "")
    session = Session()
    session.begin(pickle.dumps(Kept(Opening("duel", DEFAULT_LIMITS, {"mods": [mod]}))))
    session.prepare(3, None, None)
    for _ in range(2):
        write("tax.lua", 'mod.set("rules.tax", 5)')
        session.reload(3, [mod])
        studio = json.loads(session.report()[0].history)["studio"]
        assert (studio["replays"], studio["parting"]["figures"]) == (1, 1)


def test_a_change_to_a_bundled_ai_is_played_again(tmp_path, monkeypatch, request):
    classic = shutil.copytree(bundled.mods()["classic"], tmp_path / "classic")
    monkeypatch.setitem(bundled.mods(), "classic", classic)
    monkeypatch.setattr(bundled, "SCRIPTS", tmp_path)
    request.addfinalizer(bundled_mod.cache_clear)
    session = Session()
    session.begin(pickle.dumps(Kept(Opening("duel", DEFAULT_LIMITS, {}))))
    entry = classic / "init.lua"
    entry.write_text('print("edited")\n' + entry.read_text(encoding="utf-8"), encoding="utf-8")
    session.reload(0, [entry])
    assert session.story.printed == [(0, "edited")]


def test_an_old_save_is_played_on_but_its_past_is_not_played_again(launch):
    client = Client(launch(ROOT / "tests/release/saves/0.2.0/july-1914-war.json.gz"))
    saved = client.history["data"]["studio"]["last"]
    code, answer = client.attempt("take", land="germany", turn=saved - 1, delegate=[])
    assert code == 400 and "version 0.2.0" in answer["error"]
    client.do("play", turn=saved + 1)
    client.do("set", changes={"rules.tax": "5"}, turn=saved + 1)
    studio = client.history["data"]["studio"]
    assert studio["earliest"] == saved and studio["parting"]["figures"] == saved + 1
    assert client.do("why", land="germany", other=None, turn=saved + 1, as_known=False)


@pytest.mark.parametrize("words", [["nowhere"], ["duel", "--port", "TAKEN"]])
def test_what_cannot_start_says_why(words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = process("studio", *(port if it == "TAKEN" else it for it in words), "--no-browser")
    assert done.returncode == 2 and done.stdout == "" and "Traceback" not in done.stderr
    assert ("nowhere" if len(words) == 1 else f"--port {port}") in done.stderr
