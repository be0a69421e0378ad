"""`tournament`: AIs against each other, with the seats rotated."""

import itertools
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Unpack

from realpolitik.errors import ScenarioError
from realpolitik.lab import stats
from realpolitik.lab.results import Entrant, Rate, Tournament
from realpolitik.lab.stats import ALPHA, Tally, Wager
from realpolitik.lab.studies.entrants import (
    Entrants,
    Entry,
    mod_settings,
    read_entrants,
    with_entrants,
)
from realpolitik.lab.studies.opening import open_study
from realpolitik.lab.workers.in_order import Runner, Task
from realpolitik.lab.workers.setups import (
    DEFAULT_SEEDS,
    LabGame,
    Rank,
    Setup,
    StudyOptions,
    Subject,
    digest,
)
from realpolitik.world.pieces import Land


@dataclass(frozen=True)
class _Seat:
    """How one land did in one game."""

    name: str
    #: Empty for a land that was born in play.
    entrant: str
    rank: Rank
    score: int
    win: float
    bonuses: dict[str, float]
    seconds: float
    turns: int


Played = dict[str, _Seat]


def tournament(
    scenario: Subject,
    entrants: Entrants,
    *,
    sequential: bool = False,
    **options: Unpack[StudyOptions],
) -> Tournament:
    """Play each seed (by default 1..100) once for each entrant, so that each has every seat once.

    With `sequential`, it stops as soon as one entrant is clearly better than each of the others.
    """
    setup, seeds, runner = open_study(scenario, options)
    seeds = seeds or DEFAULT_SEEDS
    field = Field(setup, entrants, seeds)
    if sequential and len(field.entries) < 2:
        raise ScenarioError("a sequential test needs at least two entrants")
    tally, best = _TournamentTally(field, sequential), None
    with runner:
        runner.expect(len(seeds) * len(field.entries))
        for games in field.play(runner, seeds):
            tally.add(games)
            if sequential and (best := tally.clear_best()):
                break
    return Tournament(
        **field.setup.fields(field.sample, runner.failures, tally.land_names),
        runs=tally.runs,
        games=tally.runs * len(field.entries),
        ais={entry.name: tally.entrant(entry) for entry in field.entries},
        seats=tally.wins_by_land(),
        sequential=sequential,
        best=best,
    )


class Field:
    """The entrants, and the lands that they take: the scenario's, but the player's and bots'."""

    def __init__(self, setup: Setup, entrants: Entrants, seeds: Sequence[int]) -> None:
        self.entries = read_entrants(entrants)
        self.sample = setup.sample(seeds)
        taken = {self.sample.scenario.player, *setup.bots, *self.sample.born()}
        self.seats = [land.id for land in self.sample.world.living() if land.id not in taken]
        if not self.entries:
            raise ScenarioError("name the AIs that take part; `realpolitik list ais` shows them")
        if len(self.seats) < 2:
            raise ScenarioError("a tournament needs at least two lands besides the player's")
        self.setup = setup.amend(settings=mod_settings(setup, self.entries, self.seats[0], seeds))

    def seated(self, seed: int, rotation: int) -> dict[str, Entry]:
        """Dealt afresh for each seed, so that no entrant always has the same neighbours."""
        seats = sorted(self.seats, key=lambda land: digest((seed, land)))
        order = sorted(range(len(self.entries)), key=lambda at: digest((seed, at)))
        dealt = {land: order[(at + rotation) % len(order)] for at, land in enumerate(seats)}
        return {land: self.entries[dealt[land]] for land in self.seats}

    def seated_sample(self, seeds: Sequence[int]) -> LabGame:
        """An unplayed game with the first entrant in it, and as many others as fit."""
        seated = dict(zip(self.seats, self.entries, strict=False))
        return with_entrants(self.setup, seated).sample(seeds)

    def play(self, runner: Runner, seeds: Iterable[int]) -> Iterator[list[Played]]:
        """The games of each seed. One that lost a game is left out whole: its seats were uneven."""
        played = runner.play(self._tasks(seeds))
        while games := [game for _, game in itertools.islice(played, len(self.entries))]:
            if all(games):
                yield games

    def _tasks(self, seeds: Iterable[int]) -> Iterator[Task]:
        make = self.setup.tasks(_play)
        for seed in seeds:
            for rotation in range(len(self.entries)):
                seated = self.seated(seed, rotation)
                command, variant = partial(self._command, seated), f"rotation {rotation + 1}"
                yield make(seed, command=command, variant=variant, arguments=(seated,))

    def _command(self, seated: Mapping[str, Entry], seed: int) -> str | None:
        return with_entrants(self.setup, seated).command(seed)


def win_share(games: Sequence[Played], entrant: str) -> float:
    return fmean(
        sum(seat.win for seat in game.values() if seat.entrant == entrant) for game in games
    )


def _play(setup: Setup, seed: int, seated: Mapping[str, Entry]) -> Played:
    setup = with_entrants(setup, seated)
    game = setup.start(seed)
    bonuses = {land: game.lands[land].bonuses for land in seated}
    # By land, the processor time that its AI took, and over how many turns.
    seconds, turns = game.seconds_of_bots, Counter[str]()
    ais = game.simulation.scripts.ais
    decide = ais.decide

    def timed(land: Land) -> None:
        began = time.thread_time()
        decide(land)
        seconds[land.id] += time.thread_time() - began
        turns[land.id] += 1

    vars(ais)["decide"] = timed
    try:
        setup.finish(game)
    finally:
        del vars(ais)["decide"]
    ranks = game.ranks()
    top = max(ranks.values())
    win = 1 / list(ranks.values()).count(top)
    entrants = {land: "" for land in game.born() if ranks[land] == top}
    entrants |= {land: entry.name for land, entry in seated.items()}
    return {
        land: _Seat(
            game.lands[land].name,
            entrant,
            ranks[land],
            game.lands[land].score,
            win * (ranks[land] == top),
            bonuses.get(land, {}),
            seconds[land],
            turns[land],
        )
        for land, entrant in entrants.items()
    }


class _TournamentTally:
    """Each figure takes one value for each seed: the games of a seed are not independent."""

    def __init__(self, field: Field, is_sequential: bool) -> None:
        self._is_sequential = is_sequential
        self.runs, self._names = 0, [entry.name for entry in field.entries]
        self.land_names: dict[str, str] = {}
        self._lands = defaultdict(Tally, {land: Tally() for land in field.seats})
        self._shares = {name: Tally() for name in self._names}
        self._scores = {name: Tally() for name in self._names}
        self._duels = {pair: Tally() for pair in itertools.permutations(self._names, 2)}
        self._wagers = {pair: Wager() for pair in self._duels}
        self._bonuses: dict[str, dict[str, float]] = {}
        self._seconds: dict[str, float] = defaultdict(float)
        self._turns: Counter[str] = Counter()

    def add(self, games: Sequence[Played]) -> None:
        self.runs += 1
        for land, seat in {land: seat for game in games for land, seat in game.items()}.items():
            self._lands[land].add(fmean(game[land].win if land in game else 0 for game in games))
            self.land_names.setdefault(land, seat.name)
        shares = {name: win_share(games, name) for name in self._names}
        for name in self._names:
            own = [seat for game in games for seat in game.values() if seat.entrant == name]
            self._shares[name].add(shares[name])
            self._scores[name].add(fmean(seat.score for seat in own))
            self._bonuses.setdefault(name, own[0].bonuses)
            self._seconds[name] += sum(seat.seconds for seat in own)
            self._turns[name] += sum(seat.turns for seat in own)
        bests = [
            {seat.entrant: seat.rank for seat in sorted(game.values(), key=lambda seat: seat.rank)}
            for game in games
        ]
        for (one, other), tally in self._duels.items():
            self._wagers[one, other].add(shares[one] - shares[other])
            if met := [(best[one], best[other]) for best in bests if one in best and other in best]:
                tally.add(fmean((ours > theirs) + (ours == theirs) / 2 for ours, theirs in met))

    def wins_by_land(self) -> dict[str, Rate]:
        for tally in self._lands.values():
            tally.add(0, times=self.runs - tally.runs)
        return {land: self.rate(tally) for land, tally in self._lands.items()}

    def clear_best(self) -> str | None:
        # Any entrant could be named wrongly, so they share the allowed chance of error.
        alpha = ALPHA / len(self._names)
        for name in self._names:
            rivals = (other for other in self._names if other != name)
            if all(self._wagers[name, rival].is_clear(alpha) for rival in rivals):
                return name
        return None

    def rate(self, tally: Tally) -> Rate:
        total, runs = tally.total, tally.runs
        interval = stats.sequential(total, runs) if self._is_sequential else tally.share_interval()
        return Rate(total, runs, tally.mean if runs else 0.0, interval)

    def entrant(self, entry: Entry) -> Entrant:
        name, seen = entry.name, self.rate(self._shares[entry.name])
        return Entrant(
            name if entry.bot else entry.ai,
            round(seen.hits * len(self._names), 9),
            seen.share,
            seen.interval,
            self._scores[name].distribution(),
            self._bonuses.get(name, {}),
            self._seconds[name] / max(self._turns[name], 1),
            {other: self.rate(duel) for (one, other), duel in self._duels.items() if one == name},
        )
