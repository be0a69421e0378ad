"""How batches scale: games a second with 1 job and with 2, and memory at 1,000 and 10,000 seeds.

python benchmarks/batch.py [speed] [memory]

Speed needs two idle cores. Both time the whole command, with its start and its rows.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

MEGABYTE = 1024 * 1024
ROUNDS = 3


@contextmanager
def batch(scenario: str, seeds: int, jobs: int, *more: str) -> Iterator[psutil.Popen]:
    with tempfile.TemporaryDirectory() as folder:
        words = [scenario, "--seeds", f"1..{seeds}", "--jobs", str(jobs), *more]
        words += ["--metric", 'wars=count("war_declared")', "--out", str(Path(folder, "rows.csv"))]
        command = [sys.executable, "-m", "realpolitik", "batch", *words]
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
            yield process
        if process.returncode:
            sys.exit(f"the batch ended with exit code {process.returncode}")


def speed(seeds: int = 100) -> None:
    best = {1: 0.0, 2: 0.0}
    for _ in range(ROUNDS):
        for jobs in best:
            began = time.perf_counter()
            with batch("arena", seeds, jobs) as process:
                process.wait()
            best[jobs] = max(best[jobs], seeds / (time.perf_counter() - began))
    print(f"arena, {seeds} seeds, best of {ROUNDS}")
    for jobs, rate in best.items():
        print(f"  --jobs {jobs}: {rate:.2f} games a second")
    print(f"  ratio {best[2] / best[1]:.2f}")


def peak_memory(seeds: int) -> tuple[float, float]:
    """Resident megabytes: of the command, and of its workers together."""
    own = workers = 0
    with batch("duel", seeds, 1, "--turns", "20") as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                own = max(own, process.memory_info().rss)
                workers = max(workers, sum(it.memory_info().rss for it in process.children()))
            time.sleep(0.2)
    return own / MEGABYTE, workers / MEGABYTE


def memory() -> None:
    peaks = {seeds: peak_memory(seeds) for seeds in (1_000, 10_000)}
    print("duel, 20 turns, 1 job, peak resident memory")
    for seeds, (own, workers) in peaks.items():
        print(f"  {seeds:>6,} seeds: command {own:.1f} MB, workers {workers:.1f} MB")
    print(f"  ratio {sum(peaks[10_000]) / sum(peaks[1_000]):.2f}")


if __name__ == "__main__":
    parts = {"speed": speed, "memory": memory}
    if stray := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"there is no part '{min(stray)}'; choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
