"""What mods ask of the engine during play. Each public method is a host function.

Lands and provinces arrive as their indexes, already checked by the Lua side.
"""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from realpolitik.files import type_check
from realpolitik.files.toml_lines import KeyPath, dotted
from realpolitik.rules import economy, edits, orders
from realpolitik.rules.diplomacy import relations
from realpolitik.rules.orders import ORDERS, Verdict
from realpolitik.rules.war import routes
from realpolitik.scripting.bridge.mirror import Mirror
from realpolitik.scripting.bridge.runtime import Mistake, Runtime
from realpolitik.scripting.mods.registry import Registry
from realpolitik.support import suggestions
from realpolitik.world import snapshot
from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import BUILDINGS
from realpolitik.world.state import World

_PIECES = ("land", "province", "provinces")
#: For each order: where its lands and provinces are among its values, and a None for each value.
_LAYOUTS = {
    name: (
        [(at, kind) for at, kind in enumerate(it.parameters.values()) if kind in _PIECES],
        [None] * len(it.parameters),
    )
    for name, it in ORDERS.items()
}


class Note(Struct, frozen=True):
    """A step in a traced land's turn: something that its AI noted, or an order that it gave."""

    turn: int
    land: str
    other: str | None
    #: `file:line`.
    place: str | None
    text: str
    details: Any = None
    #: For an order: its name, with its arguments in `details`.
    order: str | None = None
    refusal: str | None = None
    #: How many events the history had by then, so that notes and events can be put in order.
    after_event: int = 0


def _named(value: Any) -> Any:
    if isinstance(value, list):
        return ",".join(province.id for province in value)
    return value.id if isinstance(value, Land | Province) else value


class Services:
    def __init__(self, runtime: Runtime, world: World, mirror: Mirror, registry: Registry) -> None:
        self._world, self._mirror, self._registry = world, mirror, registry
        self._pieces: dict[str, Any] = {"land": world.lands, "province": world.provinces}
        self.output: Callable[[str], None] = lambda _: None
        self.notes: list[Note] = []
        #: Where the running callback last began a call that may not come back.
        self.slow_place: str | None = None
        # A call costs about its time in Lua instructions, so the budget stops a loop of them too.
        searching = 300 + 4 * min(len(world.provinces), 500)
        runtime.offer(300, self.order, self.can, self.event, self.price, self.slow_call)
        runtime.offer(300, self.ultimatums, self.technologies, self.modifiers, self.bonuses)
        runtime.offer(searching, self.marches, self.distances, self.route, self.approaches)
        runtime.offer(10_000, self.unknown, self.hint)
        runtime.offer(2000, self.print)
        runtime.offer(1000, self.edit, self.emit, takes_tables=True)
        runtime.offer(10 * searching, self.cut, takes_tables=True)
        runtime.offer(100, self.note, takes_tables=True)

    def _resolved(self, name: str, values: tuple[Any, ...]) -> list[Any]:
        pieces, blank = _LAYOUTS[name]
        resolved: list[Any] = blank.copy()
        given = len(values)
        resolved[:given] = values
        for at, kind in pieces:
            if at >= given:
                break
            if (value := values[at]) is None:
                continue
            if kind == "provinces":
                resolved[at] = [self._world.provinces[int(it)] for it in value.split()]
            else:
                resolved[at] = self._pieces[kind][value]
        return resolved

    def _carry_out(self, verdict: Verdict) -> str | None:
        if isinstance(verdict, str):
            return verdict
        verdict()
        self._mirror.update()
        return None

    def order(self, index: int, name: str, traced_at: str | None, *values: Any) -> str | None:
        land, resolved = self._world.lands[index], self._resolved(name, values)
        verdict = orders.judge(self._world, land, ORDERS[name], resolved)
        if traced_at:
            self._note_order(land, name, traced_at, resolved, verdict)
        return self._carry_out(verdict)

    def _note_order(
        self, land: Land, name: str, place: str, values: list[Any], verdict: Verdict
    ) -> None:
        arguments = {
            parameter: _named(value)
            for parameter, value in zip(ORDERS[name].parameters, values, strict=True)
            if value is not None
        }
        other = arguments.get("other")
        if name == "march" and values[1].owner not in (None, land):
            other = values[1].owner.id
        text = " ".join([name, *(f"{key}={value}" for key, value in arguments.items())])
        refusal = verdict if isinstance(verdict, str) else None
        turn, seen = self._world.turn, len(self._world.events)
        self.notes.append(Note(turn, land.id, other, place, text, arguments, name, refusal, seen))

    def can(self, index: int, name: str, *values: Any) -> str | None:
        land = self._world.lands[index]
        verdict = orders.judge(self._world, land, ORDERS[name], self._resolved(name, values))
        return verdict if isinstance(verdict, str) else None

    def note(
        self, index: int, other: int | None, place: str | None, text: str, details: Any
    ) -> None:
        world = self._world
        about = None if other is None else world.lands[other].id
        land, seen = world.lands[index].id, len(world.events)
        self.notes.append(Note(world.turn, land, about, place, text, details, after_event=seen))

    def edit(self, changes: dict[str, Any]) -> str | None:
        refusals: list[str] = []

        def report(path: KeyPath, message: str) -> None:
            refusals.append(f"{dotted(path)} {message}")

        tidied = type_check.tidy(changes, edits.Edit, report)
        if refusals:
            return refusals[0]
        edit = msgspec.convert(tidied, edits.Edit)
        if mistake := edits.malformed(edit):
            raise Mistake(f"world.edit: {mistake}")
        return self._carry_out(edits.judge(self._world, edit))

    def emit(self, name: str, fields: dict[str, Any]) -> int:
        world = self._world
        if name != "strategy_changed" and self._registry.event_types[name].mod is None:
            raise Mistake(f"only the engine emits {name}; give the order that leads to it")
        if fixed := sorted(fields.keys() & {"id", "turn", "type"}):
            raise Mistake(f"an event's {fixed[0]} is set by the engine; leave it out")
        if not 1 <= fields.get("cause", 1) <= max(len(world.events), "cause" not in fields):
            raise Mistake(f"cause must be the id of an earlier event, not {fields['cause']}")
        land, other = (world.land_by_id.get(fields.pop(key, "")) for key in ("land", "other"))
        province = world.province_by_id.get(fields.pop("province", ""))
        if name != "strategy_changed":
            return world.record(name, land, other, province, **fields)
        if land is None or "kind" not in fields:
            raise Mistake("strategy_changed needs a land, and the new state as its kind")
        fields.setdefault("cause", relations.plan_against(land, other) if other else None)
        event = world.record(name, land, other, province, **fields)
        has_plan = land.alive and fields["kind"] != "idle"
        land.plan = (event, other.id if other else None) if has_plan else None
        return event

    def ultimatums(self, index: int, sent: bool) -> list[dict[str, Any]] | None:
        land = self._world.lands[index]
        ours = (it for it in land.ultimatums if (it.land is land) == sent)
        return [msgspec.structs.asdict(snapshot.ultimatum_record(it)) for it in ours] or None

    def technologies(self, index: int) -> dict[str, bool]:
        return dict.fromkeys(self._world.lands[index].technologies, True)

    def modifiers(self, index: int) -> dict[str, int]:
        return {name: percent - 100 for name, percent in self._world.lands[index].percent.items()}

    def bonuses(self, index: int) -> dict[str, float]:
        return self._world.lands[index].bonuses.as_factors()

    def marches(self, known: int) -> list[dict[str, Any]]:
        records = map(snapshot.march_record, self._world.marches[known:])
        return [msgspec.structs.asdict(it) for it in records]

    def event(self, id: int) -> dict[str, Any] | None:
        events = self._world.events
        return events[id - 1].as_dict() if 0 < id <= len(events) else None

    def distances(self, source: int) -> dict[int, int]:
        return self._world.atlas.distances(source)

    def cut(self, sources: Any, sinks: Any, passable: Any, capacities: Any) -> list[int] | None:
        """The provinces of the cut, and last of all the flow."""
        limits = dict(zip(passable, capacities, strict=True))
        found = self._world.atlas.cut(sources, sinks, limits)
        return [*found[1], found[0]] if found else None

    def route(self, index: int, start: int, goal: int) -> list[int] | None:
        """The provinces to enter, and last of all the turns needed."""
        world = self._world
        origin = world.provinces[start]
        path = routes.route(world, world.lands[index], origin, world.provinces[goal])
        if path is None:
            return None
        return [*(step.index for step in path), routes.turns_along(world, origin, path)]

    def approaches(self, index: int, other: int) -> list[int]:
        lands = self._world.lands
        return [it.index for it in routes.approaches(self._world, lands[index], lands[other])]

    def price(self, index: int, what: str, province: int | None) -> int:
        world = self._world
        if province is None:
            return economy.settling_price(world.rules, world.lands[index])
        if what not in BUILDINGS:
            raise Mistake(suggestions.unknown("building", what, BUILDINGS))
        return economy.building_price(world.rules, world.provinces[province], what)

    def unknown(self, kind: str, name: str) -> str:
        world = self._world
        known = world.land_by_id.keys() if kind == "land" else world.province_by_id.keys()
        return suggestions.unknown(kind, name, known)

    def hint(self, word: str, names: str) -> str:
        return suggestions.hint(word, names.split("\n")[:5000] if names else ())

    def print(self, line: str) -> None:
        self.output(line)

    def slow_call(self, place: str | None) -> None:
        self.slow_place = place
