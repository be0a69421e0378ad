import json
import shutil
import socket

import psutil
import pytest

from helpers import command
from realpolitik import Limits, lab
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.workers import pool as pools

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        dashboard_address="127.0.0.1:0",
        silence_logs=50,
    ) as cluster:
        yield cluster


def test_a_cluster_gives_the_same_with_a_worker_killed_and_the_files_gone(
    coin, pool, cluster, tmp_path_factory
):
    folder, blueprint = tmp_path_factory.mktemp("rows"), Blueprint.open(coin)
    shutil.rmtree(coin.parent)
    here = lab.batch(blueprint, seeds="1..120", out=folder / "here.csv", executor=pool)
    victim = psutil.Process(next(iter(cluster.workers.values())).pid)

    def kill_half_way(done, total):
        if done == total // 2:
            victim.kill()

    with distributed.Client(cluster, set_as_default=False) as client:
        options = {"out": folder / "there.csv", "progress": kill_half_way, "jobs": 1}
        there = lab.batch(blueprint, seeds="1..120", executor=client.get_executor(), **options)
    assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
    assert there == here
    assert (folder / "there.csv").read_bytes() == (folder / "here.csv").read_bytes()


def test_the_command_survives_a_seed_that_hangs_there(coin, pool, cluster):
    when, settings = 'happened("heads")', {"coin.hangs": 0.1, "coin.chance": 0.5}
    options = {"seeds": "1..20", "turns": 1, "settings": settings, "limits": Limits(seconds=1)}
    here = lab.odds(coin, when, executor=pool, **options)
    done = command(
        *("odds", coin, "--when", when, "--seeds", "1..20", "--turns", 1, "--limit", "seconds=1"),
        *("--set", "coin.hangs=0.1", "--set", "coin.chance=0.5"),
        *("--cluster", cluster.scheduler_address, "--json"),
    )
    there = json.loads(done.stdout)
    assert done.returncode == 3, done.stderr
    assert there["seeds"] == list(here.seeds)
    assert [it["seed"] for it in there["failures"]] == [it.seed for it in here.failures] != []


def test_an_address_with_no_scheduler_is_bad_input(cli, monkeypatch):
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        done = cli("batch", "duel", "--cluster", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert done.returncode == 2 and "cannot reach a Dask scheduler" in done.stderr
