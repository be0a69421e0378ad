"""Where a history that was played again parts from the one before."""

from typing import Any

from realpolitik.lab.studies.compare import first_unshared
from realpolitik.report.pages.replay import Recording


def parting(before: Recording, after: Recording) -> dict[str, Any]:
    """`frame` is where their events part, and `figures` where gold or troops do. Either may not."""
    last = min(before.frames, after.frames) - 1
    shared = [
        [event for event, _ in side.told if event.turn <= after.start + last]
        for side in (before, after)
    ]
    old, new = first_unshared(*shared)
    turn = min((event.turn for event in (old, new) if event), default=None)
    unshared = _changes(before, last) ^ _changes(after, last)
    return {
        "compared": last,
        "frame": None if turn is None else max(0, turn - after.start),
        "figures": min(unshared)[0] if unshared else None,
        "before": old and (old.turn, before.told[old.id - 1][1]),
        "after": new and new.id,
    }


def _changes(recording: Recording, last: int) -> set[tuple[int, str, int, int]]:
    tracks = recording.figures[None].tracks
    return {
        (frame, name, piece, step)
        for name in ("gold", "garrison")
        for piece in tracks[name].changes
        for frame, step in tracks[name].steps(piece, last)
    }
