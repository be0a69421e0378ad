"""Between pieces, which point at each other, and records, which are plain data that names ids.

Each conversion is written out from the types, once, as `dataclasses` writes an `__init__`. Going
through the fields in a loop made a fork a tenth slower.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec

from realpolitik.world.pieces import Land, Province, War, by_id

#: For `Land`, `Province` and `War`: all that there are, by id.
Known = Mapping[type, Mapping[Any, Any]]

_IDS: dict[Any, type] = {Land: str, Province: str, War: int}


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


def record_type(name: str, fields: Iterable[tuple[Any, ...]]) -> Any:
    """Each field is a name, its type in the piece, and perhaps its default."""
    stored = [(field, _as_ids(hint), *default) for field, hint, *default in fields]
    return msgspec.defstruct(name, stored, bases=(Record,), module="realpolitik.world.snapshot")


def _as_ids(hint: Any) -> Any:
    origin, inner = get_origin(hint), tuple(map(_as_ids, get_args(hint)))
    if origin in (UnionType, Union):
        return Union[inner]  # noqa: UP007
    return origin[inner] if origin in (list, tuple, dict) else _IDS.get(hint, hint)


def _expression(value: str, hint: Any, wanted: Any, to_ids: bool) -> str:
    """Python that converts `value`. `hint` is its type in the piece, `wanted` the result's."""
    origin, first = get_origin(hint), next(iter(get_args(hint)), None)
    if origin in (UnionType, Union):
        present = _expression(value, first, first, to_ids)
        return value if present == value else f"None if {value} is None else {present}"
    if hint in _IDS:
        return f"{value}.id" if to_ids else f"known[{hint.__name__}][{value}]"
    each = _expression("each", first, first, to_ids) if first else "each"
    if each == "each":
        return f"{value}.copy()" if origin in (list, dict) else value
    if origin is dict:
        keys = f"sorted({value}, key={'by_id' if to_ids else None})"
        return f"{{{each}: {value}[each] for each in {keys}}} if {value} else {{}}"
    container = get_origin(wanted).__name__
    return f"{container}([{each} for each in {value}] if {value} else ())"


def _function(parameters: str, body: str, **names: Any) -> Any:
    names |= {piece.__name__: piece for piece in _IDS} | {"by_id": by_id}
    exec(f"def convert({parameters}): {body}", names)
    return names["convert"]


@cache
def _hints(piece: type) -> dict[str, Any]:
    """Of its fields and its properties."""
    getters = {
        name: member.fget for name, member in vars(piece).items() if isinstance(member, property)
    }
    return get_type_hints(piece) | {
        name: get_type_hints(getter)["return"] for name, getter in getters.items()
    }


def _fields(piece: type, record: Any, to_ids: bool) -> dict[str, str]:
    hints, wanted = _hints(piece), _hints(record if to_ids else piece)
    return {
        name: _expression(f"source.{name}", hints[name], wanted[name], to_ids)
        for name in record.__struct_fields__
    }


@cache
def _recorder(piece: type, record: Any) -> Any:
    values = ", ".join(_fields(piece, record, to_ids=True).values())
    return _function("source", f"return record({values})", record=record)


@cache
def _filler(piece: type, record: Any) -> Any:
    fields = _fields(piece, record, to_ids=False).items()
    return _function(
        "piece, source, known", "; ".join(f"piece.{name} = {text}" for name, text in fields)
    )


@cache
def _reader(piece: type, record: Any) -> Any:
    fields = _fields(piece, record, to_ids=False).items()
    return _function("source, known", f"return dict({', '.join(map('='.join, fields))})")


def to_record(piece: Any, record: Any) -> Any:
    return _recorder(piece.__class__, record)(piece)


@cache
def as_plain(piece: type, name: str) -> Callable[[object, Any], Any]:
    """A function of the world and a piece, which reads one of its fields as a record has it."""
    hint = _hints(piece)[name]
    value = _expression(f"source.{name}", hint, hint, to_ids=True)
    read: Callable[[object, Any], Any] = _function("_, source", f"return {value}")
    return read


def fill(piece: Any, record: Any, known: Known) -> None:
    """Give a piece the values of its record."""
    _filler(piece.__class__, record.__class__)(piece, record, known)


def from_record(record: Any, piece: type, known: Known) -> dict[str, Any]:
    """The values of the piece's fields. An id that is not known is a KeyError."""
    values: dict[str, Any] = _reader(piece, record.__class__)(record, known)
    return values
