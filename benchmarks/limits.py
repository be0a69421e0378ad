"""Tries each limit at its default, just under and just over.

python benchmarks/limits.py [LIMIT...]

Each trial is a process of its own, with its memory and CPU time capped, so this needs POSIX. Under
must succeed, and what it wrote must be read again. Over must fail, with the limit's name and value.
"""

import argparse
import contextlib
import gzip
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from realpolitik import Game
from realpolitik.support.limits import DEFAULT_LIMITS, MEGABYTE

MOST_MEMORY, MOST_SECONDS = 14 * 1024 * MEGABYTE, 300

SLEEPER = """
import sys, time
from realpolitik import lab
bots = {"aria": lambda *_: time.sleep(float(sys.argv[1]))}
failures = lab.odds("duel", "false", seeds=[1], turns=1, jobs=1, bots=bots).failures
sys.exit(failures[0].message if failures else 0)
"""
MAP = Path(__file__).resolve().parent.parent / "tests" / "importers" / "maps" / "vale.geojson"


@dataclass(frozen=True)
class Trial:
    what: str
    is_over: bool
    #: The arguments of `realpolitik`, or of Python if they begin with a script.
    line: str


def write(name: str, text: str, size: int = 0) -> str:
    Path(name).write_bytes(text.encode().ljust(size))
    return name


def with_mod(code: str) -> str:
    mod = write("trial.lua", f'mod.on("turn_end", function() {code} end)')
    return f"run duel --turns 1 --mod {mod}"


def file_mb(most: int) -> Iterator[Trial]:
    for extra in (0, 1):
        size, over = most * MEGABYTE + extra, bool(extra)
        said = f"{most} MB{' and a byte' * extra}"
        scenario = write("padded.toml", 'extends = "duel" #', size)
        yield Trial(f"A scenario of {said}", over, f"run {scenario} --turns 1")
        mod = write("padded.lua", "--", size)
        yield Trial(f"A mod of {said}", over, f"run duel --turns 1 --mod {mod}")
        shapes = write("padded.geojson", MAP.read_text("utf-8"), size)
        yield Trial(f"A map of {said}", over, f"import {shapes} -o imported.toml --force")


def save_mb(most: int) -> Iterator[Trial]:
    # JSON takes six bytes for each of these, so that a mod can fill a save within its memory.
    hoard = (
        'local text = ("\\1"):rep({size} // 6) for at = 1, {count} do mod.storage[at] = text end'
    )
    for count in (most - 1, most):
        line = with_mod(hoard.format(size=MEGABYTE, count=count))
        yield Trial(f"Saving {count:,} MB of a mod's text", count == most, f"{line} --save big.gz")
        if count < most:
            yield Trial("Resuming that", False, "run big.gz --turns 0")
    Game("duel").save("small.json")
    padding = gzip.compress(b" " * MEGABYTE)
    Path("bomb.gz").write_bytes(gzip.compress(Path("small.json").read_bytes()) + padding * most)
    yield Trial(f"A .gz that holds a save and {most:,} MB", True, "run bomb.gz")
    os.truncate("small.json", most * MEGABYTE + 1)
    yield Trial(f"A save of {most:,} MB and a byte", True, "run small.json")


def _map(provinces: int, lands: int, more: str, one_more: str) -> Iterator[Trial]:
    making = f"generate -o made.toml --force --provinces {provinces} --lands {lands}"
    yield Trial(f"Generating {provinces:,} provinces, {lands:,} lands", False, making)
    yield Trial("A turn of that, and a save", False, "run made.toml --turns 1 --save made.json")
    yield Trial("Resuming that for a turn", False, "run made.json --turns 1")
    yield Trial("Generating one more", True, f"{making} {more}")
    write("made.toml", Path("made.toml").read_text("utf-8") + one_more)
    yield Trial("Reading one more", True, "run made.toml")


def provinces(most: int) -> Iterator[Trial]:
    return _map(most, 1000, f"--provinces {most + 1}", "[provinces.one_more]\n")


def lands(most: int) -> Iterator[Trial]:
    return _map(4 * most, most, f"--lands {most + 1}", "[lands.one_more]\n")


def instructions(most: int) -> Iterator[Trial]:
    for rounds in (most - 1000, most):
        line = with_mod(f"for _ = 1, {rounds} do end")
        yield Trial(f"An empty loop of {rounds:,} rounds", rounds == most, line)


def memory_mb(most: int) -> Iterator[Trial]:
    for count in (most - 4, most):
        making = f'("x"):rep(1024):rep({MEGABYTE // 1024})'
        line = with_mod(f"local all = {{}} for at = 1, {count} do all[at] = {making} end")
        yield Trial(f"{count} strings of 1 MB", count == most, line)


def nesting(most: int) -> Iterator[Trial]:
    for depth in (most, most + 1):
        line = with_mod(f"local it = mod.storage for _ = 2, {depth} do it.a = {{}} it = it.a end")
        yield Trial(f"Saving storage {depth} deep", depth > most, f"{line} --save deep.json")
        if depth == most:
            yield Trial("Resuming that", False, "run deep.json --turns 1")
        memory = "{a = " * depth + "1" + "}" * depth
        write("deep.toml", f'extends = "duel"\nlands.aria = {{ai = "idle", memory = {memory}}}')
        yield Trial(f"A scenario's memory {depth} deep", depth > most, "run deep.toml --json")


def seconds(most: int) -> Iterator[Trial]:
    sleeper = write("sleeper.py", SLEEPER)
    for pause in (most - 0.5, most + 1):
        yield Trial(f"A bot that sleeps {pause} s", pause > most, f"{sleeper} {pause}")
    hang = with_mod('string.find(("a"):rep(3000), ".-.-.-.-.-.-b")')
    yield Trial("A pattern that backtracks", True, hang)


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def attempt(name: str, trial: Trial) -> bool:
    """Prints a row, and gives whether it went as it must."""
    words = shlex.split(trial.line)
    command = [sys.executable, *([] if words[0].endswith(".py") else ["-m", "realpolitik"]), *words]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap
    ) as process:
        said = process.stderr.read().decode(errors="replace")
        _, status, used = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    is_named = f"over the limit {name} = {getattr(DEFAULT_LIMITS, name):,}" in said
    is_refused = code > 0 and is_named and "Traceback" not in said
    is_right = is_refused if trial.is_over else code == 0
    outcome = ("refused" if code else "works") if is_right else f"WRONG, {code}: {said[-300:]!r}"
    peak = used.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    cells = (
        f"`{name}`",
        trial.what,
        outcome,
        f"{used.ru_utime + used.ru_stime:.1f}",
        f"{peak:,.0f}",
    )
    print("|", " | ".join(cells), "|", flush=True)
    return is_right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limits", nargs="*", metavar="LIMIT", default=list(vars(DEFAULT_LIMITS)))
    names = parser.parse_args().limits
    print("| Limit | Trial | Outcome | CPU s | Peak MB |\n|---|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        went_right = [
            attempt(name, trial)
            for name in names
            for trial in globals()[name](getattr(DEFAULT_LIMITS, name))
        ]
    sys.exit(not all(went_right))


if __name__ == "__main__":
    main()
