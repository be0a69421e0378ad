"""The frame of a chart: two scales, their round ticks, and a grid."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from realpolitik.report.pages.lab.markup import tag

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 16, 8, 38
_SUFFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e4, "K"))
_LARGEST = sys.float_info.max

#: Scales reckon in fractions, since the distance between two floats may not fit in a third.
Place = float | Fraction


def brief(value: float) -> str:
    for least, suffix in _SUFFIXES:
        if least <= abs(value) < 1e15:
            return f"{value / (1e3 if suffix == 'K' else least):.6g}{suffix}"
    return f"{value:,.6g}"


@dataclass(frozen=True)
class Scale:
    low: Place
    high: Place
    ticks: Sequence[tuple[Place, str]]

    @staticmethod
    def over(
        values: Iterable[Place],
        label: Callable[[float], str] = brief,
        whole: bool = False,
        widen: bool = False,
    ) -> "Scale":
        """With `widen`, it ends on ticks."""
        values = list(values) or [0]
        low, high = Fraction(min(values)), Fraction(max(values))
        if high - low <= abs(high) / 10**12:
            high = low + (abs(low) or 1)
        rough = max((high - low) / 5, Fraction(1 if whole else 0))
        digits = math.floor(math.log10(rough.numerator) - math.log10(rough.denominator))
        steps = (multiple * Fraction(10) ** digits for multiple in (1, 2, 5, 10, 20))
        step = next(size for size in steps if size / rough >= 0.999)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if widen:
            low, high = first * step, last * step
        marks = (at * step for at in range(first, last + 1))
        slack = step / 10**6
        shown = (
            mark for mark in marks if low - slack <= mark <= high + slack and abs(mark) <= _LARGEST
        )
        return Scale(low, high, [(mark, label(float(mark))) for mark in shown])

    def share(self, value: Place) -> float:
        low = Fraction(self.low)
        return float((Fraction(value) - low) / (Fraction(self.high) - low))


@dataclass(frozen=True)
class Axes:
    across: Scale
    up: Scale
    width: int = 440
    height: int = 220

    def x(self, value: Place) -> float:
        return _LEFT + self.across.share(value) * (self.width - _LEFT - _RIGHT)

    def y(self, value: Place) -> float:
        return _TOP + (1 - self.up.share(value)) * (self.height - _TOP - _BOTTOM)

    def points(self, pairs: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in pairs)

    def draw(self, marks: Iterable[Markup], caption: str, meaning: str) -> Markup:
        """`caption` goes under the horizontal axis; `meaning` is for those who cannot see it."""
        grid, foot = [], self.height - _BOTTOM
        for value, label in self.up.ticks:
            y = self.y(value)
            grid.append(tag("line", x1=_LEFT, x2=self.width - _RIGHT, y1=y, y2=y, class_="grid"))
            grid.append(tag("text", label, x=_LEFT - 6, y=y + 4, text_anchor="end"))
        for value, label in self.across.ticks:
            x = self.x(value)
            grid.append(tag("line", x1=x, x2=x, y1=foot, y2=foot + 4, class_="grid"))
            grid.append(tag("text", label, x=x, y=foot + 16, text_anchor="middle"))
        middle = (_LEFT + self.width - _RIGHT) / 2
        grid.append(tag("text", caption, x=middle, y=self.height - 5, text_anchor="middle"))
        box = f"0 0 {self.width} {self.height}"
        return tag(
            "svg", *grid, *marks, viewBox=box, role="img", aria_label=meaning, class_="chart"
        )
