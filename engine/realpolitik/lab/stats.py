"""Statistics that are gathered a game at a time, in memory that does not grow with the games."""

import itertools
import math
import sys
from collections import Counter
from collections.abc import Callable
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
    """Any finite number will do, however huge or tiny, since it reckons in exact fractions.

    One that is not finite counts as missing.
    """

    def __init__(self, is_change: bool = False) -> None:
        """A change may have either sign. Other values that were never negative cannot be."""
        self._is_change = is_change
        self.runs = self.missing = 0
        self._sum: int | Fraction = 0
        self._squares: int | Fraction = 0
        self._least, self._most = math.inf, -math.inf
        self._whole = self._only_truths = True
        self._bins: Counter[int] = Counter()
        self._unit, self._width = _UNIT, 1
        self._texts: Counter[str] = Counter()

    def add(self, value: float | str | None, times: int = 1) -> None:
        if value is None or (isinstance(value, float) and not math.isfinite(value)):
            self.missing += times
        elif isinstance(value, str):
            has_room = value in self._texts or len(self._texts) < MOST_TEXTS
            self._texts[value if has_room else OTHER_TEXTS] += times
        elif times:
            self._only_truths &= isinstance(value, bool)
            self._add_number(value + 0, times)

    def _add_number(self, value: float, times: int) -> None:
        if not self._squares and 0 < abs(value) < 1e-6:
            self._unit *= 10 ** -math.floor(math.log10(abs(value)))
        # By its digits, so that 0.3 falls in the bin that begins at 0.3.
        precise = value if isinstance(value, int) else Fraction(str(value))
        self.runs += times
        self._sum += times * precise
        self._squares += times * precise * precise
        self._least, self._most = min(self._least, value), max(self._most, value)
        self._whole &= value == int(value)
        self._bins[round(precise * self._unit) // self._width] += times
        while len(self._bins) > _MOST_FINE_BINS:
            self._bins, self._width = _merged(self._bins, 10), self._width * 10

    @property
    def total(self) -> float:
        return self._sum if isinstance(self._sum, int) else _as_float(self._sum)

    @property
    def mean(self) -> float:
        return _as_float(Fraction(self._sum, self.runs))

    def _deviation(self) -> Fraction:
        return _root((self._squares - Fraction(self._sum**2, self.runs)) / (self.runs - 1))

    def interval(self, alpha: float = ALPHA) -> Interval | None:
        """For the mean: Student's, widened on the side where a few games lie far from the rest."""
        if self.runs < 2:
            return None
        from scipy.special import stdtrit

        reach = stdtrit(self.runs - 1, 1 - alpha / 2) / math.sqrt(self.runs)
        mean, half = Fraction(self._sum, self.runs), Fraction(reach) * self._deviation()
        # A count that was the same in every game may yet differ in a rare one.
        step = self._whole and self._least == self._most
        low, high = self._imagining(self._least - step, self._most + step, alpha)
        low, high = min(low, _as_float(mean - half)), max(high, _as_float(mean + half))
        return Interval(low if self._is_change or self._least < 0 else max(0.0, low), high)

    def _imagining(self, least: float, most: float, alpha: float) -> Interval:
        """Agresti and Coull's way: about two more games are imagined at each of those ends."""
        reach = Fraction(NormalDist().inv_cdf(1 - alpha / 2))
        ends, runs = (Fraction(str(least)), Fraction(str(most))), self.runs + reach**2
        mean = (self._sum + reach**2 / 2 * sum(ends)) / runs
        square = (self._squares + reach**2 / 2 * sum(end**2 for end in ends)) / runs
        half = reach * _root((square - mean**2) / runs)
        return Interval(_as_float(mean - half), _as_float(mean + half))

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
            _as_float(self._deviation()) if self.runs > 1 else None,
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
        size = max(-self._least, self._most)
        if is_huge := size > 2**63:
            # Its edges will be floats, and must differ.
            smallest = int(size) * self._unit // 10**12
        factors = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        factor = next(
            factor
            for factor in factors
            if factor * self._width >= smallest and high // factor - low // factor < MOST_BINS
        )
        bins, width = _merged(self._bins, factor), int(factor * self._width)

        def edge(at: int) -> float:
            if is_huge:
                return _as_float(at * width // self._unit)
            return at * width // self._unit if width >= self._unit else at * width / self._unit

        return tuple(
            Bin(edge(at), edge(at + 1), bins[at]) for at in range(min(bins), max(bins) + 1)
        )


def _as_float(value: int | Fraction) -> float:
    return float(max(-_LARGEST, min(value, _LARGEST)))


def _root(square: Fraction) -> Fraction:
    """To more figures than a float has."""
    top, bottom = square.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 128), bottom << 64)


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
        return sum(math.exp(min(log, 100)) for log in self._logs) / len(self._logs) >= 1 / alpha
