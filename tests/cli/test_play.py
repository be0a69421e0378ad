import os
import subprocess
import sys
import tomllib

import pytest

from helpers import chain, command, of_type
from realpolitik import Game, ModError, ScenarioError
from realpolitik.cli.play import words
from realpolitik.cli.play.commands import COMMANDS
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.shell import Shell
from realpolitik.rules import built_in

ORDERS = built_in.ruleset().orders
DUEL = ("duel", "--player", "aria")


def seated(game, tmp_path):
    return Shell(Session(game, game.scenario.player, None, False, tmp_path / "auto.json"))


def test_a_piped_game_is_the_game_of_the_same_orders(play, tmp_path):
    said = play(["recruit Ardent 1,000", "end", "march ardent amber coast troops=500", "end 19"])
    orders = [
        "1 aria recruit province=ardent troops=1000",
        "2 aria march province=ardent to=amber_coast troops=500",
    ]
    expected = Game("duel", player="aria", orders=orders).run(20)
    assert Game.load(tmp_path / "duel-aria.autosave.json").hash == expected.hash
    assert "You have 90 gold and 14,000 troops" in said
    assert f"turn 21 of 100\n  {expected.lands['aria'].gold:,} gold" in said


def test_mistakes_and_refusals_say_why_and_change_nothing(play, tmp_path):
    answers = {
        "recruit westmark 100": "Refused: Westmark has no barracks.",
        "recruit ardent lots": "expected a whole number, not 'lots'",
        "recriut ardent 100": "did you mean 'recruit'?",
        "march ardnet westmark 1": "did you mean 'ardent'?",
        "offer borea": "offer needs KIND (pact, alliance, peace",
        "gift borea 5 6": "'6' is one word too many; write: gift OTHER GOLD",
        "gift borea gold=1 gold=2": "'gold' is given twice",
        "gift borea 1 turn=9": "gift takes no 'turn'",
        'look "': "there is no land or province",
        "end -1": "write `end`",
        "undo": "nothing left to undo",
        "undo 3": "write `undo` alone",
        "why borea": "no turn has been played yet",
        "odds 1 +": "Not done: 1 +",
    }
    said = play([*answers, "save s.json"]).split("1> ")[1:]
    for answer, reply in zip(answers.values(), said, strict=False):
        assert answer in reply
    assert Game.load(tmp_path / "s.json").hash == Game("duel", player="aria").hash


def test_every_order_and_command_has_help_and_every_view_works(play):
    assert not COMMANDS.keys() & ORDERS.keys()
    views = [name for name, it in COMMANDS.items() if it.group == "Look"]
    said = play(
        ["help", *(f"help {name}" for name in (*ORDERS, *COMMANDS)), *views, "look eastmark"]
    )
    assert "Not done" not in said
    for order in ORDERS.values():
        assert said.count(words.usage(order)) >= 2
        assert order.meaning.splitlines()[0] in said
    rows = [line.split() for line in said.splitlines()]
    assert ["Eastmark", "Borea", "3,000", "Westmark", "3,000"] in rows
    assert ["Ardent", "*", "8,000", "4,000,000", "4", "barracks"] in rows


def test_an_ultimatum_is_shown_with_its_answers_and_can_be_met(play, tmp_path):
    (demand,) = of_type(Game("ultimatum").run(), "ultimatum_issued")
    said = play(
        [f"end {demand.turn}", "why borea aria", "comply borea", "end"], "ultimatum", "--open"
    )
    assert "Borea demands that Aria cut its army in Westmark to 5,000" in said
    assert "comply borea | refuse borea ultimatum" in said
    assert "Borea toward Aria" in said
    assert of_type(Game.load(tmp_path / "ultimatum-aria.autosave.json"), "ultimatum_met")


def test_an_offer_is_shown_and_can_be_accepted(play):
    said = play(
        ["end", "accept borea pact", "status"],
        *DUEL,
        "--order",
        "1 borea offer other=aria kind=pact",
    )
    assert "accept borea pact | refuse borea pact" in said
    assert "Pact with Borea (to turn" in said


def test_wait_stops_at_what_concerns_us(play):
    said = play(["wait"], *DUEL, "--ai", "idle", "--order", "7 borea gift other=aria gold=5")
    assert "Turn 7  Borea gives Aria 5 gold.\nAria, turn 7 of" in said


def test_peace_with_terms_and_what_the_enemy_thinks(play, tmp_path):
    terms = "provinces=Eastmark, amber-coast gold=5"
    said = play(["declare_war borea", "look borea", f"offer borea peace {terms}"])
    game = Game.load(tmp_path / "duel-aria.autosave.json")
    (offer,) = game.offers
    assert (sorted(offer.provinces), offer.gold) == (["amber_coast", "eastmark"], 5)
    ((label, value),) = game.lands["borea"].opinions["aria"].items()
    assert f"Its opinion of us is {value}: {label.replace('_', ' ')} {value}" in said


def test_undo_takes_back_the_orders_and_then_the_turn(play, tmp_path):
    lines = ["build ardent mine", "end", "gift borea 3", "end", "declare_war borea"]
    play([*lines, "undo", "save a.json", "undo", "save b.json"])
    game = Game("duel", player="aria", orders=["1 aria build province=ardent building=mine"]).run(1)
    for name in ("b.json", "duel-aria.autosave.json"):
        assert Game.load(tmp_path / name).run(3).hash == game.fork().run(3).hash
    game.order("aria", "gift", other="borea", gold=3)
    assert Game.load(tmp_path / "a.json").run(3).hash == game.run(4).hash


def test_odds_look_ahead_and_leave_the_game_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("realpolitik.cli.play.asking.ODDS_GAMES", 4)
    lines = ["end 2", "odds 3 world.turn == 5", "odds 2 world.turn == 5", "save s.json"]
    done = command("play", *DUEL, input="\n".join(lines), cwd=tmp_path)
    said = done.stdout
    assert done.returncode == 0, done.stderr
    assert "100% by turn 5" in said and "\n0% by turn 4" in said
    assert Game.load(tmp_path / "s.json").hash == Game("duel", player="aria").run(2).hash


def test_a_new_game_keeps_an_earlier_autosave_and_a_resumed_one_continues_it(play, tmp_path):
    play(["end 3", "gift borea 1"])
    play(["end"])
    play(["end 9", "status"], "duel-aria.autosave.json", "--turns", "2")
    saves = {path.name: Game.load(path) for path in tmp_path.iterdir()}
    assert {name: game.turn for name, game in saves.items()} == {
        "duel-aria.autosave.json": 5,
        "duel-aria-2.autosave.json": 1,
    }
    assert of_type(saves["duel-aria.autosave.json"], "gift_sent")[0].turn == 4


def test_no_file_of_another_kind_is_replaced(play, write, tmp_path):
    notes = write("notes.txt", "mine")
    lines = ["save notes.txt", "replay notes.txt", "scenario notes.txt", "save missing/s.json"]
    said = play([*lines, "replay my game.html"], code=2)
    assert said.count("notes.txt exists") == 3 and "there is no folder missing" in said
    assert "is not a save" in play(["end"], *DUEL, "--autosave", "notes.txt", code=2)
    assert notes.read_text(encoding="utf-8") == "mine"
    assert (tmp_path / "my game.html").read_text(encoding="utf-8").startswith("<!doctype html>")
    play(["save notes.txt --force"])
    assert Game.load(notes).turn == 0


@pytest.mark.parametrize("by_way_of_a_save", [False, True])
def test_a_played_game_becomes_a_test(play, write, tmp_path, by_way_of_a_save):
    write("mods/rich.lua", 'mod.set("rules.base_income", 9)')
    write("maps/mine.toml", 'extends = "duel"\n[set]\n"rules.base_income" = 1')
    options = ["maps/mine.toml", "--player", "aria", "--seed", "7", "--mod", "mods/rich.lua"]
    options += ["--difficulty", "hard", "--set", "lands.aria.gold=400", "--ai", "classic"]
    lines = ["recruit ardent 2000", "end 2", "declare_war borea reason='old scores'", "end 6"]
    if by_way_of_a_save:
        play([*lines, "save half.json"], *options)
        lines, options = [], ["half.json"]
    lines += ["save s.json", "scenario maps/t.toml", 'scenario u.toml happened("war_declared")']
    assert "warning" not in play(lines, *options)

    text = (tmp_path / "maps/t.toml").read_text(encoding="utf-8")
    assert (
        text.count("[[orders]]") == 2 and tomllib.loads(text)["orders"][1]["reason"] == "old scores"
    )
    assert Game(tmp_path / "maps/t.toml").run(8).hash == Game.load(tmp_path / "s.json").hash
    assert command("test", "maps/t.toml", "u.toml", cwd=tmp_path).returncode == 0
    write("maps/t.toml", text.replace("declare_war", "guarantee"))
    assert command("test", "maps/t.toml", cwd=tmp_path).returncode == 1


def test_a_game_that_no_scenario_can_repeat_says_so(play, tmp_path):
    Game("duel", player="aria").run(30).save(tmp_path / "s.json")
    said = play(["end 30", "scenario t.toml"], "s.json", "--set", "rules.base_income=90")
    assert "t.toml does not repeat this game" in said


def test_names_are_plain_text(play, write, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    name = "\x1b[2J[bold]B</script>"
    scenario = chain(("a1", "a", 500), ("b1", "b", 0), name=name)
    scenario["lands"]["b"]["name"] = scenario["provinces"]["b1"]["name"] = name
    lines = ["lands", "borders", "look b", "look b1", "recruit b1 1", "declare_war b", "status"]
    lines += ["march a1 b1 5", "marches", "end", "chronicle", "look \x1b[2J"]
    said = play(lines, write("s.toml", scenario), "--player", "a")
    assert "\x1b[1m" in said and "\x1b[2J" not in said
    assert said.count("\\x1b[2J[bold]B</script>") >= len(lines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_commands_as_windows_saves_them(write, tmp_path, encoding):
    path = write("s.toml", 'extends = "duel"\n[provinces.ardent]\nname = "Côte d\'Or"')
    lines = "RECRUIT Côte d'Or 100\r\n\r\n# a note\r\n  End turn \r\n"
    line = [sys.executable, "-m", "realpolitik", "play", path, "--player", "aria"]
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(line, input=lines.encode(encoding), cwd=tmp_path, env=environment, check=True)
    (save,) = tmp_path.glob("*.autosave.json")
    assert (Game.load(save).turn, Game.load(save).provinces["ardent"].army) == (1, 8100)


def test_a_failing_mod_loses_no_order(play, write, tmp_path):
    write("bad.lua", 'mod.on("turn_end", function() assert(world.turn < 3, "boom") end)')
    assert "boom" in play(["end 2", "gift borea 7", "end"], *DUEL, "--mod", "bad.lua", code=3)
    game = Game.load(tmp_path / "duel-aria.autosave.json")
    assert game.turn == 2 and game.events[-1].gold == 7
    with pytest.raises(ModError):
        game.run(1)


def test_a_player_is_needed(play):
    assert "--player ID: aria, borea" in play([], "duel", code=2)


def test_completion_follows_the_declarations(tmp_path):
    complete = seated(Game("duel", player="aria"), tmp_path).complete
    assert complete("", "rec") == ["recruit "]
    assert {f"{name} " for name in ORDERS} <= set(complete("help ", ""))
    assert complete("recruit ", "") == ["amber_coast ", "ardent ", "westmark "]
    assert complete("march ardent ", "e") == ["eastmark "]
    assert complete("offer ", "") == ["borea "]
    assert complete("build ardent ", "f") == ["fort "]
    assert complete("research ", "wr") == ["writing "]
    assert complete("demand borea pay_gold ", "g") == ["gold=", "goods="]
    assert complete("demand borea cede_province ", "province=bo") == ["province=boreholm "]


def test_a_name_that_two_provinces_share_is_not_guessed(start):
    scenario = chain(("north", "a", 0), ("south", "a", 0))
    for province in scenario["provinces"].values():
        province["name"] = "Mill Town"
    with pytest.raises(ScenarioError, match="could be north or south"):
        words.read_order(start(scenario), "a", ORDERS["disband"], ["mill", "town", "5"])


@pytest.mark.skipif(sys.platform == "win32", reason="there are no pseudo-terminals on Windows")
def test_tab_completes_in_a_terminal(tmp_path):
    ours, theirs = os.openpty()
    line = [sys.executable, "-m", "realpolitik", "play", *DUEL]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(line, cwd=tmp_path, env=os.environ | {"TERM": "dumb"}, **streams)
    os.close(theirs)
    try:
        seen = b""
        while b"1>" not in seen:
            seen += os.read(ours, 4096)
        os.write(ours, b"recr\tard\t300\nquit\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
    assert Game.load(tmp_path / "duel-aria.autosave.json").provinces["ardent"].army == 8300


def test_max_is_as_much_as_the_rules_allow(play, tmp_path):
    lines = ["recruit westmark max", "march ardent westmark MAX", "recruit ardent max"]
    said = play([*lines, "gift borea max"])
    game = Game.load(tmp_path / "duel-aria.autosave.json")
    [most] = Game("duel").legal_orders("aria", "recruit")
    assert "Westmark has no barracks" in said
    assert [it.troops for it in game.marches] == [8000]
    assert (game.provinces["ardent"].army, game.lands["aria"].gold) == (most["troops"], 0)


def test_wars_tells_the_sides_and_the_fronts(play):
    said = play(["wars", "declare_war borea", "wars"])
    assert "Nobody is at war" in said
    assert "Aria against Borea, since turn 1" in said
    assert "Westmark (3,000) faces Eastmark (3,000)" in said


def test_the_player_learns_the_seed_and_a_rivals_reasons_only_in_an_open_game(play):
    lines, options = ["end 12", "why borea", "why aria", "chronicle borea"], ("--seed", 424242)
    fair, opened = (play(lines, "ultimatum", *options, *more) for more in ([], ["--open"]))
    assert "424242" in opened and "Borea, turn 12" in opened
    assert "424242" not in fair and "Borea, turn 12" not in fair
    assert "--open shows them" in fair


def test_the_player_of_germany_can_take_a_side_in_the_july_crisis(play):
    said = play(["back austria_hungary serbia"], "july-1914", "--player", "germany")
    assert said.index("demands that Serbia") < said.index("1> ") < said.index("Germany backs")


def test_talk_needs_no_quotes_and_a_third_lands_is_not_overheard(play, write):
    scenario = write("s.toml", chain(("a1", "a", 1), ("b1", "b", 1), ("c1", "c", 1)))
    orders = ["2 b say message=psst other=c", "2 b say message=hear", "2 c say message=hi other=a"]
    lines = ["say we come in peace other=b", "end", "offers", "chronicle b", "briefing"]
    said = play(lines, scenario, "--player", "a", *(f"--order={it}" for it in orders))
    assert all(f'"{words}"' in said for words in ("we come in peace", "hear", "hi"))
    assert "psst" not in said


def test_a_decision_is_shown_with_its_options_and_bookkeeping_is_not(play, write):
    lua = """mod.field("land", "ticks", { type = "integer", default = 77 })
    mod.decision("omen", { text = "A comet!", turns = 3, default = "shrug",
      options = { { id = "pray", label = "Fast for a week" }, { id = "shrug" } } })
    mod.on("game_start", function() world.ask(world.land("aria"), "omen") end)"""
    said = play(["decide omen pray", "help", "look aria"], *DUEL, "--mod", write("omen.lua", lua))
    status, _, rest = said.partition("1> ")
    assert "A comet!" in status and "decide omen pray | decide omen shrug" in status
    assert "Ticks" not in status and "Ticks: 77" in rest


def test_a_vote_about_us_is_told_once_and_not_for_each_voter(play, write):
    lua = """mod.decision("censure", { text = "Censure {other}?", turns = 1, default = "no",
      options = { { id = "yes" }, { id = "no" } } })
    mod.on("game_start", function()
      world.ask({ world.land "b", world.land "c" }, "censure", { other = world.land "a" })
    end)"""
    scenario = write("s.toml", chain(("a1", "a", 1), ("b1", "b", 1), ("c1", "c", 1)))
    said = play(["end 4", "chronicle a"], scenario, "--player", "a", "--mod", write("v.lua", lua))
    assert said.count("Censure A?") == said.count("The vote goes to") == 2


def test_delegated_orders_are_given_by_the_ai_and_a_save_remembers_it(play, tmp_path):
    play(["end 10"], *DUEL, "--delegate", "armies,economy")
    said = play(["delegate economy", "delegate taxes"], "duel-aria.autosave.json")
    assert "Your AI sees to armies and economy." in said and "Your AI sees to economy." in said
    assert "there is no kind of order 'taxes'" in said
    alone = Game("duel", player="aria").run(10).lands["aria"]
    assert Game.load(tmp_path / "duel-aria.autosave.json").lands["aria"].gold < alone.gold
