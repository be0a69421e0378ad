"""The values that a mod's field can take."""

from collections.abc import Collection, Mapping
from typing import Any

from realpolitik.support import suggestions
from realpolitik.world.pieces import Land, Province
from realpolitik.world.ruleset import Field, Ruleset

#: What JSON keeps exactly.
LARGEST_NUMBER = 2**53

#: Under `land` and `province`, the ids that there are.
Ids = Mapping[str, Collection[str]]

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false"),
}


def tidied(value: Any) -> Any:
    """A number is the same whether it is written 2 or 2.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def misfit(field: Field, value: Any, ids: Ids) -> str | None:
    types, wanted = _TYPES.get(field.type, ((str,), "text"))
    if type(value := tidied(value)) not in types:
        return f"expected {f'a {field.type}' if field.type in ids else wanted}, not {value!r}"
    if not isinstance(value, str) and not abs(value) <= LARGEST_NUMBER:
        return f"must be within {LARGEST_NUMBER:,} of 0"
    if field.type in ids and value and value not in ids[field.type]:
        return suggestions.unknown(field.type, value, ids[field.type])
    if field.choices and value not in field.choices:
        return suggestions.unknown(
            field.name, str(value), [str(choice) for choice in field.choices]
        )
    return None


def mistake(ruleset: Ruleset, piece: str, name: str, value: Any, ids: Ids) -> str | None:
    declared = ruleset.fields(piece)
    if name in declared:
        return misfit(declared[name], value, ids)
    advice = "" if declared else "; a mod declares one with mod.field"
    return suggestions.unknown(f"{piece} field", name, declared) + advice


def values(ruleset: Ruleset, piece: Land | Province) -> dict[str, Any]:
    """Of every field that is declared. A land or a province is its id, and none is None."""
    found = {}
    for name, field in ruleset.fields("land" if isinstance(piece, Land) else "province").items():
        value = tidied(piece.fields.get(name, field.default))
        found[name] = (value or None) if field.type in ("land", "province") else value
    return found
