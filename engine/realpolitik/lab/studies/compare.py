"""`compare`: a game against a variant of it, on the same seeds."""

import itertools
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Unpack

import msgspec

from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import PathLike
from realpolitik.lab.results import Comparison, Difference, Parting, Story
from realpolitik.lab.stats import ALPHA, Tally
from realpolitik.lab.studies.opening import open_study
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.setups import LabGame, Setup, StudyOptions, Subject, Value
from realpolitik.support.option_names import renaming
from realpolitik.world.events import Event

SHARED_EVENTS_KEPT = 3

Standing = dict[str, int]
Standings = Mapping[str, Standing]


@dataclass(frozen=True)
class _Pair:
    story: Story
    metrics: dict[str, tuple[Value, Value]]
    born: dict[str, str]


_VARIANT_FLAGS = {"--set": "--with-set", "--ai": "--with-ai", "--order": "--with-order"}


def compare(
    scenario: Subject,
    *,
    with_mods: Iterable[PathLike] = (),
    with_settings: Mapping[str, Any] | None = None,
    with_ai: str | Mapping[str, str] | None = None,
    with_orders: Iterable[str | Mapping[str, Any]] = (),
    metrics: Mapping[str, str] | None = None,
    **options: Unpack[StudyOptions],
) -> Comparison:
    """Play each seed (by default the game's own) as it is, and with the `with_` options on top."""
    base, seeds, runner = open_study(scenario, options)
    with renaming(_VARIANT_FLAGS):
        variant = base.amend(mods=with_mods, settings=with_settings, ai=with_ai, orders=with_orders)
    seeds, metrics = seeds or [base.own_seed()], dict(metrics or {})
    sample = base.sample(seeds, metrics.values())
    with renaming(_VARIANT_FLAGS):
        other = variant.sample(seeds, metrics.values())
    warn_of_unused_ais(sample, other, flag="--with-ai" if with_mods else "--ai")
    tally = _ComparisonTally(metrics)
    with runner:
        runner.expect(len(seeds))
        make = partial(base.tasks(_play, variant.portable(), metrics), command=variant.command)
        for _, pair in runner.play(map(make, seeds)):
            if pair:
                tally.add(pair)

    fields = base.fields(sample, runner.failures, tally.born)
    figures = len(tally.events) + sum(map(len, tally.lands.values()))
    of_metrics = tally.differences(tally.metrics, len(metrics))
    of_events = tally.differences(dict(sorted(tally.events.items())), figures)
    of_lands = {land: tally.differences(tally.lands[land], figures) for land in fields["names"]}
    judged = [of_metrics] if metrics else [of_events, *of_lands.values()]
    verdicts = {difference.verdict for table in judged for difference in table.values()}
    verdict: Literal["identical", "different", "inconclusive"] = "inconclusive"
    if verdicts & {"higher", "lower"}:
        verdict = "different"
    elif verdicts == {"same"} and tally.identical == tally.runs:
        verdict = "identical"
    return Comparison(
        **fields,
        changes=shlex.join(variant.blueprint.words[len(base.blueprint.words) :]),
        variant_blueprint=variant.blueprint,
        runs=tally.runs,
        identical=tally.identical,
        verdict=verdict,
        metrics=of_metrics,
        lands=of_lands,
        events=of_events,
        parting_turn=tally.parting_turn.distribution(),
        story=tally.story,
    )


def _play(base: Setup, variant: Setup, metrics: Mapping[str, str], seed: int) -> _Pair:
    one, two = base.start(seed), variant.start(seed)
    parted = None
    told = len(base.blueprint.events)
    for _ in itertools.zip_longest(base.play(one), variant.play(two)):
        if parted is None:
            ours, theirs = one.world.events[told:], two.world.events[told:]
            standings = _changed_standings(one, two)
            if standings or one.turn != two.turn or any(first_unshared(ours, theirs)):
                parted = max(one.turn, two.turn), standings
            else:
                told += len(ours)
    parting = _parting(one, two, told, *parted) if parted else None
    values = {name: (one.measure(metric), two.measure(metric)) for name, metric in metrics.items()}
    for name, both in values.items():
        if any(isinstance(value, str) for value in both):
            raise ScenarioError(f"the metric {name} gives text; compare it with == to get a truth")
    story = Story(seed, parting, one.summary(), two.summary(), (one.count_wars(), two.count_wars()))
    return _Pair(story, values, two.born() | one.born())


def _facts(event: Event) -> bytes:
    """The same deed for another reason, or in a war of another number, is the same history."""
    incidental = ("id", "cause", "reason", "war")
    fields = {name: value for name, value in event.as_dict().items() if name not in incidental}
    return msgspec.json.encode(fields, order="sorted")


def first_unshared(
    base: Sequence[Event], variant: Sequence[Event]
) -> tuple[Event | None, Event | None]:
    """Each history's first event that the other lacks. Their order within a turn is no matter."""

    def first(ours: Sequence[Event], theirs: Sequence[Event]) -> Event | None:
        unmatched = Counter(map(_facts, theirs))
        for event in ours:
            if not unmatched[facts := _facts(event)]:
                return event
            unmatched[facts] -= 1
        return None

    return first(base, variant), first(variant, base)


def side_by_side(base: Standings, variant: Standings) -> dict[str, tuple[Standing, Standing]]:
    """Each land's two standings. Where it was never born, it has nothing, as if it had fallen."""
    nothing = {name: type(value)() for name, value in next(iter(base.values())).items()}
    return {
        land: (base.get(land, nothing), variant.get(land, nothing)) for land in {**base, **variant}
    }


def _changed_standings(one: Game, two: Game) -> dict[str, dict[str, tuple[int, int]]]:
    changed = {}
    both = ({id: land.standing() for id, land in game.lands.items()} for game in (one, two))
    for land, (ours, theirs) in side_by_side(*both).items():
        if ours != theirs:
            changed[land] = {
                key: (value, theirs[key]) for key, value in ours.items() if value != theirs[key]
            }
    return changed


def _parting(
    one: LabGame, two: LabGame, told: int, turn: int, standings: dict[str, Any]
) -> Parting:
    ours, theirs = one.events, two.events
    base, variant = first_unshared(ours[told:], theirs[told:])
    if not (base or variant):
        return Parting(turn, None, None, (), standings)
    # An event's id is its place, so all before the earlier of the two are in both histories.
    first = min((event for event in (base, variant) if event), key=lambda event: event.id)
    before = (ours if first is base else theirs)[: first.id - 1]
    return Parting(turn, base, variant, tuple(before[-SHARED_EVENTS_KEPT:]), standings)


class _Paired:
    def __init__(self) -> None:
        self.base, self.variant, self.change = Tally(), Tally(), Tally(is_change=True)
        self._unequal = self._one_sided = 0

    def add(self, base: Any, variant: Any, times: int = 1) -> None:
        is_whole = base is not None and variant is not None
        self.base.add(base, times)
        self.variant.add(variant, times)
        self.change.add(variant - base if is_whole else None, times)
        self._unequal += is_whole and base != variant
        self._one_sided += not is_whole and base != variant

    def difference(self, alpha: float) -> Difference:
        interval = self.change.interval(alpha)
        needed = next(count for count in itertools.count(1) if 0.5 ** (count - 1) <= alpha)
        verdict: Literal["higher", "lower", "same", "inconclusive"] = "inconclusive"
        if not self._unequal and not self._one_sided and self.change.runs + self.change.missing:
            verdict = "same"
        # A few seeds that happen to agree give a narrow interval, and prove no more than coins.
        elif interval and self._unequal >= needed:
            verdict = "higher" if interval.low > 0 else "lower" if interval.high < 0 else verdict
        sides = (self.base, self.variant, self.change)
        base, variant, change = (side.distribution() for side in sides)
        return Difference(base, variant, change, interval, verdict, self._unequal, needed)


class _ComparisonTally:
    def __init__(self, metrics: Iterable[str]) -> None:
        self.runs = self.identical = 0
        self.story: Story | None = None
        self.parting_turn = Tally()
        self.metrics = {name: _Paired() for name in metrics}
        self.events: dict[str, _Paired] = defaultdict(_Paired)
        self.born: dict[str, str] = {}
        self.lands: dict[str, dict[str, _Paired]] = defaultdict(lambda: defaultdict(_Paired))

    def add(self, pair: _Pair) -> None:
        story = pair.story
        self.runs += 1
        if story.parting:
            self.parting_turn.add(story.parting.turn)
        else:
            self.identical += 1
        if not self.story or (story.parting and not self.story.parting):
            self.story = story
        ends = (story.base, story.variant)
        for name, paired in self.metrics.items():
            paired.add(*pair.metrics[name])
        for name in story.base["events"].keys() | story.variant["events"].keys():
            self.events[name].add(*(end["events"].get(name, 0) for end in ends))
        for land, name in pair.born.items():
            self.born.setdefault(land, name)
        for land, both in side_by_side(*(end["lands"] for end in ends)).items():
            figures = self.lands[land]
            figures["score"].add(*(standing["score"] for standing in both))
            figures["wins"].add(*(end["winner"] == land for end in ends))
            figures["survival"].add(*(standing["alive"] for standing in both))

    def differences(self, pairs: Mapping[str, _Paired], figures: int) -> dict[str, Difference]:
        """Among so many figures, some would look changed by luck; hence Bonferroni's correction."""
        for paired in pairs.values():
            # The seeds in which neither game had that event, or that land.
            paired.add(False, False, times=self.runs - paired.base.runs - paired.base.missing)
        return {name: paired.difference(ALPHA / figures) for name, paired in pairs.items()}
