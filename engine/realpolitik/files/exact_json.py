"""Undoing what JSON tools do to a save.

`jq` and JavaScript have one kind of number, so they turn 1.0 into 1 and round a large integer, and
they reorder keys. To Lua and to a seed these matter. So a save records, under `written`, what
such a tool would lose, and the checksum then shows that it has been put back exactly.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

#: It sorts after every other key, so adding it moves none of the offsets that it holds.
RECORD = "written"

_NUMBER = re.compile(rb"-?\d[\d.e+-]*")
# A match inside a string does no harm: it is put back as it is.
_FRAGILE = re.compile(rb"[:,\[](-?\d++(?:\.0|(?<=\d{16})|(?:\.\d+)?e\+?\d+))(?=[,\]}])")


class _Record(msgspec.Struct):
    #: By spelling: where each number that a tool may respell begins, in the canonical text.
    numbers: dict[str, list[int]]
    #: For each object whose order counts: its keys, as their places in sorted order.
    keys: list[list[int]]


def _canonical(content: Any) -> bytes:
    return msgspec.json.encode(content, order="sorted")


def checksum(content: dict[str, Any]) -> str:
    """Of the content and not the bytes, so that a tool may indent a save or sort its keys."""
    return hashlib.sha256(_canonical(content)).hexdigest()


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        if len(value) > 1:
            yield value
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _objects(item)


def _ordered_objects(content: dict[str, Any]) -> list[dict[str, Any]]:
    """What people wrote, where the later of two keys can win. The map's order never counts."""
    scenario = sorted(content["scenario"].items())
    parts = [part for key, part in scenario if key not in ("lands", "provinces")]
    return list(_objects([parts, content["chapters"]]))


def seal(content: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The content with its record, and the checksum of that."""
    text = _canonical(content)
    numbers = defaultdict(list)
    for found in _FRAGILE.finditer(text):
        numbers[found[1].decode()].append(found.start(1))
    keys = []
    for table in _ordered_objects(content):
        places = {key: at for at, key in enumerate(sorted(table))}
        keys.append([places[key] for key in table])
    record = {"keys": keys, "numbers": dict(numbers)}
    digest = hashlib.sha256(memoryview(text)[:-1])
    digest.update(b"," + _canonical({RECORD: record})[1:])
    return {**content, RECORD: record}, digest.hexdigest()


def _whole_as_integer(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def unsealed(content: dict[str, Any], expected: object) -> tuple[dict[str, Any], bool]:
    """The content without its record, and whether it is as it was written.

    If so, whatever a tool did to its numbers and its order has been undone.
    """
    is_intact = checksum(content) == expected
    if not is_intact:
        levelled = json.loads(_canonical(content), parse_float=_whole_as_integer)
        # The record may be damaged in any way at all.
        with suppress(ArithmeticError, LookupError, ValueError, msgspec.MsgspecError):
            respelled = _respelled(levelled) if RECORD in content else levelled
            if is_intact := checksum(respelled) == expected:
                content = respelled
        if not is_intact:
            has_only_floats = isinstance(content["progress"]["steps"], float)
            content = _unrounded(levelled if has_only_floats else content)
    with suppress(KeyError, msgspec.ValidationError):
        _reorder(content, msgspec.convert(content.pop(RECORD), _Record).keys)
    return content, is_intact


def _respelled(content: dict[str, Any]) -> Any:
    """With its numbers as its record spells them, up to the first that has another value."""
    numbers = msgspec.convert(content[RECORD], _Record).numbers
    text, mended, read = _canonical(content), bytearray(), 0
    places = ((at, spelling) for spelling, offsets in numbers.items() for at in offsets)
    for offset, spelling in sorted(places):
        start = read + offset - len(mended)
        found = _NUMBER.match(text, start) if read <= start < len(text) else None
        if not found or float(found[0]) != float(spelling):
            break
        mended += text[read:start] + spelling.encode()
        read = found.end()
    return msgspec.json.decode(mended + text[read:])


def _unrounded(content: dict[str, Any]) -> Any:
    """With the large integers of its record, such as a seed, in place of their roundings."""
    spellings = content.get(RECORD, {}).get("numbers", ())
    exact = {float(text): int(text) for text in spellings if text.lstrip("-").isdigit()}
    return json.loads(_canonical(content), parse_int=lambda text: exact.get(float(text), int(text)))


def _reorder(content: dict[str, Any], orders: list[list[int]]) -> None:
    for table, places in zip(_ordered_objects(content), orders, strict=False):
        if sorted(places) == list(range(len(table))):
            keys = sorted(table)
            for at in places:
                table[keys[at]] = table.pop(keys[at])
