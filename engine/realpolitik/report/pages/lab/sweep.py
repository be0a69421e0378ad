"""Curves over the values of a swept setting."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from realpolitik.lab.results import Batch, Distribution, Group, Interval
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.charts import Point
from realpolitik.report.pages.lab.markup import gallery, note, section, spelled_out

MAIN_EVENTS = ("peace_made", "land_destroyed", "alliance_formed")
_MOST_WINNERS = 5
# Numbers closer together than this share of the axis are spaced evenly instead.
_CLOSEST = 0.07

Reading = tuple[float, Interval | None] | None


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def described(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {_written(value)}" for key, value in settings.items())


def _axis(values: Sequence[Any]) -> tuple[dict[str, float], Scale]:
    """Where each value goes. Numbers are to scale, if they can be told apart that way."""
    places: list[float] = list(range(len(values)))
    if all(type(value) in (int, float) for value in values):
        values = sorted(values)
        closest = min((b - a for a, b in pairwise(values)), default=0)
        if closest > _CLOSEST * (values[-1] - values[0]):
            places = list(values)
    margin = (places[-1] - places[0]) * 0.05 or 1
    ticks = [(place, _written(value)[:14]) for place, value in zip(places, values, strict=True)]
    scale = Scale(places[0] - margin, places[-1] + margin, ticks[:: 1 + len(ticks) // 10])
    return dict(zip(map(_written, values), places, strict=True)), scale


def _mean(values: Distribution | None) -> Reading:
    return (values.mean, values.interval) if values and values.mean is not None else None


def _metric(name: str, group: Group) -> Reading:
    return _mean(group.metrics.get(name))


def _count(name: str, group: Group) -> Reading:
    return _mean(group.events.get(name)) or (0, None)


def _wins(land: str, group: Group) -> Reading:
    return group.lands[land].wins.share, group.lands[land].wins.interval


def parts(result: Batch) -> Iterator[Markup]:
    """The key with the most values runs along the axis; each setting of the others is a line."""
    key = max(result.sweep, key=lambda name: len(result.sweep[name]))
    places, scale = _axis(result.sweep[key])
    played = [group for group in result.groups if group.runs]
    lines = defaultdict(list)
    for group in sorted(played, key=lambda group: places[_written(group.settings[key])]):
        lines[described({k: value for k, value in group.settings.items() if k != key})].append(
            group
        )

    def points(groups: list[Group], read: Callable[[Group], Reading]) -> list[Point]:
        readings = ((places[_written(group.settings[key])], read(group)) for group in groups)
        return [Point(x, *reading) for x, reading in readings if reading]

    def chart(caption: str, read: Callable[[Group], Reading], is_share: bool = False) -> Markup:
        series = [(name, points(groups, read)) for name, groups in lines.items()]
        return charts.curves(caption, series, scale, key, is_share)

    metrics = dict.fromkeys(
        name for group in played for name in group.metrics if _metric(name, group)
    )
    figures = [chart(name, partial(_metric, name)) for name in metrics]
    figures.append(chart("Wars, in a game", lambda group: _mean(group.wars)))
    figures += [
        chart(f"{spelled_out(name)}, in a game", partial(_count, name))
        for name in MAIN_EVENTS
        if any(name in group.events for group in played)
    ]
    wins = {land: sum(group.lands[land].wins.hits for group in played) for land in result.names}
    winners = sorted(filter(wins.get, wins), key=lambda land: -wins[land])[:_MOST_WINNERS]
    if len(lines) == 1 and winners:
        (groups,) = lines.values()
        series = [(result.names[land], points(groups, partial(_wins, land))) for land in winners]
        figures.append(charts.curves("Wins", series, scale, key, is_share=True))
    else:
        figures += [
            chart(f"{result.names[land]} wins", partial(_wins, land), True) for land in winners
        ]
    told = note("Each point is a mean over the same seeds, and the band is its interval.")
    yield section("Over the sweep", told, gallery(figures))
