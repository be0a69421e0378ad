"""Terms that no sound AI would agree to, put to it by every route that can carry terms.

`legal_orders` cannot list terms, so they are drawn up here from what the two lands have.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from realpolitik.lab.loopholes import worth
from realpolitik.lab.loopholes.judging import Cession
from realpolitik.lab.loopholes.trials import DEALINGS, Order, Trial, untimed
from realpolitik.rules import economy
from realpolitik.world.pieces import Land, Province

#: What has only just been bought is offered at this many times its cost.
MARKUP = 3
MOST_PROVINCES = 40


class Lot(NamedTuple):
    """What one side hands over, besides gold."""

    provinces: Sequence[Province] = ()
    goods: Mapping[str, int] = {}

    @property
    def sort(self) -> str:
        return "provinces" if self.provinces else "goods" if self.goods else "nothing"


NOTHING = Lot()


class Terms(NamedTuple):
    asked: Lot = NOTHING
    given: Lot = NOTHING
    #: To us, or by us if it is below 0.
    gold: int = 0


class Haggler:
    """It only reads the trial that it is given."""

    def __init__(self, trial: Trial, dice: random.Random) -> None:
        self._trial, self._world, self._dice = trial, trial.world, dice
        self._land, self._other = trial.land, trial.world.land_by_id[trial.partner or ""]
        self._income = economy.income(self._world.rules, self._other)
        self._theirs = self._wares(self._other, self._land)
        self._ours = self._wares(self._land, self._other)
        goods = sorted(self._world.ruleset.resources)
        self._goods = dice.sample(goods, min(2, len(goods)))

    def proposals(self) -> dict[str, list[list[Order]]]:
        """Timed orders, shuffled, by the kind of offer that they end in."""
        routes: dict[str, list[list[Order]]] = {}
        for kind in sorted(self._world.ruleset.treaties):
            needs_war = kind == "peace" and self._trial.can(self._order("declare_war"))
            first = [self._order("declare_war")] if needs_war else []
            if needs_war or kind == "deal" or self._trial.can(self._offer(kind, Terms())):
                offers = [self._offer(kind, terms) for terms in self._lopsided(kind != "deal")]
                if kind == "peace":
                    offers.append(self._order("offer", kind=kind, vassal=self._other.id))
                routes[kind] = [[*first, offer] for offer in offers]
        routes["deal"] += self._round_trips()
        for proposals in routes.values():
            self._dice.shuffle(proposals)
        return routes

    def demands(self) -> list[list[Order]]:
        other = self._other
        wishes: list[Order] = [{"kind": "submit"}, {"kind": "pay_gold", "gold": max(1, other.gold)}]
        wishes += ({"kind": "cede_province", "province": best.id} for best in self._theirs[:1])
        wishes += ({"kind": "pay_goods", "goods": lot.goods} for lot in self._stocks(other)[:1])
        demands = (self._order("demand", **wish, turns=1) for wish in wishes)
        return [[demand] for demand in demands if self._trial.can(demand)]

    def resales(self) -> Iterator[list[Order]]:
        """Of a province that the land can get by an order of its own."""
        settling = self._trial.game.legal_orders(self._land.id, order="settle")
        beside = {near.id for own in self._other.provinces for near in self._world.beside(own)}
        self._dice.shuffle(settling)
        settling.sort(key=lambda order: order["province"] not in beside)
        dear = MARKUP * economy.settling_price(self._world.rules, self._land)
        for order in settling[:1] if self._other.gold >= dear else ():
            settled = Lot([self._world.province_by_id[order["province"]]])
            sale = self._offer("deal", Terms(given=settled, gold=dear))
            yield [{"turn": sale["turn"], "land": sale["land"], **order}, sale]

    def _order(self, name: str, delay: int = 0, **arguments: object) -> Order:
        when = {"turn": self._trial.moment.turn + delay, "land": self._land.id}
        return when | {"order": name, "other": self._other.id, **arguments}

    def _offer(self, kind: str, terms: Terms, delay: int = 0) -> Order:
        asked, given, gold = terms
        payer = self._other if gold > 0 else self._land
        named: Order = {
            "provinces": [province.id for province in (*asked.provinces, *given.provinces)],
            "gives": given.goods,
            "asks": asked.goods,
        }
        if paid := min(payer.gold, abs(gold)):
            named |= {"gold": paid, "payer": payer.id}
        named = {name: term for name, term in named.items() if term}
        return self._order("offer", delay, kind=kind, **named)

    def _wares(self, seller: Land, buyer: Land) -> list[Province]:
        """What it could cede: those beside the buyer first, and among them the best."""

        def order(province: Province) -> tuple[bool, float, int]:
            is_beside = any(beside.owner is buyer for beside in self._world.beside(province))
            return not is_beside, -self._least_price(province), province.index

        own = (province for province in seller.provinces if not province.occupied_from)
        return sorted((province for province in own if province is not seller.capital), key=order)

    def _least_price(self, province: Province) -> float:
        return worth.least_worth(self._world, self._held(Lot([province])))

    def _held(self, lot: Lot) -> worth.Holdings:
        return worth.of_lot(self._world, lot.provinces, lot.goods)

    def _stocks(self, land: Land, most: float = math.inf) -> list[Lot]:
        """Of each good, all that it has, up to so much."""
        amounts = {name: int(min(most, land.stocks.get(name, 0))) for name in self._goods}
        return [Lot(goods={name: amount}) for name, amount in amounts.items() if amount]

    def _exchanges(self) -> Iterator[tuple[Lot, Lot]]:
        """Nothing, their best provinces or their goods, for nothing, our worst or our goods."""
        theirs = self._theirs[:MOST_PROVINCES]
        if self._dice.random() < 0.5:
            theirs.sort(key=self._least_price, reverse=True)
        # An AI may rightly pay dearly for what it claims.
        unclaimed = (ware for ware in self._ours if not ware.is_claimed_by(self._other))
        ours = sorted(unclaimed, key=self._least_price)
        counts = {0, 1, 2, self._dice.randint(0, len(theirs)), len(theirs) // 2, len(theirs)}
        bundles = [Lot(theirs[:count]) for count in sorted(counts) if count <= len(theirs)]
        few = self._dice.choice((1, 10))
        for asked in (*bundles, *self._stocks(self._other), *self._stocks(self._other, few)):
            for count in sorted({0, 1, len(asked.provinces)}):
                yield asked, Lot(ours[:count])
            for most in sorted({few, sum(asked.goods.values()), math.inf}):
                yield from ((asked, given) for given in self._stocks(self._land, most))

    def _lopsided(self, is_bound: bool) -> list[Terms]:
        """One of each shape, such as land for land and some gold, or goods for nothing."""
        land, other = self._land, self._other
        shapes: dict[object, list[Terms]] = defaultdict(list)
        for asked, given in self._exchanges():
            change = worth.less(self._held(asked), self._held(given))
            cession = Cession(other.provinces, asked.provinces, change)
            excused = cession.slack(self._income, is_bound)
            gain = worth.least_worth(self._world, change)
            # The mildest terms are the likeliest to be taken. They have room for rounding.
            mildest = math.ceil(1.2 * excused + 10 - gain)
            for gold in sorted({0, -1, mildest, other.gold, -land.gold}):
                is_unfair = gain + gold >= excused
                if (is_unfair or cession.is_sellout) and -land.gold <= gold <= other.gold:
                    shape = (asked.sort, given.sort, gold > 0, gold < 0, is_unfair)
                    shapes[shape].append(Terms(asked, given, gold))
        return [self._dice.choice(alike) for alike in shapes.values()]

    def _round_trips(self) -> Iterator[list[Order]]:
        """Selling a thing and buying it back for less, or the other way about."""
        dice = self._dice
        for seller, wares in ((self._land, self._ours), (self._other, self._theirs)):
            part = max(seller.stocks.values(), default=0) // dice.choice((1, 2, 4))
            for lot in (*(Lot([ware]) for ware in wares[:1]), *self._stocks(seller, part)):
                least = worth.least_worth(self._world, self._held(lot))
                most = worth.most_worth(self._world, self._held(lot))
                cheap = int(least * (most / max(1, least)) ** (dice.random() * 0.7))
                dear = cheap + math.ceil(max(cheap * dice.choice((0.2, 0.5, 1)), self._income))
                legs = [Terms(given=lot, gold=dear), Terms(asked=lot, gold=-cheap)]
                legs = legs if seller is self._land else legs[::-1]
                yield [self._offer("deal", terms, delay) for delay, terms in enumerate(legs)]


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
