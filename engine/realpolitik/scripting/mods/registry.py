"""What mods declare while they load. The methods that it offers are host functions."""

import re
import string
import warnings
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_args

import msgspec

from realpolitik.errors import GameWarning, Problem
from realpolitik.files import type_check
from realpolitik.files.assignments import Assignment, leaves
from realpolitik.files.mods import Mod
from realpolitik.files.toml_lines import KeyPath, dotted
from realpolitik.rules.edits.keys import Keys
from realpolitik.scripting.api import MOMENTS
from realpolitik.scripting.bridge.faults import split_place
from realpolitik.scripting.bridge.runtime import Mistake, Runtime
from realpolitik.scripting.mods.modules import Modules
from realpolitik.scripting.mods.settings import Settings
from realpolitik.support import bundled, suggestions
from realpolitik.world.events import (
    COMMON_FIELDS,
    LEAST_IMPORTANT,
    Declared,
    EventType,
    ModFieldType,
)
from realpolitik.world.rulebook import DIFFICULTIES, Institution, Technology
from realpolitik.world.ruleset import IDLE_AI
from realpolitik.world.state import World

_COST = 2000
#: Lua cannot tell an empty list from an empty table.
_LISTS = ("requires", "choices", "arguments", "beats")

Definition = TypeVar("Definition")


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


class Described(Keys, frozen=True, kw_only=True):
    description: str = ""


def check_name(what: str, name: str, reserved: Container[str] = ()) -> None:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise Mistake(
            f"the name of the {what} must be one word, such as 'royal_visit', not '{name}'"
        )
    if name in reserved:
        raise Mistake(f"'{name}' already has a meaning; give the {what} another name")


def read_definition(what: str, given: Any, keys: type[Definition]) -> Definition:
    def report(path: KeyPath, message: str) -> None:
        raise Mistake(f"{what}: {dotted(path) + ': ' if path else ''}{message}")

    if isinstance(given, dict):
        given = {key: value for key, value in given.items() if not (key in _LISTS and value == {})}
    return msgspec.convert(type_check.tidy(given, keys, report), keys)


class Registry:
    def __init__(
        self, runtime: Runtime, world: World, given: Mapping[str, Mod], settings: Settings
    ) -> None:
        self._ruleset, self.settings = world.ruleset, settings
        self.modules = Modules(runtime, given)
        self.loaded, self.owners = self.modules.loaded, self.modules.owners
        self.assignments: list[Assignment] = []
        self.ais: dict[str, Ai] = {}
        self._ruleset.ais.update(bundled.ais())
        #: The bundled mods that nothing listed, and that were loaded because something wanted them.
        self.unlisted: set[str] = set()
        #: By type of event, and by moment, once they are arranged.
        self.handlers: dict[str, list[Callback]] = {}
        self.moments: dict[str, list[Callback]] = {}
        self._listeners: list[tuple[str, Callback]] = []
        self.has_changed_ruleset = False
        #: They wait for the last loading, which has the final settings.
        self._held_warnings: list[str] | None = []
        self._warned: set[str | None] = set()
        self.difficulties = list(DIFFICULTIES)
        #: Where each technology, institution and building of a mod's was declared.
        self.learning: dict[KeyPath, str] = {}
        runtime.offer(
            _COST, self.add_ai, self.add_handler, self.add_migration, self.add_difficulty, self.warn
        )
        runtime.offer(_COST, self.add_settings, self.set, takes_tables=True)
        runtime.offer(_COST, self.add_event, self.add_learning, takes_tables=True)

    @cached_property
    def founds_lands(self) -> bool:
        """Whether a mod may. Until it does, the ids that it will give them cannot be known."""
        return any(
            "new_land" in file.text for mod in self.loaded.values() for file in mod.files.values()
        )

    def warn(self, place: str | None, text: str) -> None:
        """Once for each place, since a mistake in a handler recurs every turn."""
        if self._held_warnings is not None:
            self._held_warnings.append(str(Problem(text, place or "")))
        elif place not in self._warned:
            self._warned.add(place)
            warnings.warn(str(Problem(text, place or "")), GameWarning, stacklevel=1)

    def claim(self, section: str, entry: Declared) -> None:
        """Add to the ruleset, in which a name has one meaning."""
        entries: dict[str, Declared] = getattr(self._ruleset, section)
        if earlier := entries.get(entry.name):
            raise self._clash(entry, earlier)
        entries[entry.name] = entry
        self.has_changed_ruleset |= section != "events"
        self.learning[section, entry.name] = entry.place or section

    def _clash(self, entry: Declared, earlier: Declared) -> Mistake:
        by = f"{earlier.mod} ({earlier.place})" if earlier.mod else "the engine"
        # Nobody can edit a bundled mod, so it is the other's name that must change.
        is_bundled = self.modules.mod(entry.mod or "").path is None
        owner = earlier.mod if is_bundled and earlier.mod else entry.mod
        other_name = re.sub(r"\W", "_", f"{owner}_{entry.name}")
        return Mistake(
            f"the {entry.sort} '{entry.name}' is already declared, by {by}; "
            f"rename it throughout the mod {owner}, such as to '{other_name}'"
        )

    def add_settings(self, owner: str, source: str, defaults: Any, copies: Any) -> dict[str, Any]:
        if not isinstance(defaults, dict):
            raise Mistake("mod.settings takes names and defaults, as in { margin = 2 }")
        self.settings.introduce(self.modules.mod(owner))
        values = self.settings.declare(owner, defaults, source)
        for copy, original in copies.items() if isinstance(copies, dict) else ():
            self.settings.credit(f"{owner}.{copy}", f"{owner}.{original}")
        return values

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
        self._ruleset.ais.add(name)

    def add_handler(self, owner: str, place: str | None, name: str, number: int) -> None:
        doing = "{land}'s turn began" if name == "land_turn" else f"handling {name}"
        self._listeners.append((name, Callback(number, owner, place, doing)))

    def add_migration(self, owner: str, place: str | None, number: int) -> None:
        self._listeners.append(("", Callback(number, owner, place, "migrating a save")))

    def arrange_handlers(self) -> None:
        # A mod that requires another half-way has declared some handlers before that one's. And
        # when an unlisted one was loaded depends on whether the game has been saved since.
        listed = [name for name in self.loaded if name not in self.unlisted]
        position = {name: at for at, name in enumerate([*listed, *sorted(self.unlisted)])}
        handlers, moments = defaultdict(list), defaultdict(list)
        for name, handler in sorted(self._listeners, key=lambda each: position[each[1].mod or ""]):
            if name in self._ruleset.events:
                handlers[name].append(handler)
            else:
                moments[name or "migrate"].append(handler)
        self.handlers.update(handlers)
        self.moments.update(moments)

    def finish(self) -> None:
        self.arrange_handlers()
        held, self._held_warnings = self._held_warnings, None
        for text in held or ():
            warnings.warn(text, GameWarning, stacklevel=1)

    def add_event(
        self, owner: str, place: str, name: str, options: dict[str, Any]
    ) -> dict[str, Any]:
        """Gives the type of each of its fields, and the fields that its sentence names."""
        if not re.fullmatch(r"[\w.:-]+", name):
            raise Mistake(f"an event's name is one word, such as 'plague_ended', not '{name}'")
        further, kinds = options.get("fields", {}), get_args(ModFieldType)
        if not isinstance(further, dict) or any(kind not in kinds for kind in further.values()):
            raise Mistake(f'give fields as {{ deaths = "integer" }}; the types: {", ".join(kinds)}')
        if taken := sorted(further.keys() & {*COMMON_FIELDS, "further", "between", "after"}):
            raise Mistake(f"'{taken[0]}' already has a meaning for every event; leave it out")
        fields = COMMON_FIELDS | further
        text, importance = options.get("text"), options.get("importance")
        named = names_in_text("event", text or "")
        for key in (key for key in named if key not in fields):
            hint = suggestions.hint(key, fields)
            remedy = f'`fields = {{ {key} = "integer" }}` would declare it'
            raise Mistake(f"the event's text names no field in {{{key}}}{hint} ({remedy})")
        if importance is not None and not 1 <= importance <= LEAST_IMPORTANT:
            raise Mistake(f"an event's importance is from 1, the most, to {LEAST_IMPORTANT}")
        meaning, secret = options.get("description", ""), options.get("secret", False)
        keys = {"importance": importance, "secret": secret, "mod": owner, "place": place}
        event = EventType(name, meaning, {}, fields, text, **keys)
        if name in MOMENTS:
            raise self._clash(event, Declared(name, ""))
        self.claim("events", event)
        return {
            "fields": fields,
            "needed": [key for key in named if key not in ("id", "turn", "type")],
        }

    def add_learning(self, kind: str, place: str | None, name: str, definition: Any) -> None:
        section = "technologies" if kind == "technology" else "institutions"
        keys: type = Technology if kind == "technology" else Institution
        getattr(self._ruleset, section)[name] = read_definition(f"{kind} {name}", definition, keys)
        earlier, place = self.learning.get((section, name)), place or kind
        if earlier and self.owners.get(split_place(earlier)[0] or "") != self.owners.get(
            split_place(place)[0] or ""
        ):
            self.warn(
                place, f"this {kind} '{name}' wins over that of {earlier}, which loaded first"
            )
        self.learning[section, name], self.has_changed_ruleset = place, True

    def add_difficulty(self, name: str) -> None:
        if name not in self.difficulties:
            self.difficulties.append(name)

    def problems(self) -> Iterator[Problem]:
        """What can be seen to be wrong only once every mod has loaded."""
        known = [*self._ruleset.events, *MOMENTS]
        for name, handler in self._listeners:
            if name and name not in known:
                yield Problem(suggestions.unknown("event", name, known), handler.place or "")
        for name, bans in self._ruleset.bans.items():
            if name not in (orders := self._ruleset.orders):
                yield Problem(suggestions.unknown("order", name, orders), bans[0].place or "")


def names_in_text(what: str, text: str) -> list[str]:
    """What stands in braces in a mod's sentence."""
    try:
        parts = list(string.Formatter().parse(text))
    except ValueError as error:
        raise Mistake(
            f"the {what}'s text has a stray brace ({error}); double it to show one"
        ) from None
    for _, name, spec, conversion in parts:
        if name is not None and (not name.isidentifier() or spec or conversion):
            raise Mistake(f"the {what}'s text names no field in {{{name}}}; write one plain name")
    return [name for _, name, _, _ in parts if name]
