"""Curves over the values of a swept setting."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from realpolitik.lab.results import Batch, Distribution, Group, Interval
from realpolitik.lab.studies.batch import as_typed, label
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.charts import Point
from realpolitik.report.studies import oftenest_winners

MAIN_EVENTS = {
    "peace_made": "Peaces",
    "land_destroyed": "Lands destroyed",
    "alliance_formed": "Alliances formed",
}
_MOST_WINNERS = 5
# Numbers closer together than this share of the axis are spaced evenly instead.
_CLOSEST = 0.07

Reading = tuple[float, Interval | None] | None


def _axis(values: Sequence[Any]) -> tuple[dict[str, float], Scale]:
    """Where each value goes. Numbers are to scale, if they can be told apart that way."""
    places: list[float] = list(range(len(values)))
    if all(type(value) in (int, float) for value in values):
        values = sorted(values)
        closest = min((b - a for a, b in pairwise(values)), default=0)
        if closest > _CLOSEST * (values[-1] - values[0]):
            places = list(values)
    margin = (places[-1] - places[0]) * 0.05 or 1
    ticks = [(place, as_typed(value)[:14]) for place, value in zip(places, values, strict=True)]
    scale = Scale(places[0] - margin, places[-1] + margin, ticks[:: 1 + len(ticks) // 10])
    return dict(zip(map(repr, values), places, strict=True)), scale


def _mean(values: Distribution | None) -> Reading:
    return (values.mean, values.interval) if values and values.mean is not None else None


def _metric(name: str, group: Group) -> Reading:
    return _mean(group.metrics.get(name))


def _count(name: str, group: Group) -> Reading:
    return _mean(group.events.get(name)) or (0, None)


def _wins(land: str, group: Group) -> Reading:
    return group.lands[land].wins.share, group.lands[land].wins.interval


def curves(batch: Batch) -> Iterator[Markup]:
    """The key with the most values runs along the axis; each setting of the others is a line."""
    key = max(batch.sweep, key=lambda name: len(batch.sweep[name]))
    places, scale = _axis(batch.sweep[key])

    def place(group: Group) -> float:
        return places[repr(group.settings[key])]

    played = sorted((group for group in batch.groups if group.runs), key=place)
    lines = defaultdict(list)
    for group in played:
        others = {name: value for name, value in group.settings.items() if name != key}
        lines[label(others)].append(group)

    def points(groups: list[Group], read: Callable[[Group], Reading]) -> list[Point]:
        return [Point(place(group), *reading) for group in groups if (reading := read(group))]

    def chart(caption: str, read: Callable[[Group], Reading], is_share: bool = False) -> Markup:
        series = [(name, points(groups, read)) for name, groups in lines.items()]
        return charts.curves(caption, series, scale, key, is_share)

    for name in batch.groups[0].metrics:
        if any(_metric(name, group) for group in played):
            yield chart(name, partial(_metric, name))
    yield chart("Wars, in a game", lambda group: _mean(group.wars))
    for name, caption in MAIN_EVENTS.items():
        if any(name in group.events for group in played):
            yield chart(f"{caption}, in a game", partial(_count, name))
    winners = oftenest_winners(batch)[:_MOST_WINNERS]
    wins = [(batch.names[land], partial(_wins, land)) for land in winners]
    if len(lines) == 1 and wins:
        series = [(name, points(played, read)) for name, read in wins]
        yield charts.curves("Wins", series, scale, key, is_share=True)
    else:
        yield from (chart(f"{name} wins", read, is_share=True) for name, read in wins)
