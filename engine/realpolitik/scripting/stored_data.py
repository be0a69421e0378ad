"""What mods keep from turn to turn: each mod's storage, and each land's memory."""

import weakref
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from realpolitik.errors import ModError, UnsavableData
from realpolitik.scripting.bridge.runtime import to_python
from realpolitik.scripting.mods.registry import Callback
from realpolitik.support.limits import MEGABYTE
from realpolitik.world.pieces import Land

if TYPE_CHECKING:
    from realpolitik.scripting.scripts import Scripts


class StoredData:
    def __init__(self, scripts: "Scripts") -> None:
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: Scripts = weakref.proxy(scripts)
        self._bridge = scripts.runtime.module("api.bridge")

    def remember(self, land: Land, memory: Mapping[str, Any]) -> None:
        self._bridge.set_memory(land.index, self._scripts.runtime.table(memory))

    def _entries(self) -> list[dict[str, Any]]:
        mods = [{"mod": name} for name in sorted(self._scripts.registry.loaded)]
        return [*mods, *({"land": land.index} for land in self._scripts.world.lands)]

    def mark_loaded(self) -> None:
        """Note the tables that loading has made, so that a save can say what became of each."""
        all_bundled = not any(mod.path for mod in self._scripts.registry.loaded.values())
        self._bridge.mark_loaded(self._scripts.runtime.table(self._entries()), all_bundled)

    def capture(self) -> dict[str, Any]:
        """Every mod's storage and every land's memory, as JSON can hold them."""
        mods, lands = sorted(self._scripts.registry.loaded), self._scripts.world.lands
        entries = self._entries()
        limits = (self._scripts.limits.nesting, self._scripts.limits.memory_mb * MEGABYTE)
        outcome = self._bridge.pack(self._scripts.runtime.table(entries), *limits)
        if outcome["mistake"]:
            error = self._unsavable(outcome["mistake"], entries[outcome["at"] - 1])
            # A plain run saves nothing, but one with --json takes the hash of what it would save.
            error.command = error.command and f"{error.command} --json"
            raise error
        packed = to_python(outcome["roots"])
        memories = zip(lands, packed[len(mods) :], strict=True)
        return {
            "storage": dict(zip(mods, packed, strict=False)),
            "memory": {land.id: memory for land, memory in memories if memory},
            "tables_set_aside": to_python(outcome["aside"]) or [],
            "tables_from_loading": to_python(outcome["loaded"]),
        }

    def _unsavable(self, message: str, entry: dict[str, Any]) -> ModError:
        if "mod" in entry:
            label = self._scripts.registry.loaded[entry["mod"]].files["init"].label
            return self._scripts.placed(
                UnsavableData(message), Callback(0, entry["mod"], label, "saving")
            )
        land = self._scripts.world.land_by_index[entry["land"]]
        ai = self._scripts.registry.ais.get(land.ai)
        mod, place = (ai.turn.mod, ai.turn.place) if ai else (None, None)
        return self._scripts.placed(
            UnsavableData(message), Callback(0, mod, place, "saving {land}'s memory"), land
        )

    def restore(self, captured: Mapping[str, Any]) -> None:
        # A save of 0.1.0 does not say which keys were removed in play. One that it lacks was
        # removed if the mod is as it was, and is otherwise taken to be new.
        is_recent, digests = "tables_from_loading" in captured, captured.get("digests", {})
        mods = self._scripts.registry.loaded
        entries = [
            {
                "mod": name,
                "data": data,
                "keeps_new_keys": is_recent or digests.get(name) != mods[name].digest,
            }
            for name, data in sorted(captured["storage"].items())
        ]
        for land in self._scripts.world.lands:
            data = captured["memory"].get(land.id, {})
            entries.append({"land": land.index, "data": data, "keeps_new_keys": is_recent})
        aside, loaded = (
            captured.get("tables_set_aside", []),
            captured.get("tables_from_loading", {}),
        )
        staged = {"entries": entries, "aside": aside, "loaded": loaded}
        self._bridge.stage(self._scripts.runtime.table(staged))
        self._scripts.call(Callback(self._bridge.unpack, None, None, "restoring stored data"))
