"""How an order is declared. Validation, the Lua binding and the reference follow from it.

An order's function only checks. It returns either why the order is refused or the deed that
carries it out, so a refused order cannot change anything and a dry run is the same code.
"""

import inspect
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from realpolitik.rules import goods
from realpolitik.support import suggestions
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import ArgumentType, Choices, Order, Ruleset, Scope, Verdict
from realpolitik.world.state import World

__all__ = ["Order", "Verdict"]

Check = TypeVar("Check", bound=Callable[..., Verdict])

#: What the modules of `rules` declare as they are imported. A game has its own copy.
BUILT_IN = Ruleset()


def order(
    terms: dict[str, ArgumentType] | None = None,
    choices: dict[str, Choices] | None = None,
    scope: Scope | None = None,
    **arguments: ArgumentType,
) -> Callable[[Check], Check]:
    def declare(check: Check) -> Check:
        name, meaning = check.__name__, inspect.getdoc(check) or ""
        declared = Order(name, meaning, arguments, terms or {}, choices or {}, check, scope)
        BUILT_IN.orders[name] = declared
        return check

    return declare


def judge(world: World, land: Land, declared: Order, values: Sequence[Any]) -> Verdict:
    """Check an order whose values have the declared types."""
    if not land.alive:
        return f"{land.name} has fallen"
    if world.ending:
        return "the game is over"
    if declared.is_toward_other:
        other = values[0]
        if other is land:
            return f"{land.name} cannot do that to itself"
        if not other.alive:
            return f"{other.name} has fallen"
    verdict = declared.check(world, land, *values)
    if declared.name in world.ruleset.bans and not isinstance(verdict, str):
        return banned(world, land, declared.name, values) or verdict
    return verdict


def banned(world: World, land: Land, order: str, values: Sequence[Any]) -> str | None:
    """Why a mod forbids the order."""
    for ban in world.ruleset.bans.get(order, ()):
        if refusal := ban.refusal(land, values):
            return refusal
    return None


def judge_named(world: World, land: str, name: str, arguments: Mapping[str, Any]) -> Verdict:
    """Check an order given by ids and argument names, as in TOML and Python."""
    given = {"land": land, "order": name, **arguments}
    for key, mistake in mistakes(world.ruleset, given, world.land_by_id, world.province_by_id):
        return f"{key}: {mistake}" if key else mistake
    finders = world.ids()
    declared, values = world.ruleset.orders[name], []
    for parameter, kind in declared.parameters.items():
        value = arguments.get(parameter)
        if kind == "provinces" and value is not None:
            value = [world.province_by_id[each] for each in value]
        values.append(finders[kind][value] if kind in finders and value is not None else value)
    return judge(world, world.land_by_id[land], declared, values)


def mistakes(
    ruleset: Ruleset,
    given: Mapping[str, Any],
    lands: Mapping[str, object],
    provinces: Mapping[str, object],
) -> list[tuple[str, str]]:
    """What is wrong with an order whatever the state of the game, as (key, message)."""
    name = given.get("order")
    if not isinstance(name, str) or name not in ruleset.orders:
        missing = f"'order' is missing; choose from {', '.join(sorted(ruleset.orders))}"
        return [
            ("order", suggestions.unknown("order", str(name), ruleset.orders))
            if name
            else ("", missing)
        ]
    declared = ruleset.orders[name]
    choices = ruleset.choices(declared)
    types: dict[str, ArgumentType] = {"land": "land", **declared.parameters}
    found = [
        ("", f"{name} needs '{parameter}'")
        for parameter in ("land", *declared.arguments)
        if given.get(parameter) is None
    ]
    names = {"land": lands, "province": provinces}
    for key, value in given.items():
        if key == "order" or (value is None and key in types):
            continue
        if key not in types:
            found.append((key, f"{name} takes no '{key}'{suggestions.hint(key, types)}"))
        elif mistake := _wrong_type(value, types[key]):
            found.append((key, mistake))
        elif types[key] == "provinces":
            strangers = (each for each in value if each not in provinces)
            found += ((key, suggestions.unknown("province", each, provinces)) for each in strangers)
        elif types[key] == "goods" and (mistake := goods.misnamed(ruleset, value)):
            found.append((key, mistake))
        elif types[key] in names and value not in names[types[key]]:
            found.append((key, suggestions.unknown(types[key], value, names[types[key]])))
        elif key in choices and value not in choices[key]:
            found.append((key, suggestions.unknown(key, value, choices[key])))
    return found


def _wrong_type(value: object, kind: ArgumentType) -> str | None:
    if kind == "provinces":
        is_list = isinstance(value, list | tuple) and all(isinstance(id, str) for id in value)
        return None if is_list else f"expected a list of province ids, not {value!r}"
    if kind == "goods":
        if not isinstance(value, dict) or not all(isinstance(name, str) for name in value):
            return f"expected amounts by resource, as in iron:5,grain:20, not {value!r}"
        return next(
            filter(None, (_wrong_type(amount, "integer") for amount in value.values())), None
        )
    if kind != "integer":
        return None if isinstance(value, str) else f"expected text, not {value!r}"
    if not isinstance(value, int) or isinstance(value, bool):
        return f"expected a whole number, not {value!r}"
    return f"is over the limit of {LARGEST_AMOUNT:,}" if abs(value) > LARGEST_AMOUNT else None


def unaffordable(land: Land, gold: int) -> str | None:
    if gold > land.gold:
        return f"that costs {gold:,} gold, and {land.name} has {land.gold:,}"
    return None


def lacking(land: Land, name: str, requires: Iterable[str]) -> str | None:
    missing = [each for each in requires if each not in land.technologies]
    return f"{name} needs {' and '.join(missing)} first" if missing else None


def stray_term(kind: str, allowed: Container[str], **terms: object) -> str | None:
    for name, value in terms.items():
        if value is not None and name not in allowed:
            return f"{kind} takes no '{name}'"
    return None
