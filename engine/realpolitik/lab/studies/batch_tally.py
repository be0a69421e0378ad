"""What a batch keeps of each game, and the figures that it gathers from that."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from realpolitik.game import Game
from realpolitik.lab.results import Group, LandRecord
from realpolitik.lab.stats import Tally, rate
from realpolitik.lab.workers.setups import LabGame, Value, digest


class Record(Struct, frozen=True):
    group: int
    summary: dict[str, Any]
    metrics: dict[str, Value]
    #: Each with its land and its turn. A land can fall and rise more than once.
    falls: list[tuple[str, int]]
    rises: list[tuple[str, int]]
    attacks: list[tuple[str, str]]
    #: The counters that counted something: each one's mod and group, and its name.
    counted: list[tuple[str, str]]
    #: The names of the lands that were born.
    born: dict[str, str]
    wars: int


def record_of(game: LabGame, since: int, group: int, metrics: Mapping[str, str]) -> Record:
    """`since` is how many events came before the batch."""
    events = game.world.events[since:]

    def turns_of(type: str) -> list[tuple[str, int]]:
        return [(event.land or "", event.turn) for event in events if event.type == type]

    declarations = (event for event in events if event.type == "war_declared")
    return Record(
        group,
        game.summary(),
        {name: game.measure(metric) for name, metric in metrics.items()},
        turns_of("land_destroyed"),
        turns_of("land_founded"),
        sorted({(event.land or "", event.other or "") for event in declarations}),
        [name for name, count in _counters(game).items() if count],
        game.born(),
        game.count_wars(),
    )


def _counters(game: Game) -> dict[tuple[str, str], int]:
    return {(f"{mod} {group}", name): count for (mod, group, name), count in game.counters.items()}


class _LandTally:
    def __init__(self, figures: Iterable[str]) -> None:
        self.wins = self.founded = 0
        self.standings = {name: Tally() for name in figures}
        self.falls, self.rises, self.attacks = Counter[int](), Counter[int](), Counter[str]()

    def record(self, runs: int) -> LandRecord:
        standings = {
            name: replace(tally.distribution(), missing=runs - tally.runs)
            for name, tally in self.standings.items()
            if name != "alive"
        }
        return LandRecord(
            rate(self.wins, runs),
            rate(round(self.standings["alive"].total), runs),
            standings,
            dict(sorted(self.falls.items())),
            dict(sorted(self.attacks.items())),
            rate(self.founded, runs),
            dict(sorted(self.rises.items())),
        )


class GroupTally:
    def __init__(self, sample: LabGame, metrics: Iterable[str]) -> None:
        self.events = {name: Tally() for name in sorted(sample.ruleset.events)}
        self.possible = [*_counters(sample), *(("event", name) for name in sample.ruleset.events)]
        self.occurred: set[tuple[str, str]] = set()
        #: A digest of how all its games ended.
        self.endings = ""
        self._turn, self._wars = Tally(), Tally()
        self._metrics = {name: Tally() for name in metrics}
        figures = list(next(iter(sample.lands.values())).standing())
        self._lands: dict[str, _LandTally] = defaultdict(lambda: _LandTally(figures))

    def add(self, record: Record) -> None:
        summary, lands = record.summary, self._lands
        self.endings = digest((self.endings, summary, record.metrics))
        self._turn.add(summary["turn"])
        self._wars.add(record.wars)
        self.occurred.update(record.counted, (("event", name) for name in summary["events"]))
        for name, tally in self.events.items():
            tally.add(summary["events"].get(name, 0))
        for name, tally in self._metrics.items():
            tally.add(record.metrics[name])
        for land, standing in summary["lands"].items():
            lands[land].wins += land == summary["winner"]
            for name, value in standing.items():
                lands[land].standings[name].add(value)
        for land, turn in record.falls:
            lands[land].falls[turn] += 1
        for land, turn in record.rises:
            lands[land].rises[turn] += 1
        for land in dict(record.rises):
            lands[land].founded += 1
        for land, other in record.attacks:
            lands[land].attacks[other] += 1

    def group(self, settings: dict[str, Any], lands: Iterable[str]) -> Group:
        """`lands` are those of the whole batch, so that every group has the same."""
        runs = self._turn.runs
        records = {land: self._lands[land].record(runs) for land in lands}
        metrics = {name: tally.distribution() for name, tally in self._metrics.items()}
        events = {name: tally.distribution() for name, tally in self.events.items() if tally.total}
        turn, wars = self._turn.distribution(), self._wars.distribution()
        return Group(settings, runs, turn, wars, records, metrics, events, never_in([self]))


def never_in(tallies: Sequence[GroupTally]) -> dict[str, tuple[str, ...]]:
    occurred = {thing for tally in tallies for thing in tally.occurred}
    never: dict[str, tuple[str, ...]] = {}
    for group, name in dict.fromkeys(thing for tally in tallies for thing in tally.possible):
        if (group, name) not in occurred:
            never[group] = (*never.get(group, ()), name)
    return never
