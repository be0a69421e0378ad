"""The commands understand what a mod adds, with no code for them in the mod."""

import json
import shutil
from pathlib import Path

import jsonschema

from helpers import command, command_json
from realpolitik import Game
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.shell import Shell

CHURCH = Path(__file__).with_name("church.lua")
GAME = ("duel", "--player", "aria", "--ai", "idle", "--mod", CHURCH)


def test_help_and_prices_tell_of_them(play):
    said = play(["help", "help royal_marriage", "help ruler", "prices"], *GAME)
    said = " ".join(said.split())
    assert "From church embargo OTHER LENGTH Close our ports to a land order wait" in said
    assert "Two houses are joined; for 40 turns; income +5%" in said
    assert "Who sits on the throne" in said and "build stables 40 attack +15%" in said
    assert "embargo" not in play(["help"])


def test_they_are_completed(tmp_path):
    game = Game("duel", player="aria", mods=[CHURCH]).run(2)
    complete = Shell(Session(game, "aria", None, False, tmp_path / "auto.json")).complete
    assert complete("", "emb") == ["embargo "]
    assert complete("embargo ", "") == ["borea ", "york "]
    assert complete("offer york ", "roy") == ["royal_marriage "]
    assert complete("build ardent ", "st") == ["stables "]


def test_a_player_uses_them_sees_them_and_keeps_them_as_a_test(play):
    typed = ["end", "accept borea royal_marriage", "embargo Borea 5", "order wait"]
    typed += ["build ardent stables", "look ardent", "end", "look borea"]
    typed += ["offer new york royal_marriage", "end", "scenario seen.toml"]
    said = play(typed, *GAME, "--order", "1 borea offer other=aria kind=royal_marriage")
    for line in (
        "accept borea royal_marriage | refuse borea royal_marriage",
        "Royal marriage with Borea (to turn 42)",
        "Ruler: Ada the Patient. Heir: New York",
        "Embargo: income -30% (to turn 7)",
        "Terrain: plains\n  Stables: attack +15%",
        "New York is founded in Eastmark.",
        "An omen troubles New York",
        "Aria offers New York a royal marriage.",
    ):
        assert line in said
    assert "warning" not in said and "Not done" not in said
    assert Game("seen.toml").run(3).has_treaty("aria", "borea", "royal_marriage")


def test_a_command_keeps_its_name_from_a_mods_order(play):
    said = play(["wait"], *GAME, "--turns", 1)
    assert "Standings after turn 1" in said and "Patient" not in said


def test_an_order_that_fails_loses_none_before_it(play):
    said = play(["recruit ardent 300", "embargo borea 13"], *GAME, code=3)
    assert "an unlucky number" in said
    assert Game("duel-aria.autosave.json").provinces["ardent"].army == 8300


def test_list_says_what_each_is_and_where_it_is_declared():
    found = command_json("list", "mechanics", "--mod", CHURCH)["mechanics"]
    kinds = {it["name"]: it["kind"] for it in found}
    assert kinds == {
        "embargo": "order",
        "wait": "order",
        "royal_marriage": "treaty",
        "stables": "building",
        "ruler": "land field",
        "heir": "land field",
        "terrain": "province field",
        "omen": "event",
    }
    assert found[0]["place"] == "church.lua:10"


def test_the_editors_files_follow_a_mod(tmp_path):
    def written(folder):
        files = tmp_path / folder / ".realpolitik"
        schema = json.loads((files / "scenario.schema.json").read_text(encoding="utf-8"))
        order = {"turn": 1, "land": "a", "order": "embargo", "other": "b", "length": 1}
        is_valid = jsonschema.Draft202012Validator(schema).is_valid
        lua = (files / "realpolitik.lua").read_text(encoding="utf-8")
        return "function Land:embargo(" in lua, is_valid({"extends": "duel", "orders": [order]})

    command("new", "mod", "beside", "--mod", CHURCH, cwd=tmp_path)
    command("new", "mod", "mine", cwd=tmp_path)
    assert (written("beside"), written("mine")) == ((True, True), (False, False))
    shutil.copy(CHURCH, tmp_path / "mine/init.lua")
    (tmp_path / "mine/.luarc.json").write_text("{}")
    assert command("new", "definitions", "mine", cwd=tmp_path).returncode == 0
    assert written("mine") == (True, True)
    assert (tmp_path / "mine/.luarc.json").read_text() == "{}"
