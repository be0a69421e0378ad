"""Lists of seeds as people write them: `1..200`, `3,5,9`, or both."""

import re
from collections.abc import Iterable, Sequence

from realpolitik.errors import ScenarioError

MOST_SEEDS = 10_000_000

_PART = re.compile(r"\s*(\d[\d_]{0,24})\s*(?:\.\.\s*(\d[\d_]{0,24})\s*)?", re.ASCII)


def read_seeds(given: str | int | Iterable[int]) -> Sequence[int]:
    """In rising order, each once. A single range stays a `range`."""
    if isinstance(given, str):
        spans = [_span(part, given) for part in given.strip().rstrip(",").split(",")]
    elif isinstance(given, range) and given.step == 1:
        spans = [given]
    else:
        spans = [range(seed, seed + 1) for seed in ([given] if isinstance(given, int) else given)]
    if sum(span.stop - span.start for span in spans) > MOST_SEEDS:
        raise ScenarioError(f"that is over the limit of {MOST_SEEDS:,} seeds; take them in parts")
    seeds = spans[0] if len(spans) == 1 else sorted({seed for span in spans for seed in span})
    if not seeds or seeds[0] < 0 or seeds[-1] >= 2**63:
        raise ScenarioError("give at least one seed, each from 0 to 2^63 - 1")
    return seeds


def _span(part: str, whole: str) -> range:
    if match := _PART.fullmatch(part):
        first, last = (int(bound.replace("_", "")) for bound in (match[1], match[2] or match[1]))
        if first <= last:
            return range(first, last + 1)
    raise ScenarioError(f"cannot read the seeds '{whole}'; write 1..200, lowest first, or 3,5,9")
