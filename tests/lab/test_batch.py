import csv
import json
import statistics

import pytest

from helpers import chain, command
from realpolitik import Game, GameWarning, ScenarioError, lab
from realpolitik.cli.shared.lab_options import read_metrics, read_values

HEADS = {"heads": 'count("heads")'}
WARLIKE = {"classic.standard.aggression": 8}


def json_rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_rows_and_figures_are_those_of_the_games_played_one_by_one(pool, tmp_path):
    out, metrics = tmp_path / "rows.jsonl", {"wars": 'count("war_declared")'}
    result = lab.batch(
        "duel", seeds="1..12", settings=WARLIKE, metrics=metrics, out=out, executor=pool
    )
    games = [Game("duel", seed=seed, settings=WARLIKE).run() for seed in range(1, 13)]

    for row, game in zip(json_rows(out), games, strict=True):
        summary = game.summary()
        for key in ("scenario", "seed", "turn", "hash", "winner"):
            assert row[key] == summary[key]
        assert {k[7:]: v for k, v in row.items() if k[:7] == "events." and v} == summary["events"]
        for land, standing in summary["lands"].items():
            assert {name: row[f"lands.{land}.{name}"] for name in standing} == standing

    aria, scores = result.lands["aria"], [game.lands["aria"].score for game in games]
    assert aria.standings["score"].mean == pytest.approx(statistics.mean(scores))
    assert aria.standings["score"].deviation == pytest.approx(statistics.stdev(scores))
    assert aria.wins.hits == sum(game.winner == "aria" for game in games)
    assert aria.survival.hits == sum(game.lands["aria"].alive for game in games)
    falls = [it.turn for game in games for it in game.events if it.type == "land_destroyed"]
    recorded = [t for it in result.lands.values() for t, n in it.falls.items() for _ in range(n)]
    assert falls and sorted(falls) == sorted(recorded)
    attacked = [game.holds('happened("war_declared", { land = "aria" })') for game in games]
    assert aria.attacks == {"borea": sum(attacked)}
    assert result.metrics["wars"] == result.events["war_declared"]


def test_one_job_and_two_give_the_same_bytes(coin, tmp_path):
    def run(jobs):
        out = tmp_path / f"{jobs}.csv"
        done = command("batch", coin, "--seeds", "1..40", "--jobs", jobs, "--out", out, "--all")
        return done.returncode, done.stdout, out.read_bytes()

    code, text, _ = one = run(1)
    assert one == run(2)
    assert code == 0
    assert "40 games" in text and "coin toss: edge" in text


def test_a_sweep_plays_each_value_on_the_same_seeds(coin, pool, tmp_path):
    sweep = {"coin.chance": [0, 0.5, 1], "lands.aria.gold": [0, 70]}
    out = tmp_path / "rows.csv"
    result = lab.batch(coin, seeds=[9, 3], sweep=sweep, metrics=HEADS, out=out, executor=pool)
    assert [(it["seed"], it["coin.chance"], it["set.lands.aria.gold"]) for it in csv_rows(out)] == [
        (seed, chance, gold)
        for seed in "39"
        for chance in ("0", "0.5", "1")
        for gold in ("0", "70")
    ]
    means = [group.metrics["heads"].mean for group in result.groups]
    assert means[:2] == [0, 0] and means[2] == means[3] and means[4:] == [5, 5]
    assert "heads" in result.groups[0].never["event"]
    assert "heads" not in result.never["event"]
    with pytest.raises(ValueError, match="groups"):
        _ = result.lands


def test_a_sweep_that_changes_nothing_says_so(coin, pool):
    with pytest.warns(GameWarning, match=r"coin\.prize changed no game"):
        lab.batch(
            coin, seeds="1..3", sweep={"coin.prize": [1, 2], "coin.chance": [0, 1]}, executor=pool
        )


def test_it_shows_what_never_occurs(pool):
    usual = lab.batch("duel", seeds="1..12", settings=WARLIKE, executor=pool).never
    settings = WARLIKE | {
        "classic.standard.war.agree_peace": 0,
        "classic.standard.strategy.ultimatum": 0,
    }
    bitter = lab.batch("duel", seeds="1..12", settings=settings, executor=pool).never
    for group, name in (
        ("event", "ultimatum_issued"),
        ("classic action", "agree_peace"),
        ("classic state", "ultimatum"),
    ):
        assert name in bitter[group]
        assert name not in usual.get(group, ())


def test_names_stay_text_in_a_spreadsheet(write, pool, tmp_path):
    scenario = chain(("a1", "a", 0), ("b1", "b", 0), name="=1+1", turns=1)
    scenario["lands"]["a"]["name"] = "@Ärger"
    metrics = {"+name": 'land("a").name', "debt": "-5", "text": '"\\t-5\\n"'}
    sweep = {"lands.b.personality": ["-x"]}
    out = tmp_path / "rows.csv"
    lab.batch(
        write("s.toml", scenario), seeds=1, metrics=metrics, sweep=sweep, out=out, executor=pool
    )
    [row] = csv_rows(out)
    assert (row["scenario"], row["'+name"], row["lands.b.personality"]) == (
        "'=1+1",
        "'@Ärger",
        "'-x",
    )
    assert (row["debt"], row["text"]) == ("-5", "' -5\\n")
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")


def test_names_stay_text_in_a_terminal_that_has_only_ascii(write):
    scenario = chain(("a1", "a", 0), ("b1", "b", 0), turns=1)
    scenario["lands"]["a"]["name"] = "[bold]\x1b[2J"
    metric = 'luck=land("a"):roll("x")'
    words = ("batch", write("s.toml", scenario), "--seeds", "1..9", "--metric", metric, "--jobs", 1)
    text = command(*words, PYTHONIOENCODING="ascii").stdout
    assert "[bold]\\x1b[2J" in text and "###" in text and "?" not in text


def test_json_of_a_sweep(coin, cli_json):
    words = ("--sweep", "coin.chance=0,1", "--metric", 'heads=count("heads")')
    found = cli_json("batch", coin, "--seeds", "1..3", *words)
    assert found["runs"] == 6
    assert [it["metrics"]["heads"]["mean"] for it in found["groups"]] == [0, 5]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"metrics": {"seed": "1"}}, "rename that metric"),
        ({"metrics": {"x": "world.lands"}}, "gives a table"),
        ({"metrics": {"x": 'happened("battle").turn'}}, "happened gives nil"),
        ({"sweep": {"coin.chanse": [1, 2]}}, "^sweep: coin.chanse: .*did you mean 'coin.chance'"),
        ({"sweep": {"coin.chance": [1, 1]}}, "each once"),
        ({"sweep": {"seed": [1, 2]}}, "--seeds"),
        ({"sweep": {"coin.chance": range(40), "coin.prize": range(40)}}, "over the limit"),
        ({"seeds": "9..1"}, "lowest first"),
        ({"turns": -1}, "0 or more"),
        ({"bots": {"arai": print}}, "did you mean 'aria'"),
    ],
)
def test_bad_input_is_refused_and_earlier_rows_stay(coin, pool, write, options, complaint):
    out = write("rows.csv", "precious")
    with pytest.raises(ScenarioError, match=complaint):
        lab.batch(coin, out=out, executor=pool, **options)
    assert out.read_text(encoding="utf-8") == "precious"


def test_reading_options():
    words = ["wars = count('x')", "world.turn>=3", "a==b", "count('x', {land='a'})", "b=x~=y"]
    assert read_metrics(words) == {"wars": "count('x')", "b": "x~=y"} | {
        it: it for it in words[1:4]
    }
    assert read_values("1, 0.5,true") == [1, 0.5, True]
    assert read_values("easy,hard,3") == ["easy", "hard", 3]
    assert read_values('"a,b", [1, 2]') == ["a,b", [1, 2]]


@pytest.mark.parametrize(
    "words",
    [("batch",), ("odds", "--when", "true"), ("compare",), ("tournament", "idle", "idle")],
    ids=lambda words: words[0],
)
def test_each_study_writes_a_page_and_never_over_its_scenario(coin, cli, tmp_path, words):
    verb, *more = words
    page = tmp_path / "page.html"
    assert cli(verb, coin, *more, "--seeds", "1..3", "--html", page).returncode == 0
    assert f"realpolitik {verb}" in page.read_text("utf-8")
    refused = cli(verb, coin, *more, "--html", coin)
    assert refused.returncode == 2 and "would overwrite the scenario" in refused.stderr
