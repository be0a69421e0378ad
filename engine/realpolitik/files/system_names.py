"""Names from the system, where its encoding is not UTF-8.

Python keeps each byte that it cannot decode as a lone surrogate, which JSON and Lua both refuse.
"""

import os
from typing import Any

import msgspec


def as_text(name: str, errors: str = "replace") -> str:
    return name.encode(errors="surrogateescape").decode(errors=errors)


def as_system_name(text: str) -> str:
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="surrogateescape"))
    return text


def encodable(data: Any) -> Any:
    """Plain data with every such name in it made text."""
    try:
        msgspec.json.encode(data)
    except UnicodeEncodeError:
        if isinstance(data, dict):
            return {as_text(key): encodable(value) for key, value in data.items()}
        return as_text(data) if isinstance(data, str) else [encodable(item) for item in data]
    return data
