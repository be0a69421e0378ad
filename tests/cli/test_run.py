import json

import pytest

from helpers import chain, command, command_json
from realpolitik import Game, ScenarioError
from realpolitik.cli.shared.dispatch import COMMANDS
from realpolitik.game.sentences import sentence
from realpolitik.world.event_types import EVENT_TYPES
from realpolitik.world.events import Event


def test_a_person_gets_sentences_and_standings_with_no_colour_when_piped():
    lines = command("run", "ultimatum").stdout.splitlines()
    assert "Turn 17  Borea declares war on Aria: its ultimatum over Westmark was refused." in lines
    assert "Standings after turn 30" in lines
    assert not any("\x1b" in line for line in lines)


def test_json_and_events_match_the_python_api(tmp_path):
    words = ["--seed", 3, "--turns", 40, "--difficulty", "hard", "--player", "aria", "--ai", "hawk"]
    words += ["--set", "hawk.margin=1.1", "--order", "2 aria gift other=borea gold=5"]
    summary = command_json("run", "duel", *words, "--events", tmp_path / "events.jsonl")
    options = {
        "ai": "hawk",
        "settings": {"hawk.margin": 1.1},
        "player": "aria",
        "difficulty": "hard",
    }
    game = Game("duel", seed=3, orders=[words[-1]], **options).run(40)
    assert summary == game.summary()
    assert list(summary) == ["scenario", "seed", "turn", "hash", "winner", "events", "lands"]
    assert list(summary["lands"]["aria"]) == [
        "alive",
        "provinces",
        "population",
        "army",
        "gold",
        "score",
    ]
    written = [
        json.loads(line)
        for line in (tmp_path / "events.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    assert written == [event.as_dict() for event in game.events]


def test_until_stops_at_the_first_turn_where_it_holds():
    assert command_json("run", "ultimatum", "--until", 'happened("ultimatum_issued")')["turn"] == 13


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["eurpoe"], "did you mean 'europe'"),
        (["duel", "--player", "arya"], "--player: player: there is no land 'arya'; did you"),
        (["duel", "--set", "classic.reach"], "write --set KEY=VALUE"),
        (["duel", "--set", "lands.aria.gold=-1"], "--set: lands.aria.gold: must be 0 or more"),
        (["duel", "--order", "aria declare_war"], "write TURN LAND ORDER"),
        (["duel", "--seed", "-1"], "a seed is"),
        (["duel", "--limit", "memory=1"], "did you mean 'memory_mb'"),
        (["duel", "--turns", "100000000", "--save", "absent/game.json"], "there is no folder"),
        (["duel", "--save", "same", "--events", "same"], "would overwrite"),
    ],
)
def test_bad_usage_exits_with_2_and_says_why(tmp_path, words, message):
    done = command("run", *words, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "Traceback" not in done.stderr


def test_names_stay_text_in_any_locale(write):
    scenario = chain(("a1", "a", 0), ("b1", "b", 0))
    scenario["lands"]["a"]["name"] = "[bold]\x1b[2J{land}:smile:Łódź"
    words = ("run", write("odd.toml", scenario), "--order", "1 a declare_war other=b")
    assert command(*words).stdout.count("[bold]\\x1b[2J{land}:smile:Łódź") == 2
    plain = command(*words, PYTHONIOENCODING="ascii")
    assert (plain.returncode, plain.stderr) == (0, "")


def test_help_lists_every_command():
    listed = command("--help").stdout.partition("Commands:")[2].split()
    assert set(COMMANDS) <= set(listed)


@pytest.mark.parametrize("type", [name for name, type in EVENT_TYPES.items() if type.roles])
def test_every_event_has_a_sentence(type):
    vote = {"question": "Shall Aria lead?", "answer": "Yes", "tally": {"yes": 2, "no": 1}}
    kind = "victory" if type == "game_finished" else "pact"
    text = sentence(Game("duel"), Event(1, 1, type, "aria", "borea", "ardent", kind, further=vote))
    assert ("Aria" in text or "Borea" in text) and type not in text and "{" not in text


def test_a_name_in_s_takes_a_bare_apostrophe_and_a_message_is_left_as_it_is():
    game = Game("duel", ai="idle", settings={"lands.aria.name": "Wales"})
    game.order("aria", "offer", other="borea", kind="pact", message="the boss's wish")
    game.order("borea", "refuse", other="aria", kind="pact")
    offered, refused = (sentence(game, event) for event in game.events)
    assert "the boss's wish" in offered and "Wales' offer" in refused


def test_the_save_is_written_even_if_the_page_fails(tmp_path, monkeypatch):
    def fail(*_):
        raise ScenarioError("no page")

    monkeypatch.setattr("realpolitik.report.pages.replay.Recording.__init__", fail)
    save = tmp_path / "game.json"
    done = command("run", "duel", "--turns", 3, "--save", save, "--html", tmp_path / "page.html")
    assert (done.returncode, Game(save).turn) == (2, 3)
