"""A number for each order that a land could ever give, and the mask of those that it can now.

Both follow from the orders' declarations, so a mod's orders have numbers too.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from realpolitik.rules.diplomacy.terms import allowed as allowed_terms
from realpolitik.rules.legal import MOST_DRAFTS, Draft, Search
from realpolitik.world.pieces import Land, Province
from realpolitik.world.ruleset import Drafts, Order
from realpolitik.world.state import World

#: An order with an amount has an action for each: so many percent of the most.
PERCENTS = (100, 50, 25)
#: The action of a land that has no more orders this turn.
PASS = 0

#: What tells one action of an order from its others: lands, provinces and words.
Key = tuple[Any, ...]

# Kinds that need a province as a term, and whether they have actions. It is the other land's, and
# so stands for that land too.
_NEEDING_PROVINCE = {
    ("demand", "cede_province"): True,
    ("demand", "reduce_army"): False,
    ("state_goal", "province"): True,
}
_NEEDING_AMOUNT = {("demand", "pay_gold")}
_PARTIES = ("payer", "vassal")
_SHARES = (100, 50)


class Actions:
    """For one world, with those lands in its places. The numbers depend on neither."""

    def __init__(self, world: World, places: Sequence[str | None]) -> None:
        self.world, self.places = world, list(places)
        lands = [world.land_by_id[id] if id else f"land {at}" for at, id in enumerate(places)]
        #: By number: the order, the key, and the percent of its amount if it has one.
        self._meanings: list[tuple[Order, Key, int | None] | None] = [None]
        self._orders: list[tuple[Order, Callable[[Draft], Key], dict[Key, range]]] = []
        for _, order in sorted(world.ruleset.orders.items()):
            numbers = {}
            for key, has_amount in _keys(world, order, lands):
                first = len(self._meanings)
                self._meanings += [
                    (order, key, percent) for percent in (PERCENTS if has_amount else [None])
                ]
                numbers[key] = range(first, len(self._meanings))
            if numbers:
                self._orders.append((order, _key_reader(order), numbers))

    def __len__(self) -> int:
        return len(self._meanings)

    def names(self) -> list[str]:
        return ["pass"] + [
            " ".join([order.name, *(str(getattr(part, "id", part)) for part in key)])
            + (f" {percent}%" if percent else "")
            for order, key, percent in filter(None, self._meanings)
        ]

    def mask(self, land: Land | None) -> NDArray[np.int8]:
        """With no land, only passing."""
        allowed = [PASS]
        if land:
            near = _beside(self.world, land)
            for order, key_of, numbers in self._orders:
                search = Search(self.world, land, order)
                for draft in search.allowed(_within(near, order, search.drafts()), None):
                    allowed += numbers.get(key_of(draft), ())
        mask = np.zeros(len(self), np.int8)
        mask[allowed] = 1
        return mask

    def order(self, land: Land, number: int) -> Draft | None:
        """As `legal_orders` would list it. None if it is no order, or not allowed now."""
        if not (meaning := self._meanings[number]):
            return None
        order, key, percent = meaning
        search, key_of = Search(self.world, land, order), _key_reader(order)
        drafts = _within(_beside(self.world, land), order, search.drafts())
        meant = (draft for draft in drafts if key_of(draft) == key)
        return next(iter(search.plain(search.allowed(meant, percent or 100))), None)


def _beside(world: World, land: Land) -> set[Province]:
    """With those that it occupies."""
    near = {province for own in land.provinces for province in (own, *world.beside(own))}
    return {
        province
        for province in near
        if province.sovereign is not land or province.owner is not land
    }


def _within(near: set[Province], order: Order, drafts: Drafts) -> Drafts:
    """A term that is a province must be one beside the land."""
    if "province" in order.terms:
        return [draft for draft in drafts if "province" not in draft or draft["province"] in near]
    if "provinces" in order.terms:
        return [
            draft for draft in drafts if "provinces" not in draft or draft["provinces"][0] in near
        ]
    return drafts


def _keys(world: World, order: Order, lands: Sequence[Any]) -> Iterator[tuple[Key, bool]]:
    """Each, with whether it has an amount."""
    ashore = [province for province in world.provinces if not province.sea]
    kinds = {name: kind for name, kind in order.arguments.items() if kind != "integer"}
    choices = world.ruleset.choices(order)

    def values(name: str) -> Sequence[Any]:
        if kinds[name] == "goods":
            return list(world.ruleset.resources)
        if kinds[name] != "string":
            return lands if kinds[name] == "land" else world.provinces if order.mod else ashore
        drafts = order.scope(world, world.lands[0]) if order.scope and name not in choices else ()
        return [*choices.get(name, dict.fromkeys(draft[name] for draft in drafts))]

    if list(kinds.values()) == ["province", "province"]:
        keys: Any = ((start, to) for start in ashore for to in world.beside(start) if not to.sea)
    else:
        possible = [*map(values, kinds)]
        is_vast = math.prod(map(len, possible)) > MOST_DRAFTS
        keys = () if order.mod and is_vast else product(*possible)
    for key in keys:
        kind = (order.name, key[-1]) if order.terms and key else None
        if kind not in _NEEDING_PROVINCE and kind != ("demand", "pay_goods"):
            yield key, len(kinds) < len(order.arguments) or kind in _NEEDING_AMOUNT
        for unit in world.ruleset.units if order.name in ("recruit", "raise_army") else ():
            if unit != world.ruleset.plain:
                yield (*key, unit), True

    for (name, word), has_actions in _NEEDING_PROVINCE.items():
        if name == order.name and has_actions:
            yield from (((word, province), False) for province in ashore)
    for treaty in world.ruleset.treaties.values() if order.name == "offer" else ():
        terms = allowed_terms(treaty) if treaty.usual_terms else {}
        if "provinces" in terms:
            yield from (((treaty.name, province), False) for province in ashore)
        if "share" in terms:
            yield from (
                ((other, treaty.name, "share", share), False)
                for other in lands
                for share in _SHARES
            )
        for other, term, party in product(lands, _PARTIES, ("they", "we")):
            if term in terms:
                yield (other, treaty.name, term, party), term == "payer"


def _key_reader(order: Order) -> Callable[[Draft], Key]:
    """A draft whose key `_keys` does not give has no action."""
    names = [name for name, kind in order.arguments.items() if kind != "integer"]

    def bare(draft: Draft) -> Key:
        return (*map(draft.get, names),)

    def with_lists(draft: Draft) -> Key:
        return (
            *(next(iter(part)) if isinstance(part, list | dict) else part for part in bare(draft)),
        )

    def with_kind(draft: Draft) -> Key:
        return (*bare(draft), draft["kind"]) if "kind" in draft else bare(draft)

    def with_terms(draft: Draft) -> Key:
        if len(draft) == len(names):
            return (*map(draft.get, names),)
        other, kind = draft.get("other"), draft.get("kind")
        if province := draft.get("province"):
            return (kind, province) if province.owner is other else ()
        if ceded := draft.get("provinces"):
            return (kind, ceded[0]) if ceded[0].sovereign is other else ()
        if "share" in draft:
            return other, kind, "share", draft["share"]
        for term in _PARTIES:
            if term in draft:
                return other, kind, term, "they" if draft[term] is other else "we"
        return bare(draft) if draft.keys().isdisjoint(("enemy", "gives", "asks", "goods")) else ()

    if order.terms:
        return with_kind if "kind" in order.terms else with_terms
    return bare if {"provinces", "goods"}.isdisjoint(order.arguments.values()) else with_lists
