"""The search of the history behind `happened` and `count`."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.bridge.vocabulary import Vocabulary, demand
from realpolitik.world.events import Event, EventType, FieldType
from realpolitik.world.state import World

Test = Callable[[Event], bool]

MOST_SEARCHES_KEPT = 1000

_PYTHON_TYPES: dict[FieldType, tuple[type, ...]] = {
    "land": (str,),
    "province": (str,),
    "string": (str,),
    "integer": (int, float),
    "number": (int, float),
    "boolean": (bool,),
}


#: The fields of a filter that only say when. They often slide, as in `after = world.turn - 10`.
_TIMES = ("after", "turn")


@dataclass
class _Search:
    """A condition is asked after every turn, so each search goes on from where it stopped."""

    tests: list[Test]
    seen: int = 0
    found: list[Event] = field(default_factory=list)


class History:
    def __init__(self, world: World, vocabulary: Vocabulary) -> None:
        self._world, self._vocabulary = world, vocabulary
        self._searches: dict[str, _Search] = {}

    def search(self, type: str, filter: Any) -> dict[str, int | None]:
        declared = self._vocabulary.event_type(type)
        if not isinstance(filter, dict):
            raise Mistake('a filter names its fields, as in { land = "aria" }')
        times = {
            name: self._test(declared, name, filter[name]) for name in _TIMES if name in filter
        }
        found = self._matches(
            type, declared, {key: filter[key] for key in filter if key not in times}
        )
        # Events are in the order of their turns, so those of a span of time lie together.
        start = bisect_left(found, True, key=times["after"]) if "after" in times else 0
        end = len(found)
        if "turn" in times:
            turn = math.inf if filter["turn"] == {} else filter["turn"]
            start = bisect_left(found, True, start, key=lambda event: event.turn >= turn)
            end = bisect_left(found, True, start, key=lambda event: event.turn > turn)
        return {"first": found[start].id if start < end else None, "count": end - start}

    def _matches(self, type: str, declared: EventType, filter: dict[str, Any]) -> list[Event]:
        key = repr((type, filter))
        if key not in self._searches:
            if len(self._searches) >= MOST_SEARCHES_KEPT:
                self._searches.clear()
            tests = [self._test(declared, *entry) for entry in filter.items()]
            cause = filter.get("cause")
            # Nothing comes before its cause.
            skipped = cause.get("event") if isinstance(cause, dict) else cause
            self._searches[key] = _Search(tests, max(0, skipped) if isinstance(skipped, int) else 0)
        search, events = self._searches[key], self._world.events
        for event in events[search.seen :]:
            if event.type == type and all(test(event) for test in search.tests):
                search.found.append(event)
        search.seen = len(events)
        return search.found

    def _test(self, declared: EventType, name: str, wanted: Any) -> Test:
        kind = self._vocabulary.filter_field(declared, name)
        # What proofreading puts in the place of a nil.
        if wanted == {}:
            return lambda _: False
        if name == "between":
            if not isinstance(wanted, list) or len(wanted) != 2 or wanted[0] == wanted[1]:
                raise Mistake('between takes two lands, as in { "aria", "borea" }')
            pair = {self._checked(name, each, kind) for each in wanted}
            return lambda event: {event.land, event.other} == pair
        if kind == "goods":
            good = self._checked(name, wanted, "string")
            demand("resource", good, self._world.ruleset.resources)
            return lambda event: good in (getattr(event, name) or ())
        if kind == "amounts":
            raise Mistake(f"a filter cannot ask for the {name}; read it from the event")
        if name in ("decision", "option") and not declared.mod:
            ruleset = self._world.ruleset
            demand(
                name,
                self._checked(name, wanted, kind),
                ruleset.choices(ruleset.orders["decide"])[name],
            )
        if kind == "provinces":
            among = self._checked(name, wanted, "province")
            return lambda event: among in (getattr(event, name) or ())
        earlier = wanted.get("event") if isinstance(wanted, dict) else None
        if name == "after" and earlier:
            return lambda event: bool(event.id > earlier)
        value = earlier if name == "cause" and earlier else self._checked(name, wanted, kind)
        if name == "after":
            return lambda event: bool(event.turn > value)
        if name == "cause":
            return lambda event: self._follows_from(event, value)
        if name == "kind":
            self._vocabulary.fixed_kind(declared, value)
        return lambda event: bool(getattr(event, name, None) == value)

    def _checked(self, name: str, value: Any, kind: FieldType) -> Any:
        if type(value) not in _PYTHON_TYPES[kind]:
            wanted = {"after": "a turn or an event", "cause": "an event"}.get(name)
            raise Mistake(f"the filter's {name} takes {wanted or f'one {kind}'}, not {value!r}")
        self._vocabulary.piece(kind, value)
        return value

    def _follows_from(self, event: Event, cause: int) -> bool:
        while event.cause and event.cause > cause:
            event = self._world.events[event.cause - 1]
        return event.cause == cause
