"""The orders that a land could give now. Each declaration gives drafts, and its check decides."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from realpolitik.rules.orders import judge
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.pieces import Land, by_index
from realpolitik.world.ruleset import Drafts, Order, UpTo
from realpolitik.world.state import World

#: Past this many drafts of an order with no scope, only provinces in or beside the land are tried.
MOST_DRAFTS = 20_000

#: An amount about which nothing is declared. Its check may want a least amount, or a round one.
_UNKNOWN = UpTo(LARGEST_AMOUNT, 0)
_ROUND_AMOUNTS = sorted(
    {digit * 10**power for digit in range(1, 10) for power in range(3)}
    | {digit * 10**power for digit in (1, 2, 5, 15, 25) for power in range(6)}
)


def legal_orders(
    world: World, land: Land, suggested: Mapping[str, Drafts] | None = None
) -> list[dict[str, Any]]:
    """By ids and names. `suggested` has further drafts, by the name of their order."""
    found: list[dict[str, Any]] = []
    for name, order in sorted(world.ruleset.orders.items()) if land.alive else ():
        drafts = order.scope(world, land) if order.scope else _every_draft(world, land, order)
        listed = list(_allowed(world, land, order, drafts))
        for each in _allowed(world, land, order, (suggested or {}).get(name, ())):
            if each not in listed:
                listed.append(each)
        found += listed
    return found


def _every_draft(world: World, land: Land, order: Order) -> Drafts:
    choices = world.ruleset.choices(order)

    def values(provinces: Sequence[Any]) -> list[Sequence[Any]]:
        by_type: dict[str, Sequence[Any]] = {
            "land": world.living(),
            "province": provinces,
            "provinces": [[it] for it in provinces] if "provinces" in kinds else (),
            "integer": [_UNKNOWN],
            "string": (),
        }
        return [[*choices.get(name, by_type[kind])] for name, kind in order.arguments.items()]

    kinds = order.arguments.values()
    tried = values(world.provinces)
    if math.prod(map(len, tried)) > MOST_DRAFTS:
        near = {it for own in land.provinces for it in (own, *world.beside(own))}
        tried = values(sorted(near, key=by_index))
    return (dict(zip(order.arguments, each, strict=True)) for each in product(*tried))


def _allowed(world: World, land: Land, order: Order, drafts: Drafts) -> Iterator[dict[str, Any]]:
    types, names = order.parameters, tuple(order.parameters)
    amounts = [name for name in names if types[name] == "integer"]
    pieces = [name for name in names if types[name] in ("land", "province")]
    lists = [name for name in names if types[name] == "provinces"]
    draft: dict[str, Any]

    def is_allowed() -> bool:
        return not isinstance(judge(world, land, order, (*map(draft.get, names),)), str)

    for draft in drafts:
        sought = [name for name in amounts if type(draft.get(name)) is UpTo] if amounts else ()
        if _fill_in(draft, sought, is_allowed, land) if sought else is_allowed():
            listed = {"order": order.name, **draft}
            for name in pieces:
                if name in draft:
                    listed[name] = draft[name].id
            for name in lists:
                if name in draft:
                    listed[name] = [it.id for it in draft[name]]
            yield listed


def _fill_in(
    draft: dict[str, Any], sought: Sequence[str], is_allowed: Callable[[], bool], land: Land
) -> bool:
    """Put each amount at its most, the first first. False if no amounts are allowed."""
    ranges: list[UpTo] = []
    for name in sought:
        ranges.append(draft[name])
        bound, step = draft[name]
        if bound < step:
            return False
        draft[name] = bound - bound % step if step else bound
    if is_allowed():
        return True
    guesses = (*_ROUND_AMOUNTS, land.gold, 0) if _UNKNOWN in ranges else (0,)
    for guess in guesses:
        for name, (_, step) in zip(sought, ranges, strict=True):
            draft[name] = step or guess
        if is_allowed():
            break
    else:
        return False
    for name, (bound, step) in zip(sought, ranges, strict=True):
        for stride in (step,) if step else (draft[name] or 1, 1000, 100, 50, 10, 5, 1):
            _raise(draft, name, stride, bound, is_allowed)
    return True


def _raise(
    draft: dict[str, Any], name: str, stride: int, bound: int, is_allowed: Callable[[], bool]
) -> None:
    """From an amount that is allowed, go up in strides that double until one fails, then halve."""
    best, jump, is_doubling = draft[name], stride, True
    while jump >= stride:
        draft[name] = best + jump
        if draft[name] <= bound and is_allowed():
            best += jump
        else:
            is_doubling = False
        jump = jump * 2 if is_doubling else jump // 2
    draft[name] = best
