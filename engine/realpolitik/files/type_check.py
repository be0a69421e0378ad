"""Checking data against a declared type, and listing every mismatch where msgspec stops at one."""

import math
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from realpolitik.files.toml_lines import KeyPath
from realpolitik.support import suggestions
from realpolitik.support.limits import Limits

Report = Callable[[KeyPath, str], None]


class _Invalid:
    """Stands for a value that was reported, so that further checks can pass over it."""


INVALID = _Invalid()

_NATURES: tuple[tuple[tuple[type, ...], type | tuple[type, ...], str], ...] = (
    ((inspect.BoolType,), bool, "true or false"),
    ((inspect.IntType,), (int, float), "a whole number"),
    ((inspect.FloatType,), (int, float), "a number"),
    ((inspect.StrType,), str, "text in quotes"),
    ((inspect.StructType, inspect.DictType), dict, "a table"),
    ((inspect.TupleType, inspect.VarTupleType, inspect.ListType), (list, tuple), "a list"),
)


@cache
def _info(declared: type) -> inspect.Type:
    return inspect.type_info(declared)


def tidy(data: Any, declared: type, report: Report) -> Any:
    """The data with harmless variations mended, bad keys dropped and bad entries `INVALID`."""
    try:
        msgspec.convert(data, declared)
    except msgspec.ValidationError:
        return _walk(data, _info(declared), (), report)
    return data


def shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _fits(value: object, info: inspect.Type) -> bool:
    for kinds, python, _ in _NATURES:
        if isinstance(info, kinds):
            return isinstance(value, python) and (python is bool or not isinstance(value, bool))
    return value is None if isinstance(info, inspect.NoneType) else True


def _bare(info: inspect.Type) -> inspect.Type:
    return info.type if isinstance(info, inspect.Metadata) else info


def _walk(value: Any, info: inspect.Type, path: KeyPath, report: Report) -> Any:
    info = _bare(info)
    options = [*map(_bare, info.types)] if isinstance(info, inspect.UnionType) else [info]
    match next((option for option in options if _fits(value, option)), None):
        case None:
            return _mismatch(value, options, path, report)
        case inspect.StructType() as struct:
            return _struct(value, struct, path, report)
        case inspect.DictType() as table:
            return _table(value, table, path, report)
        case inspect.TupleType(item_types=types) if len(types) != len(value):
            report(path, f"expected a list of {len(types)}, not of {len(value)}")
            return INVALID
        case inspect.TupleType(item_types=types):
            items = [_walk(value[at], kind, (*path, at), report) for at, kind in enumerate(types)]
            return INVALID if INVALID in items else items
        case inspect.VarTupleType(item_type=kind) | inspect.ListType(item_type=kind):
            return [_walk(item, kind, (*path, at), report) for at, item in enumerate(value)]
        case inspect.LiteralType(values=values):
            return _choice(value, values, path, report)
        case inspect.IntType() | inspect.FloatType() as number:
            return _number(value, number, path, report)
    return value


def _mismatch(value: Any, options: list[inspect.Type], path: KeyPath, report: Report) -> _Invalid:
    wanted = [
        name for kinds, _, name in _NATURES if any(isinstance(option, kinds) for option in options)
    ]
    message = f"expected {' or '.join(wanted)}, not {shown(value)}"
    if wanted == ["a list"] and isinstance(value, dict):
        message += f"; write each entry under [[{path[-1]}]], with double brackets"
    elif wanted == ["a list"]:
        message += "; put it in [brackets]"
    elif wanted == ["a table"]:
        message += "; write it as { name = value }"
    elif isinstance(value, str) and re.fullmatch(r"\d{1,3}([, ]\d{3})+", value):
        message += f"; write it without quotes, as {re.sub('[, ]', '_', value)}"
    elif isinstance(value, str) and re.fullmatch(r"[\d\s_,.+-]+|(?i:true|false)", value):
        message += "; write it without quotes"
    report(path, message)
    return INVALID


def _struct(
    value: dict[str, Any], struct: inspect.StructType, path: KeyPath, report: Report
) -> Any:
    fields = {field.encode_name: field for field in struct.fields}
    kept, meant = {}, set()
    for key, item in value.items():
        if key not in fields:
            report((*path, key), f"unknown key{suggestions.hint(str(key), fields)}")
            meant.add(suggestions.nearest(str(key), fields))
        elif (item := _walk(item, fields[key].type, (*path, key), report)) is not INVALID:
            kept[key] = item
    missing = [name for name, field in fields.items() if field.required and name not in kept]
    for name in missing:
        if name not in value and name not in meant:
            report(path, f"'{name}' is missing")
    return INVALID if missing and path else kept


def _table(value: dict[str, Any], table: inspect.DictType, path: KeyPath, report: Report) -> Any:
    kept = {}
    for key, item in value.items():
        name = _walk(key, table.key_type, (*path, key), report)
        if name is not INVALID:
            kept[name] = _walk(item, table.value_type, (*path, key), report)
    return kept


def _choice(value: Any, choices: tuple[Any, ...], path: KeyPath, report: Report) -> Any:
    names = {str(choice): choice for choice in choices}
    if name := suggestions.same_name(str(value), names):
        return names[name]
    report(path, f"{shown(value)} is not known here{suggestions.hint(str(value), names)}")
    return INVALID


def _number(
    value: float, number: inspect.IntType | inspect.FloatType, path: KeyPath, report: Report
) -> Any:
    whole = isinstance(number, inspect.IntType)
    if isinstance(value, float) and not (value.is_integer() if whole else math.isfinite(value)):
        report(path, f"expected a {'whole' if whole else 'finite'} number, not {value}")
    elif number.ge is not None and value < number.ge:
        report(path, f"must be {number.ge:,} or more, not {shown(value)}")
    elif number.le is not None and value > number.le:
        report(path, f"must be at most {number.le:,}, not {shown(value)}")
    else:
        return int(value) if whole else value
    return INVALID


def check_plain(value: Any, path: KeyPath, report: Report, limits: Limits, depth: int = 0) -> None:
    """Free-form data must be what both Lua and a save can hold."""
    if isinstance(value, dict | list | tuple):
        if depth >= limits.nesting:
            report(path, f"is nested too deeply: {limits.exceeded('nesting')}")
            return
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_plain(item, (*path, key), report, limits, depth + 1)
    elif not isinstance(value, str | int | float):
        report(path, f"expected text, a number, true or false, not {value}; put it in quotes")
    elif not isinstance(value, str) and not abs(value) < 2**63:
        report(path, f"{shown(value)} is too large, or not a number")
