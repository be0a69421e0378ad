"""Saves of 0.1.0 that a JSON tool has rewritten.

They have no record of which whole numbers were floats, or of what a large seed was before it was
rounded. The schema settles most. The rest are guessed, and the checksum says when a guess is right.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from realpolitik.files import exact_json
from realpolitik.files.schema import Scenario
from realpolitik.support.limits import MEGABYTE
from realpolitik.world.event_types import EVENT_TYPES
from realpolitik.world.events import COMMON_FIELDS

# A damaged save is refused only after every guess, so they are few enough to take about a second.
_MOST_GUESSES, _MOST_BYTES_HASHED = 4096, 100 * MEGABYTE
_EXACT = 2**53

#: An object or a list, and the key of a number in it.
Slot = tuple[Any, Any]
Shape = tuple[Any, ...]


def _numbers(holder: Any, shape: Shape, ids: set[str]) -> Iterator[tuple[Shape, Slot]]:
    """Each number, with its path. All ids count as one key, as do all places in a list."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        is_pair = shape[-2:-1] == ("$pairs",)
        step = "*" if key in ids or (isinstance(key, int) and not is_pair) else key
        if isinstance(value, dict | list):
            yield from _numbers(value, (*shape, step), ids)
        elif type(value) in (int, float):
            yield (*shape, step), (holder, key)


def _take_floats(raw: Any, typed: Any) -> None:
    for key in raw.keys() & typed.keys() if isinstance(raw, dict) else range(len(raw)):
        if isinstance(raw[key], dict | list):
            _take_floats(raw[key], typed[key])
        elif isinstance(typed[key], float):
            raw[key] = typed[key]


def _untyped(content: dict[str, Any]) -> dict[str, Any]:
    """The parts in which a number can be of either kind."""
    scenario = content["scenario"]
    return {
        "stored": content["progress"]["scripts"],
        "set": scenario.get("set", {}),
        "memory": [land.get("memory", {}) for land in scenario["lands"].values()],
        "fails_with": [claim.get("fails_with", {}) for claim in scenario.get("expect", ())],
        "settings": {
            f"{at} {each['key']}": each
            for at, chapter in enumerate(content["chapters"])
            for each in chapter.get("settings", ())
        },
        "events": [event for event in content["events"] if event["type"] not in EVENT_TYPES],
    }


def _flip(slots: list[Slot]) -> None:
    for holder, key in slots:
        holder[key] = float(holder[key]) if type(holder[key]) is int else int(holder[key])


def _alike_numbers(content: dict[str, Any], ids: set[str]) -> list[list[Slot]]:
    """Whole numbers that have the same shape of path. Those among fractions are made floats."""
    groups: dict[Shape, list[Slot]] = defaultdict(list)
    for shape, slot in _numbers(_untyped(content), (), ids):
        if shape[0] != "events" or shape[-1] not in (*COMMON_FIELDS, "id", "turn"):
            groups[shape].append(slot)
    found = []
    for slots in groups.values():
        whole = [(holder, key) for holder, key in slots if type(holder[key]) is int]
        if len(whole) < len(slots) or any(abs(it[key]) > 2**63 for it, key in whole):
            _flip(whole)
        found += [whole] if whole else []
    return found


def _guesses(content: dict[str, Any]) -> Iterator[None]:
    """Changes `content` to each guess in turn, the likeliest first."""
    scenario = content["scenario"]
    _take_floats(scenario, msgspec.to_builtins(msgspec.convert({**scenario, "seed": 1}, Scenario)))
    groups = _alike_numbers(content, {*scenario["lands"], *scenario["provinces"]})
    yield
    for holder in (*content["chapters"], scenario):
        if (seed := holder.get("seed", 0)) >= _EXACT:
            middle, reach = int(float(seed)), int(math.ulp(seed)) // 2
            for holder["seed"] in range(middle - reach, middle + reach + 1):
                yield
            holder["seed"] = seed
    singles = [[slot] for group in groups if 1 < len(group) <= 8 for slot in group]
    for count in range(1, len(groups) + len(singles) + 1):
        for chosen in itertools.combinations(groups + singles, count):
            slots = [slot for group in chosen for slot in group]
            _flip(slots)
            yield
            _flip(slots)


def respell(content: dict[str, Any], checksum: object) -> dict[str, Any] | None:
    """The content with the numbers that give the checksum, or None if none are found."""
    content = exact_json.without_whole_floats(content)
    tries = min(_MOST_GUESSES, 1 + _MOST_BYTES_HASHED // len(msgspec.json.encode(content)))
    for _ in itertools.islice(_guesses(content), tries):
        if exact_json.checksum(content) == checksum:
            return content
    return None
