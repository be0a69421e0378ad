"""Reading TOML, and finding the line on which a key stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import tomli

from realpolitik.errors import Problem, ScenarioError

KeyPath = tuple[str | int, ...]

_COMMENT_OR_TEXT = r'''\#[^\n]* | """(?:[^\\]|\\.)*?"{3,5} | \'\'\'.*?'{3,5}
    | "(?:[^"\\]|\\.)*" | '[^']*' '''
_TOKEN = re.compile(
    _COMMENT_OR_TEXT + r"""| \n+ | [\[\]{}=,.] | [^\s\[\]{}=,.\#"']+""", re.VERBOSE | re.DOTALL
)
# Up to the next line that is surely a table's header, and no list inside a list.
_TABLE = re.compile(
    rf"""(?: [^\#"'\n]+ | {_COMMENT_OR_TEXT}
        | \n(?![ \t]*\[\[?(?!true|false|inf|nan)[a-z]) )* \n?""",
    re.VERBOSE | re.DOTALL,
)

# What the parser says, what the line looks like, and what probably went wrong.
_LIKELY_FIXES = (
    (r"", r"[\u201c\u201d\u2018\u2019]", 'use straight quotes (") rather than curly ones'),
    (r"", r"^\s*```", "remove the lines of backticks that came with the copy"),
    (r"", r"\u00a0", "replace the no-break space with an ordinary one"),
    (r"twice|overwrite|[Dd]uplicate", r"", "each key and table may be given only once"),
    (r"Invalid value", r"=\s*(?i:true|false)\b", "write true and false in lower case"),
    (r"Invalid value", r"[=\[,]\s*[^\W\d]", 'text needs quotes, as in owner = "aria"'),
    (r"Unescaped|hex", r"\\", "write paths with / or in 'single quotes'"),
    (r"newline", r"\d[, ]\d{3}", "write large numbers as 50_000 or 50000"),
    (r"Illegal character|Unterminated", r"", "close the quotes"),
    (r"Unclosed|Expected '\]", r"", "check its commas and closing brackets"),
    (r"Expected '='", r"", 'write key = value; a key with spaces or accents needs "quotes"'),
)


def dotted(path: KeyPath) -> str:
    """`orders[2].land`, counting entries from 1 as a person does."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
    return "".join(parts).removeprefix(".")


@dataclass
class TomlFile:
    name: str
    text: str
    _lines: dict[str, dict[KeyPath, int]] = field(default_factory=dict, repr=False, compare=False)

    def parse(self) -> dict[str, Any]:
        try:
            return tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            line = self.text.split("\n")[error.lineno - 1]
            message = f"not valid TOML at column {error.colno}: {error.msg}"
            for said, looks, fix in _LIKELY_FIXES:
                if re.search(said, error.msg) and re.search(looks, line):
                    message += f"; {fix}"
                    break
            raise ScenarioError(Problem(message, self.name, error.lineno)) from None
        except (RecursionError, ValueError):
            problem = Problem("a value is nested too deeply, or has too many digits", self.name)
            raise ScenarioError(problem) from None

    def nearest(self, path: KeyPath) -> tuple[int, int | None]:
        """How much of the path this file has, and the line where that part stands."""
        lines = self._lines_of(str(path[0])) if path else {}
        for length in range(len(path), 0, -1):
            if path[:length] in lines:
                return length, lines[path[:length]]
        return 0, None

    def problem(self, path: KeyPath, message: str) -> Problem:
        return Problem(message, self.name, self.nearest(path)[1], dotted(path))

    def _lines_of(self, section: str) -> dict[KeyPath, int]:
        """Scanning is slow, and sound files need it for `[set]`: other tables are blanked first."""
        # One scan serves all the rest, however many unknown keys there are.
        section = section if section == "set" else ""
        if section not in self._lines:
            tables = _TABLE.findall(self.text) if section in self.text else ()
            kept = (table if section in table else "\n" * table.count("\n") for table in tables)
            self._lines[section] = _Scanner("".join(kept)).lines
        return self._lines[section]


class _Scanner:
    """Walks text known to be valid TOML. Parsers keep no positions, and errors need them."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._line = 1
        self._tokens = self._read(text)
        self._entries: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for token in self._tokens:
            if token == "[":
                table = self._header()
            elif token != "\n":
                self._pair(table, token)

    def _read(self, text: str) -> Iterator[str]:
        for match in _TOKEN.finditer(text + "\n"):
            if not match[0].startswith("#"):
                yield "\n" if match[0][0] == "\n" else match[0]
            self._line += match[0].count("\n")

    def _key(self, path: KeyPath, token: str) -> KeyPath:
        while token not in ("=", "]"):
            if token != ".":
                if path in self._entries:
                    path = (*path, self._entries[path])
                path = (*path, tomli.loads(f"k = {token}")["k"] if token[0] in "'\"" else token)
                self.lines.setdefault(path, self._line)
            token = next(self._tokens)
        return path

    def _header(self) -> KeyPath:
        token = next(self._tokens)
        if token != "[":
            return self._key((), token)
        path = self._key((), next(self._tokens))
        next(self._tokens)
        self._entries[path] = self._entries.get(path, -1) + 1
        self.lines[*path, self._entries[path]] = self._line
        return (*path, self._entries[path])

    def _pair(self, table: KeyPath, token: str) -> str:
        path = self._key(table, token)
        return self._value(path, next(self._tokens))

    def _value(self, path: KeyPath, token: str) -> str:
        """Consume one value, and give the token that follows it."""
        if token in ("[", "{"):
            is_table, count, token = token == "{", 0, ","
            while token not in ("]", "}"):
                if token in (",", "\n"):
                    token = next(self._tokens)
                elif is_table:
                    token = self._pair(path, token)
                else:
                    self.lines[*path, count] = self._line
                    token, count = self._value((*path, count), token), count + 1
            return next(self._tokens)
        while token not in (",", "\n", "]", "}"):
            token = next(self._tokens)
        return token
