"""Numbers over time, kept as their changes. A frame is a turn, counted from 0 at the start."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate
from typing import Any


class Tracks:
    """Whole numbers by key. Each starts at 0, and is 0 in a frame that leaves it out."""

    def __init__(self) -> None:
        #: For each key, pairs of: frames since its last change, and how much it changed by.
        self.changes: dict[Any, list[int]] = defaultdict(list)
        self._values: Mapping[Any, int] = {}
        self._last_changed: dict[Hashable, int] = {}

    def add(self, frame: int, values: Mapping[Any, int]) -> None:
        before, self._values = self._values, values
        if values == before:
            return
        changed = [key for key, value in values.items() if value != before.get(key, 0)]
        changed += [key for key, value in before.items() if value and key not in values]
        for key in changed:
            step = values.get(key, 0) - before.get(key, 0)
            self.changes[key] += (frame - self._last_changed.get(key, 0), step)
            self._last_changed[key] = frame

    def cut(self, frames: int) -> None:
        """Forget all but so many frames."""
        values = self._values = dict(self._values)
        for key, last in list(self._last_changed.items()):
            changes = self.changes[key]
            while changes and last >= frames:
                values[key] = values.get(key, 0) - changes.pop()
                last = self._last_changed[key] = last - changes.pop()
            if not changes:
                del self.changes[key], self._last_changed[key]

    def steps(self, key: Hashable, last: int) -> list[tuple[int, int]]:
        """Up to that frame, each frame in which the key's value changed, and by how much."""
        changes = self.changes.get(key, [])
        steps = zip(accumulate(changes[::2]), changes[1::2], strict=True)
        return [(frame, step) for frame, step in steps if frame <= last]

    def rows(self) -> list[tuple[Any, ...]]:
        """For keys that are tuples: the parts of each key, and then its changes."""
        return [(*key, changes) for key, changes in sorted(self.changes.items())]

    def column(self, count: int) -> list[list[int]]:
        """For keys that are numbers: the changes of each, from 1 to `count`."""
        return [self.changes.get(number, []) for number in range(1, count + 1)]


class Numbering(dict[str | None, int]):
    """Names as numbers from 1, in order of first use. None is 0."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__({name: at for at, name in enumerate((None, *names))})

    def __missing__(self, name: str | None) -> int:
        return self.setdefault(name, len(self))
