import pytest

from helpers import command


@pytest.mark.parametrize(
    ("lua", "exit_code", "expected"),
    [
        ('mod.on("turn_end", function() mod.storage.turn = world.turn end)', 0, "is sound"),
        (
            'local n = 0 mod.on("turn_end", function() n = n + 1 mod.storage.count = n end)',
            1,
            "at turn 2: the first value that differs is storage.it.count: it was 2, and is now 1",
        ),
        (
            'local n = 0 mod.ai("it", { turn = function(me) n = n + 1\n'
            'if n == 3 then me:gift("borea", 1) end end })',
            1,
            'at turn 3: the first event that differs was {"id":',
        ),
        (
            'mod.on("turn_end", function() if world.turn == 4 then mod.storage.f = print end end)',
            1,
            "at turn 4: mod.storage.f cannot be saved: it is a function",
        ),
        (
            'mod.on("war_declared", print)',
            0,
            "no event tried the handlers of war_declared (it.lua:1)",
        ),
        ("mod.nonsense()", 2, "it.lua:1:"),
        ('mod.ai("it", { turn = function(me) error("boom") end })', 3, "it.lua:1: boom"),
    ],
)
def test_a_mod_is_checked(write, lua, exit_code, expected):
    done = command("check", write("it.lua", lua), "--scenario", "duel", "--turns", 6)
    assert done.returncode == exit_code
    assert expected in done.stdout + done.stderr
