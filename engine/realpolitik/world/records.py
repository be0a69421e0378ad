"""Between pieces, which point at each other, and records, which are plain data that names ids."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import repeat
from operator import attrgetter
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec

from realpolitik.world.pieces import Land, Province, War, by_id

#: For `Land`, `Province` and `War`: all that there are, by id.
Known = Mapping[type, Mapping[Any, Any]]
#: Takes a value that is not None, and `Known` or else None for the way from pieces to ids.
Converter = Callable[[Any, Known | None], Any]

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


def _converter(hint: Any) -> Converter | None:
    origin, first = get_origin(hint), next(iter(get_args(hint)), None)
    if origin in (UnionType, Union):
        return _converter(first)
    if hint in _IDS:
        return lambda it, known: known[hint][it] if known else it.id
    one = _converter(first) if first else None
    if one and origin is dict:
        return lambda it, known: {
            one(key, known): it[key] for key in sorted(it, key=None if known else by_id)
        }
    if one:
        return lambda it, known: origin(one(each, known) for each in it)
    return (lambda it, _: it.copy()) if origin in (list, dict) else None


@cache
def _hints(piece: type) -> dict[str, Any]:
    """Of its fields and its properties."""
    getters = {name: it.fget for name, it in vars(piece).items() if isinstance(it, property)}
    return get_type_hints(piece) | {
        name: get_type_hints(it)["return"] for name, it in getters.items()
    }


@cache
def _plan(piece: type, record: Any) -> tuple[Any, list[tuple[int, Converter]]]:
    hints, names = _hints(piece), record.__struct_fields__
    converters = ((at, _converter(hints[name])) for at, name in enumerate(names))
    return attrgetter(*names), [(at, convert) for at, convert in converters if convert]


def _converted(source: Any, piece: type, record: Any, known: Known | None) -> list[Any]:
    read, converters = _plan(piece, record)
    values = list(read(source))
    for at, convert in converters:
        if value := values[at]:
            values[at] = convert(value, known)
        elif value is not None:
            values[at] = type(value)()
    return values


def to_record(piece: Any, record: Any) -> Any:
    return record(*_converted(piece, type(piece), record, None))


def as_plain(piece: type, name: str) -> Callable[[object, Any], Any]:
    """A function of the world and a piece, which reads one of its fields as a record has it."""
    read, convert = attrgetter(name), _converter(_hints(piece)[name])
    if convert is None:
        return lambda _, it: read(it)
    return lambda _, it: None if (value := read(it)) is None else convert(value, None)


def fill(piece: Any, record: Any, known: Known) -> None:
    """Give a piece the values of its record."""
    values = _converted(record, type(piece), type(record), known)
    deque(map(setattr, repeat(piece), record.__struct_fields__, values), maxlen=0)


def from_record(record: Any, piece: type, known: Known) -> dict[str, Any]:
    """The values of the piece's fields. An id that is not known is a KeyError."""
    values = _converted(record, piece, type(record), known)
    return dict(zip(record.__struct_fields__, values, strict=True))
