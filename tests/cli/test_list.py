from helpers import command, command_json
from realpolitik import Game
from realpolitik.scripting.bridge.data_file import read_lua_table


def test_scenarios_and_ais_are_listed():
    assert {"europe", "duel", "ultimatum"} <= command_json("list", "scenarios")["scenarios"].keys()
    assert {"classic", "idle", "hawk"} <= set(
        command("list", "ais", "--mod", "hawk").stdout.split()
    )


def test_a_setting_names_everyone_who_set_it(write):
    key = "classic.standard.peace.envy"
    mods = [write(f"{name}.lua", f'mod.set("{key}", 0.{at})') for at, name in enumerate("ab", 1)]
    lines = command("list", "settings", "--mod", mods[0], "--mod", mods[1]).stdout.splitlines()
    [line] = [" ".join(it.split()) for it in lines if it.startswith(f"{key} ")]
    assert line == f"{key} 0.2 b.lua:1, over 0.1 from a.lua:1 and 0.02 from classic's default"


def test_settings_as_lua_read_back(write):
    odd = write("end.lua", 'mod.settings { ["a b"] = "é\\"\\n", flags = { true, false } }')
    table = read_lua_table(command("list", "settings", "--lua", "--mod", odd).stdout, "listed")
    assert table["classic"]["standard"]["player"]["peace"]["agree_pact"] == 0.08
    assert table["end"] == {"a b": 'é"\n', "flags": [True, False]}


def test_a_bundled_scenario_is_named_without_the_folder_that_it_is_installed_in():
    setting = Game("ultimatum").settings["classic.standard.aggression"]
    assert setting.set_by.startswith("ultimatum.toml:")


def test_each_bundled_mod_is_listed_with_what_it_is():
    mods = command_json("list", "mods")["mods"]
    assert mods["league"]["description"].startswith("A league of nations")
    assert mods["plague"]["description"].startswith("A world event")
    assert all(mod["description"] for mod in mods.values()) and "toolkit" not in mods


def test_decisions_rules_and_secrets_are_among_the_mechanics(write):
    lua = """mod.decision("heir", { text = "Who follows?", options = { { id = "son" } } })
    mod.forbid("gift", function() end)
    mod.score("relics", function() return 1 end)
    mod.field("land", "plot", { type = "string", secret = true })"""
    shown = command("list", "mechanics", "--mod", write("m.lua", lua)).stdout
    assert {" ".join(line.split()) for line in shown.splitlines()[2:]} == {
        "heir decision m.lua:1 Who follows?",
        "gift ban m.lua:2",
        "relics score m.lua:3",
        "plot secret land field m.lua:4",
    }
