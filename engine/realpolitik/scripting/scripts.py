"""All the Lua of one game: loading its mods and running their callbacks."""

from collections.abc import Callable, Collection, Mapping

from realpolitik.errors import ModError
from realpolitik.files.assignments import Assignment
from realpolitik.files.mods import Mod
from realpolitik.scripting.bridge import faults, watchdog
from realpolitik.scripting.bridge.mirror import Mirror
from realpolitik.scripting.bridge.politics import Politics
from realpolitik.scripting.bridge.runtime import Runtime, to_python
from realpolitik.scripting.bridge.services import Services
from realpolitik.scripting.mods.registry import Callback, Registry
from realpolitik.scripting.mods.settings import Settings
from realpolitik.scripting.stored_data import StoredData
from realpolitik.support.limits import Limits
from realpolitik.world.pieces import MILLION, Bonuses, Land
from realpolitik.world.state import World

# Handlers that emit what they handle would otherwise never let a turn end.
MOST_EVENT_ROUNDS = 200
MOST_EVENTS_FROM_HANDLERS = 50_000

_LARGEST_BONUS = {"population_increase": 1000, "money_increase": 1000, "upgrade_province": 1}


class Scripts:
    def __init__(
        self, world: World, given: Mapping[str, Mod], settings: Settings, limits: Limits
    ) -> None:
        self.world, self.limits = world, limits
        self.runtime = Runtime(limits)
        self.mirror = Mirror(self.runtime, world)
        self.registry = Registry(self.runtime, world, given, settings)
        self.services = Services(self.runtime, world, self.mirror, self.registry)
        # Never read, but Lua holds its host functions weakly, so something must keep it.
        self._politics = Politics(self.runtime, world, self.mirror)
        self._bridge = self.runtime.module("api.bridge")
        self._invoke = self.runtime.module("sandbox.callbacks").invoke
        self.stored = StoredData(self)
        self.runtime.cap_memory()
        #: How many events the mods have been told of.
        self.delivered = 0
        self.playing = False
        #: The command that plays this game up to a given turn, if there is one.
        self.command: Callable[[int | None], str | None] = lambda _: None

    def call(self, callback: Callback, land: Land | None = None, event: int | None = None) -> None:
        self.mirror.update()
        self.services.slow_place = None
        watchdog.current = (self.limits, self._stuck, callback, land)
        try:
            finished = self.runtime.run(
                self._invoke, callback.number, land.index if land else -1, event
            )
        finally:
            watchdog.current = None
        if not finished:
            error = faults.explain(self.runtime.fault(), self.registry.owners, self.limits)
            raise self.placed(error, callback, land)

    def _stuck(self, callback: Callback, land: Land | None) -> ModError:
        file, line = faults.split_place(self.services.slow_place)
        error = ModError("", self.registry.owners.get(file or ""), file, line)
        return self.placed(error, callback, land)

    def placed(self, error: ModError, callback: Callback, land: Land | None = None) -> ModError:
        if error.file is None:
            error.file, error.line = faults.split_place(callback.place)
        error.mod = error.mod or callback.mod
        error.doing = callback.doing.replace("{land}", land.name) if land else callback.doing
        error.land = land.id if land else None
        if self.playing:
            error.turn, error.seed = self.world.turn, self.world.seed
        error.command = self.command(error.turn)
        return error

    def load(self, mod: Mod) -> list[Assignment]:
        """Load a mod unless that is done, and give what it and those that it required set."""
        before = len(self.registry.assignments)
        if mod.name not in self.registry.loaded:
            self._bridge.stage(mod.name)
            self.call(Callback(self._bridge.load_mod, mod.name, mod.files["init"].label, "loading"))
        return self.registry.assignments[before:]

    def finish_loading(self) -> None:
        # A mod that requires another half-way has declared some handlers before that one's.
        position = {name: at for at, name in enumerate(self.registry.loaded)}
        for handlers in self.registry.handlers.values():
            handlers.sort(key=lambda handler: position[handler.mod or ""])
        if self.registry.learning:
            self.mirror.show_rulebook()
        self.announce("mods_loaded")

    def start(self, land: Land) -> str | None:
        """Put an AI in charge of a land. Gives what it finds wrong with the land's memory."""
        ai = self.registry.ais.get(land.ai)
        if not (ai and ai.start):
            return None
        self.call(ai.start, land)
        return self.runtime.result() or None

    def grant_bonuses(self, land: Land) -> None:
        ai = self.registry.ais.get(land.ai)
        given: dict[str, float] = {}
        if ai and ai.bonuses:
            self.call(ai.bonuses, land)
            given = self.runtime.result()
            for name, value in given.items():
                if not 0 <= value <= _LARGEST_BONUS[name]:
                    message = (
                        f"the bonus {name} must be from 0 to {_LARGEST_BONUS[name]}, not {value}"
                    )
                    raise self.placed(ModError(message), ai.bonuses, land)
        land.bonuses = Bonuses(**{name: round(value * MILLION) for name, value in given.items()})
        self.world.changes.reformed.add(land)

    def decide(self, land: Land) -> None:
        if ai := self.registry.ais.get(land.ai):
            self.call(ai.turn, land)
            if self.delivered < len(self.world.events):
                self.deliver()

    def announce(self, moment: str, mods: Collection[str] | None = None) -> None:
        for handler in self.registry.handlers.get(moment, ()):
            if mods is None or handler.mod in mods:
                self.call(handler)
        self.deliver()

    def deliver(self) -> None:
        """Tell the mods of every event that is waiting, and of those that they emit meanwhile."""
        events, handlers = self.world.events, self.registry.handlers
        rounds = 0
        most = len(events) + MOST_EVENTS_FROM_HANDLERS + 4 * len(self.world.provinces)
        while self.delivered < len(events):
            waiting, self.delivered, rounds = events[self.delivered :], len(events), rounds + 1
            for event in waiting:
                for handler in handlers.get(event.type, ()):
                    self.call(handler, None, event.id)
                    if rounds > MOST_EVENT_ROUNDS or len(events) > most:
                        message = (
                            f"handlers keep emitting events without end, {event.type} among them"
                        )
                        raise self.placed(ModError(message), handler)
                if event.type == "land_destroyed" and event.land:
                    self.stored.remember(self.world.land_by_id[event.land], {})

    def counters(self) -> dict[tuple[str, str, str], int]:
        found = to_python(self._bridge.counters) or []
        return {(it["mod"], it["group"], it["name"]): it["count"] for it in found}
