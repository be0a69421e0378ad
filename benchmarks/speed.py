"""How fast the engine is, as ratios within one run. `make bench` runs every part.

python benchmarks/speed.py [PART]...    (an unknown one lists them)

Times are processor time. The two sides of a ratio take turns in short stretches, so that a machine
that slows down slows both, and each figure is a median of rounds. Mods run in the sandbox, under
the default budgets.
"""

import gc
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from itertools import combinations, count
from pathlib import Path
from statistics import median
from typing import Any
from unittest import mock

import against_release
import psutil
import tomli_w

from realpolitik import Game
from realpolitik.importers import generate
from realpolitik.scripting.bridge.services import Services

ROUNDS = 5
STRETCH = 10
PEER_PHASES = 100
AIS = ("classic", "utility", "strategist")
MEGABYTE = 1024 * 1024

_FOLDER = tempfile.TemporaryDirectory()


@dataclass
class Tally:
    seconds: float = 0
    turns: int = 0
    #: Living lands, or powers, summed over the turns.
    movers: int = 0
    orders: int = 0

    @property
    def rate(self) -> float:
        return self.movers / self.seconds

    @property
    def turn(self) -> float:
        return self.seconds / self.turns

    def play(self, game: Game, turns: int = STRETCH) -> None:
        world = game.world
        for _ in range(0 if game.over else turns):
            self.movers += len(world.living())
            began = time.process_time()
            game.run(1)
            self.seconds += time.process_time() - began
            self.turns += 1


def report(what: str, figures: Sequence[float], unit: str = "") -> None:
    spread = f" ({min(figures):.1f} to {max(figures):.1f})" if len(figures) > 1 else ""
    print(f"{what}: {median(figures):.1f}{unit}{spread}", flush=True)


@cache
def generated(provinces: int, lands: int) -> Path:
    path = Path(_FOLDER.name, f"map{provinces}.toml")
    generate(provinces, lands).write(path)
    return path


def peer_phases(tally: Tally) -> Iterator[None]:
    """The `diplomacy` package on its standard map, with random legal orders, a phase at a time."""
    # Or it would be the benchmark of that name, which lies beside this one.
    with mock.patch(
        "sys.path", [entry for entry in sys.path if Path(entry) != Path(__file__).resolve().parent]
    ):
        import diplomacy

    for seed in count(1):
        game, chance = diplomacy.Game(), random.Random(seed)
        for _ in range(PEER_PHASES):
            living = [name for name, power in game.powers.items() if not power.is_eliminated()]
            began = time.process_time()
            legal, given = game.get_all_possible_orders(), 0
            for name in living:
                places = game.get_orderable_locations(name)
                orders = [chance.choice(legal[place]) for place in places if legal[place]]
                game.set_orders(name, orders, expand=False)
                given += len(orders)
            game.process()
            tally.seconds += time.process_time() - began
            tally.movers += len(living)
            tally.orders += given
            yield
            if game.is_game_done:
                break


def counting_orders(tally: Tally, scenario: str, **options: Any) -> Game:
    """A game that tallies the orders carried out. The counting is timed with it."""
    give = Services.order

    @wraps(give)
    def counting(*arguments: Any) -> str | None:
        refusal = give(*arguments)
        tally.orders += refusal is None
        return refusal

    with mock.patch.object(Services, "order", counting):
        return Game(scenario, **options)


def peer() -> None:
    """The two play different games. An order is the nearest thing to a unit that they share."""
    for scenario in ("europe", "world"):
        rounds = []
        for seed in range(1, ROUNDS + 1):
            ours, theirs = Tally(), Tally()
            game = counting_orders(ours, scenario, seed=seed)
            phases = peer_phases(theirs)
            while game.turn < game.horizon and not game.over:
                ours.play(game)
                for _ in range(STRETCH):
                    next(phases)
            rounds.append([(tally.orders / tally.seconds, tally.rate) for tally in (ours, theirs)])
        print(f"classic on {scenario}, against the peer")
        for at, units in enumerate((("orders", "orders"), ("land-turns", "power-phases"))):
            rates = [(ours[at], theirs[at]) for ours, theirs in rounds]
            our_rate, their_rate = map(median, zip(*rates, strict=True))
            what = f"  {our_rate:,.0f} {units[0]} a second, to its {their_rate:,.0f} {units[1]}"
            report(what, [ours / theirs for ours, theirs in rates], " times")


def ais() -> None:
    costs: dict[str, list[float]] = {"utility": [], "strategist": []}
    for seed in range(1, 4):
        games = {ai: Game("europe", seed=seed, ai=ai) for ai in AIS}
        tallies = {ai: Tally() for ai in games}
        for _ in range(0, games["classic"].horizon, STRETCH):
            for ai, game in games.items():
                tallies[ai].play(game)
        for ai, figures in costs.items():
            figures.append(tallies["classic"].rate / tallies[ai].rate)
    for ai, figures in costs.items():
        report(f"a land's turn on europe, {ai} over classic", figures)


def scale(turns: int = 60) -> None:
    ratios = []
    for seed in range(1, 4):
        games = [Game(generated(*size), seed=seed) for size in ((5_000, 200), (50_000, 2_000))]
        small, large = Tally(), Tally()
        for _ in range(0, turns, STRETCH):
            small.play(games[0])
            large.play(games[1])
        ratios.append(large.turn / small.turn)
    report(f"a turn with 10 times the lands and provinces, over {turns} turns", ratios)


def written(name: str, scenario: dict[str, Any]) -> Path:
    path = Path(_FOLDER.name, f"{name}.toml")
    path.write_text(tomli_w.dumps(scenario), encoding="utf-8")
    return path


def at_war(provinces: int) -> Path:
    base = generated(provinces, 4)
    wars = [{"between": pair, "state": "war"} for pair in combinations(Game(base).lands, 2)]
    return written(f"war{provinces}", {"extends": base.name, "relations": wars})


def star_shaped(provinces: int) -> Path:
    """Lands of ten provinces, all of which border one province of the first land, and no other."""
    lands = [f"l{number}" for number in range(provinces // 10)]
    spokes = {
        f"p{number}": {"owner": lands[number % len(lands)], "army": 5000, "borders": ["hub"]}
        for number in range(provinces)
    }
    hub = {"hub": {"owner": lands[0], "army": 5000}}
    return written(
        f"star{provinces}", {"lands": {land: {} for land in lands}, "provinces": hub | spokes}
    )


def tenfold(what: str, scenario: Callable[[int], Path], turns: int = 3) -> None:
    """The first turns, in which each land finds its fronts and its routes."""
    paths = [scenario(2_000), scenario(20_000)]
    for ai in AIS:
        # So that neither side pays for what a process does once.
        Game(paths[0], ai=ai).run(turns)
        ratios = []
        for seed in range(1, 4):
            games, small, large = [Game(path, ai=ai, seed=seed) for path in paths], Tally(), Tally()
            gc.collect()
            for _ in range(turns):
                small.play(games[0], 1)
                large.play(games[1], 1)
            ratios.append(large.turn / small.turn)
        report(f"a turn of {ai} {what}, 20,000 provinces over 2,000", ratios)


def war() -> None:
    tenfold("in a war of four", at_war)


def star() -> None:
    tenfold("on a star", star_shaped)


def late(turns: int = 5000, window: int = 200) -> None:
    # As lands fall, turns get cheaper. Without wars none does, and only the history grows.
    for name, settings in (("europe", {}), ("europe at peace", {"classic.standard.aggression": 0})):
        old = Game("europe", settings=settings).run(turns - window)
        young = Game("europe", settings=settings)
        ratios = []
        for _ in range(ROUNDS):
            early, later = Tally(), Tally()
            for _ in range(window // ROUNDS // STRETCH):
                early.play(young)
                later.play(old)
            ratios += [later.turn / early.turn] if later.turns else []
        if not ratios:
            sys.exit(f"{name} was over by turn {old.turn:,}, so it has no late turns")
        report(f"a turn late in {turns:,} of {name}, over an early one", ratios)
        print(f"  {sum(land.alive for land in old.lands.values())} lands are left")


def _peak_megabytes(scenario: str | Path, turns: int) -> float:
    words = ["-m", "realpolitik", "run", str(scenario), "--turns", str(turns), "--json"]
    peak = 0
    with psutil.Popen([sys.executable, *words], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    if process.returncode:
        sys.exit(f"the game ended with exit code {process.returncode}")
    return peak / MEGABYTE


def memory() -> None:
    report("peak memory of world, 1,000 turns", [_peak_megabytes("world", 1000)], " MB")
    peak = _peak_megabytes(generated(50_000, 2_000), 100)
    report("peak memory of 50,000 provinces, 100 turns", [peak], " MB")


def release() -> None:
    """It needs a clone of the repository, from which to check out the last release."""
    against_release.check_out(against_release.RELEASE, then := Path(_FOLDER.name))
    against_release.compare_speed(then, ROUNDS)


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (peer, ais, scale, war, star, late, memory, release)
}

if __name__ == "__main__":
    if stray := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"there is no part '{min(stray)}'; choose from {', '.join(PARTS)}")
    with _FOLDER:
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
