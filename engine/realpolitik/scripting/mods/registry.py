"""What mods declare while they load. Each public method is a host function."""

import re
import string
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

import msgspec

from realpolitik.errors import Problem
from realpolitik.files import type_check
from realpolitik.files.assignments import Assignment, leaves
from realpolitik.files.mods import Mod
from realpolitik.files.new_world import IDLE_AI
from realpolitik.files.toml_lines import KeyPath, dotted
from realpolitik.scripting.api import MOMENTS
from realpolitik.scripting.bridge.runtime import Mistake, Runtime
from realpolitik.scripting.mods.modules import Modules
from realpolitik.scripting.mods.settings import Settings
from realpolitik.support import suggestions
from realpolitik.world.events import COMMON_FIELDS, EVENT_TYPES, EventType, FieldType, ModFieldType
from realpolitik.world.rulebook import DIFFICULTIES, Institution, Technology
from realpolitik.world.state import World

_COST = 2000


@dataclass(frozen=True)
class Callback:
    number: int
    mod: str | None
    #: Where it was declared, as `file:line`.
    place: str | None
    #: Finishes "while ...". `{land}` stands for the land that it runs for.
    doing: str


@dataclass(frozen=True)
class Ai:
    name: str
    description: str
    turn: Callback
    start: Callback | None
    bonuses: Callback | None


class Registry:
    def __init__(
        self, runtime: Runtime, world: World, given: Mapping[str, Mod], settings: Settings
    ) -> None:
        self._world, self.settings = world, settings
        self.modules = Modules(runtime, given)
        self.loaded, self.owners = self.modules.loaded, self.modules.owners
        self.assignments: list[Assignment] = []
        self.ais: dict[str, Ai] = {}
        self.handlers: dict[str, list[Callback]] = defaultdict(list)
        self.event_types = dict(EVENT_TYPES)
        self.difficulties = list(DIFFICULTIES)
        #: Where each technology and institution of a mod's was declared.
        self.learning: dict[KeyPath, str] = {}
        runtime.offer(_COST, self.add_ai, self.add_handler, self.add_difficulty)
        runtime.offer(_COST, self.add_settings, self.set, takes_tables=True)
        runtime.offer(_COST, self.add_event, self.add_learning, takes_tables=True)

    def add_settings(self, owner: str, source: str, defaults: Any) -> dict[str, Any]:
        if not isinstance(defaults, dict):
            raise Mistake("mod.settings takes names and defaults, as in { margin = 2 }")
        return self.settings.declare(owner, defaults, source)

    def set(self, place: str | None, key: str, value: Any) -> None:
        for leaf, item in leaves({key.strip(): value}):
            if isinstance(item, float) and not abs(item) < 2**63:
                raise Mistake(f"{leaf} cannot be {item}")
            self.assignments.append(Assignment(leaf, item, place or "mod.set"))

    def add_ai(
        self, owner: str, place: str | None, name: str, description: str, *numbers: int | None
    ) -> None:
        if name == IDLE_AI or name in self.ais:
            by = self.ais[name].turn.place if name in self.ais else "the engine"
            raise Mistake(f"an AI named '{name}' is already declared, by {by}; choose another name")
        doings = ("{land} was deciding", "{land}'s AI was starting", "{land} was given its bonuses")
        turn, start, bonuses = (
            Callback(number, owner, place, doing) if number else None
            for number, doing in zip(numbers, doings, strict=True)
        )
        assert turn
        self.ais[name] = Ai(name, description, turn, start, bonuses)

    def add_handler(self, owner: str, place: str | None, name: str, number: int) -> None:
        self.handlers[name].append(Callback(number, owner, place, f"handling {name}"))

    def add_event(self, owner: str, name: str, options: dict[str, Any]) -> dict[str, FieldType]:
        if name in self.event_types or name in MOMENTS:
            by = self.event_types[name].mod if name in self.event_types else None
            raise Mistake(f"the event '{name}' is already declared, by {by or 'the engine'}")
        if not re.fullmatch(r"[\w.:-]+", name):
            raise Mistake(f"an event's name is one word, such as 'plague_ended', not '{name}'")
        further, kinds = options.get("fields", {}), get_args(ModFieldType)
        if not isinstance(further, dict) or any(kind not in kinds for kind in further.values()):
            raise Mistake(f'give fields as {{ deaths = "integer" }}; the types: {", ".join(kinds)}')
        if taken := sorted(further.keys() & {*COMMON_FIELDS, "further", "between", "after"}):
            raise Mistake(f"'{taken[0]}' already has a meaning for every event; leave it out")
        fields = COMMON_FIELDS | further
        if text := options.get("text"):
            _check_sentence(text, fields)
        meaning = options.get("description", "")
        self.event_types[name] = EventType(name, meaning, {}, fields, owner, text)
        return fields

    def add_learning(self, kind: str, place: str | None, name: str, definition: Any) -> None:
        def report(path: KeyPath, message: str) -> None:
            raise Mistake(f"{kind} {name}: {dotted(path) + ': ' if path else ''}{message}")

        if isinstance(definition, dict) and definition.get("requires") == {}:
            del definition["requires"]
        if kind == "technology":
            tidied = type_check.tidy(definition, Technology, report)
            self._world.technologies[name] = msgspec.convert(tidied, Technology)
        else:
            tidied = type_check.tidy(definition, Institution, report)
            self._world.institutions[name] = msgspec.convert(tidied, Institution)
        section = "technologies" if kind == "technology" else "institutions"
        self.learning[section, name] = place or kind

    def add_difficulty(self, name: str) -> None:
        if name not in self.difficulties:
            self.difficulties.append(name)

    def problems(self) -> Iterator[Problem]:
        """What can be seen to be wrong only once every mod has loaded."""
        yield from self.settings.problems()
        known = [*self.event_types, *MOMENTS]
        for name, handlers in self.handlers.items():
            if name not in known:
                yield Problem(suggestions.unknown("event", name, known), handlers[0].place or "")


def _check_sentence(text: str, fields: Mapping[str, FieldType]) -> None:
    try:
        parts = list(string.Formatter().parse(text))
    except ValueError as error:
        raise Mistake(
            f"the event's text has a stray brace ({error}); double it to show one"
        ) from None
    for _, name, spec, conversion in parts:
        if name is not None and (name not in fields or spec or conversion):
            raise Mistake(
                f"the event's text names no field in {{{name}}}{suggestions.hint(name, fields)}"
            )
