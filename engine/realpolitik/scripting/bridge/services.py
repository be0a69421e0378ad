"""What mods ask of the engine during play. Each public method is a host function.

Lands and provinces arrive as their indexes, already checked by the Lua side.
"""

import json
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from realpolitik.rules import delegation, knowledge, orders, readings, turn
from realpolitik.rules.orders import Order, Verdict
from realpolitik.rules.war import routes
from realpolitik.scripting.bridge.mirror import Mirror
from realpolitik.scripting.bridge.runtime import Runtime, as_lists
from realpolitik.support import suggestions
from realpolitik.world import snapshot
from realpolitik.world.pieces import Land, Province
from realpolitik.world.records import to_record
from realpolitik.world.state import World

#: In instructions of the budget, for each province that a search goes through.
SEARCH_COST = 10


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
    if isinstance(value, dict):
        return ",".join(f"{name}:{amount}" for name, amount in sorted(value.items()))
    return value.id if isinstance(value, Land | Province) else value


class Services:
    def __init__(self, runtime: Runtime, world: World, mirror: Mirror) -> None:
        self._world, self._mirror, self._orders = world, mirror, world.ruleset.orders
        self._pieces: dict[str, Any] = {"land": world.land_by_index, "province": world.provinces}
        self.output: Callable[[str], None] = lambda _: None
        self.notes: list[Note] = []
        #: Where the running callback last began a call that may not come back.
        self.slow_place: str | None = None
        #: How many provinces have been searched for it.
        self.searched = 0
        #: How many callbacks are running, one inside another; and whose AI the outermost is.
        self.depth = 0
        self.mover: Land | None = None
        self._owe = runtime.owe
        # A call costs about its time in Lua instructions, so the budget stops a loop of them too.
        searching = 300 + 4 * min(len(world.provinces), 500)
        runtime.offer(300, self.order, self.can, self.event, self.slow_call)
        runtime.offer(300, self.ultimatums, self.reading, self.distances, self.route)
        runtime.offer(searching, self.approaches)
        runtime.offer(10_000, self.unknown, self.hint)
        runtime.offer(2000, self.print)
        runtime.offer(10 * searching, self.cut, takes_tables=True)
        runtime.offer(100, self.note, takes_tables=True)

    def _resolved(self, order: Order, values: tuple[Any, ...]) -> list[Any]:
        pieces, blanks = order.layouts[len(values)]
        resolved = [*values, *blanks]
        for at, kind in pieces:
            if (value := values[at]) is None:
                continue
            if kind == "provinces":
                resolved[at] = [self._world.provinces[int(index)] for index in value.split()]
            elif kind == "goods":
                resolved[at] = json.loads(value)
            else:
                resolved[at] = self._pieces[kind][value]
        return resolved

    def _charge_for_searches(self) -> None:
        searches = self._world.searches
        self._owe(SEARCH_COST * searches.work)
        self.searched, searches.work = self.searched + searches.work, 0

    def _judge(self, land: Land, order: Order, values: list[Any]) -> Verdict:
        is_shared = land.withheld and land is self.mover and self.depth == 1
        if is_shared and (refusal := delegation.refusal(land, order)):
            return refusal
        verdict = orders.judge(self._world, land, order, values)
        if self._world.searches.work:
            self._charge_for_searches()
        return verdict

    def order(self, index: int, name: str, traced_at: str | None, *values: Any) -> str | None:
        world, order = self._world, self._orders[name]
        land, resolved = world.land_by_index[index], self._resolved(order, values)
        verdict = self._judge(land, order, resolved)
        if traced_at:
            self._note_order(land, name, traced_at, resolved, verdict)
        if isinstance(verdict, str):
            return verdict
        turn.carry_out(world, verdict)
        self._mirror.update()
        return None

    def _note_order(
        self, land: Land, name: str, place: str, values: list[Any], verdict: Verdict
    ) -> None:
        arguments = {
            parameter: _named(value)
            for parameter, value in zip(self._orders[name].parameters, values, strict=True)
            if value is not None
        }
        other = arguments.get("other")
        if name == "march" and values[1].owner not in (None, land):
            other = values[1].owner.id
        text = " ".join([name, *(f"{key}={value}" for key, value in arguments.items())])
        refusal = verdict if isinstance(verdict, str) else None
        now, seen = self._world.turn, len(self._world.events)
        self.notes.append(Note(now, land.id, other, place, text, arguments, name, refusal, seen))

    def can(self, index: int, name: str, *values: Any) -> str | None:
        land, order = self._world.land_by_index[index], self._orders[name]
        verdict = self._judge(land, order, self._resolved(order, values))
        return verdict if isinstance(verdict, str) else None

    def note(
        self, index: int, other: int | None, place: str | None, text: str, details: Any
    ) -> None:
        world = self._world
        about = None if other is None else world.land_by_index[other].id
        land, seen = world.land_by_index[index].id, len(world.events)
        self.notes.append(Note(world.turn, land, about, place, text, details, after_event=seen))

    def _sight(self, viewer: int | None) -> knowledge.Sight:
        return knowledge.Sight(
            self._world, None if viewer is None else self._pieces["land"][viewer]
        )

    def ultimatums(
        self, index: int | None, is_sent: bool, viewer: int | None
    ) -> list[dict[str, Any]] | None:
        return [
            msgspec.structs.asdict(to_record(demand, snapshot.UltimatumRecord))
            for demand in self._sight(viewer).ultimatums()
            if index in (None, (demand.land if is_sent else demand.other).index)
        ] or None

    def reading(self, what: str, index: int, name: str) -> Any:
        piece = self._pieces[what][index]
        found = readings.reader(type(piece), name)(self._world, piece)
        # Only lists hold records or tuples, which Lua cannot take as they are.
        return as_lists(found) if type(found) is list else found

    def event(self, id: int, viewer: int | None) -> dict[str, Any] | None:
        if not 0 < id <= len(self._world.events):
            return None
        event = self._world.events[id - 1]
        if viewer is None:
            return event.as_dict()
        sight = self._sight(viewer)
        return sight.event(event).as_dict() if sight.knows(event) else None

    def distances(self, source: int) -> dict[int, int]:
        found = self._world.atlas.distances(source)
        self._world.searches.work += len(found)
        self._charge_for_searches()
        return found

    def cut(self, sources: Any, sinks: Any, passable: Any, capacities: Any) -> list[int] | None:
        """The provinces of the cut, and last of all the flow."""
        limits = dict(zip(passable, capacities, strict=True))
        found = self._world.atlas.cut(sources, sinks, limits)
        return [*found[1], found[0]] if found else None

    def route(self, index: int, start: int, goal: int) -> list[int] | None:
        """The provinces to enter, and last of all the turns needed."""
        world = self._world
        land = world.land_by_index[index]
        found = routes.route(world, land, world.provinces[start], world.provinces[goal])
        self._charge_for_searches()
        return [*(step.index for step in found.path), found.turns] if found else None

    def approaches(self, index: int, other: int) -> list[int]:
        lands = self._world.land_by_index
        return [
            province.index
            for province in routes.approaches(self._world, lands[index], lands[other])
        ]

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
