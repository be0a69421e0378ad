"""What the project declares for programs, as one fact to a line.

An addition must add lines and change none, so a line holds a list only where a longer list would
break a program: what is required, and in which order.
"""

import inspect
import json
import re
import tempfile
import typing
from importlib import import_module
from pathlib import Path

import click
import msgspec

from helpers import ROOT
from realpolitik import Game, Limits, cli
from realpolitik.cli.play.commands import COMMANDS as SEAT_COMMANDS
from realpolitik.cli.shared import dispatch
from realpolitik.errors import Problem
from realpolitik.files.mods import Manifest
from realpolitik.files.schema import Scenario
from realpolitik.game import registry_of
from realpolitik.report import stubs
from realpolitik.rules import built_in
from realpolitik.scripting import api
from realpolitik.support import bundled
from realpolitik.testing import plugin
from realpolitik.world import rulebook
from realpolitik.world.event_types import EVENT_TYPES
from realpolitik.world.events import COMMON_FIELDS

PUBLIC_MODULES = ("realpolitik", "realpolitik.lab", "realpolitik.importers", "realpolitik.report")

# Where less is promised than the class has. A scenario has the keys that TOML has.
_ONLY = {
    "Blueprint": (),
    "Scenario": (),
    "Event": (*COMMON_FIELDS, "as_dict"),
    "Setting": ("value", "set_by"),
    "Limits": tuple(vars(Limits())),
    "Map": ("scenario", "summary", "write"),
}


def _shown(value):
    return json.dumps(msgspec.to_builtins(value), sort_keys=True)


def commands():
    for name, command in dispatch.load([]).commands.items():
        required = [it.opts[0] for it in command.params if it.required and it.opts[0][0] == "-"]
        arguments = [it for it in command.params if isinstance(it, click.Argument)]
        needed = [f"argument {at}" for at, it in enumerate(arguments, 1) if it.required]
        yield f"{name} requires: {', '.join([*needed, *required]) or 'nothing'}"
        for it in command.params:
            is_argument = it in arguments
            flags = [f"argument {arguments.index(it) + 1}"] if is_argument else it.opts
            takes = "many" if it.multiple or it.nargs == -1 else "one"
            takes = "flag" if getattr(it, "is_flag", False) else takes
            default = f" = {it.default}" if type(it.default) in (int, str) else ""
            default = f" = {it.default}" if isinstance(it.default, Path) else default
            for flag in flags:
                yield f"{name} {flag}: {takes}{default}"
                yield from (f"{name} {flag}: {each}" for each in getattr(it.type, "choices", ()))
    for name in ("FAILED", "BAD_INPUT", "MOD_FAILED"):
        yield f"exit code {getattr(cli, name)}: {name.lower().replace('_', ' ')}"
    yield from (f"play> {name}" for name in SEAT_COMMANDS)


def python():
    classes = [Problem]
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            found = getattr(module, name)
            yield f"{module.__name__}.{name}"
            if isinstance(found, type):
                classes.append(found)
            if inspect.isfunction(found) or found is Game:
                yield from _signature(f"{module.__name__}.{name}", found)
    for name in ("ScenarioError", "GameWarning"):
        yield f"{name} is a {getattr(import_module('realpolitik'), name).__base__.__name__}"
    for each in classes:  # It grows: whatever a public class leads to is public too.
        for name, member, hint in _members(each):
            yield f"{each.__name__}.{name}"
            if inspect.isroutine(member):
                yield from _signature(f"{each.__name__}.{name}", member)
            classes += (it for it in _classes_in(hint) if it not in classes)
    yield from (f"Limits.{name} = {value}" for name, value in vars(Limits()).items())
    fixtures = (name for name, it in vars(plugin).items() if "fixture" in repr(type(it)).lower())
    yield from (f"pytest fixture {name}" for name in fixtures)


def _members(cls):
    fields = {name: hint for it in reversed(cls.__mro__) for name, hint in _hints(it).items()}
    ours = [it for it in cls.__mro__ if it.__module__.startswith("realpolitik")]
    for name in dict.fromkeys([*fields, *(name for it in ours for name in vars(it))]):
        if name[0] != "_" and name in _ONLY.get(cls.__name__, [name]):
            member = None if name in fields else getattr(cls, name)
            hint = fields.get(name) or _hints(getattr(member, "fget", member)).get("return")
            yield name, member, hint


def _hints(subject):
    return dict(getattr(subject, "__annotations__", {}))


def _classes_in(hint):
    if isinstance(hint, type) and not typing.get_args(hint):
        yield from [hint] if hint.__module__.startswith("realpolitik") else []
    for inner in typing.get_args(hint):
        yield from _classes_in(inner)


def _signature(name, function):
    parameters = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    variadic = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    required = [it.name for it in parameters if it.default is it.empty and it.kind not in variadic]
    yield f"{name} requires: {', '.join(required) or 'nothing'}"
    for at, it in enumerate(parameters, 1):
        if typing.get_origin(it.annotation) is typing.Unpack:
            [options] = typing.get_args(it.annotation)
            yield from (f"{name}({key}=)" for key in options.__annotations__)
        elif it.kind in variadic:
            yield f"{name}({it.replace(annotation=it.empty)})"
        elif it.default is not it.empty:
            position = "" if it.kind is it.KEYWORD_ONLY else f", argument {at}"
            yield f"{name}({it.name}={'' if callable(it.default) else repr(it.default)}){position}"


def toml():
    yield from _keys("", msgspec.inspect.type_info(Scenario))
    entries = stubs.scenario_schema()["$defs"]
    for path, entry in (("provinces.*", "ProvinceSpec"), ("edits", "EditSpec")):
        names = entries[entry]["properties"]["buildings"]["propertyNames"]["enum"]
        yield from (f"{path}.buildings may be {name}" for name in names)
    yield from _keys("mod.toml: ", msgspec.inspect.type_info(Manifest))
    for name, it in (rulebook.TECHNOLOGIES | rulebook.INSTITUTIONS).items():
        for key, value in msgspec.structs.asdict(it).items():
            yield f"{type(it).__name__.lower()} {name}.{key} = {_shown(value)}"


def _keys(path, info):
    if isinstance(info, msgspec.inspect.StructType):
        required = sorted(it.encode_name for it in info.fields if it.required)
        yield f"{path.rstrip('.: ') or 'scenario'} requires: {', '.join(required) or 'nothing'}"
        for it in info.fields:
            has_default = type(it.default) in (int, str, bool)
            yield f"{path}{it.encode_name}{f' = {_shown(it.default)}' if has_default else ''}"
            yield from _keys(f"{path}{it.encode_name}.", it.type)
    elif isinstance(info, msgspec.inspect.LiteralType):
        yield from (f"{path.rstrip('.')} may be {value}" for value in info.values)
    elif isinstance(info, msgspec.inspect.DictType):
        yield from _keys(path, info.key_type)
        yield from _keys(f"{path}*.", info.value_type)
    else:
        inner = (getattr(info, name, None) for name in ("type", "item_type"))
        for each in (*filter(None, inner), *getattr(info, "types", ())):
            yield from _keys(path, each)


def orders():
    for name, order in sorted(built_in.ruleset().orders.items()):
        yield f"{name}({', '.join(f'{key}: {kind}' for key, kind in order.arguments.items())})"
        yield from (f"{name} term {key}: {kind}" for key, kind in order.terms.items())
        for key, values in built_in.ruleset().choices(order).items():
            yield from (f"{name} {key} may be {value}" for value in values)


def events():
    yield from (f"every event.{name}: {kind}" for name, kind in COMMON_FIELDS.items())
    for name, event in EVENT_TYPES.items():
        yield from (f"{name}.{field}: {event.fields[field]}" for field in event.roles)


def lua():
    for name, declared in stubs.classes().items():
        yield from (f"{name}.{key}: {kind}" for key, (kind, _) in declared.fields.items())
        for key, function in declared.functions.items():
            if key not in built_in.ruleset().orders:
                required = [it for it in function.parameters if not it.endswith("?")]
                optional = [it for it in function.parameters if it.endswith("?")]
                yield f"{name}.{key}({', '.join(required)})"
                yield from (
                    f"{name}.{key} also takes {n}: {it}" for n, it in enumerate(optional, 1)
                )
                gives = enumerate(function.returns, 1)
                yield from (f"{name}.{key} gives {n}: {it}" for n, it in gives)
    yield from (f"moment {name}" for name in api.MOMENTS)
    game = Game("duel")
    listing = "(function() local n = {} for k in pairs(%s) do n[#n + 1] = k end return n end)()"
    for name in game.evaluate(listing % "_G"):
        yield f"expressions have {name}"
    for library in ("math", "string", "table", "utf8"):
        yield from (f"{library}.{name}" for name in game.evaluate(listing % library))


_EXPORTS = """
for _, name in ipairs { %s } do
  mod.storage[name] = {}
  for key in pairs(require(name)) do table.insert(mod.storage[name], key) end
end
"""


def bundled_things():
    """Of a Lua module, only what its page names is promised."""
    yield from (f"scenario {name}" for name in bundled.scenarios())
    yield from (f"mod {name}" for name in bundled.mods())
    toolkit = (ROOT / "docs" / "toolkit.md").read_text(encoding="utf-8")
    modules = [
        *bundled.ais(),
        *(f"toolkit.{it}" for it in re.findall(r"(?m)^## ([a-z]+)$", toolkit)),
    ]
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder) / "probe.lua"
        probe.write_text(_EXPORTS % ", ".join(map(json.dumps, modules)), encoding="utf-8")
        game = Game("duel", mods=[*bundled.ais(), probe])
    yield from (f"ai {name}" for name in sorted(registry_of(game).ais))
    for module, names in sorted(game.evaluate('storage("probe")').items()):
        page = (ROOT / "docs" / f"{module.partition('.')[0]}.md").read_text(encoding="utf-8")
        documented = (name for name in names if re.search(rf"[`.]{name}\b ?[({{]", page))
        yield from (f'require("{module}").{name}' for name in documented)


def settings():
    for key, setting in Game("duel", mods=sorted(bundled.mods())).settings.items():
        if not key.startswith("rules."):
            yield f"{key} = {_shown(setting.history[0].value)}"
