"""Checking the names in an expression before it runs.

Running it is not enough: `and` and `or` skip whole parts, and a comparison with a misspelt string
is merely false. Either would let a misspelt `never` pass.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import get_args

from realpolitik.scripting import api
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.bridge.vocabulary import Vocabulary, demand
from realpolitik.scripting.expressions.tokens import Tokens
from realpolitik.support import suggestions
from realpolitik.world.events import EventType
from realpolitik.world.rulebook import RelationState, Rules

_SEARCHES = ("happened", "count")
_FUNCTIONS = {
    "land": api.CLASSES["world"].functions["land"],
    "province": api.CLASSES["world"].functions["province"],
    "relation": api.Function({"a": api.LAND, "b": api.LAND}, ("RelationState",), ""),
    "storage": api.Function({"name": "Mod"}, ("Stored",), ""),
}


@dataclass(frozen=True)
class _Known:
    """What can be told of a value from the source alone."""

    #: As the API's declaration has it, in lower case; or `stored`, `land id` and the like.
    type: str = ""
    event: EventType | None = None
    function: api.Function | None = None
    choices: tuple[object, ...] = ()


def _declared(lua_type: str) -> _Known:
    return _Known(lua_type.removesuffix("?").lower())


def _filters(tokens: Tokens) -> Iterator[dict[str, range]]:
    for at in range(len(tokens)):
        if tokens[at].text in _SEARCHES and tokens[at - 1].text not in (".", ":"):
            for argument in (tokens.arguments(at + 1) or [])[1:2]:
                if tokens.is_table(argument):
                    yield tokens.fields(argument)


def keeping_nils(source: str, vocabulary: Vocabulary) -> str:
    """Lua drops a nil field, and `{ after = happened(...) }` would then match every event."""
    tokens, insertions = Tokens(source), []
    for fields in _filters(tokens):
        for name, value in fields.items():
            if value and not vocabulary.is_boolean(name):
                insertions += [(tokens[value[0]].start, "("), (tokens[value[-1]].end, ") or {}")]
    for at, text in sorted(insertions, reverse=True):
        source = source[:at] + text + source[at:]
    return source


class Proofreader:
    def __init__(self, source: str, vocabulary: Vocabulary, globals: Collection[str]) -> None:
        self._tokens, self._vocabulary, self._globals = Tokens(source), vocabulary, globals

    def read(self) -> None:
        """Raises `Mistake` at the first name that cannot be right."""
        tokens, locals = self._tokens, self._tokens.locals()
        if not len(tokens):
            raise Mistake("the expression is empty")
        for at in range(len(tokens)):
            is_field = tokens[at - 1].text in (".", ":", "::", "goto") or tokens[at + 1].text == "="
            if tokens.is_name(at) and not is_field and tokens[at].text not in locals:
                self._chain(at)

    def _chain(self, start: int) -> None:
        """Follow a global through its fields and calls, as in `land("aria").capital.army`."""
        tokens, name = self._tokens, self._tokens[start].text
        if name not in self._globals and name not in api.WITHHELD:
            raise Mistake(f"'{name}' is not defined{self._hint(name)}")
        known = _Known(name if name in ("world", *_SEARCHES) else "", None, _FUNCTIONS.get(name))
        at = start + 1
        while True:
            if tokens[at].text in (".", ":"):
                known, at = self._member(known, tokens[at + 1].text), at + 2
                continue
            if tokens[at].text == "[":
                known = _Known(known.type.removesuffix("[]") if "[]" in known.type else "")
            elif (arguments := tokens.arguments(at)) is not None:
                known = self._call(known, arguments)
            else:
                break
            at = tokens.closer.get(at, at) + 1
        self._use(known, start - 1, at)

    def _hint(self, name: str) -> str:
        for kind in ("land", "province"):
            try:
                self._vocabulary.piece(kind, name)
            except Mistake:
                continue
            return f'; write "{name}" in quotes, or {kind}("{name}")'
        return suggestions.hint(name, self._globals)

    def _member(self, of: _Known, name: str) -> _Known:
        if of.type == "stored":
            self._vocabulary.mods_word("key", name)
            return _Known("stored value")
        if of.type == "event" and of.event:
            _demand_field(of.event.name, name, of.event.fields)
            return _Known("kind", of.event) if name == "kind" else _Known(of.event.fields[name])
        if of.type == "rules":
            _demand_field("rules", name, Rules.__struct_fields__)
        ruleset = self._vocabulary.ruleset
        if of.type == "buildings":
            _demand_field(of.type, name, ruleset.buildings)
            return _Known()
        if of.type.endswith(" fields"):
            fields = ruleset.fields(of.type.removesuffix(" fields"))
            _demand_field(of.type.replace(" ", "."), name, fields)
            return _Known(fields[name].type, choices=fields[name].choices)
        if of.type not in api.CLASSES:
            return _Known()
        declared = api.CLASSES[of.type]
        if name in declared.functions:
            return _Known(function=declared.functions[name])
        if of.type == "land" and name in ruleset.orders:
            raise Mistake(f"an expression cannot change the game, and {name} is an order")
        _demand_field(of.type, name, [*declared.fields, *declared.functions])
        if name in ("id", "fields"):
            return _Known(f"{of.type} {name}")
        return _Known("stored") if name == "memory" else _declared(declared.fields[name][0])

    def _call(self, called: _Known, arguments: list[range]) -> _Known:
        if called.type in _SEARCHES and arguments:
            event = self._search(*arguments[:2])
            return _Known("event" if called.type == "happened" else "a count", event)
        if not called.function:
            return _Known()
        for lua_type, argument in zip(called.function.parameters.values(), arguments, strict=False):
            if (text := self._tokens.text(argument)) is None:
                continue
            if lua_type == "Mod":
                self._vocabulary.mod(text)
            elif lua_type == "TreatyName":
                demand("treaty", text, self._vocabulary.ruleset.lasting_treaties())
            self._vocabulary.piece(lua_type.removesuffix("|string").lower(), text)
        return _declared(next(iter(called.function.returns), ""))

    def _search(self, name: range, filter: range | None = None) -> EventType | None:
        tokens, vocabulary = self._tokens, self._vocabulary
        if (text := tokens.text(name)) is None:
            return None
        event = vocabulary.event_type(text)
        fields = tokens.fields(filter) if filter and tokens.is_table(filter) else {}
        for field, value in fields.items():
            kind = vocabulary.filter_field(event, field)
            for each in tokens.items(value.start) if tokens.is_table(value) else [value]:
                if (text := tokens.text(each)) is not None:
                    vocabulary.piece(kind, text)
                    if field == "kind":
                        vocabulary.kind(event, text)
        return event

    def _use(self, known: _Known, before: int, after: int) -> None:
        tokens = self._tokens
        if known.type == "a count" and tokens[before].text == "not":
            raise Mistake("Lua counts 0 as true; write not happened(...), or count(...) == 0")
        if ".." in (tokens[before].text, tokens[after].text):
            return
        for sign, step in ((after, 1), (before, -1)):
            text = tokens.text(range(sign + step, sign + step + 1))
            is_whole = tokens[sign + 2 * step].text != ".."
            if tokens[sign].text in ("==", "~=") and text is not None and is_whole:
                self._comparison(known, text)

    def _comparison(self, known: _Known, text: str) -> None:
        if known.type in ("land", "province"):
            instead = f'{known.type}("{text}")'
            raise Mistake(f"a {known.type} is never equal to a string; compare it with {instead}")
        if known.type == "relationstate":
            demand("relation", text, get_args(RelationState))
        elif known.choices:
            demand("choice", text, [str(choice) for choice in known.choices])
        elif known.type == "kind" and known.event:
            self._vocabulary.kind(known.event, text)
        elif known.type == "stored value":
            self._vocabulary.mods_word("value", text)
        elif known.type.endswith(" id"):
            self._vocabulary.piece(known.type.removesuffix(" id"), text)


def _demand_field(owner: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise Mistake(f"{owner} has no field '{name}'{suggestions.hint(name, known)}")
