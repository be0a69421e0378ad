import pytest

from helpers import ROOT, command, command_json
from realpolitik import Game, ScenarioError
from realpolitik.world.rulebook import EDITIONS


def test_an_edition_is_only_its_table_of_defaults():
    second = Game("duel", edition=2, ai="idle")
    assert {
        key: it.set_by for key, it in second.settings.items() if it.set_by == "edition 2"
    }.keys() == {f"rules.{name}" for name in EDITIONS[2]}
    assert Game("duel").scenario.rules.occupation == 0 < second.scenario.rules.occupation
    assert "edition 2" in str(command_json("list", "settings", "--edition", 2))


@pytest.mark.parametrize("in_file", [True, False])
def test_a_scenarios_own_rule_wins_even_if_it_is_the_old_default(start, tmp_path, in_file):
    scenario = {"extends": "duel", "rules": {"levy": 0}} | ({"edition": 2} if in_file else {})
    game = start(scenario, edition=None if in_file else 2, settings={"rules.chains": 0})
    game.save(tmp_path / "s.json")
    rules = Game.load(tmp_path / "s.json").scenario.rules
    assert (rules.levy, rules.chains, rules.deals) == (0, 0, 1)


def test_a_mod_gives_its_own_settings_an_editions_defaults(write, tmp_path):
    write("m/init.lua", "mod.settings { pace = 1, war = { nerve = 1 } }")
    write("m/mod.toml", {"editions": {"2": {"pace": 2, "war": {"nerve": 3}}}})

    def values(**options):
        found = Game("duel", mods=[tmp_path / "m"], **options).settings
        return [found[key].value for key in ("m.pace", "m.war.nerve")]

    assert (values(), values(edition=2, settings={"m.pace": 5})) == ([1, 1], [5, 3])


def test_an_edition_that_does_not_exist_is_refused():
    with pytest.raises(ScenarioError, match="at most 2"):
        Game("duel", edition=3)


def test_a_mod_may_still_be_named_edition(write):
    mod = write("edition.lua", "mod.settings { size = 1 }")
    assert (
        Game("duel", mods=[mod], edition=2, settings={"edition.size": 4})
        .settings["edition.size"]
        .value
        == 4
    )


@pytest.mark.parametrize(
    "words",
    [
        ["new", "scenario"],
        ["generate", "--provinces", 12, "--lands", 2, "-o"],
        ["import", ROOT / "tests/importers/maps/conquest.map", "-o"],
    ],
)
def test_whatever_writes_a_new_scenario_writes_edition_2(tmp_path, words):
    assert command(*words, tmp_path / "new.toml").returncode == 0
    assert Game(tmp_path / "new.toml").scenario.edition == 2
