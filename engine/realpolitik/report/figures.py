"""Statistics as short text."""

import math
import sys
from collections.abc import Iterable, Sequence

from rich.text import Text

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Distribution, Failure, Interval, Rate
from realpolitik.report import terminal
from realpolitik.support.escaping import one_line

BAR_WIDTH = 40
MOST_SEEDS_SHOWN = 10
MOST_FAILURES_EXPLAINED = 3


def _blocks() -> str:
    """From empty to full, in what the terminal can show."""
    blocks = " ▁▂▃▄▅▆▇█"
    try:
        blocks.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return " .:-=+*%#"
    return blocks


def number(value: float | None, sign: str = "") -> str:
    """To about three figures, and never fewer than its whole part."""
    if value is None:
        return "-"
    if value == 0:
        return "0"
    if not 1e-5 < abs(value) < 1e18:
        return f"{value:{sign}.3g}"
    decimals = 0 if value == int(value) else max(0, 2 - math.floor(math.log10(abs(value))))
    return f"{value:{sign},.{decimals}f}"


def rounded(value: float) -> str:
    """To three figures and with no exponent. Words stand for what is too small or large to read."""
    size = abs(value)
    if size >= 1e15:
        return "immense" if value > 0 else "-immense"
    if not size >= 1e-9:
        return "0" if value == 0 else "nearly 0" if size > 0 else "not a number"
    decimals = max(0, 2 - math.floor(math.log10(size)))
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def percent(share: float) -> str:
    """Only none and all are shown as 0% and 100%."""
    for decimals in (1, 2, 4):
        text = f"{100 * share:.{decimals}f}"
        if share in (0, 1) or 0 < float(text) < 100:
            break
    return f"{text.removesuffix('.0')}%"


def span(interval: Interval | None, sign: str = "") -> str:
    return f"{number(interval.low, sign)} to {number(interval.high, sign)}" if interval else "-"


def percent_span(interval: Interval) -> str:
    return f"{percent(interval.low)} to {percent(interval.high)}"


def share(rate: Rate) -> str:
    return f"{percent(rate.share)} ({percent_span(rate.interval)})"


def sparkline(values: Distribution) -> str:
    """The histogram on one line, between its least and its greatest value."""
    if values.least == values.most:
        return "" if values.least is None else f"always {number(values.least)}"
    blocks, most = _blocks(), max(bar.games for bar in values.histogram)
    bars = (blocks[math.ceil(bar.games / most * (len(blocks) - 1))] for bar in values.histogram)
    return f"{number(values.least)} {''.join(bars)} {number(values.most)}"


SPREAD_COLUMNS = ("Mean ", "SD ", "95% interval ", "Histogram")


def spread(values: Distribution) -> tuple[str, ...]:
    """The cells under `SPREAD_COLUMNS`."""
    return (
        number(values.mean),
        number(values.deviation),
        span(values.interval),
        sparkline(values),
    )


def in_words(values: Distribution) -> str:
    parts = []
    if values.runs:
        parts.append(f"mean {number(values.mean)}")
    if values.runs > 1:
        parts += [f"SD {number(values.deviation)}", f"95% interval {span(values.interval)}"]
    if values.missing:
        parts.append(f"nil in {counted(values.missing, 'game')}")
    return ", ".join(parts)


def show_histogram(values: Distribution) -> None:
    bars = [(one_line(text), games) for text, games in values.texts.items()]
    for low, high, games in values.histogram:
        last = high - 1 if values.whole else high
        bars.append((f"{low:,}" if low == last else f"{low:,} to {last:,}", games))
    if not bars:
        return
    width, most = max(len(label) for label, _ in bars), max(games for _, games in bars)
    for label, games in bars:
        bar = _blocks()[-1] * math.ceil(games / most * BAR_WIDTH)
        terminal.say(
            Text.assemble(f"  {label:>{width}}  ", (bar, "cyan"), f"{' ' * bool(bar)}{games:,}")
        )


def some_seeds(seeds: Sequence[int], total: int | None = None) -> str:
    shown = seeds[:MOST_SEEDS_SHOWN]
    more = (len(seeds) if total is None else total) - len(shown)
    return ", ".join(map(str, shown)) + (f" and {more:,} more" if more else "")


def seed_spans(seeds: Iterable[int]) -> str:
    """As `--seeds` takes them."""
    spans: list[list[int]] = []
    for seed in seeds:
        if spans and seed - spans[-1][1] <= 1:
            spans[-1][1] = seed
        else:
            spans.append([seed, seed])
    return ",".join(str(low) if low == high else f"{low}..{high}" for low, high in spans)


def failure_lines(failures: Sequence[Failure]) -> list[str]:
    lines = []
    for failure in failures[:MOST_FAILURES_EXPLAINED]:
        variant = f" ({failure.variant})" if failure.variant else ""
        lines.append(f"seed {failure.seed}{variant}: {failure.message}")
        if failure.command:
            lines.append(f"  to see it again: {failure.command}")
    seeds = seed_spans(sorted({failure.seed for failure in failures}))
    return [*lines, f"{counted(len(failures), 'game')} failed. Seeds: {seeds}"]
