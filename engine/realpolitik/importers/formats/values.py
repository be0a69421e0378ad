"""Names and numbers from files that may hold anything in their place."""

import math
import re
from collections.abc import Iterable

from realpolitik.importers.pipeline.draft import Point
from realpolitik.importers.pipeline.ids import slug, tidy
from realpolitik.support.limits import LARGEST_AMOUNT

# Far beyond any map in metres, and far below where areas overflow.
FARTHEST = 1e12

_THOUSANDS_OR_FRACTION = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '_])\d{3}(\1\d{3})*")


def text(value: object) -> str:
    """A name or a key: 7, 7.0 and " 7" are the same. Anything else is no text at all."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        return tidy(str(value))
    return ""


def number(value: object) -> float | None:
    """A finite number, also from text such as "1,200,000"; None for anything else."""
    if isinstance(value, str):
        value = tidy(value)
        # One point is a decimal point. Any other mark between groups of three is decoration.
        if (grouped := _GROUPED.fullmatch(value)) and value.count(".") != 1:
            value = value.replace(grouped[1], "")
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        return None
    try:
        result = float(value)
    except (ValueError, OverflowError):
        return None
    return result if math.isfinite(result) else None


def point(x: object, y: object) -> Point | None:
    across, up = number(x), number(y)
    if across is None or up is None or max(abs(across), abs(up)) >= FARTHEST:
        return None
    return across, up


def pixel(x: object, y: object) -> Point | None:
    """A point whose y counts from the top."""
    found = point(x, y)
    return found and (found[0], -found[1])


def amount(value: object) -> int | None:
    """A count of people, troops or gold that a scenario can hold; None for anything else."""
    if isinstance(value, str) and _THOUSANDS_OR_FRACTION.fullmatch(value.strip()):
        return None
    result = number(value)
    return round(result) if result is not None and 0 <= result <= LARGEST_AMOUNT else None


def flag(value: object) -> bool:
    return value is True or text(value).casefold() in ("true", "yes", "1")


def first_known(wanted: Iterable[str], present: Iterable[str]) -> list[str]:
    """Those of `present` that are spelt like one of `wanted`, in the order of `wanted`."""
    by_slug = {slug(name): name for name in sorted(present, reverse=True)}
    return [by_slug[name] for name in wanted if name in by_slug]
