"""Mods' fields, buildings, orders and treaties. Each public method is a host function."""

import weakref
from typing import Annotated, Any, Literal

from msgspec import Meta

from realpolitik.rules import fields
from realpolitik.rules.diplomacy import validity
from realpolitik.rules.diplomacy.treaties import lasting_treaty
from realpolitik.rules.edits.keys import Keys, Turns
from realpolitik.scripting import api
from realpolitik.scripting.bridge import declarations
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.host import Host
from realpolitik.scripting.mods.goods import PURCHASES, Charge, Economy, Sum, split
from realpolitik.scripting.mods.registry import Callback, Described, check_name, read_definition
from realpolitik.support import suggestions
from realpolitik.world.events import ModFieldType
from realpolitik.world.pieces import Land, Province
from realpolitik.world.rulebook import Modifiers
from realpolitik.world.ruleset import ArgumentType, Building, Field, Order, Verdict
from realpolitik.world.state import World

_LAND = api.CLASSES["land"]
#: What an order's text, `refuse` and `price` already take these for.
_ORDER_KEYS = ("turn", "land", "order", "reason")


class _Field(Described, frozen=True, kw_only=True):
    type: ModFieldType
    default: Any = None
    choices: tuple[Any, ...] = ()
    secret: bool = False


class _Building(Described, frozen=True, kw_only=True):
    cost: Sum
    most: Annotated[int, Meta(ge=0, le=100)] = 1
    requires: tuple[str, ...] = ()
    modifiers: Modifiers = {}


class _Argument(Keys, frozen=True):
    name: str
    type: Literal["land", "province", "provinces", "integer", "string"]
    choices: tuple[str, ...] = ()


class _Order(Described, frozen=True, kw_only=True):
    arguments: tuple[_Argument, ...] = ()


class _Treaty(Described, frozen=True, kw_only=True):
    noun: str = ""
    turns: Turns | None = None
    modifiers: Modifiers = {}
    secret: bool = False


def as_ids(value: Any) -> Any:
    if isinstance(value, list):
        return [province.id for province in value]
    return value.id if isinstance(value, Land | Province) else value


class Mechanics:
    def __init__(self, scripts: Host, economy: Economy) -> None:
        self._economy = economy
        # Weak, so that a dropped game frees its Lua state at once.
        self._scripts: Host = weakref.proxy(scripts)
        self._ruleset, self._claim = scripts.world.ruleset, scripts.registry.claim
        methods = (self.add_field, self.add_building, self.add_order, self.add_treaty)
        scripts.runtime.offer(2000, *methods, takes_tables=True)

    def add_field(self, mod: str, place: str, name: str, given: Any, piece: str) -> str:
        """Gives its type."""
        if piece not in ("land", "province"):
            raise Mistake(f"a field is on a 'land' or a 'province', not on '{piece}'")
        check_name("field", name)
        keys = read_definition(f"field {name}", given, _Field)
        choices = tuple(map(fields.tidied, keys.choices))
        terms = (keys.type, keys.default, choices, keys.secret)
        field = Field(name, keys.description, *terms, mod=mod, place=place)
        for value in (*choices, *([] if keys.default is None else [keys.default])):
            if mistake := fields.misfit(field, value, self._scripts.world.ids()):
                raise Mistake(f"field {name}: its default and its choices must fit it: {mistake}")
        self._claim(f"{piece}_fields", field)
        return keys.type

    def add_building(self, mod: str, place: str, name: str, given: Any) -> None:
        check_name("building", name, PURCHASES)
        keys = read_definition(f"building {name}", given, _Building)
        cost, materials = split(keys.cost, 0)
        terms = (cost, keys.most, keys.requires, keys.modifiers)
        building = Building(name, keys.description, *terms, mod=mod, place=place)
        self._claim("buildings", building)
        self._economy.charges.append(Charge(place, name, materials, {}))

    def add_treaty(self, mod: str, place: str, name: str, given: Any, allowed: int | None) -> None:
        check_name("treaty", name, ("ultimatum",))
        keys, scripts = read_definition(f"treaty {name}", given, _Treaty), self._scripts
        asking = Callback(allowed or 0, mod, place, f"asking whether {{land}} may offer {name}")

        def objection(land: Land, other: Land) -> str | None:
            return scripts.ask(asking, land, {"other": other.id}) or None

        terms: dict[str, Any] = {
            "turns": keys.turns,
            "modifiers": keys.modifiers,
            "secret": keys.secret,
        }
        terms["objection"] = objection if allowed else None
        treaty = lasting_treaty(name, keys.description, keys.noun, mod=mod, place=place, **terms)
        self._claim("treaties", treaty)

    def add_order(
        self, mod: str, place: str, name: str, given: Any, allowed: int | None, act: int
    ) -> dict[str, Any]:
        """Gives its arguments, as Lua reads them."""
        check_name("order", name, (*_LAND.fields, *_LAND.functions))
        keys, scripts = read_definition(f"order {name}", given, _Order), self._scripts
        arguments: dict[str, ArgumentType] = {}
        for each in keys.arguments:
            check_name("argument", each.name, (*_ORDER_KEYS, *arguments))
            if each.choices and each.type != "string":
                raise Mistake(f"order {name}: only a string has choices, and {each.name} is none")
            arguments[each.name] = each.type
        choices = {each.name: each.choices for each in keys.arguments if each.choices}
        asking = Callback(allowed or 0, mod, place, f"asking whether {{land}} may {name}")
        acting = Callback(act, mod, place, f"{{land}} was carrying out {name}")

        def check(world: World, land: Land, *values: Any) -> Verdict:
            named = dict(zip((*arguments, "reason"), values, strict=True))
            for key, value in named.items():
                if isinstance(value, Land) and (fallen := validity.fallen(value)):
                    return fallen
                if key in choices and value not in choices[key]:
                    return suggestions.unknown(key, value, choices[key])
            plain = {key: as_ids(value) for key, value in named.items()}

            def deed() -> None:
                world.acts += 1
                world.uses["order", name] += 1
                scripts.ask(acting, land, plain, world.acts)

            return (allowed and scripts.ask(asking, land, plain)) or deed

        order = Order(name, keys.description, arguments, {}, choices, check, mod=mod, place=place)
        self._claim("orders", order)
        return declarations.of_order(self._ruleset, order)
