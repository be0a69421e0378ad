"""Data as Lua source."""

import re
from collections.abc import Mapping
from typing import Any

from realpolitik.scripting.expressions.tokens import KEYWORDS

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    """`{"a.b": 1}` as `{"a": {"b": 1}}`."""
    tree: dict[str, Any] = {}
    for key, value in flat.items():
        *groups, last = key.split(".")
        branch = tree
        for group in groups:
            branch = branch.setdefault(group, {})
        branch[last] = value
    return tree


def as_lua(value: Any, indent: str = "") -> str:
    if isinstance(value, Mapping):
        inner = indent + "  "
        entries = (f"{inner}{_key(key)} = {as_lua(item, inner)},\n" for key, item in value.items())
        return f"{{\n{''.join(entries)}{indent}}}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"{{ {', '.join(as_lua(item, indent) for item in value)} }}" if value else "{}"
    if isinstance(value, str):
        # Bytes as decimal escapes, so that the text is ASCII and reads in any version of Lua.
        escaped = (
            chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03}"
            for byte in value.encode()
        )
        return f'"{"".join(escaped)}"'
    return "nil" if value is None else str(value).lower().replace("inf", "math.huge")


def _key(key: str) -> str:
    return key if _NAME.fullmatch(key) and key not in KEYWORDS else f"[{as_lua(key)}]"
