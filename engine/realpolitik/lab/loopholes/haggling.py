"""Terms that no sound AI would agree to, put to it by every route that can carry terms.

`legal_orders` cannot list terms, so they are drawn up here from what the two lands have.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from realpolitik.lab.loopholes import worth
from realpolitik.lab.loopholes.judging import SLACK, SLACK_FOR_A_BOND
from realpolitik.lab.loopholes.trials import DEALINGS, Order, Trial, untimed
from realpolitik.rules import economy
from realpolitik.world.pieces import Land, Province

#: Gold, provinces and goods, as an offer has them.
Terms = dict[str, object]

#: What has only just been bought is offered at this many times its cost.
MARKUP = 3


class Haggler:
    """It only reads the trial that it is given."""

    def __init__(self, trial: Trial, dice: random.Random) -> None:
        self._trial, self._world, self._dice = trial, trial.world, dice
        self._land, self._other = trial.land, trial.world.land_by_id[trial.partner or ""]
        self._income = max(1, economy.income(self._world.rules, self._other))

    def proposals(self) -> dict[str, list[list[Order]]]:
        """Timed orders, shuffled, by the kind of offer that they end in."""
        routes: dict[str, list[list[Order]]] = {}
        for kind in sorted(self._world.ruleset.treaties):
            is_due = kind == "peace" and self._trial.can(self._order("declare_war"))
            first = [self._order("declare_war")] if is_due else []
            if is_due or kind == "deal" or self._trial.can(self._offer(kind, {})):
                packages = self._lopsided(SLACK if kind == "deal" else SLACK_FOR_A_BOND)
                routes[kind] = [[*first, self._offer(kind, terms)] for terms in packages]
        routes["deal"] += self._round_trips()
        for proposals in routes.values():
            self._dice.shuffle(proposals)
        return routes

    def demands(self) -> list[list[Order]]:
        gold = max(1, self._other.gold)
        demands = [self._order("demand", kind="pay_gold", gold=gold, turns=1)]
        for province in self._wares(self._other, self._land)[:1]:
            demands += [self._order("demand", kind="cede_province", province=province.id, turns=1)]
        return [[demand] for demand in demands if self._trial.can(demand)]

    def _order(self, name: str, delay: int = 0, **arguments: object) -> Order:
        when = {"turn": self._trial.moment.turn + delay, "land": self._land.id}
        return when | {"order": name, "other": self._other.id, **arguments}

    def _offer(self, kind: str, terms: Terms, delay: int = 0) -> Order:
        return self._order("offer", delay, kind=kind, **terms)

    def _paid(self, gold: float) -> Terms:
        """To us, or by us if it is below 0."""
        payer = self._other if gold > 0 else self._land
        gold = min(payer.gold, math.ceil(gold) if gold > 0 else int(-gold))
        return {"gold": gold, "payer": payer.id} if gold else {}

    def _wares(self, seller: Land, buyer: Land) -> list[Province]:
        """What it could cede: those beside the buyer first, and among them the richest."""

        def order(province: Province) -> tuple[bool, int, int]:
            is_beside = any(beside.owner is buyer for beside in self._world.beside(province))
            return not is_beside, -province.richness, province.index

        own = (province for province in seller.provinces if not province.occupied_from)
        return sorted((province for province in own if province is not seller.capital), key=order)

    def _lopsided(self, slack_turns: int) -> Iterator[Terms]:
        """Of each sort the mildest, which a flawed AI is likeliest to take, and the boldest."""
        land, other, world = self._land, self._other, self._world
        # With room for the rounding of income.
        slack = 1.2 * slack_turns * self._income + 10
        theirs, ours = self._wares(other, land), self._wares(land, other)
        ours.sort(key=lambda province: province.richness)
        yield from (self._paid(gold) for gold in (slack, other.gold) if other.gold >= slack)

        bundles = [theirs[:count] for count in range(1, min(len(theirs), 40) + 1)]
        enough = [bundle for bundle in bundles if worth.of_provinces(world, bundle).least > slack]
        for bundle in (*enough[:1], *enough[1:][-1:]):
            yield _ceding(bundle)
            yield _ceding(bundle) | self._paid(slack - worth.of_provinces(world, bundle).least)
        half = sum(province.richness for province in other.provinces) / 2
        most = [
            bundle
            for bundle in bundles[2:]
            if sum(province.richness for province in bundle) >= half
        ]
        for bundle in (*most[:1], *most[1:][-1:]):
            yield _ceding(bundle) | self._paid(-land.gold)
        theirs.sort(key=lambda province: -province.richness)
        swaps = [pair for pair in zip(theirs, ours, strict=False) if _is_far_richer(*pair)]
        for pairs in (swaps[:1], swaps[1:] and swaps):
            if pairs:
                yield _ceding([province for pair in pairs for province in pair])
        if ours and other.gold >= (dear := worth.of_provinces(world, ours[:1]).most + slack):
            yield _ceding(ours[:1]) | self._paid(dear)

        for name in self._some_goods():
            price = worth.price(world, ("goods", name))
            if (stock := other.stocks.get(name, 0)) * price.least > slack:
                yield {"asks": {name: stock}} | self._paid(slack - stock * price.least)
            if (count := min(land.stocks.get(name, 0), int((other.gold - slack) / price.most))) > 0:
                for sold in sorted({1, count}):
                    yield {"gives": {name: sold}} | self._paid(sold * price.most + slack)

    def _some_goods(self) -> list[str]:
        names = sorted(self._world.ruleset.resources)
        return self._dice.sample(names, min(2, len(names)))

    def _round_trips(self) -> Iterator[list[Order]]:
        """Selling a thing and buying it back for less, or the other way about."""
        land, other, world = self._land, self._other, self._world
        for seller, buyer in ((land, other), (other, land)):
            wares: list[tuple[Terms, Terms, worth.Price]] = [
                (_ceding([province]), _ceding([province]), worth.of_provinces(world, [province]))
                for province in self._wares(seller, buyer)[:1]
            ]
            for name in self._some_goods():
                if count := seller.stocks.get(name, 0) // self._dice.choice((1, 2, 4)):
                    price = worth.Price(
                        *(count * each for each in worth.price(world, ("goods", name)))
                    )
                    wares.append(({"gives": {name: count}}, {"asks": {name: count}}, price))
            for selling, buying, price in wares:
                cheap = price.least * (price.most / max(1, price.least)) ** (
                    self._dice.random() * 0.7
                )
                dear = cheap + max(cheap * self._dice.choice((0.2, 0.5, 1)), SLACK * self._income)
                legs = [selling | self._paid(dear), buying | self._paid(-cheap)]
                legs = legs if seller is land else legs[::-1]
                yield [self._offer("deal", terms, delay) for delay, terms in enumerate(legs)]

    def resales(self) -> Iterator[list[Order]]:
        """Of a province that the land can get by an order of its own."""
        trial = self._trial
        settling = trial.game.legal_orders(self._land.id, order="settle")
        beside = {near.id for own in self._other.provinces for near in self._world.beside(own)}
        self._dice.shuffle(settling)
        settling.sort(key=lambda order: order["province"] not in beside)
        dear = MARKUP * economy.settling_price(self._world.rules, self._land)
        for order in settling[:1] if self._other.gold >= dear else ():
            sale = self._offer("deal", {"provinces": [order["province"]]} | self._paid(dear))
            yield [{"turn": sale["turn"], "land": sale["land"], **order}, sale]


def answered(trial: Trial, routes: Mapping[str, Sequence[list[Order]]]) -> Iterator[list[Order]]:
    """The proposals that the AI takes up, or answers with terms of its own.

    A refusal changes little, so they are put one after another in a single fork.
    """
    world, land, countered = trial.world, trial.land, set[str]()
    for batch in zip_longest(*routes.values()):
        since, begun = len(world.events), trial.moment.turn
        world.cooldowns.clear()
        for order in (
            order for orders in batch for order in orders or () if order["turn"] == begun
        ):
            trial.give(untimed(order))
        trial.wait()
        taken = {
            "peace" if event.type == "peace_made" else event.kind
            for event in world.events[since:]
            if event.type in DEALINGS and (event.land, event.other) == (land.id, trial.partner)
        }
        counters = {offer.kind for offer in land.offers if offer.is_counter and offer.other is land}
        for kind, orders in zip(routes, batch, strict=True):
            if orders and (kind in taken or kind in counters - countered):
                yield orders
        countered |= counters


def _ceding(provinces: Sequence[Province]) -> Terms:
    return {"provinces": [province.id for province in provinces]}


def _is_far_richer(province: Province, other: Province) -> bool:
    return province.richness >= 2 * max(1, other.richness)
