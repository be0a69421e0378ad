"""From a failed Lua call to an error that a modder can act on."""

import re
from collections.abc import Mapping
from typing import Any

from realpolitik.errors import ModError
from realpolitik.scripting.api import WITHHELD
from realpolitik.support import bundled
from realpolitik.support.limits import Limits

MOST_FRAMES_SHOWN = 12

_POSITION = re.compile(r"(?P<file>[^\n]*?):(?P<line>\d+): (?P<rest>.*)", re.DOTALL)
_WITHHELD = re.compile(r"a nil value \(global '(\w+)'\)")


def split_place(place: str | None) -> tuple[str | None, int | None]:
    file, _, line = (place or "").rpartition(":")
    return (file, int(line)) if line.isdigit() else (place, None)


def explain(fault: Mapping[str, Any], owners: Mapping[str, str], limits: Limits) -> ModError:
    """`owners` gives the mod of each file, by its label."""
    frames = fault["frames"] or []
    # A bundled library that refuses something is reporting its caller's mistake.
    callers = [frame for frame in frames if owners.get(frame["file"]) not in bundled.libraries()]
    callers = (
        callers
        or [frame for frame in frames if owners.get(frame["file"]) != bundled.TOOLKIT]
        or frames
    )
    file, line = (callers[0]["file"], callers[0]["line"]) if frames else (None, None)
    message = fault["message"]
    if position := _POSITION.match(message):
        # Lua cuts long names down to "...the/end.lua".
        named = position["file"].removeprefix("...")
        labels = [*owners, *(frame["file"] for frame in frames)]
        matches = [label for label in labels if label == named or _was_cut(label, position["file"])]
        if matches:
            file, line = matches[0], int(position["line"])
        if matches or named == "engine":
            message = position["rest"]
    message = _plainer(fault.get("stopped_by") or message, limits)
    return ModError(message, owners.get(file or ""), file, line, traceback=_traceback(frames))


def _was_cut(label: str, shown: str) -> bool:
    return shown.startswith("...") and label.endswith(shown[3:].lstrip("\ufffd"))


def _plainer(message: str, limits: Limits) -> str:
    if message == "instructions":
        return f"this ran too long (an endless loop?): {limits.exceeded('instructions')}"
    if message == "not enough memory":
        return f"out of memory: {limits.exceeded('memory_mb')}"
    if "stack overflow" in message:
        return "stack overflow: the recursion is too deep, or endless"
    if (missing := _WITHHELD.search(message)) and missing[1] in WITHHELD:
        instead = "; use table.unpack" if missing[1] == "unpack" else ""
        return f"'{missing[1]}' is not available to mods{instead}"
    return message


def _traceback(frames: list[dict[str, Any]]) -> list[str]:
    lines: list[str] = []
    for frame in frames:
        name = frame.get("name")
        inside = "" if name is None else f" in {name}" if name else " at the top level"
        line = f"{frame['file']}:{frame['line']}{inside}"
        if lines[-1:] != [line]:
            lines.append(line)
    return lines if len(lines) <= MOST_FRAMES_SHOWN else [*lines[:MOST_FRAMES_SHOWN], "..."]
