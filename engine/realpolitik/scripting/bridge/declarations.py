"""The engine's declarations, in the form that the Lua side reads."""

from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from realpolitik.rules import built_in, readings
from realpolitik.rules.edits.keys import Edit
from realpolitik.scripting import api
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.attributes import Attribute, shown
from realpolitik.world.events import COMMON_FIELDS
from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import Rules
from realpolitik.world.ruleset import Order, Ruleset

_KINDS = {
    "Land": "land",
    "Province": "province",
    "Land[]": "lands",
    "Province[]": "provinces",
    "table<Land, integer>": "by land",
    "table<string, integer>": "goods",
}


def _kind(lua_type: str) -> str:
    bare = lua_type.removesuffix("?")
    return _KINDS.get(bare, bare)


def _edit_kind(hint: Any) -> str:
    kinds = {int: "integer", str: "string"}
    while hint not in kinds and get_origin(hint) in (Annotated, Union, UnionType):
        hint = get_args(hint)[0]
    return kinds.get(hint, "string" if get_origin(hint) is Literal else "table")


def pushed(piece: type) -> list[Attribute]:
    """What the mirror sends whenever a land changes. The rest is fetched when it is read."""
    plain = (each for each in shown(piece) if not (each.state.is_hot or each.is_table))
    return list(plain) if piece is Land else []


def _fetched(piece: type, fields: Mapping[str, str]) -> dict[str, str]:
    """By its name in Lua, the name by which `readings` knows each table."""
    tables = (
        attribute
        for attribute in shown(piece)
        if not attribute.state.is_hot and attribute not in pushed(piece)
    )
    derived = {
        name: name
        for name in (*readings.OF_MODIFIERS, *readings.OF_GOODS, "treaties", "claims")
        if name in fields
    }
    return derived | {attribute.lua_name: attribute.name for attribute in tables}


def of_order(ruleset: Ruleset, order: Order) -> dict[str, Any]:
    choices = ruleset.choices(order)

    def listed(types: Mapping[str, str]) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "type": kind,
                "choices": {choice: choice for choice in choices.get(name, ())},
            }
            for name, kind in types.items()
        ]

    arguments, terms = listed(order.arguments), listed(order.terms)
    return {"arguments": arguments, "terms": terms, "types": order.parameters}


def for_lua() -> dict[str, Any]:
    fields: dict[str, Any] = {
        name: {field: _kind(lua_type) for field, (lua_type, _) in declared.fields.items()}
        for name, declared in api.CLASSES.items()
    }
    members = {
        name: dict.fromkeys([*declared.fields, *declared.functions], True)
        for name, declared in api.CLASSES.items()
    }
    ruleset, pieces = built_in.ruleset(), {"land": Land, "province": Province}
    members["land"] |= dict.fromkeys(ruleset.orders, True)
    fields["buildings"] = dict.fromkeys(ruleset.buildings, "integer")
    rules = dict.fromkeys(Rules.__struct_fields__, "integer")
    return {
        "fields": fields | {"event": COMMON_FIELDS, "rules": rules},
        "members": members,
        "events": {name: declared.fields for name, declared in ruleset.events.items()},
        "orders": {name: of_order(ruleset, order) for name, order in ruleset.orders.items()},
        "pushed": [attribute.lua_name for attribute in pushed(Land)],
        "fetched": {what: _fetched(piece, fields[what]) for what, piece in pieces.items()},
        "edit": {key.name: _edit_kind(key.type) for key in msgspec.structs.fields(Edit)},
        "treaties": dict.fromkeys(ruleset.lasting_treaties(), True),
        "withheld": dict.fromkeys(api.WITHHELD, True),
        "largest_amount": LARGEST_AMOUNT,
    }
