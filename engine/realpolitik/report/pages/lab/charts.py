"""Histograms, curves and intervals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, pairwise, repeat

from markupsafe import Markup

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Distribution, Interval
from realpolitik.report.figures import number, percent, percent_span, span
from realpolitik.report.pages.lab.axes import Axes, Scale, brief
from realpolitik.report.pages.lab.markup import figure, note, table, tag

COLOURS = ("#2d6ca6", "#d1682e", "#3b8a5a", "#a8559b", "#c59a1c", "#3aa3ad", "#b3362b", "#6d665b")
#: For the series beyond those that have a colour.
_CROWD = "#b9b2a5"
_MOST_TEXTS = 12


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    interval: Interval | None = None


#: Lines, each with its name.
Series = Sequence[tuple[str, Sequence[Point]]]


def histogram(caption: str, values: Distribution, unit: str = "value") -> Markup:
    """With a line at the mean. Text values are counted beneath it."""
    parts = [_bars(caption, values, unit), note(summary(values))] if values.histogram else []
    if values.texts:
        rows = [(words, f"{games:,}") for words, games in values.texts.items()]
        parts.append(table(("Value", "Games"), rows[:_MOST_TEXTS]))
    if values.missing:
        parts.append(note(f"No value in {counted(values.missing, 'game')}."))
    return figure(caption, *(parts or [note("No game gave a value.")]))


def summary(values: Distribution) -> str:
    if values.least == values.most:
        return f"Always {number(values.least)}."
    interval = f" ({span(values.interval)})" if values.interval else ""
    extent = f"from {number(values.least)} to {number(values.most)}"
    return f"Mean {number(values.mean)}{interval}; {extent}."


def _bars(caption: str, values: Distribution, unit: str) -> Markup:
    # A bar of whole numbers is centred on them.
    shift = Fraction(1 if values.whole else 0, 2)
    bins = values.histogram
    low, high = Fraction(bins[0].low) - shift, Fraction(bins[-1].high) - shift
    room = ((high - low) or 1) * (1 if len(bins) == 1 else 0)
    axes = Axes(
        Scale.over((low - room, high + room), whole=values.whole),
        Scale.over((0, *(bar.games for bar in bins)), whole=True, widen=True),
        height=180,
    )
    marks = []
    for bar in bins:
        left, right = (axes.x(Fraction(edge) - shift) for edge in (bar.low, bar.high))
        top, last = axes.y(bar.games), bar.high - values.whole
        held = number(bar.low) if last == bar.low else f"{number(bar.low)} to {number(last)}"
        hint = tag("title", f"{held}: {counted(bar.games, 'game')}")
        size = {"width": max(2, right - left - 1), "height": axes.y(0) - top}
        marks.append(tag("rect", hint, x=left + 0.5, y=top, class_="bar", **size))
    mean = axes.x(values.mean or 0)
    marks.append(tag("line", x1=mean, x2=mean, y1=2, y2=axes.y(0), class_="mean"))
    return axes.draw(marks, f"games by {unit}", f"Histogram of {caption}")


def curves(
    caption: str,
    series: Series,
    across: Scale,
    unit: str,
    is_share: bool = False,
    stepped: bool = False,
) -> Markup:
    """A line for each series, in a band of its intervals. Steps hold a value until the next."""
    heights = [
        y for _, points in series for point in points for y in (point.y, *(point.interval or ()))
    ]
    label: Callable[[float], str] = percent if is_share else brief
    axes = Axes(across, Scale.over((0, *heights), label, widen=True))
    marks: list[Markup] = []
    key = []
    for (name, points), colour in zip(series, chain(COLOURS, repeat(_CROWD)), strict=False):
        line = list(_steps(points) if stepped else points)
        marks += _curve(axes, name, line, colour, len(series))
        if not stepped:
            marks += (_dot(axes, name, point, colour, is_share) for point in points)
        if name and colour != _CROWD:
            swatch = tag("span", class_="swatch", style=f"background: {colour}")
            key.append(tag("span", swatch, name))
    if rest := [name for name, _ in series[len(COLOURS) :]]:
        key.append(tag("span", f"In grey: {', '.join(rest)}", class_="faint"))
    return figure(caption, axes.draw(marks, unit, caption), tag("div", *key, class_="key"))


def _steps(points: Sequence[Point]) -> Iterator[Point]:
    yield from points[:1]
    for before, after in pairwise(points):
        yield from (Point(after.x, before.y, before.interval), after)


def _curve(axes: Axes, name: str, points: Sequence[Point], colour: str, crowd: int) -> list[Markup]:
    sure = [(point.x, point.interval) for point in points if point.interval]
    lows, highs = ([(x, interval[end]) for x, interval in sure] for end in (0, 1))
    band = lows + highs[::-1]
    line = axes.points((point.x, point.y) for point in points)
    return [
        tag("polygon", points=axes.points(band), fill=colour, opacity=0.02 + 0.13 / crowd),
        tag("polyline", tag("title", name), points=line, stroke=colour),
    ]


def _dot(axes: Axes, name: str, point: Point, colour: str, is_share: bool) -> Markup:
    value = percent(point.y) if is_share else number(point.y)
    if point.interval:
        value += f" ({(percent_span if is_share else span)(point.interval)})"
    hint = tag("title", f"{name} {value}".strip())
    return tag("circle", hint, cx=axes.x(point.x), cy=axes.y(point.y), r=3, fill=colour)


def whisker(
    value: float | None,
    interval: Interval | None,
    ends: tuple[float, float] = (0, 1),
    mark: float | None = None,
) -> Markup:
    scale = Scale(*ends, ticks=())

    def at(x: float) -> str:
        return f"{100 * min(1, max(0, scale.share(x))):.1f}%"

    parts = [tag("line", x1="0%", x2="100%", y1=8, y2=8, class_="grid")]
    if mark is not None:
        parts.append(tag("line", x1=at(mark), x2=at(mark), y1=-5, y2=21, class_="mark"))
    if interval:
        parts.append(
            tag("line", x1=at(interval.low), x2=at(interval.high), y1=8, y2=8, class_="range")
        )
    if value is not None:
        parts.append(tag("circle", cx=at(value), cy=8, r=3.5))
    return tag("svg", *parts, class_="whisker", aria_hidden="true")
