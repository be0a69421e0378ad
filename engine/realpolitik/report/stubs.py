"""What editors need: LuaLS definitions of the API, and a JSON Schema for scenarios."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

import msgspec
from msgspec import inspect

from realpolitik.files.mods import ENTRY, bundled_mod, is_test
from realpolitik.files.schema import Scenario
from realpolitik.rules import built_in
from realpolitik.rules.edits.keys import Edit, NewLand
from realpolitik.scripting import api
from realpolitik.support import bundled
from realpolitik.world.events import COMMON_FIELDS, FURTHER_FIELDS
from realpolitik.world.rulebook import Institution, RelationState, Rules, Technology
from realpolitik.world.ruleset import Field, Order, Ruleset

_GLOBALS = ("mod", "world")
_HELD = {
    "provinces": "Province[]",
    "land": "Land",
    "province": "Province",
    "goods": "Goods",
    "amounts": "table<string, number>",
}
_GIVEN = {
    "land": api.LAND,
    "province": api.PROVINCE,
    "provinces": f"({api.PROVINCE})[]",
    "goods": "Goods",
}
_EDIT_TYPES = {
    **_GIVEN,
    **dict.fromkeys(("owner", "overlord"), f"{api.LAND}|false"),
    "capital": api.PROVINCE,
    "between": f"({api.LAND})[]",
    "fields": "table<string, any>",
    "new_land": "NewLand",
    "joins": "War|integer",
    "institution": "string|false",
    "technologies": "string[]|table<string, boolean>",
    "claims": f"({api.LAND})[]|table<{api.LAND}, boolean>",
}
_ENGINE = built_in.ruleset()


def order_function(order: Order, ruleset: Ruleset = _ENGINE) -> api.Function:
    choices = ruleset.choices(order)
    parameters = {
        name: _union(choices[name]) if choices.get(name) else _GIVEN.get(kind, kind)
        for name, kind in order.arguments.items()
    }
    if order.terms:
        terms = (f"{name}?: {_GIVEN.get(kind, kind)}" for name, kind in order.terms.items())
        parameters["terms?"] = f"{{ {', '.join(terms)} }}"
    meaning = " ".join(order.meaning.split())
    return api.Function(parameters | {"reason?": "string"}, api.OUTCOME, meaning)


def struct_fields(struct: type) -> Iterator[tuple[inspect.Field, inspect.Type, str]]:
    """Each field, with its bare type and its description."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        assert isinstance(field.type, inspect.Metadata)
        yield field, field.type.type, (field.type.extra_json_schema or {})["description"]


def _lua_type(info: inspect.Type) -> str:
    match info:
        case inspect.UnionType(types=types):
            return "|".join(
                _lua_type(member) for member in types if not isinstance(member, inspect.NoneType)
            )
        case inspect.DictType():
            return "table<string, integer>"
        case inspect.VarTupleType():
            return "string[]"
    return "integer" if isinstance(info, inspect.IntType) else "string"


def _struct_class(struct: type, types: Mapping[str, str], whole: bool = False) -> api.Class:
    fields = {
        field.name: (
            types.get(field.name, _lua_type(info)) + ("" if whole or field.required else "?"),
            meaning,
        )
        for field, info, meaning in struct_fields(struct)
    }
    return api.Class(struct.__doc__ or "", fields)


def _piece(piece: str, declared: api.Class, ruleset: Ruleset) -> dict[str, api.Class]:
    """Its class, and that of its `fields`."""
    name = piece.capitalize()
    fields = {
        key: (
            (
                _union(field.choices)
                if field.type == "string" and field.choices
                else _HELD.get(field.type, field.type)
            )
            + "?" * (field.default is None),
            field.meaning,
        )
        for key, field in ruleset.fields(piece).items()
    }
    typed = declared.fields | {"fields": (f"{name}Fields", declared.fields["fields"][1])}
    orders = sorted(ruleset.orders.items()) if piece == "land" else []
    functions = declared.functions | {key: order_function(order, ruleset) for key, order in orders}
    return {
        name: api.Class(declared.meaning, typed, functions),
        f"{name}Fields": api.Class(f"What mods keep on a {piece}.", fields),
    }


def classes(ruleset: Ruleset = _ENGINE) -> dict[str, api.Class]:
    """The whole API, by LuaLS class name."""
    found = {
        name if name in _GLOBALS else name.title().replace("_", ""): declared
        for name, declared in api.CLASSES.items()
    }
    found |= _piece("land", found["Land"], ruleset) | _piece("province", found["Province"], ruleset)
    levels = dict.fromkeys(ruleset.buildings, ("integer", "Its level"))
    found["Buildings"] = api.Class(found["Buildings"].meaning, levels)
    further = {key: kind for event in ruleset.events.values() for key, kind in event.fields.items()}
    event = {
        name: (_HELD.get(kind, kind) + ("" if name in ("id", "turn", "type") else "?"), "")
        for name, kind in (COMMON_FIELDS | further | FURTHER_FIELDS).items()
    }
    return (
        found
        | api.ARGUMENTS
        | {
            "Event": api.Class(
                "Something that happened. Its type says which fields it has.", event
            ),
            "Rules": _struct_class(Rules, {}, whole=True),
            "Technology": _struct_class(Technology, {}),
            "Institution": _struct_class(Institution, {}),
            "Edit": _struct_class(Edit, _EDIT_TYPES),
            "NewLand": _struct_class(NewLand, _EDIT_TYPES),
        }
    )


def _union(values: Iterable[str]) -> str:
    return "|".join(f'"{value}"' for value in values)


def lua_definitions(ruleset: Ruleset = _ENGINE) -> str:
    aliases = {
        "RelationState": get_args(RelationState),
        "Building": ruleset.buildings,
        "TreatyName": ruleset.lasting_treaties(),
        "OrderName": sorted(ruleset.orders),
        "EventName": [*api.MOMENTS, *ruleset.events],
    }
    lines = ["---@meta _", "-- Written by `realpolitik new`, for editors. Mods do not load it.", ""]
    lines += (f"---@alias {name} {_union(values) or 'string'}" for name, values in aliases.items())
    lines += (f"---@alias {name} table<string, integer>" for name in ("Goods", "Units"))
    for name, declared in classes(ruleset).items():
        lines += ("", f"--- {declared.meaning}", f"---@class {name}")
        lines += (
            f"---@field {key} {kind} {said}".rstrip()
            for key, (kind, said) in declared.fields.items()
        )
        if declared.functions:
            lines.append(f"{name} = {{}}" if name in _GLOBALS else f"local {name} = {{}}")
        for member, function in declared.functions.items():
            lines += ("", f"--- {function.meaning}")
            lines += (
                f"---@param {parameter} {kind}" for parameter, kind in function.parameters.items()
            )
            lines += (f"---@return {kind}" for kind in function.returns)
            parameters = ", ".join(parameter.rstrip("?") for parameter in function.parameters)
            lines.append(
                f"function {name}{'.' if name in _GLOBALS else ':'}{member}({parameters}) end"
            )
    return "\n".join(lines) + "\n"


_ANNOTATED = re.compile(
    r"^((?:---.*\n)+)(?:(function [\w.:]+\([^)]*\))|(local \w+) = \{\}$|$)", re.MULTILINE
)


def library_definitions() -> dict[str, str]:
    """By module, the annotated functions of the bundled mods that other mods `require`."""
    found = {}
    for library in bundled.libraries():
        files = bundled_mod(library).files
        # An AI shows only the module that its init.lua returns; a library of parts shows them all.
        face = re.search(r'^return require "([\w.]+)"$', files[ENTRY].text, re.MULTILINE)
        public = {library: face[1] if face else ENTRY}
        if library not in bundled.ais():
            public |= {
                f"{library}.{module}": module
                for module in files
                if module != ENTRY and not is_test(module)
            }
        for name, module in public.items():
            if definitions := _definitions(files[module].text):
                found[name] = f"---@meta {name}\n\n{definitions}"
    return found


def _definitions(source: str) -> str | None:
    blocks = [
        comment + (f"{function} end\n" if function else f"{table} = {{}}\n" if table else "")
        for comment, function, table in _ANNOTATED.findall(source)
        if function or "---@" in comment
    ]
    owners = dict.fromkeys(re.findall(r"^function (\w+)[.:]", "".join(blocks), re.MULTILINE))
    returned = re.findall(r"^return (?:setmetatable\()?(\w+)\b", source, re.MULTILINE)
    if not returned or returned[-1] not in owners:
        return None
    undeclared = [
        f"local {owner} = {{}}\n" for owner in owners if f"local {owner} = " not in "".join(blocks)
    ]
    return "\n".join([*undeclared, *blocks, f"return {returned[-1]}\n"])


def scenario_schema(ruleset: Ruleset = _ENGINE) -> dict[str, Any]:
    schema = msgspec.json.schema(Scenario)
    definitions = schema["$defs"]
    top = definitions.pop("Scenario")
    # A file that extends another needs nothing else.
    top["required"] = []
    top["anyOf"] = [{"required": ["extends"]}, {"required": ["lands", "provinces"]}]
    orders = [_order_schema(order, ruleset) for order in ruleset.orders.values()]
    top["properties"]["orders"]["items"] = {"anyOf": orders}
    for piece in ("land", "province"):
        fields = {name: _field_schema(field) for name, field in ruleset.fields(piece).items()}
        definitions[f"{piece.capitalize()}Spec"]["properties"]["fields"]["properties"] = fields
    for entry in ("ProvinceSpec", "EditSpec"):
        names = {"enum": list(ruleset.buildings)}
        definitions[entry]["properties"]["buildings"]["propertyNames"] = names
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": definitions}


def _field_schema(field: Field) -> dict[str, Any]:
    schema = {"type": "string" if field.type in _HELD else field.type, "description": field.meaning}
    return schema | {"enum": list(field.choices)} if field.choices else schema


def _order_schema(order: Order, ruleset: Ruleset) -> dict[str, Any]:
    choices = ruleset.choices(order)
    properties: dict[str, Any] = {
        name: {"enum": list(choices[name])}
        if choices.get(name)
        else {
            "type": {"integer": "integer", "provinces": "array", "goods": "object"}.get(
                kind, "string"
            )
        }
        for name, kind in {"turn": "integer", "land": "land", **order.parameters}.items()
    }
    return {
        "type": "object",
        "properties": {"order": {"const": order.name, "description": order.meaning}, **properties},
        "required": ["turn", "land", "order", *order.arguments],
        "additionalProperties": False,
    }
