"""What the releases played and wrote. If this fails, mend the code and not the files."""

import pytest

from realpolitik import Game
from realpolitik.support import bundled
from realpolitik.testing import golden
from release import cases


def check(game, path):
    changes = golden.difference(game, cases.read(path))
    assert not changes, "\n".join([f"The game (+) parts from {path.name} (-):", *changes])


@pytest.mark.parametrize("name", cases.HISTORIES)
def test_a_seed_keeps_its_history(name):
    check(cases.HISTORIES[name].play(), cases.history_path(name))


def test_every_bundled_scenario_and_ai_has_a_history():
    assert {it.scenario for it in cases.HISTORIES.values()} == bundled.scenarios().keys()
    assert sorted(cases.AIS) == sorted(bundled.ais())


def test_a_changed_history_would_be_noticed():
    game = Game("ultimatum", settings={"rules.growth": 11}).run()
    assert golden.difference(game, cases.read(cases.history_path("ultimatum")))


@pytest.mark.parametrize("name", cases.SAVES)
def test_a_released_save_opens_in_mid_plan_and_goes_on_as_if_it_had_never_stopped(name):
    save, sequel = cases.save_paths(name)
    game = Game.load(save)
    assert game.holds(cases.SAVES[name].in_mid_plan)
    check(game.run(cases.FURTHER_TURNS), sequel)


@pytest.mark.parametrize("name", cases.SAVES)
def test_a_released_save_can_be_replayed_from_its_start_as_why_does(name):
    game = Game.load(cases.save_paths(name)[0])
    again = game.rewound()
    again.run(game.turn - again.turn)
    assert not golden.difference(again, golden.write(game))
