"""Lua source as tokens: enough to find the calls in an expression, and their literal arguments."""

import re
from typing import NamedTuple

KEYWORDS = frozenset(
    re.split(
        " ",
        "and break do else elseif end false for function goto if in local nil not or repeat "
        "return then true until while",
    )
)

_TOKEN = re.compile(
    r"""--\[(?P<comment_level>=*)\[.*?\](?P=comment_level)\] | --[^\n]*
      | (?P<string>"(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' | \[(?P<level>=*)\[.*?\](?P=level)\])
      | (?P<name>[A-Za-z_]\w*)
      | (?P<number>\.?\d(?:[eEpP][+-]|[\w.])*)
      | (?P<symbol>\.\.\.? | [=~<>]= | :: | \S)""",
    re.VERBOSE | re.DOTALL,
)
_OPENING = frozenset(("(", "{", "[", "function", "if", "do", "repeat"))
_CLOSING = frozenset((")", "}", "]", "end", "until"))


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


_NO_TOKEN = Token("", "", 0, 0)


class Tokens:
    """Of source that Lua has already accepted. A span is a `range` of positions."""

    def __init__(self, source: str) -> None:
        self._tokens = [
            Token(found.lastgroup, found[0], *found.span())
            for found in _TOKEN.finditer(source)
            if found.lastgroup and not found[0].startswith("--")
        ]
        #: For each opening bracket or block, where it closes.
        self.closer: dict[int, int] = {}
        opened = []
        for at, token in enumerate(self._tokens):
            if token.text in _OPENING:
                opened.append(at)
            elif token.text in _CLOSING and opened:
                self.closer[opened.pop()] = at

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, at: int) -> Token:
        return self._tokens[at] if 0 <= at < len(self._tokens) else _NO_TOKEN

    def items(self, bracket: int) -> list[range]:
        """What stands between the commas inside a bracket."""
        found, start, at = [], bracket + 1, bracket + 1
        while at < self.closer[bracket]:
            if self[at].text in (",", ";"):
                found.append(range(start, at))
                start = at + 1
            at = self.closer.get(at, at) + 1
        return [*found, range(start, at)] if start < at else found

    def arguments(self, at: int) -> list[range] | None:
        """Those of the call that opens here, in any of Lua's three forms. None if there is none."""
        if self[at].text == "(":
            return self.items(at)
        if self[at].text == "{" or self[at].kind == "string":
            return [range(at, self.closer.get(at, at) + 1)]
        return None

    def text(self, span: range) -> str | None:
        """The value, if the span is one plain string."""
        token = self[span.start]
        is_plain = token.kind == "string" and token.text[0] != "[" and "\\" not in token.text
        return token.text[1:-1] if is_plain and len(span) == 1 else None

    def is_table(self, span: range) -> bool:
        return self[span.start].text == "{" and self.closer.get(span.start) == span.stop - 1

    def fields(self, table: range) -> dict[str, range]:
        """The named fields of a table constructor."""
        found = {}
        for item in self.items(table.start):
            if self[item.start + 1].text == "=":
                found[self[item.start].text] = item[2:]
            elif self[item.start].text == "[" and (name := self.text(item[1:2])):
                found[name] = item[4:]
        return found

    def locals(self) -> set[str]:
        """Every name that is declared anywhere, whatever its scope."""
        names = set()
        for start, token in enumerate(self._tokens):
            if token.text in ("local", "for", "function"):
                at = start + 1
                while self[at].text in (",", "(") or self.is_name(at):
                    names.add(self[at].text)
                    at += 1
                    if self.is_name(at - 1) and self.is_name(at):
                        break
        return names

    def is_name(self, at: int) -> bool:
        return self[at].kind == "name" and self[at].text not in KEYWORDS
