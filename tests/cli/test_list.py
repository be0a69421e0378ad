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
