"""The orders that a land could give now. Each declaration gives drafts, and its check decides."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from operator import itemgetter
from typing import Any

from realpolitik.rules.orders import judge
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.pieces import Land, by_index
from realpolitik.world.ruleset import Drafts, Order, UpTo
from realpolitik.world.state import World

Draft = dict[str, Any]

#: Past this many drafts of an order with no scope, only provinces in or beside the land are tried.
MOST_DRAFTS = 20_000

#: An amount about which nothing is declared. Its check may want a least amount, or a round one.
_UNKNOWN = UpTo(LARGEST_AMOUNT, 0)
_ROUND_AMOUNTS = sorted(
    {digit * 10**power for digit in range(1, 10) for power in range(3)}
    | {digit * 10**power for digit in (1, 2, 5, 15, 25) for power in range(6)}
)


def legal_orders(world: World, land: Land, order: Order, suggested: Drafts) -> list[Draft]:
    """Those of one order, by ids and names. `suggested` has a mod's own drafts."""
    search = Search(world, land, order)
    listed = search.plain(search.allowed(search.drafts()))
    for plain in search.plain(map(search.raised, search.allowed(suggested))):
        if plain not in listed:
            listed.append(plain)
    return listed


class Search:
    """Among the drafts of one order, for one land."""

    def __init__(self, world: World, land: Land, order: Order) -> None:
        self._world, self._land, self._order = world, land, order
        names = tuple(order.parameters)
        self._blank: Draft = dict.fromkeys(names)
        # Of a single name, `itemgetter` gives no tuple.
        self._values_of = itemgetter(*names) if order.arguments or order.terms else lambda _: [None]
        self._pieces = [
            (name, kind == "provinces")
            for name, kind in order.parameters.items()
            if kind in ("land", "province", "provinces")
        ]
        self._amounts = [name for name, kind in order.parameters.items() if kind == "integer"]

    def drafts(self) -> Drafts:
        world, order = self._world, self._order
        if order.scope:
            return order.scope(world, self._land)
        tried = self._values(world.provinces)
        if math.prod(map(len, tried)) > MOST_DRAFTS:
            near = {place for own in self._land.provinces for place in (own, *world.beside(own))}
            tried = self._values(sorted(near, key=by_index))
        return (dict(zip(order.arguments, each, strict=True)) for each in product(*tried))

    def _values(self, provinces: Sequence[Any]) -> list[list[Any]]:
        choices = self._world.ruleset.choices(self._order)
        by_type: dict[str, Any] = {
            "land": self._world.living(),
            "province": provinces,
            "integer": [_UNKNOWN],
            "goods": [{name: held} for name, held in sorted(self._land.stocks.items()) if held],
            "string": (),
        }
        return [
            [[province] for province in provinces]
            if kind == "provinces"
            else [*choices.get(name, by_type[kind])]
            for name, kind in self._order.arguments.items()
        ]

    def plain(self, drafts: Drafts) -> list[Draft]:
        """With the order's name, and with ids."""
        name = self._order.name
        listed = [{"order": name, **draft} for draft in drafts]
        for key, is_list in self._pieces:
            for draft in listed:
                if key in draft:
                    draft[key] = [each.id for each in draft[key]] if is_list else draft[key].id
        return listed

    def allowed(self, drafts: Drafts, percent: int | None = 100) -> list[Draft]:
        """Their amounts are put at that percent of their most; with None, at any that will do."""
        return [
            draft
            for draft in drafts
            if (self._fill_in(draft, percent) if self._amounts else self._holds(draft))
        ]

    def most(self, draft: Draft, name: str) -> int | None:
        """The largest amount of that name with which the draft is allowed."""
        found = self.allowed([draft | {name: _UNKNOWN}])
        return found[0][name] if found else None

    def raised(self, draft: Draft) -> Draft:
        """One that is allowed, with each amount at its most."""
        for name in self._amounts:
            self._raise(draft, name, _UNKNOWN)
        return draft

    def _holds(self, draft: Draft) -> bool:
        values = self._values_of(self._blank | draft)
        return type(judge(self._world, self._land, self._order, values)) is not str

    def _fill_in(self, draft: Draft, percent: int | None) -> bool:
        ranges = {name: draft[name] for name in self._amounts if type(draft.get(name)) is UpTo}
        if not ranges:
            return self._holds(draft)
        for name, (bound, step) in ranges.items():
            if bound < step:
                return False
            draft[name] = step if percent is None and step else bound - bound % (step or 1)
        if not self._holds(draft):
            was_least = percent is None and _UNKNOWN not in ranges.values()
            if was_least or not self._find_least(draft, ranges):
                return False
            for name, up_to in ranges.items() if percent else ():
                self._raise(draft, name, up_to)
        for name, (_, step) in ranges.items() if percent not in (None, 100) else ():
            most, unit = draft[name], step or 1
            draft[name] = max(1, most * percent // 100 // unit) * unit
            if not self._holds(draft):
                draft[name] = most
        return True

    def _find_least(self, draft: Draft, ranges: Mapping[str, UpTo]) -> bool:
        is_unknown = _UNKNOWN in ranges.values()
        for guess in (*_ROUND_AMOUNTS, self._land.gold, 0) if is_unknown else (0,):
            for name, up_to in ranges.items():
                draft[name] = up_to.step or guess
            if self._holds(draft):
                return True
        return False

    def _raise(self, draft: Draft, name: str, up_to: UpTo) -> None:
        """From an amount that is allowed, in jumps that double until one fails, and then halve."""
        best = draft[name]
        for stride in (up_to.step,) if up_to.step else (abs(best) or 1, 1000, 100, 50, 10, 5, 1):
            jump, is_doubling = stride, True
            while jump >= stride:
                draft[name] = best + jump
                if best + jump <= up_to.bound and self._holds(draft):
                    best += jump
                else:
                    is_doubling = False
                jump = jump * 2 if is_doubling else jump // 2
        draft[name] = best
