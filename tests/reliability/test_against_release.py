"""The comparison with an earlier tree finds where histories part, and allows what is new."""

import runpy
import shutil

from helpers import ROOT

script = runpy.run_path(str(ROOT / "benchmarks" / "against_release.py"))
KNOWN = {"battle": {"turn", "type", "land"}}
BATTLE = {"turn": 3, "type": "battle", "land": "aria"}


def test_new_types_and_fields_are_no_difference():
    now = [{"turn": 1, "type": "eclipse"}, BATTLE | {"weather": "rain"}]
    assert script["parting"]([BATTLE], now, KNOWN) is None


def test_a_changed_a_missing_and_an_extra_event_are():
    changed = BATTLE | {"land": "borea"}
    assert script["parting"]([BATTLE], [changed], KNOWN) == (BATTLE, changed)
    assert script["parting"]([BATTLE], [], KNOWN) == (BATTLE, None)
    assert script["parting"]([], [BATTLE], KNOWN) == (None, BATTLE)


def test_each_tree_plays_with_its_own_files(tmp_path, capsys):
    for folder in ("engine", "scripts", "scenarios"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "scenarios" / "duel.toml").open("a", encoding="utf-8") as duel:
        duel.write('\n[[edits]]\nturn = 4\nprovince = "westmark"\nowner = "borea"\n')
    games = [("duel", "classic", 1), ("ultimatum", "classic", 1)]
    assert not script["compare_histories"](tmp_path, games, 6)
    printed = capsys.readouterr().out
    assert "duel, classic, seed 1: they part in turn 4" in printed
    assert "1 of 2 histories are the same" in printed
