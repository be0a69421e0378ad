"""Statistics that are gathered a game at a time, in memory that does not grow with the games."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from statistics import NormalDist

from realpolitik.lab.results import Bin, Distribution, Interval, Rate

ALPHA = 0.05
MOST_BINS = 20
MOST_TEXTS = 100
OTHER_TEXTS = "(others)"

_Z = 1.959963984540054
# For 0 to 3 hits: the mean of the Poisson count that reaches them in 5% of studies.
_FEW_HITS = (0.0, 0.05129, 0.35536, 0.81769)
# A histogram is kept in billionths, as integers, in bins that grow tenfold when they are too many.
_UNIT = 10**9
_LARGEST = sys.float_info.max
_MOST_FINE_BINS = 10 * MOST_BINS


def wilson(hits: int, runs: int) -> Interval:
    """With the change of Brown, Cai and DasGupta, without which it misses rare things."""

    def lower(count: int) -> float:
        if count < len(_FEW_HITS) - (runs <= 50):
            return _FEW_HITS[count] / runs
        half = _Z * math.sqrt(count * (runs - count) / runs + _Z**2 / 4)
        return (count + _Z**2 / 2 - half) / (runs + _Z**2)

    return Interval(lower(hits), 1 - lower(runs - hits)) if runs else Interval(0.0, 1.0)


def exact(hits: int, runs: int) -> Interval:
    """Clopper and Pearson's. It also holds for a study that stops at so many hits, or misses."""
    return Interval(
        _beta(hits, runs - hits + 1, ALPHA / 2), _beta(hits + 1, runs - hits, 1 - ALPHA / 2)
    )


def _beta(hits: float, misses: float, quantile: float) -> float:
    from scipy.special import betaincinv

    return float(betaincinv(hits, misses, quantile) if hits > 0 < misses else hits > 0)


def is_ruled_out(chance: float, hits: float, runs: int) -> bool:
    """Robbins's test: all chances together, under Jeffreys' prior, explain the games 20 times as
    well as this one. However often it is asked, it rules out the true chance in 5% of studies."""
    misses = runs - hits
    if not 0 < chance < 1:
        return bool(hits if chance <= 0 else misses)
    mixed = math.lgamma(hits + 0.5) + math.lgamma(misses + 0.5) - math.lgamma(runs + 1)
    alone = hits * math.log(chance) + misses * math.log1p(-chance)
    return mixed - math.log(math.pi) - alone >= -math.log(ALPHA)


def sequential(hits: float, runs: int) -> Interval:
    """The chances that are not ruled out. Wider than Wilson's, and valid whenever a study stops.

    A run may be any fraction of a hit, since that varies less than all or nothing does.
    """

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


def rate(hits: int, runs: int, interval: Callable[[int, int], Interval] = wilson) -> Rate:
    return Rate(hits, runs, hits / runs if runs else 0.0, interval(hits, runs))


class ShareOverGames:
    """A share of occasions that come in games. Those of one game are not independent."""

    def __init__(self) -> None:
        self.hits = self.occasions = self._most = 0
        self._hits_squared = self._products = self._occasions_squared = 0

    def add(self, hits: int, occasions: int) -> None:
        self.hits, self.occasions = self.hits + hits, self.occasions + occasions
        self._most = max(self._most, occasions)
        self._hits_squared += hits * hits
        self._products += hits * occasions
        self._occasions_squared += occasions * occasions

    def rate(self) -> Rate:
        if not self.occasions:
            return rate(0, 0)
        interval = Interval(self._edge(0, ALPHA / 2), self._edge(self._most, 1 - ALPHA / 2))
        return Rate(self.hits, self.occasions, self.hits / self.occasions, interval)

    def _edge(self, imagined: int, quantile: float) -> float:
        """One more game is imagined, as large as any, with so many hits: a fault may fill the few
        games that it comes in. With one occasion in each game, this is `exact`."""
        occasions = self.occasions + self._most
        share = (self.hits + imagined) / occasions
        spread = self._hits_squared - 2 * share * self._products
        spread += share**2 * self._occasions_squared + (imagined - share * self._most) ** 2
        if not 0 < share < 1:
            return share
        # As many independent occasions as would vary as these games do.
        independent = min(occasions, share * (1 - share) * occasions**2 / spread)
        return _beta(share * independent, (1 - share) * independent, quantile)


class Tally:
    """Any finite number will do, however huge or tiny. One that is not finite counts as missing."""

    def __init__(self, is_change: bool = False) -> None:
        """A change may have either sign. Other values that were never negative cannot be."""
        self._is_change = is_change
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
        precise = value if isinstance(value, int) else Fraction(str(value))
        self._bins[round(precise * self._unit) // self._width] += 1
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

    def interval(self, alpha: float = ALPHA, is_count: bool = True) -> Interval | None:
        """For the mean: Student's, widened on the side where a few games lie far from the rest."""
        if self.runs < 2:
            return None
        from scipy.special import stdtrit

        reach = float(stdtrit(self.runs - 1, 1 - alpha / 2)) * self._scaled_deviation()
        mean, half = self._sum / self.runs, reach / math.sqrt(self.runs)
        # A count that was the same in every game may yet differ in a rare one.
        step = is_count and self._whole and self._least == self._most
        least, most = (
            math.ldexp(end, -self._power) for end in (self._least - step, self._most + step)
        )
        low, high = self._imagining(least, most, alpha)
        low, high = self._unscaled(min(low, mean - half)), self._unscaled(max(high, mean + half))
        return Interval(low if self._is_change or self._least < 0 else max(0.0, low), high)

    def _imagining(self, least: float, most: float, alpha: float) -> Interval:
        """Agresti and Coull's way: about two more games are imagined at each of those ends."""
        reach, mean = NormalDist().inv_cdf(1 - alpha / 2), self._sum / self.runs
        each, runs = reach**2 / 2, self.runs + reach**2
        shift = each * (least + most - 2 * mean) / runs
        squares = max(self._squares, 0) + each * ((least - mean) ** 2 + (most - mean) ** 2)
        half = reach * math.sqrt(max(squares / runs - shift**2, 0) / runs)
        return Interval(mean + shift - half, mean + shift + half)

    def share_interval(self) -> Interval:
        """For the mean of values from 0 to 1, so that a clean sweep is no certainty."""
        if not self.runs:
            return Interval(0.0, 1.0)
        low, high = self._imagining(0, 1, ALPHA)
        return Interval(max(0.0, min(low, self.mean)), min(1.0, max(high, self.mean)))

    def distribution(self) -> Distribution:
        texts = dict(sorted(self._texts.items(), key=lambda entry: (-entry[1], entry[0])))
        if not self.runs:
            return Distribution(0, None, None, None, None, None, (), True, self.missing, texts)
        return Distribution(
            self.runs,
            self.mean,
            self.deviation if self.runs > 1 else None,
            wilson(round(self.total), self.runs) if self._only_truths else self.interval(),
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
