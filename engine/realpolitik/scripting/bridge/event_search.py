"""The search of the history behind `happened` and `count`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.bridge.vocabulary import Vocabulary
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


@dataclass
class _Search:
    """A condition is asked after every turn, so each search goes on from where it stopped."""

    tests: list[Test]
    seen: int = 0
    first: int | None = None
    count: int = 0


class History:
    def __init__(self, world: World, vocabulary: Vocabulary) -> None:
        self._world, self._vocabulary = world, vocabulary
        self._searches: dict[str, _Search] = {}

    def search(self, type: str, filter: Any) -> dict[str, int | None]:
        key = repr((type, filter))
        if key not in self._searches:
            if len(self._searches) >= MOST_SEARCHES_KEPT:
                self._searches.clear()
            declared = self._vocabulary.event_type(type)
            if not isinstance(filter, dict):
                raise Mistake('a filter names its fields, as in { land = "aria" }')
            self._searches[key] = _Search([self._test(declared, *it) for it in filter.items()])
        search, events = self._searches[key], self._world.events
        for event in events[search.seen :]:
            if event.type == type and all(test(event) for test in search.tests):
                search.first, search.count = search.first or event.id, search.count + 1
        search.seen = len(events)
        return {"first": search.first, "count": search.count}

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
