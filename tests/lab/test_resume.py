import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from realpolitik import Limits, ScenarioError, lab

HEADS = {"heads": 'count("heads")'}


class Stop(Exception):
    pass


def stop_after(games):
    def progress(done, total):
        if done > games:
            raise Stop

    return progress


@pytest.fixture
def run(coin, pool, tmp_path):
    def run(out="rows.csv", **options):
        options = {
            "seeds": "1..8",
            "metrics": HEADS,
            "sweep": {"coin.chance": [0.2, 0.6]},
        } | options
        return lab.batch(coin, out=tmp_path / out, executor=pool, **options)

    return run


def test_only_the_missing_games_are_played_and_the_result_is_the_same(run, tmp_path):
    whole = run("whole.csv")
    with pytest.raises(Stop):
        run(progress=stop_after(13))
    for name in ("rows.csv", "rows.csv.resume"):
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write('{"cut sho')
    totals = set()
    resumed = run(resume=True, progress=lambda done, total: totals.add(total))
    assert (totals, resumed.resumed) == ({3}, 13)
    assert resumed == whole == run(resume=True)
    assert (tmp_path / "rows.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_seeds_may_be_added_and_limits_raised(run, tmp_path):
    run(seeds="4,6,7", resume=True)
    assert run(resume=True, limits=Limits(seconds=99)).resumed == 6
    run("whole.csv")
    assert (tmp_path / "rows.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"settings": {"coin.prize": 1}}, "the options"),
        ({"turns": 2}, "the options"),
        ({"sweep": {"coin.chance": [0.6, 0.2]}}, "the options"),
        ({"metrics": {"heads": "1"}}, "the metrics"),
        ({"seeds": "2..3"}, "the seeds have changed"),
        (("coin.lua", "\nlocal _ = 1"), "a mod"),
        (("coin.toml", "\n[rules]\ntruce_turns = 3"), "the scenario"),
        (("rows.csv.resume", "nonsense\n"), "line 10 of rows.csv.resume is damaged"),
    ],
)
def test_changed_inputs_are_refused(run, tmp_path, change, complaint):
    run(seeds="1..3")
    before = (tmp_path / "rows.csv").read_bytes()
    if isinstance(change, tuple):
        with (tmp_path / change[0]).open("a", encoding="utf-8") as file:
            file.write(change[1])
        change = {}
    with pytest.raises(ScenarioError, match=complaint):
        run(resume=True, **change)
    assert (tmp_path / "rows.csv").read_bytes() == before


def test_the_rows_of_an_interrupted_batch_are_never_replaced(run, tmp_path):
    rows = tmp_path / "rows.csv"
    run(seeds="1..2")
    run(seeds="1")
    for options in ({"resume": True}, {}):
        with pytest.raises(Stop):
            run(progress=stop_after(3), **options)
        before = rows.read_bytes()
        with pytest.raises(ScenarioError, match="has not finished; --resume goes on"):
            run()
        assert rows.read_bytes() == before
        (tmp_path / "rows.csv.resume").unlink()
    assert run(seeds="1").runs == 2


def test_rows_from_elsewhere_are_not_resumed(run, write):
    write("rows.csv", "seed\n1\n")
    with pytest.raises(ScenarioError, match="is missing"):
        run(resume=True)


@pytest.mark.skipif(os.name != "posix", reason="sends signals to a group of processes")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_a_real_interruption_leaves_whole_rows_and_no_workers(coin, tmp_path, how, cli):
    out = tmp_path / "rows.jsonl"
    words = ["batch", str(coin), "--out", str(out), "--jobs", "2"]
    process = subprocess.Popen(
        [sys.executable, "-m", "realpolitik", *words, "--seeds", "1..1000000"],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        while process.poll() is None and not (out.exists() and out.stat().st_size > 20_000):
            time.sleep(0.02)
        workers = psutil.Process(process.pid).children()
        if how == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The workers share this pipe, so it closes only once they have all ended.
        said = process.communicate(timeout=60)[1]
    finally:
        process.kill()
    assert len(workers) >= 2 and "Traceback" not in said
    if how == "ctrl-c":
        assert process.returncode == 130 and "--resume" in said

    def seeds():
        return [json.loads(line)["seed"] for line in out.read_text(encoding="utf-8").splitlines()]

    done = len(seeds())
    assert seeds() == list(range(1, done + 1))
    resumed = cli(*words, "--seeds", f"1..{done + 10}", "--resume")
    assert "from the earlier run" in resumed.stdout
    assert seeds() == list(range(1, done + 11))
