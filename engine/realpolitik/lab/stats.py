"""Statistics that are gathered a game at a time, in memory that does not grow with the games."""

import math
import sys
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from realpolitik.lab.results import Bin, Distribution, Interval, Rate

ALPHA = 0.05
MOST_BINS = 20
MOST_TEXTS = 100
OTHER_TEXTS = "(others)"

_Z = 1.959963984540054
# A histogram is kept in billionths, as integers, in bins that grow tenfold when they are too many.
_UNIT = 10**9
_LARGEST = sys.float_info.max
_MOST_FINE_BINS = 10 * MOST_BINS


def wilson(hits: float, runs: float) -> Interval:
    if not runs:
        return Interval(0.0, 1.0)
    middle = (hits + _Z**2 / 2) / (runs + _Z**2)
    half = _Z / (runs + _Z**2) * math.sqrt(max(hits * (runs - hits), 0) / runs + _Z**2 / 4)
    return Interval(middle - half if hits else 0.0, middle + half if hits < runs else 1.0)


def is_ruled_out(chance: float, hits: int, runs: int) -> bool:
    """Robbins's test: all chances together, under Jeffreys' prior, explain the games 20 times as
    well as this one. However often it is asked, it rules out the true chance in 5% of studies."""
    misses = runs - hits
    if not 0 < chance < 1:
        return bool(hits if chance <= 0 else misses)
    mixed = math.lgamma(hits + 0.5) + math.lgamma(misses + 0.5) - math.lgamma(runs + 1)
    alone = hits * math.log(chance) + misses * math.log1p(-chance)
    return mixed - math.log(math.pi) - alone >= -math.log(ALPHA)


def sequential(hits: int, runs: int) -> Interval:
    """The chances that are not ruled out. Wider than Wilson's, and valid whenever a study stops."""

    def edge(outside: float) -> float:
        inside = hits / runs
        for _ in range(50):
            middle = (inside + outside) / 2
            inside, outside = (
                (inside, middle) if is_ruled_out(middle, hits, runs) else (middle, outside)
            )
        return outside

    return Interval(edge(0.0), edge(1.0)) if runs else Interval(0.0, 1.0)


def is_known_within(margin: float, hits: int, runs: int) -> bool:
    """Whether `sequential` reaches no further than that from the share of hits."""
    ends = (hits / runs - margin, hits / runs + margin)
    return all(not 0 < end < 1 or is_ruled_out(end, hits, runs) for end in ends)


def rate(hits: float, runs: int) -> Rate:
    return Rate(hits, runs, hits / runs if runs else 0.0, wilson(hits, runs))


class Tally:
    """Any finite number will do, however huge or tiny. One that is not finite counts as missing."""

    def __init__(self) -> None:
        self.runs = self.missing = 0
        #: The sum and the squares are kept in units of 2 to this power, so that they fit a float.
        self._power = 0
        self._sum: float = 0
        self._squares = 0.0
        self._least, self._most = math.inf, -math.inf
        self._size: float = 0
        self._whole = self._only_truths = True
        self._bins: Counter[int] = Counter()
        self._unit, self._width = _UNIT, 1
        self._texts: Counter[str] = Counter()

    def add_zeros(self, count: int, zero: float = 0) -> None:
        """At once, however many. `zero` may be False."""
        if count:
            self.add(zero)
            self._squares += self._sum**2 * (count - 1) / self.runs / (self.runs + count - 1)
            self.runs += count - 1
            self._bins[0] += count - 1

    def add(self, value: float | str | None) -> None:
        if value is None or (isinstance(value, float) and not math.isfinite(value)):
            self.missing += 1
        elif isinstance(value, str):
            has_room = value in self._texts or len(self._texts) < MOST_TEXTS
            self._texts[value if has_room else OTHER_TEXTS] += 1
        else:
            self._only_truths &= isinstance(value, bool)
            self._add_number(value + 0)

    def _add_number(self, value: float) -> None:
        if abs(value) > self._size:
            self._make_room(abs(value))
        scaled = math.ldexp(value, -self._power) if self._power else value
        before = self._sum / self.runs if self.runs else scaled
        self.runs, self._sum = self.runs + 1, self._sum + scaled
        self._squares += (scaled - before) * (scaled - self._sum / self.runs)
        self._least, self._most = min(self._least, value), max(self._most, value)
        self._whole &= value == int(value)
        exact = value if isinstance(value, int) else Fraction(str(value))
        self._bins[round(exact * self._unit) // self._width] += 1
        while len(self._bins) > _MOST_FINE_BINS:
            self._bins, self._width = _merged(self._bins, 10), self._width * 10

    def _make_room(self, size: float) -> None:
        """For a number further from 0 than any before it."""
        if not self._size and size < 1e-6:
            self._unit *= 10 ** -math.floor(math.log10(size))
        power = 0 if 1e-100 < size < 1e100 else math.frexp(size)[1]
        if shift := self._power - power:
            self._sum = math.ldexp(self._sum, shift)
            self._squares = math.ldexp(self._squares, 2 * shift)
        self._size, self._power = size, power

    def _unscaled(self, value: float) -> float:
        try:
            return math.ldexp(value, self._power) if self._power else value
        except OverflowError:
            return math.copysign(_LARGEST, value)

    @property
    def total(self) -> float:
        return self._unscaled(self._sum)

    @property
    def mean(self) -> float:
        return self._unscaled(self._sum / self.runs)

    @property
    def deviation(self) -> float:
        return self._unscaled(self._scaled_deviation())

    def _scaled_deviation(self) -> float:
        is_constant = self._least == self._most
        return 0.0 if is_constant else math.sqrt(max(self._squares, 0) / (self.runs - 1))

    def interval(self, alpha: float = ALPHA) -> Interval | None:
        """Student's, for the mean."""
        if self.runs < 2:
            return None
        from scipy.special import stdtrit

        reach = float(stdtrit(self.runs - 1, 1 - alpha / 2)) * self._scaled_deviation()
        mean, half = self._sum / self.runs, reach / math.sqrt(self.runs)
        return Interval(self._unscaled(mean - half), self._unscaled(mean + half))

    def share_interval(self) -> Interval:
        """For the mean of values from 0 to 1. It is Agresti and Coull's if all are 0 or 1.

        About two losses and two wins are imagined, so that a clean sweep is no certainty.
        """
        if not self.runs:
            return Interval(0.0, 1.0)
        runs = self.runs + _Z**2
        middle = (self.total + _Z**2 / 2) / runs
        squares = self._squares + self.total * self.mean + _Z**2 / 2
        half = _Z * math.sqrt(max(squares / runs - middle**2, 0) / runs)
        return Interval(
            max(0.0, min(middle - half, self.mean)), min(1.0, max(middle + half, self.mean))
        )

    def distribution(self) -> Distribution:
        texts = dict(sorted(self._texts.items(), key=lambda entry: (-entry[1], entry[0])))
        if not self.runs:
            return Distribution(0, None, None, None, None, None, (), True, self.missing, texts)
        return Distribution(
            self.runs,
            self.mean,
            self.deviation if self.runs > 1 else None,
            wilson(self.total, self.runs) if self._only_truths else self.interval(),
            self._least,
            self._most,
            self._histogram(),
            self._whole,
            self.missing,
            texts,
        )

    def _histogram(self) -> tuple[Bin, ...]:
        low, high = min(self._bins), max(self._bins)
        smallest = self._unit if self._whole else _UNIT if low == high else 1
        is_huge = self._size > 2**63
        if is_huge:
            # Its edges will be floats, and must differ.
            smallest = int(self._size) * self._unit // 10**12
        factor = next(
            each
            for each in _round_numbers()
            if each * self._width >= smallest and high // each - low // each < MOST_BINS
        )
        bins, width = _merged(self._bins, factor), factor * self._width

        def edge(at: int) -> float:
            if is_huge:
                return float(max(-_LARGEST, min(at * width // self._unit, _LARGEST)))
            return at * width // self._unit if width >= self._unit else at * width / self._unit

        return tuple(
            Bin(edge(at), edge(at + 1), bins[at]) for at in range(min(bins), max(bins) + 1)
        )


def _round_numbers() -> Iterable[int]:
    return (digit * 10**power for power in range(700) for digit in (1, 2, 5))


def _merged(bins: Counter[int], factor: int) -> Counter[int]:
    merged: Counter[int] = Counter()
    for at, games in bins.items():
        merged[at // factor] += games
    return merged


class Wager:
    """Evidence that values from -1 to 1 have a mean above 0, sound however often it is looked at.

    It is the wealth of a gambler who spreads 1 over several stakes on each value. If the mean is
    not above 0, the chance that it ever reaches 1/a is at most a (Ville's inequality).
    """

    _STAKES = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95)

    def __init__(self) -> None:
        self._logs = [0.0] * len(self._STAKES)

    def add(self, value: float) -> None:
        for at, stake in enumerate(self._STAKES):
            self._logs[at] += math.log1p(stake * value)

    def is_clear(self, alpha: float) -> bool:
        return sum(math.exp(min(each, 100)) for each in self._logs) / len(self._logs) >= 1 / alpha
