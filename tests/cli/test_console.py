import re
import sys

import pytest

from helpers import command
from realpolitik import Game, ScenarioError
from realpolitik.cli import main
from realpolitik.cli.console.session import Session
from realpolitik.cli.console.shell import Shell
from realpolitik.cli.shared import prompt


def test_a_session_steps_looks_orders_and_saves(tmp_path):
    typed = """\
world.turn
step 13
land("borea").memory.ultimatum
function worth(it)
  return it.gold > 0, it.provinces
end
worth(land "calder")
land("borea").gold = 0
order aria comply other=borea
step()
happened("ultimatum_met").other.id
save game.json
quit
world.turn
"""
    done = command("console", "ultimatum", input=typed, cwd=tmp_path)
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[0], lines[-1]) == (0, "0", '"aria"')
    assert (
        '{ deadline = 16, kind = "reduce_army", province = province("westmark"), troops = 5000 }'
        in lines
    )
    assert 'true    { province("caldmoor") }' in lines
    assert "read-only" in done.stderr
    assert Game.load(tmp_path / "game.json").turn == 14


@pytest.fixture
def console(tmp_path, monkeypatch, capsys):
    """Types lines, and gives what was printed. A function among them is called at that point."""
    monkeypatch.chdir(tmp_path)

    def console(*lines, options=("--mod", "m"), code=0):
        def typing(*_):
            for line in lines:
                if callable(line):
                    line()
                else:
                    yield line

        monkeypatch.setattr(prompt, "lines", typing)
        monkeypatch.setattr(sys, "argv", ["realpolitik", "console", "duel", *options])
        with pytest.raises(SystemExit) as stopped:
            main()
        said = "".join(capsys.readouterr())
        assert stopped.value.code == code, said
        return said

    return console


def counting(step):
    return f'mod.on("turn_end", function() mod.storage.n = (mod.storage.n or 0) + {step} end)\n'


def test_a_mods_modules_can_be_called(console, write):
    write("m/init.lua", 'require "sums" return { reset = function() mod.storage.n = 0 end }')
    write("m/sums.lua", "return { twice = function(land) return 2 * land.gold end }")
    write("m/spare/init.lua", 'return { more = require("sums").twice(world.lands[1]) + 1 }')
    said = console('require("m.sums").twice(land "aria")', 'require("spare").more')
    assert said.split() == ["200", "201"]
    assert "did you mean 'm.sums'" in console('require "m.sumz"')
    assert "--mod utility" in console('require "utility"')
    assert "changed a mod's storage" in console('m = require "m"', "m.reset()")


def test_a_condition_cannot_require():
    with pytest.raises(ScenarioError, match="require"):
        Game("duel").evaluate('require "classic"')


def test_a_reload_keeps_the_game_and_takes_the_new_code(console, write):
    write("m/init.lua", counting(1))
    said = console(
        "step 3",
        lambda: write("m/init.lua", "this is no Lua"),
        "reload",
        "step",
        lambda: write("m/init.lua", counting(100)),
        "reload",
        "step",
        "'n is ' .. storage('m').n",
        "save g.json",
        code=3,
    )
    assert "m/init.lua:1" in said and "Reloaded m. Turn 4." in said and "n is 104" in said
    assert Game("g.json").events == Game("duel").run(5).events


def test_a_game_goes_on_once_a_failing_mod_is_mended(console, write):
    write("m/init.lua", counting("(world.turn < 3 and 1 or nil)"))
    mend = lambda: write("m/init.lua", counting(10))  # noqa: E731
    said = console("step 5", "step", mend, "reload", "step", "'n is ' .. storage('m').n", code=3)
    assert "Reloaded m. Turn 2." in said and "n is 12" in said


def test_why_explains_a_turn_with_the_code_that_played_it(console, write):
    def ai(thought):
        return f'mod.ai("mine", {{ turn = function(me) me:note("{thought}") end }})'

    write("m/init.lua", ai("the old thought"))
    lines = ["step 2", lambda: write("m/init.lua", ai("the new thought")), "reload", "step"]
    options = ("--mod", "m", "--ai", "aria=mine")
    assert "the old thought" in console(*lines, "why aria 2", options=options)
    assert "the new thought" in console("step", 'why("aria", "borea")', options=options)
    assert "`step` plays one" in console("why aria", options=options)


def test_commands_lands_and_orders_are_completed():
    complete = Shell(Session(Game("duel"))).complete
    assert complete("", "re") == ["reload "]
    assert complete("why aria ", "b") == ["borea "]
    assert complete("order aria ", "decl") == ["declare_war "]
    assert complete("order aria gift ", "other=") == ["other=borea "]
    assert complete("order aria gift other=borea ", "g") == ["gold="]


def test_an_order_is_written_as_in_play_and_a_mistake_says_what_to_write(console):
    lines = ["order Aria gift borea max", "order aria", "order aria gfit", "order arya gift"]
    said = console(*lines, options=())
    for answer in ("gives Borea 100 gold", "write: order LAND", "mean 'gift'", "mean 'aria'"):
        assert answer in said


def test_edits_are_saved_and_replayed(console, write):
    write("m/init.lua", "return { endow = function(it) world.edit { land = it, gold = 500 } end }")
    said = console(
        "step 2",
        'require("m").endow(land "aria") return "has " .. land("aria").gold',
        'kent = world.new_land { id = "kent", name = "Kent", provinces = { "westmark" } }',
        'world.modify { land = kent, label = "poor", modifiers = { income = -5 } }',
        'world.edit { land = "aria", gold = -1 }',
        "kent.memory.plan = 1",
        "order aria gift other=Kent gold=7",
        "step 2",
        "why aria",
        "save g.json",
    )
    assert "has 500" in said and "must be 0 or more" in said and "read-only" in said
    assert "warning" not in said
    game = Game("g.json")
    assert game.lands["kent"].modifier_terms["income"] == {"poor": -5}
    assert game.rewound().run(4).hash == game.hash


def test_an_edit_in_the_console_opens_none_to_conditions_or_ais(console, write):
    edit = 'world.edit { land = "aria", gold = 1 }'
    write("m/init.lua", f'mod.ai("mine", {{ turn = function() {edit} end }})')
    said = console(edit, "step", options=("--mod", "m", "--ai", "aria=mine"), code=3)
    assert "works only in" in said
    game = Game("duel")
    game.simulation.inspect(edit)
    with pytest.raises(ScenarioError, match="works only in"):
        game.evaluate(edit)


def test_why_follows_a_game_across_reloads(console, write):
    def ai(troops):
        deed = f'me:note("buying {troops}") me:recruit("ardent", {troops})'
        write("m/init.lua", f'mod.ai("mine", {{ turn = function(me) {deed} end }})')

    ai(100)
    lines = ["step 2", lambda: ai(200), "reload", "step", lambda: ai(300), "reload", "step"]
    lines += (f"why aria {turn}" for turn in (2, 3, 4))
    said = console(*lines, options=("--mod", "m", "--ai", "aria=mine"))
    assert re.findall(r"buying (\d+)", said) == ["100", "200", "300"] and "warning" not in said
