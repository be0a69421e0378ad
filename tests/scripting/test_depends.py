import pytest

from realpolitik import Game, ModError

SPEAK = 'print(mod.name) mod.on("turn_end", function() print(mod.name) end) '


def test_a_mod_of_one_file_loads_after_what_it_depends_on_and_can_require_it(write):
    write("trade/mod.toml", {"depends": ["coins"]})
    mods = [
        write("guilds.lua", f'mod.depends "trade" {SPEAK} assert(require("trade").rate == 3)'),
        write("trade/init.lua", SPEAK + "return { rate = 3 }").parent,
        write("coins.lua", SPEAK),
    ]
    printed = []
    Game("duel", mods=mods, output=printed.append).run(1)
    assert printed == ["coins", "trade", "guilds"] * 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("clasic", "a depends on 'clasic', which is missing; did you mean 'classic'"),
        ("b", "cycle: b needs a needs b"),
        ("a", "cycle: a needs a"),
    ],
)
def test_a_missing_dependency_and_a_cycle_are_named_at_their_line(write, name, message):
    mods = [write("a.lua", f'\nmod.depends "{name}"'), write("b.lua", '\nmod.depends "a"')]
    with pytest.raises(ModError, match=message) as caught:
        Game("duel", mods=mods)
    assert caught.value.line == 2
