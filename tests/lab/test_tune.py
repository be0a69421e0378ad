import pytest

from helpers import chain
from realpolitik import Game, ScenarioError, lab

pytest.importorskip("optuna")

DIALS = """
local settings = mod.settings { x = 0, steps = 5, mood = "calm", breaks_above = 100 }
mod.on("turn_end", function()
  assert(settings.x <= settings.breaks_above, "too far")
  mod.storage.height = (settings.mood == "bold" and 10 or 0) - (settings.x - 3) ^ 2 + settings.steps
end)
mod.ai("gambler", {
  turn = function(me)
    if me:roll("luck") < settings.x then me:develop(me.capital) end
  end,
})
"""
HEIGHT = 'storage("dials").height'


@pytest.fixture
def hill(write):
    write("dials.lua", DIALS)
    lands = chain(("a1", "a", 0), ("b1", "b", 0), turns=1, set={"rules.score_turns": 0})
    return write("hill.toml", lands | {"mods": ["./dials.lua"]})


def test_it_climbs_to_the_top_and_writes_a_mod_that_does_the_same(hill, pool, tmp_path):
    out, vary = tmp_path / "best.lua", {"dials.x": (0, 10), "dials.mood": ["calm", "bold"]}
    result = lab.tune(hill, vary, metric=HEIGHT, seeds=1, out=out, executor=pool)
    assert result.best.settings == {"dials.x": pytest.approx(3, abs=0.7), "dials.mood": "bold"}
    assert out.read_text(encoding="utf-8") == result.mod
    assert Game(hill, mods=[out]).run().evaluate(HEIGHT) == result.best.value == result.tuned.mean
    assert result.untuned.mean == -4


def test_it_finds_the_chance_at_which_something_comes_in_three_games_of_ten(coin, pool):
    aim = {"metric": 'count("heads") > 0', "target": 0.3}
    options = {"seeds": "1..20", "turns": 1, "trials": 5, "executor": pool}
    result = lab.tune(coin, {"coin.chance": (0, 1)}, **aim, **options)
    assert list(result.fresh_seeds) == list(range(21, 41))
    assert result.untuned.mean < result.tuned.mean == pytest.approx(0.3, abs=0.2)


def test_it_raises_a_win_share(hill, pool):
    field = {"entrant": "gambler", "against": ["idle"], "seeds": "1..5", "trials": 4}
    result = lab.tune(hill, {"dials.x": (0, 1)}, executor=pool, **field)
    assert result.untuned.mean == 0.5 < result.tuned.mean


def test_whole_settings_stay_whole_and_none_is_tried_twice(hill, pool):
    result = lab.tune(hill, {"dials.steps": (1, 3)}, metric=HEIGHT, seeds=1, executor=pool)
    assert sorted(trial.settings["dials.steps"] for trial in result.trials) == [1, 2, 3]


def test_a_resumed_search_is_the_one_that_never_stopped(hill, pool, tmp_path):
    def tune(**options):
        options = {"metric": HEIGHT, "seeds": 1, "trials": 14, "out": tmp_path / "t.lua"} | options
        return lab.tune(hill, {"dials.x": (0, 10)}, executor=pool, **options)

    whole, totals = tune(out=None), set()
    assert tune(out=None, search_seed=2).trials != whole.trials
    tune(trials=11)
    assert tune(resume=True, progress=lambda _, total: totals.add(total)).trials == whole.trials
    assert totals == {3 + 2}
    with pytest.raises(ScenarioError, match="inputs have changed"):
        tune(resume=True, target=1)
    assert len(tune(trials=1).trials) == 1


def test_settings_that_break_a_game_cannot_be_the_best(hill, pool):
    options = {"settings": {"dials.breaks_above": 2}, "seeds": 1, "trials": 10, "executor": pool}
    result = lab.tune(hill, {"dials.x": (0, 4)}, metric=HEIGHT, **options)
    assert result.best.settings["dials.x"] <= 2
    assert len(result.failures) == sum(trial.value is None for trial in result.trials) > 0


@pytest.mark.parametrize(
    ("vary", "options", "complaint"),
    [
        ({"dials.xx": (0, 1)}, {}, "--vary: dials.xx: .*did you mean 'dials.x'"),
        ({"dials.x": (2, 1)}, {}, "the lower first"),
        ({"dials.mood": (0, 1)}, {}, "expected text"),
        ({"dials.x": (0, 1)}, {"settings": {"dials.x": 1}}, "also given by --set"),
        ({"dials.x": (0, 1)}, {"metric": None}, "say what to tune for"),
        ({"dials.x": (0, 1)}, {"metric": "nil", "trials": 2, "seeds": 1}, "always nil"),
        ({}, {}, "at least one setting"),
    ],
)
def test_bad_input(hill, pool, vary, options, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        lab.tune(hill, vary, executor=pool, **{"metric": HEIGHT} | options)


def test_it_overwrites_no_mod_but_its_own(hill, write):
    out = write("mine.lua", "-- my work")
    with pytest.raises(ScenarioError, match="did not write it"):
        lab.tune(hill, {"dials.x": (0, 1)}, metric=HEIGHT, out=out)


def test_the_command(hill, tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = ("--vary", "dials.x=.5..2", "--metric", f"height={HEIGHT}", "--target", 99)
    done = cli("tune", hill, *options, "--seeds", "1..2", "--trials", 3)
    assert (done.returncode, done.stderr) == (0, "")
    assert "never saw: 3..4" in done.stdout and "misses the target" in done.stdout
    assert 'mod.set("dials.x", ' in (tmp_path / "tuned.lua").read_text(encoding="utf-8")
