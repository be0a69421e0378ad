"""The engine's declarations, in the form that the Lua side reads."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from realpolitik.rules.orders import ORDERS, Order
from realpolitik.scripting import api
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.events import COMMON_FIELDS, EVENT_TYPES
from realpolitik.world.rulebook import Rules

_KINDS = {
    "Land": "land",
    "Province": "province",
    "Land[]": "lands",
    "Province[]": "provinces",
    "table<Land, integer>": "by land",
}


def _kind(lua_type: str) -> str:
    bare = lua_type.removesuffix("?")
    return _KINDS.get(bare, bare)


def _listed(order: Order, types: Mapping[str, str]) -> list[dict[str, Any]]:
    return [
        {"name": name, "type": kind, "choices": {it: it for it in order.choices.get(name, ())}}
        for name, kind in types.items()
    ]


@cache
def for_lua() -> dict[str, Any]:
    fields: dict[str, Any] = {
        name: {field: _kind(lua_type) for field, (lua_type, _) in declared.fields.items()}
        for name, declared in api.CLASSES.items()
    }
    members = {
        name: dict.fromkeys([*declared.fields, *declared.functions], True)
        for name, declared in api.CLASSES.items()
    }
    members["land"] |= dict.fromkeys(ORDERS, True)
    rules = dict.fromkeys(Rules.__struct_fields__, "integer")
    return {
        "fields": fields | {"event": COMMON_FIELDS, "rules": rules},
        "members": members,
        "events": {name: declared.fields for name, declared in EVENT_TYPES.items()},
        "orders": {
            name: {"arguments": _listed(it, it.arguments), "terms": _listed(it, it.terms)}
            for name, it in ORDERS.items()
        },
        "moments": dict.fromkeys(api.MOMENTS, True),
        "withheld": dict.fromkeys(api.WITHHELD, True),
        "largest_amount": LARGEST_AMOUNT,
    }
