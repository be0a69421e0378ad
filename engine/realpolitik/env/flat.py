"""An observation as one vector, which is all that SuperSuit and most learners take.

Its tables and its mask can still be read by name.
"""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces

from realpolitik.env.observations import BOUND

#: In this order, and then the mask. The map's edges never change, so they are left out.
_IN_THE_VECTOR = ("provinces", "lands", "relations", "clock", "owners")


class Observation(np.ndarray[Any, Any]):
    #: None in an array that is worked out from one.
    _parts: dict[str, Any] | None = None

    @staticmethod
    def of(parts: dict[str, Any]) -> "Observation":
        tables = parts["observation"]
        tables = tables | {"owners": (tables["owners"] + 1) / len(tables["lands"])}
        arrays = [*(tables[name].ravel() for name in _IN_THE_VECTOR), parts["action_mask"]]
        vector = np.concatenate(arrays, dtype=np.float32).view(Observation)
        vector._parts = parts
        return vector

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and self._parts:
            return self._parts[key]
        return super().__getitem__(key)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return (Observation.of, (self._parts,)) if self._parts else super().__reduce_ex__(protocol)

    def __deepcopy__(self, memo: Any) -> Any:
        return Observation.of(deepcopy(self._parts, memo)) if self._parts else self.copy()


class ObservationSpace(spaces.Box):
    def __init__(self, nested: Any) -> None:
        tables = nested["observation"]
        parts = [*(tables[name] for name in _IN_THE_VECTOR), nested["action_mask"]]
        super().__init__(-BOUND, BOUND, (sum(map(spaces.flatdim, parts)),), np.float32)
        self._nested = nested

    def __getitem__(self, name: str) -> Any:
        return self._nested[name]
