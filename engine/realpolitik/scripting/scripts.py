"""All the Lua of one game: loading its mods and running their callbacks."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from realpolitik.errors import ModError
from realpolitik.files.assignments import Assignment
from realpolitik.files.mods import Mod, load_order
from realpolitik.rules import knowledge
from realpolitik.rules.war import secrecy
from realpolitik.scripting.ais import Ais
from realpolitik.scripting.bridge import faults, watchdog
from realpolitik.scripting.bridge.beliefs import Beliefs
from realpolitik.scripting.bridge.editing import Editing
from realpolitik.scripting.bridge.mirror import Mirror
from realpolitik.scripting.bridge.politics import Politics
from realpolitik.scripting.bridge.runtime import Mistake, Runtime, to_python
from realpolitik.scripting.bridge.services import Services
from realpolitik.scripting.mods.decisions import Decisions
from realpolitik.scripting.mods.goods import Economy
from realpolitik.scripting.mods.mechanics import Mechanics
from realpolitik.scripting.mods.registry import Callback, Registry
from realpolitik.scripting.mods.rules import ModRules
from realpolitik.scripting.mods.settings import Settings
from realpolitik.scripting.stored_data import StoredData
from realpolitik.support import bundled
from realpolitik.support.limits import Limits
from realpolitik.world.pieces import Land
from realpolitik.world.state import World

# Handlers that emit what they handle would otherwise never let a turn end.
MOST_EVENT_ROUNDS = 200
MOST_EVENTS_FROM_HANDLERS = 50_000

#: Of callbacks that the engine runs inside others, as when an order gives an order.
MOST_NESTING = 20
#: Provinces, in one callback: enough to take a good part of a second.
LONG_SEARCH = 500_000


class Scripts:
    def __init__(
        self, world: World, given: Mapping[str, Mod], settings: Settings, limits: Limits
    ) -> None:
        self.world, self.limits = world, limits
        self.runtime = Runtime(limits)
        self.mirror = Mirror(self.runtime, world)
        self.registry = Registry(self.runtime, world, given, settings)
        self.services = Services(self.runtime, world, self.mirror)
        self.ais = Ais(self)
        # Never read, but Lua holds its host functions weakly, so something must keep them.
        self.economy = Economy(self)
        self._hosts = (
            Politics(self.runtime, world, self.mirror),
            Mechanics(self, self.economy),
            Decisions(self),
            Editing(self, self.ais),
        )
        self._beliefs = Beliefs(self.runtime, world)
        self._rules, self._is_starting = ModRules(self), False
        self._bridge = self.runtime.module("api.bridge")
        callbacks = self.runtime.module("sandbox.callbacks")
        self._invoke, self._nest, self._stage = callbacks.invoke, callbacks.nest, callbacks.stage
        self._given = given
        self.stored = StoredData(self)
        self.runtime.cap_memory()
        #: How many events the mods have been told of.
        self.delivered = 0
        self.playing = False
        #: The ids of the lands that scripted edits are to found.
        self.foretold: set[str] = set()
        #: The command that plays this game up to a given turn, if there is one.
        self.command: Callable[[int | None], str | None] = lambda _: None

    def call(self, callback: Callback, land: Land | None = None, number: int | None = None) -> None:
        """`number` is the callback's own argument, such as the id of an event."""
        self.mirror.update()
        services = self.services
        depth, index = services.depth, land.index if land else -1
        if depth >= MOST_NESTING:
            raise Mistake(f"orders and edits have led to each other {MOST_NESTING} times over")
        if not depth:
            services.slow_place, services.searched = None, 0
            watchdog.current = (self.limits, self._stuck, callback, land)
        services.depth, entry = depth + 1, self._nest if depth else self._invoke
        try:
            finished = self.runtime.run(entry, callback.number, index, number)
        finally:
            services.depth = depth
            if not depth:
                watchdog.current = None
        if not finished:
            error = faults.explain(self.runtime.fault(), self.registry.owners, self.limits)
            raise self.placed(error, callback, land)

    def ask(
        self,
        callback: Callback,
        land: Land | None,
        values: Mapping[str, Any] | None = None,
        number: int | None = None,
    ) -> Any:
        """As `call`, with plain values to hand over. Gives its result."""
        if values is not None:
            self._stage(self.runtime.table(values))
        self.call(callback, land, number)
        return self.runtime.result()

    def candidates(self, order: str, land: Land) -> list[list[Any]]:
        """The lists of arguments, by ids, that an AI would think of for a mod's order."""
        declared = self.world.ruleset.orders[order]
        number = self.runtime.module("api.mechanics").list_candidates
        doing = f"listing {{land}}'s candidates for {order}"
        asking = Callback(number, declared.mod, declared.place, doing)
        secrecy.hide(self.world)
        secrecy.reveal(self.world, land)
        try:
            found = self.ask(asking, land, {"order": order})
        finally:
            secrecy.reveal_all(self.world)
        # Lua cannot tell an empty list from an empty table.
        return [[[] if value == {} else value for value in values] for values in found or ()]

    def _stuck(self, callback: Callback, land: Land | None) -> ModError:
        file, line = faults.split_place(self.services.slow_place)
        suspect = "a pattern that backtracks, or a huge string?"
        if not file and (searched := self.services.searched):
            suspect = f"its orders had {searched:,} provinces searched for routes"
            suspect = suspect if searched > LONG_SEARCH else "very many orders, or a huge string?"
        message = f"this ran too long ({suspect}): {self.limits.exceeded('seconds')}"
        error = ModError(message, self.registry.owners.get(file or ""), file, line)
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

    def load_late(self, ai: str) -> None:
        """If that AI is a bundled one that nothing has wanted until now."""
        if ai in self.registry.ais or ai not in bundled.ais() or ai in self.registry.loaded:
            return
        before = set(self.registry.loaded)
        for mod in load_order([ai], self._given):
            self.load(mod)
        newcomers = self.registry.loaded.keys() - before
        self.registry.unlisted |= newcomers
        self.registry.arrange_handlers()
        for moment in ("mods_loaded", "game_start"):
            self._tell(moment, newcomers)

    def finish_loading(self) -> None:
        self.registry.finish()
        if self.registry.has_changed_ruleset:
            self.world.update_all_modifiers()
            self.mirror.show_rulebook()
            self.mirror.show_everything()
        if knowledge.hides_pieces(self.world):
            self._beliefs.veil()
            self.mirror.make_way = self.runtime.module("mirror.beliefs").make_way
            self.world.changes.marches_kept = 0
        self.announce("mods_loaded")
        self.stored.mark_loaded()

    def migrate(self, versions: Mapping[str, str]) -> None:
        """Tell each of these mods which version of it the save was made with."""
        for callback in self.registry.moments.get("migrate", ()):
            if callback.mod and callback.mod in versions:
                self.ask(callback, None, {"version": versions[callback.mod]})

    def announce(self, moment: str, mods: Collection[str] | None = None) -> None:
        self._is_starting = moment in ("mods_loaded", "game_start")
        self.rescore(self.world.lands)
        self._tell(moment, mods)
        self.deliver()
        self._is_starting = moment == "mods_loaded"
        self.rescore(self.world.lands)
        self._is_starting = False

    def rescore(self, lands: Iterable[Land]) -> None:
        """Not while the game starts, since a score may read what `game_start` has yet to set."""
        if self.world.ruleset.scores and not self._is_starting:
            self._rules.rescore(lands)

    def _tell(self, moment: str, mods: Collection[str] | None) -> None:
        for handler in self.registry.moments.get(moment, ()):
            if mods is None or handler.mod in mods:
                self.call(handler)

    def catch_up(self) -> None:
        """After an order or an edit from outside."""
        self.ais.take_charge()
        self.mirror.update_after_edit()
        self.rescore(self.world.lands)

    def deliver(self) -> None:
        """Tell the mods of every event that is waiting, and of those that they emit meanwhile."""
        events, handlers, lands = self.world.events, self.registry.handlers, self.world.land_by_id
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
                # A handler may have raised it again.
                if event.type == "land_destroyed" and not (fallen := lands[event.land or ""]).alive:
                    self.stored.remember(fallen, {})

    def counters(self) -> dict[tuple[str, str, str], int]:
        found = to_python(self._bridge.counters) or []
        counted = {
            (counter["mod"], counter["group"], counter["name"]): counter["count"]
            for counter in found
        }
        for mechanic in self.world.ruleset.mechanics():
            counted[mechanic.mod or "", mechanic.sort, mechanic.name] = self.world.uses[
                mechanic.sort, mechanic.name
            ]
        return counted
