import json
import shlex

import pytest

from realpolitik import Game, ScenarioError, lab
from realpolitik.report.verdicts import explanation

HEADS = 'happened("heads")'
FAIR = {"eventually": HEADS, "seeds": "1..100"}


@pytest.fixture
def judge(coin, write, pool):
    def judge(claim, **options):
        path = write("test_coin.toml", {"extends": "coin.toml", "expect": [claim]})
        [verdict] = lab.test(path, executor=pool, **options)
        return verdict

    return judge


@pytest.mark.parametrize(
    ("kind", "condition", "passes"),
    [
        ("eventually", "world.turn == 3", True),
        ("eventually", "world.turn == 0", False),
        ("eventually", "world.turn == 6", False),
        ("always", "world.turn >= 1", True),
        ("always", "world.turn ~= 3", False),
        ("never", "world.turn == 6", True),
        ("never", "world.turn == 5", False),
        ("finally", "world.turn == 5", True),
        ("finally", "world.turn == 4", False),
    ],
)
def test_the_four_claims(judge, kind, condition, passes):
    assert judge({kind: condition}).status == ("passed" if passes else "failed")


def test_turns_and_seeds_can_be_given_and_overridden(judge):
    claim = {"finally": "world.turn == 9", "turns": 9, "seeds": [4, 7]}
    assert judge(claim).seen.hits == 2
    assert judge(claim, turns=3, seeds="1..3").seeds == (1, 2, 3)


def test_a_chance_must_lie_in_its_range(judge, coin, pool):
    claim = FAIR | {"seeds": "1..30"}
    hits = lab.odds(coin, HEADS, seeds="1..30", executor=pool).seeds
    misses = tuple(it for it in range(1, 31) if it not in hits)
    inside = judge(claim | {"chance": [0.1, 0.8]})
    played = [it for it in hits if it <= inside.seen.runs]
    assert (inside.status, inside.seen.hits, inside.warning) == ("passed", len(played), None)
    for chance, against in (([0, 0.05], hits), ([0.95, 1], misses)):
        outside = judge(claim | {"chance": chance})
        assert outside.seeds == tuple(it for it in against if it <= outside.seen.runs) != ()


def test_it_stops_when_no_seed_could_change_the_verdict(judge):
    failed = judge({"always": "false", "seeds": "1..100000"})
    assert (failed.status, failed.seen.runs, failed.unplayed) == ("failed", 10, 99_990)
    assert "99,990 more could not change that verdict" in explanation(failed)[1]
    passed = judge({"always": "true", "chance": [0.3, 1], "seeds": "1..50"})
    assert (passed.status, passed.seen.runs) == ("passed", 15)
    assert judge({"always": "true", "seeds": "1..15"}).seen.runs == 15


def test_too_few_seeds_give_a_warning(judge):
    assert "too few seeds (5)" in judge(FAIR | {"chance": [0.3, 0.5], "seeds": "1..5"}).warning


def test_given_chooses_the_seeds_that_count(judge, coin, pool):
    # The claim is settled in turn 1, and the game must go on to see whether it counts.
    verdict = judge({"given": HEADS, "eventually": "true", "seeds": "1..30"})
    assert verdict.passed
    assert verdict.seen.runs == lab.odds(coin, HEADS, seeds="1..30", executor=pool).hits < 30


def test_a_given_that_never_holds_fails(judge):
    verdict = judge({"given": 'happened("battle")', "always": "true", "seeds": "1..5"})
    assert verdict.status == "failed" and "in no seed" in verdict.message


def test_the_control_must_fail(judge):
    claim = {"never": HEADS, "seeds": "1..5"}
    options = {"settings": {"coin.chance": 0}}
    assert judge(claim | {"fails_with": {"coin": {"chance": 1}}}, **options).passed
    verdict = judge(claim | {"fails_with": {"coin.prize": 1}}, **options)
    assert verdict.status == "failed" and "also holds with coin.prize=1" in verdict.message
    assert "--set coin.prize=1" in verdict.example.command


def test_games_that_crash_prove_nothing(judge):
    assert judge({"always": "true"}, settings={"coin.breaks": 1}).status == "crashed"
    assert judge({"always": "true", "fails_with": {"coin.breaks": 1}}).status == "crashed"


@pytest.mark.parametrize(
    ("claim", "complaint"),
    [
        (
            {"never": 'false and happened("haeds")'},
            "expect[1].never: there is no event type 'haeds'",
        ),
        ({"always": "true", "given": 'land("arai")'}, "expect[1].given: there is no land 'arai'"),
        ({"name": "empty"}, "makes one claim"),
        ({"always": "true", "never": "false"}, "makes one claim"),
        ({"always": "true", "chance": [0.9, 0.1]}, "lower share first"),
        ({"always": "true", "chance": [0, 1]}, "could not fail"),
        ({"always": "true", "seeds": "1-5"}, "expect[1].seeds: cannot read"),
        ({"always": "true", "fails_with": {"coin.chanse": 1}}, "did you mean 'coin.chance'"),
        ({"allways": "true"}, "did you mean 'always'"),
    ],
)
def test_a_wrong_test_is_invalid_and_has_a_line(judge, claim, complaint):
    verdict = judge(claim)
    assert verdict.status == "invalid" and complaint in verdict.message
    assert verdict.message.partition("test_coin.toml:")[2][0].isdigit()


def test_a_failure_tells_its_story_and_how_to_repeat_it(write, pool, cli_json):
    claim = {"never": 'happened("war_declared", { land = "borea" })', "seeds": "1..3"}
    [verdict] = lab.test(
        write("t.toml", {"extends": "ultimatum", "expect": [claim]}), executor=pool
    )
    text = "\n".join(explanation(verdict))
    assert "held in 0 of 3 seeds: 0%, 95% interval 0% to 56.1%" in text
    assert "failing seeds: 1, 2, 3" in text
    assert "Borea demands that Aria" in text and "Borea declares war on Aria" in text
    repeated = cli_json(*shlex.split(text.partition("to see it again: realpolitik")[2]))
    assert (repeated["turn"], repeated["events"]["war_declared"]) == (verdict.example.turn, 1)


def test_finding_tests(coin, write, pool, tmp_path):
    for name in ("a/test_one.toml", "b/two.toml", ".hidden/test_three.toml"):
        write(name, {"extends": "../coin.toml", "expect": [{"name": name, "always": "true"}]})
    write("test_settings.toml", "[tool]\nexpected = 3")
    assert [it.name for it in lab.test(tmp_path, executor=pool)] == [
        "a/test_one.toml",
        "b/two.toml",
    ]
    assert len(lab.test(tmp_path, tmp_path / "b", match="TWO", executor=pool)) == 1
    assert lab.test(coin)[0].status == "invalid"
    with pytest.raises(ScenarioError, match="no test has"):
        lab.test(tmp_path, match="four")
    with pytest.raises(ScenarioError, match="has no scenario with"):
        lab.test(write("empty/notes.txt", "").parent)


@pytest.mark.parametrize(
    ("claim", "code"),
    [({"always": "true"}, 0), ({"never": "true"}, 1), ({"never": 'land("arai")'}, 2)],
)
def test_exit_codes(coin, write, claim, code, cli):
    path = write("t.toml", {"extends": "coin.toml", "expect": [claim, {"always": "1"}]})
    done = cli("test", path, *["--json"] * (code == 2))
    assert done.returncode == code
    if code == 2:
        assert [it["status"] for it in json.loads(done.stdout)["tests"]] == ["invalid", "passed"]
        assert "did you mean 'aria'" in done.stderr
    else:
        assert done.stdout.endswith(["2 passed\n", "1 failed, 1 passed\n"][code])


def test_from_a_later_turn_it_gives_the_odds_of_that_moment(judge, coin, pool):
    later = 'happened("heads", { after = 2 })'
    odds = lab.odds(Game(coin).run(2), later, seeds="1..12", turns=2, executor=pool)
    claim = {"never": later, "from_turn": 2, "seeds": "1..12", "turns": 2, "chance": [0.99, 1]}
    verdict = judge(claim)
    assert verdict.seeds == tuple(seed for seed in odds.seeds if seed <= verdict.seen.runs) != ()
    assert verdict.example.command is None
    assert "Turn" in "".join(explanation(verdict))
