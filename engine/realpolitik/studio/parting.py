"""Where a history that was played again parts from the one before."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from realpolitik.lab.studies.compare import first_unshared
from realpolitik.report.pages.replay import Recording
from realpolitik.report.pages.replay.tracks import Tracks


def parting(before: Recording, after: Recording) -> dict[str, Any]:
    """`frame` is where their events part, and `figures` where gold or troops do. Either may not."""
    frames = min(before.frames, after.frames)
    last = after.start + frames - 1
    old, new = first_unshared(
        *([event for event, _ in side.told if event.turn <= last] for side in (before, after))
    )
    turn = min((event.turn for event in (old, new) if event), default=None)
    figures = [
        min(differing)[0]
        for name in ("gold", "garrison")
        for old_tracks, new_tracks in [(side.figures[None].tracks for side in (before, after))]
        if (
            differing := {*_changes(old_tracks[name], frames)}
            ^ {*_changes(new_tracks[name], frames)}
        )
    ]
    return {
        "compared": frames - 1,
        "frame": None if turn is None else max(0, turn - after.start),
        "figures": min(figures, default=None),
        "before": old and (old.turn, before.told[old.id - 1][1]),
        "after": new and new.id,
    }


def _changes(tracks: Tracks, frames: int) -> Iterator[tuple[int, int, int]]:
    for key, changes in tracks.changes.items():
        steps = zip(accumulate(changes[::2]), changes[1::2], strict=True)
        yield from ((frame, key, step) for frame, step in steps if frame < frames)
