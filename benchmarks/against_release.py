"""This tree against an earlier commit: which is quicker, or where their histories part.

python benchmarks/against_release.py [COMMIT] [--rounds 5]
python benchmarks/against_release.py [COMMIT] --histories [--seeds 1..5] [--turns N] [--only NAME]

Each tree plays in a process of its own, through the public API, with this Python's libraries.
Times are processor time. The two take turns in short stretches, so that a machine that slows down
slows both. With --histories, the exit code is 1 if any differ.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

from realpolitik import Game, ScenarioError

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "300c5ff"
AIS = ("classic", "utility", "strategist")
SCENARIOS = ("duel", "ultimatum", "rivals", "arena", "europe-1914")
STRETCHES = 10
#: A scenario, its AI, and the turns in each stretch.
PLAYED = (
    ("europe", "classic", 20),
    ("europe", "utility", 5),
    ("europe", "strategist", 5),
    ("world", "classic", 2),
)
COMMAND = ("run", "europe", "--turns", "200")
#: What docs/compatibility.md lets a release change in an event.
NOT_KEPT = {"id", "cause", "reason"}

Record = dict[str, Any]


class Player:
    """What each tree's process can be asked to do."""

    def start(self, scenario: str, ai: str, seed: int, edition: int = 1) -> None:
        """A tree that has no editions plays the only one that it knows."""
        options = {"edition": edition} if hasattr(Game("duel").scenario, "edition") else {}
        self.game = Game(scenario, ai=ai, seed=seed, **options)
        self.blueprint = self.game.blueprint()

    def play(self, turns: int) -> None:
        self.game.run(turns)

    def set_up(self) -> None:
        Game(self.blueprint)

    def fork(self, turns: int = 0) -> None:
        self.game.fork().run(turns)

    def command(self, *words: str) -> None:
        words = (sys.executable, "-m", "realpolitik", *words)
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)

    def history(self, scenario: str, ai: str, seed: int, turns: int | None) -> list[Record]:
        """The events, and then each land's standing."""
        # A land that starts with a memory keeps the AI that can read it.
        lands = Game(scenario).scenario.lands
        seats = {id: ai for id, land in lands.items() if not land.memory}
        game = Game(scenario, ai=seats, seed=seed).run(turns)
        standings = [
            {"turn": game.turn, "type": "standing", "land": id, **standing}
            for id, standing in game.summary()["lands"].items()
        ]
        return [event.as_dict() for event in game.events] + standings


def serve() -> None:
    def spent() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    player = Player()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        began = spent()
        result = getattr(player, name)(*arguments)
        print(json.dumps([spent() - began, result]), flush=True)


class Tree:
    """A process that imports Realpolitik from one folder."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        environment = os.environ | {"PYTHONPATH": str(folder / "engine"), "PYTHONHASHSEED": "0"}
        # Or the tree that was just checked out would be compiled anew for each command.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        words = [sys.executable, __file__, "--serve"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = stack.enter_context(
            subprocess.Popen(words, env=environment, text=True, **pipes)
        )

    def ask(self, *request: object) -> tuple[float, Any]:
        """The seconds that it took, and its result."""
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            sys.exit(f"a tree failed at: {' '.join(map(str, request))}")
        seconds, result = json.loads(reply)
        return seconds, result


@contextmanager
def trees(then: Path) -> Iterator[tuple[Tree, Tree]]:
    with ExitStack() as stack:
        yield Tree(then, stack), Tree(ROOT, stack)


def check_out(commit: str, folder: Path) -> None:
    archive = folder / "tree.zip"
    words = ["archive", f"--output={archive}", commit, "engine", "scripts", "scenarios"]
    if subprocess.run(["git", "-C", str(ROOT), *words]).returncode:
        sys.exit(f"git could not check out '{commit}'; this needs a clone that has it")
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)


def timed(both: Sequence[Tree], times: int, *request: object) -> list[float]:
    """Each tree's seconds for one such request. Neither always goes first."""
    seconds = [0.0, 0.0]
    for count in range(times):
        for at in (count % 2, 1 - count % 2):
            seconds[at] += both[at].ask(*request)[0] / times
    return seconds


def one_round(both: Sequence[Tree], seed: int) -> Iterator[tuple[str, list[float]]]:
    for scenario, ai, turns in PLAYED:
        timed(both, 1, "start", scenario, ai, seed)
        seconds = timed(both, STRETCHES, "play", turns)
        yield f"a turn of {ai} on {scenario}", [it / turns for it in seconds]
        if (scenario, ai) == ("europe", "classic"):
            yield "setting up europe", timed(both, STRETCHES, "set_up")
            yield f"a fork of it at turn {STRETCHES * turns}", timed(both, 20, "fork")
        elif scenario == "world":
            yield "a fork of it, and that fork's next turn", timed(both, 4, "fork", 1)
    timed(both, 1, "start", "europe", "strategist", seed, 2)
    yield "a turn of strategist in edition 2", [it / 5 for it in timed(both, STRETCHES, "play", 5)]
    yield " ".join(["realpolitik", *COMMAND]), timed(both, 1, "command", *COMMAND)


def compare_speed(then: Path, rounds: int) -> None:
    with trees(then) as both:
        timed(both, 1, "command", *COMMAND[:-1], "1")  # Compiles both.
    measured: dict[str, list[list[float]]] = {}
    for seed in range(1, rounds + 1):
        # New processes, since each has its own luck in how its memory is laid out.
        with trees(then) as both:
            for what, seconds in one_round(both, seed):
                measured.setdefault(what, []).append(seconds)
    print(f"{f'median of {rounds} rounds':40}{'then, ms':>10}{'now, ms':>10}  times as fast")
    for what, pairs in measured.items():
        before, now = (1000 * median(side) for side in zip(*pairs, strict=True))
        ratios = [theirs / ours for theirs, ours in pairs]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{what:40}{before:10.1f}{now:10.1f}  {median(ratios):.2f} ({spread})")


def parting(
    before: list[Record], now: list[Record], known: dict[str, set[str]]
) -> tuple[Record | None, Record | None] | None:
    """The first pair that differs, in the types and fields that are `known`."""

    def kept(history: list[Record]) -> Iterator[Record]:
        for it in history:
            if it["type"] in known:
                yield {key: it[key] for key in it if key in known[it["type"]]}

    pairs = itertools.zip_longest(kept(before), kept(now))
    return next((pair for pair in pairs if pair[0] != pair[1]), None)


def compare_histories(then: Path, games: list[tuple[str, str, int]], turns: int | None) -> bool:
    """Whether all are the same. What the earlier tree never records is new, and is passed over."""
    known: dict[str, set[str]] = {}
    new, parted = set(), 0
    with trees(then) as (old_tree, new_tree):
        histories = [old_tree.ask("history", *game, turns)[1] for game in games]
        for it in itertools.chain(*histories):
            known.setdefault(it["type"], set()).update(it.keys() - NOT_KEPT)
        for (scenario, ai, seed), before in zip(games, histories, strict=True):
            _, now = new_tree.ask("history", scenario, ai, seed, turns)
            for it in now:
                added = it.keys() - NOT_KEPT - known.get(it["type"], set())
                new |= {
                    f"{it['type']}.{key}" if it["type"] in known else it["type"] for key in added
                }
            if pair := parting(before, now, known):
                parted += 1
                turn = min(it["turn"] for it in pair if it)
                print(f"{scenario}, {ai}, seed {seed}: they part in turn {turn}")
                print(f"  then {json.dumps(pair[0])}\n  now  {json.dumps(pair[1])}", flush=True)
    if new:
        print("passed over, since only this tree recorded them:", ", ".join(sorted(new)))
    print(f"{len(games) - parted} of {len(games)} histories are the same")
    return not parted


def main() -> None:
    # Not at the top, where the earlier tree would have to have it too.
    from realpolitik.files.seeds import read_seeds

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("commit", nargs="?", default=RELEASE, help="default: version 0.1.0")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--histories", action="store_true", help="compare events, not speed")
    parser.add_argument("--seeds", default="1..5")
    parser.add_argument("--turns", type=int, help="default: to each scenario's horizon")
    parser.add_argument("--only", action="append", help=f"in place of {', '.join(SCENARIOS)}")
    parser.add_argument("--ai", action="append", choices=AIS, help="default: each")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    try:
        seeds = read_seeds(arguments.seeds)
    except ScenarioError as error:
        parser.error(str(error))

    with tempfile.TemporaryDirectory() as folder:
        check_out(arguments.commit, Path(folder))
        if not arguments.histories:
            return compare_speed(Path(folder), arguments.rounds)
        games = list(itertools.product(arguments.only or SCENARIOS, arguments.ai or AIS, seeds))
        sys.exit(not compare_histories(Path(folder), games, arguments.turns))


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
