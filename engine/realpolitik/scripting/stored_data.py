"""What mods keep from turn to turn: each mod's storage, and each land's memory."""

import weakref
from collections.abc import Mapping
from typing import Any, Protocol

from realpolitik.errors import ModError, UnsavableData
from realpolitik.files.mods import Mod
from realpolitik.scripting.bridge.runtime import Runtime, to_python
from realpolitik.scripting.mods.registry import Callback, Registry
from realpolitik.support.limits import MEGABYTE
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


class _Scripts(Protocol):
    runtime: Runtime
    world: World
    registry: Registry

    def call(self, callback: Callback) -> None: ...

    def placed(self, error: ModError, callback: Callback, land: Land | None = None) -> ModError: ...


class StoredData:
    def __init__(self, scripts: _Scripts) -> None:
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: _Scripts = weakref.proxy(scripts)
        self._runtime, self._world = scripts.runtime, scripts.world
        self._mods, self._ais = scripts.registry.loaded, scripts.registry.ais
        self._bridge = scripts.runtime.module("api.bridge")

    def remember(self, land: Land, memory: Mapping[str, Any]) -> None:
        self._bridge.set_memory(land.index, self._runtime.table(memory))

    def _entries(self) -> list[dict[str, Any]]:
        mods = [{"mod": name} for name in sorted(self._mods)]
        return [*mods, *({"land": land.index} for land in self._world.lands)]

    def mark_loaded(self) -> None:
        """Note the tables that loading has made, so that a save can say what became of each."""
        may_store = any(map(_may_store_its_tables, self._mods.values()))
        self._bridge.mark_loaded(self._runtime.table(self._entries()), may_store)

    def capture(self, knower: Land | None = None) -> dict[str, Any]:
        """Mods' storage and lands' memories, as JSON can hold them. A knower gets only its own."""
        entries, limits = self._entries(), self._runtime.limits
        for entry in entries if knower else ():
            entry["is_unknown"] = knower and entry.get("land", knower.index) != knower.index
        room = limits.memory_mb * MEGABYTE
        outcome = self._bridge.pack(self._runtime.table(entries), limits.nesting, room)
        if outcome["mistake"]:
            error = self._unsavable(outcome["mistake"], entries[outcome["at"] - 1])
            # A plain run saves nothing, but one with --json takes the hash of what it would save.
            error.command = error.command and f"{error.command} --json"
            raise error
        packed = to_python(outcome["roots"])
        memories = zip(self._world.lands, packed[len(self._mods) :], strict=True)
        return {
            "storage": dict(zip(sorted(self._mods), packed, strict=False)),
            "memory": {land.id: memory for land, memory in memories if memory},
            "tables_from_loading": to_python(outcome["loaded"]),
            "tables_set_aside": to_python(outcome["aside"]) or [],
        }

    def _unsavable(self, message: str, entry: dict[str, Any]) -> ModError:
        error = UnsavableData(message)
        if "mod" in entry:
            label = self._mods[entry["mod"]].files["init"].label
            return self._scripts.placed(error, Callback(0, entry["mod"], label, "saving"))
        land = self._world.land_by_index[entry["land"]]
        ai = self._ais.get(land.ai)
        mod, place = (ai.turn.mod, ai.turn.place) if ai else (None, None)
        return self._scripts.placed(error, Callback(0, mod, place, "saving {land}'s memory"), land)

    def restore(self, captured: Mapping[str, Any]) -> None:
        # A save of 0.1.0 does not say which keys were removed in play. One that it lacks was
        # removed if the mod is as it was, and is otherwise taken to be new.
        is_recent, digests = "tables_from_loading" in captured, captured.get("digests", {})
        entries = []
        for name, data in sorted(captured["storage"].items()):
            keeps = is_recent or digests.get(name) != self._mods[name].digest
            entries.append({"mod": name, "data": data, "keeps_new_keys": keeps})
        for land in self._world.lands:
            data = captured["memory"].get(land.id, {})
            entries.append({"land": land.index, "data": data, "keeps_new_keys": is_recent})
        staged = {
            "entries": entries,
            "loaded": captured.get("tables_from_loading", {}),
            "aside": captured.get("tables_set_aside", []),
        }
        self._bridge.stage(self._runtime.table(staged))
        self._scripts.call(Callback(self._bridge.unpack, None, None, "restoring stored data"))


def _may_store_its_tables(mod: Mod) -> bool:
    """Looking through all locals takes a quarter as long as making a small game, so it is spared
    for bundled mods, which never compare a stored table with a constant, and for mere tweaks."""
    texts = (file.text for file in mod.files.values())
    return bool(mod.path) and any("storage" in text or "memory" in text for text in texts)
