"""Orders as one line of text: `TURN LAND ORDER key=value...`."""

import re
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.cross_checks import Declared, References
from realpolitik.files.schema import Scenario
from realpolitik.files.toml_lines import KeyPath, dotted
from realpolitik.rules import built_in
from realpolitik.support import suggestions
from realpolitik.support.limits import Limits
from realpolitik.world.ruleset import Order

_WHOLE = re.compile(r"[+-]?\d[\d_,]{0,30}")
_GOODS = re.compile(r"\s*([A-Za-z_]\w*)\s*:\s*([+-]?\d+(?:[_,]\d+)*)\s*,?")
_USAGE = "write TURN LAND ORDER key=value..., as in '3 aria declare_war other=borea'"


def parse_order(text: str, declared: Order | None = None) -> dict[str, Any]:
    try:
        turn, land, name, *words = shlex.split(text)
    except ValueError:
        raise ScenarioError(Problem(_USAGE, f"--order '{text}'")) from None
    order: dict[str, Any] = {"turn": _whole(turn), "land": land, "order": name}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or key in order:
            message = f"'{key}' is given twice" if equals else f"'{word}' has no key; {_USAGE}"
            raise ScenarioError(Problem(message, f"--order '{text}'"))
        order[key] = value
    return _typed(order, declared or built_in.ruleset().orders.get(name.casefold()))


def _typed(order: Mapping[str, Any], declared: Order | None) -> dict[str, Any]:
    typed = dict(order)
    for key, kind in declared.parameters.items() if declared else ():
        if isinstance(value := order.get(key), str) and kind == "provinces":
            typed[key] = [id.strip() for id in value.split(",") if id.strip()]
        elif isinstance(value, str) and kind == "goods" and (pairs := _GOODS.findall(value)):
            if not _GOODS.sub("", value).strip() and len(dict(pairs)) == len(pairs):
                typed[key] = {name: _whole(amount) for name, amount in pairs}
        elif isinstance(value, str) and kind == "integer":
            typed[key] = _whole(value)
    return typed


def _whole(word: str) -> int | str:
    is_grouped = "," not in word or re.fullmatch(r"[+-]?\d{1,3}(,\d{3})+", word)
    return int(re.sub("[_,]", "", word)) if _WHOLE.fullmatch(word) and is_grouped else word


def order_as_text(order: Mapping[str, Any]) -> str:
    first = ("turn", "land", "order")
    words = [str(order[key]) for key in first if key in order]
    for key, value in order.items():
        if isinstance(value, dict):
            value = [f"{name}:{amount}" for name, amount in value.items()]
        if key not in first:
            words.append(f"{key}={','.join(map(str, value)) if isinstance(value, list) else value}")
    return shlex.join(words)


def check_orders(
    given: Iterable[str | Mapping[str, Any]],
    scenario: Scenario,
    first: int,
    limits: Limits,
    declared: Declared | None = None,
) -> list[dict[str, Any]]:
    """Orders from outside a scenario, checked as its own are. `first` is the coming turn."""
    orders = [parse_order(order) if isinstance(order, str) else dict(order) for order in given]
    if not orders:
        return []
    if declared:
        # Until now a mod's order had no declaration by which to read its words.
        known = declared.ruleset.orders
        names = (suggestions.same_name(str(order.get("order")), known) or "" for order in orders)
        orders = [_typed(order, known.get(name)) for order, name in zip(orders, names, strict=True)]
    texts = [order_as_text(order) for order in orders]
    problems: list[Problem] = []

    def report(path: KeyPath, message: str) -> None:
        problems.append(Problem(message, f"--order '{texts[int(path[0])]}'", key=dotted(path[1:])))

    data = {"lands": scenario.lands, "provinces": scenario.provinces, "first_turn": first}
    references = References(data, report, limits, declared)
    foundings = [edit for edit in scenario.edits if edit.new_land]
    references.expect_founded(msgspec.to_builtins(foundings))
    for at, order in enumerate(orders):
        references.order(order, (at,))
    if problems:
        raise ScenarioError(*problems)
    return orders
