"""The names that mean something in one game. Each check raises `Mistake` at any other."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

from realpolitik.files.mods import bundled_mod, is_test
from realpolitik.rules.war.wars import GOALS
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.scripts import Scripts
from realpolitik.support import bundled, suggestions
from realpolitik.world.events import EventType, FieldType

_ORDER_BEHIND = {"offer": "offer", "deal": "offer", "goods": "offer", "ultimatum": "demand"}
_ALWAYS_CARRIED = ("id", "turn", "type", "reason", "cause")
#: How alike two words must be for one to be taken as a slip for the other.
_SLIP, _ID_SLIP = 0.8, 0.7
_QUOTED = re.compile(r"""["']([\w-]+)["']""")


@lru_cache(maxsize=512)
def _words(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", code))


def demand(what: str, word: str, known: Collection[str]) -> None:
    if word not in known:
        raise Mistake(suggestions.unknown(what, word, known))


class Vocabulary:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts, self._world, self._registry = scripts, scripts.world, scripts.registry
        self.ruleset = scripts.world.ruleset
        scripts.runtime.offer(10_000, self.may_be_born)

    def piece(self, kind: str, id: str) -> None:
        """Checks the id of a land or a province, and passes anything else."""
        if kind == "land" and id not in self._world.land_by_id and self.may_be_born(id):
            return
        if kind == "land":
            demand(kind, id, self._world.land_by_id)
        elif kind == "province":
            demand(kind, id, self._world.province_by_id)

    def may_be_born(self, id: str) -> bool:
        """A mod may build an id from parts, so only a near miss is taken for a slip."""
        if id in self._scripts.foretold or not self._registry.founds_lands:
            return id in self._scripts.foretold
        files = (file for mod in self._registry.loaded.values() for file in mod.files.values())
        quoted = {
            word for file in files if "new_land" in file.text for word in _QUOTED.findall(file.text)
        }
        for near in get_close_matches(id, [*self._world.land_by_id, *quoted], n=1, cutoff=_ID_SLIP):
            # Such as land.id .. "_rebels", or "rebels_" .. n.
            return near == id or bool(
                re.fullmatch(
                    rf"{re.escape(near.rstrip('_'))}[_\d].*|.*_{re.escape(near.lstrip('_'))}", id
                )
            )
        return True

    def mod(self, name: str) -> None:
        demand("mod", name, self._registry.loaded)

    def event_type(self, name: str) -> EventType:
        demand("event type", name, self.ruleset.events)
        return self.ruleset.events[name]

    def filter_field(self, event: EventType, name: str) -> FieldType:
        """The field's type. One that such an event never carries could match nothing."""
        is_open = event.mod or event.name == "strategy_changed"
        known = [*(event.fields if is_open else (*_ALWAYS_CARRIED, *event.roles)), "after"]
        if "other" in known:
            known.append("between")
        if name not in known:
            raise Mistake(f"{event.name} has no field '{name}'{suggestions.hint(name, known)}")
        return event.fields.get(name, "land" if name == "between" else "integer")

    def is_boolean(self, field: str) -> bool:
        types = self.ruleset.events.values()
        return any(each.fields.get(field) == "boolean" for each in types)

    def fixed_kind(self, event: EventType, kind: str) -> None:
        """Checks a `kind` where the engine knows them all."""
        if not event.mod and event.name in ("treaty_signed", "treaty_ended"):
            demand("treaty", kind, self.ruleset.lasting_treaties())
        elif known := self._kinds(event):
            demand(f"kind of {event.name}", kind, known)

    def _kinds(self, event: EventType) -> Collection[str]:
        family = _ORDER_BEHIND.get(event.name.partition("_")[0])
        if family and not event.mod:
            return self.ruleset.choices(self.ruleset.orders[family])["kind"]
        listed: dict[str, Collection[str]] = {
            "goal_stated": GOALS,
            "war_ended": GOALS,
            "order_refused": self.ruleset.orders,
            "troops_deserted": self.ruleset.units,
            "technology_learned": self.ruleset.technologies,
            "institution_adopted": self.ruleset.institutions,
        }
        named = re.findall(r"`(\w+)`", event.roles.get("kind", ""))
        grounds = self.ruleset.grounds if event.name == "war_declared" else ()
        return listed.get(event.name) or [*named, *grounds]

    def kind(self, event: EventType, kind: str) -> None:
        self.fixed_kind(event, kind)
        if event.mod:
            self.mods_word(f"kind of {event.name}", kind)
        elif event.name == "strategy_changed" and not self._is_in_code(kind):
            states = {name for _, group, name in self._scripts.counters() if group == "state"}
            raise Mistake(f"no mod names a state '{kind}'{suggestions.hint(kind, states)}")

    def mods_word(self, what: str, word: str) -> None:
        """Mods declare neither kinds nor stored keys, so all that can be caught is a slip."""
        is_id = word in self._world.land_by_id or word in self._world.province_by_id
        if is_id or self._is_in_code(word) or self._is_stored(word):
            return
        known = sorted({each for words in self._code() for each in words})
        for near in get_close_matches(word, known, n=1, cutoff=_SLIP):
            # Such as "level_" .. n.
            if not (word.startswith(near) and (near.endswith("_") or word[len(near) :].isdigit())):
                raise Mistake(f"no mod names a {what} '{word}'; did you mean '{near}'?")

    def _is_stored(self, word: str) -> bool:
        return word in _words.__wrapped__(repr(self._scripts.stored.capture()))

    def _is_in_code(self, text: str) -> bool:
        return any(_words(text) <= words for words in self._code())

    def _code(self) -> Iterable[frozenset[str]]:
        # The bundled mods count even when not loaded, as when a control makes every land idle.
        for mod in (*self._registry.loaded.values(), *map(bundled_mod, bundled.libraries())):
            yield from (_words(file.text) for name, file in mod.files.items() if not is_test(name))
