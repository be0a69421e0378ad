"""Lua that reads a game and cannot change it: conditions, metrics and console lines."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from realpolitik import spelling
from realpolitik.errors import ModError, Problem, ScenarioError
from realpolitik.scripting.registry import Callback
from realpolitik.scripting.runtime import Mistake
from realpolitik.scripting.scripts import Scripts
from realpolitik.world.events import Event, FieldType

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


class Unfinished(ScenarioError):
    """A console line that more text could complete."""


@dataclass
class _Search:
    """A condition is asked after every turn, so each search goes on from where it stopped."""

    tests: list[Test]
    seen: int = 0
    first: int | None = None
    count: int = 0


class Questions:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts, self._world = scripts, scripts.world
        self._compiled: dict[str, Callback] = {}
        self._searches: dict[str, _Search] = {}
        scripts.runtime.offer(1000, self.search, takes_tables=True)
        self._lua = scripts.runtime.module("questions")

    def evaluate(self, expression: str) -> Any:
        if expression not in self._compiled:
            number = self._lua.compile(expression, "expression")
            if isinstance(number, str):
                raise ScenarioError(Problem(number.partition(": ")[2], key=expression))
            self._compiled[expression] = Callback(number, None, None, f"evaluating {expression}")
        return (self._ask(self._compiled[expression], expression) or {}).get("value")

    def answer(self, line: str) -> str:
        """Run a console line, and give what it returns as readable text."""
        if mistake := self._lua.type(line):
            kind = Unfinished if mistake.endswith("<eof>") else ScenarioError
            raise kind(mistake.partition(": ")[2])
        return self._ask(Callback(self._lua.run_typed, None, None, "running a line"), "") or ""

    def _ask(self, callback: Callback, expression: str) -> Any:
        try:
            self._scripts.call(callback)
        except ModError as error:
            raise ScenarioError(Problem(error.message, key=expression)) from None
        return self._scripts.runtime.result()

    def search(self, type: str, filter: Any) -> dict[str, int | None]:
        """The host function behind `happened` and `count`."""
        key = repr((type, filter))
        if key not in self._searches:
            if len(self._searches) >= MOST_SEARCHES_KEPT:
                self._searches.clear()
            self._searches[key] = _Search(self._tests(type, filter))
        search, events = self._searches[key], self._world.events
        for event in events[search.seen :]:
            if event.type == type and all(test(event) for test in search.tests):
                search.first, search.count = search.first or event.id, search.count + 1
        search.seen = len(events)
        return {"first": search.first, "count": search.count}

    def _tests(self, type: str, filter: Any) -> list[Test]:
        types = self._scripts.registry.event_types
        if type not in types:
            raise Mistake(spelling.unknown("event type", type, types))
        if not isinstance(filter, dict):
            raise Mistake('a filter names its fields, as in { land = "aria" }')
        fields = types[type].fields
        tests = []
        for name, wanted in filter.items():
            if name not in (known := [*fields, "between", "after"]):
                raise Mistake(f"{type} has no field '{name}'{spelling.hint(name, known)}")
            tests.append(self._test(name, wanted, fields.get(name, "land")))
        return tests

    def _test(self, name: str, wanted: Any, kind: FieldType) -> Test:
        if name == "between":
            if not isinstance(wanted, list) or len(wanted) != 2:
                raise Mistake('between takes two lands, as in { "aria", "borea" }')
            pair = {self._checked(name, each, "land") for each in wanted}
            return lambda event: {event.land, event.other} == pair
        earlier = wanted.get("event") if isinstance(wanted, dict) else None
        if name == "after" and earlier:
            return lambda event: bool(event.id > earlier)
        if name == "after":
            turn = self._checked(name, wanted, "integer")
            return lambda event: bool(event.turn > turn)
        if name == "cause":
            cause = earlier or self._checked(name, wanted, "integer")
            return lambda event: self._follows_from(event, cause)
        value = self._checked(name, wanted, kind)
        return lambda event: bool(getattr(event, name, None) == value)

    def _checked(self, name: str, value: Any, kind: FieldType) -> Any:
        if type(value) not in _PYTHON_TYPES[kind]:
            raise Mistake(f"the filter's {name} must be of type {kind}, not {value!r}")
        known = {
            "land": self._world.land_by_id.keys(),
            "province": self._world.province_by_id.keys(),
        }
        if kind in known and value not in known[kind]:
            raise Mistake(spelling.unknown(kind, value, known[kind]))
        return value

    def _follows_from(self, event: Event, cause: int) -> bool:
        while event.cause and event.cause > cause:
            event = self._world.events[event.cause - 1]
        return event.cause == cause
