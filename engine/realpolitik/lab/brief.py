"""How a result shows itself: in a line at a prompt, and as its page in a notebook."""

import dataclasses
import reprlib
from collections.abc import Sized
from typing import Any, TypeVar

from realpolitik.support import notebooks

Result = TypeVar("Result", bound=type)

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return f"({', '.join(map(_value, value))})"
    if isinstance(value, Sized) and not isinstance(value, str | range):
        return f"[{len(value):,} entries]" if len(value) != 1 else "[1 entry]"
    if dataclasses.is_dataclass(value) or hasattr(value, "__struct_fields__"):
        return f"{type(value).__name__}(...)"
    return _SHORT.repr(value)


def _line(result: Any) -> str:
    names = getattr(result, "__struct_fields__", None) or [
        field.name for field in dataclasses.fields(result) if field.repr
    ]
    told = ", ".join(f"{name}={_value(getattr(result, name))}" for name in names)
    return f"<{type(result).__name__} {told}>"


def brief(result: Result) -> Result:
    """Its `repr` names each field, but only counts what is inside them."""
    for name, method in (("__repr__", _line), ("_repr_html_", notebooks.html_of)):
        setattr(result, name, method)
    return result
