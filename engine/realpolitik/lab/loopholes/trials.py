"""Trying orders in a fork of a game, beside a fork that did nothing.

In both, every land is asleep but the one that the orders are aimed at. So whatever differs between
the two is the work of the orders, and not of a history that has gone another way.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from realpolitik.errors import OrderRefused
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.loopholes.worth import GOLD, Holdings, holdings, less
from realpolitik.lab.workers.setups import LabGame, Setup
from realpolitik.rules import economy
from realpolitik.world.ruleset import IDLE_AI

#: `order` and its arguments, as `legal_orders` lists one. A timed one has `turn` and `land` too.
Order = dict[str, Any]

_FOR_EVER = 10**6
DEALINGS = ("deal_made", "goods_traded", "peace_made", "ultimatum_met")


def untimed(order: Order) -> Order:
    return {key: value for key, value in order.items() if key not in ("turn", "land")}


def moved_to(turn: int, orders: Sequence[Order]) -> list[Order]:
    """The same orders, with the first in that turn."""
    return [order | {"turn": order["turn"] - orders[0]["turn"] + turn} for order in orders]


@dataclass
class Moment:
    """A game as it stood before some turn, and the land that is to try its luck."""

    setup: Setup
    now: Blueprint
    land: str
    dice: int | None = None
    #: By the land that is awake. Moments that differ only in their land or dice share these.
    _stages: dict[str | None, Setup] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.turn = self.now.turn + 1
        #: The latest that any trial gave, for when a mod fails on it.
        self.latest_order: Order | None = None
        self._controls: dict[str | None, tuple[Trial, list[Holdings]]] = {}

    def stage(self, partner: str | None) -> Setup:
        """The game with all asleep but the partner."""
        if partner not in self._stages:
            game = _fork(self.now)
            lull(game, (land for land in list(game.lands) if land != partner))
            bots = {land: bot for land, bot in self.setup.bots.items() if land == partner}
            self._stages[partner] = Setup(game.blueprint(), _FOR_EVER, bots)
        return self._stages[partner]

    def control(self, partner: str | None, waited: int) -> Holdings:
        """What the land has after doing nothing for so many turns."""
        if partner not in self._controls:
            trial = Trial(self, partner)
            self._controls[partner] = trial, [trial.holdings()]
        trial, course = self._controls[partner]
        while len(course) <= waited:
            trial.wait()
            course.append(trial.holdings())
        return course[waited]


def _fork(blueprint: Blueprint, seed: int | None = None) -> LabGame:
    return LabGame(blueprint, seed=seed, output=lambda _: None)


def lull(game: LabGame, lands: Iterable[str]) -> None:
    for land in lands:
        if game.lands[land].alive and game.lands[land].ai != IDLE_AI and not game.over:
            game.simulation.edit({"land": land, "ai": IDLE_AI})


class Trial:
    def __init__(self, moment: Moment, partner: str | None, is_real: bool = False) -> None:
        """In a real one nobody is asleep."""
        self.moment, self.partner = moment, partner
        setup = moment.stage(partner)
        if is_real:
            setup = replace(setup, blueprint=moment.now, bots=moment.setup.bots)
        self.game = _fork(setup.blueprint, moment.dice)
        self.world = self.game.world
        self.land = self.world.land_by_id[moment.land]
        #: The orders that were carried out, each with its turn.
        self.given: list[Order] = []
        self.waited = self._earned = 0
        self._events_before = len(self.world.events)
        self._turns: Iterator[None] = setup.play(self.game)

    def aim_of(self, order: Order) -> str | None:
        """The first other land that it names."""
        arguments = self.world.ruleset.orders[order["order"]].arguments
        named = (order.get(name) for name, kind in arguments.items() if kind == "land")
        return next((land for land in named if land != self.land.id), None)

    def can(self, order: Order) -> bool:
        return self.game.can(self.land.id, **untimed(order))

    def give(self, order: Order) -> bool:
        self.moment.latest_order = order
        try:
            self.game.order(self.land.id, **order)
        except OrderRefused:
            return False
        self.given.append({"turn": self.moment.turn + self.waited, "land": self.land.id, **order})
        return True

    def wait(self, turns: int = 1) -> None:
        for _ in range(turns):
            had, self.waited = self.land.gold, self.waited + 1
            if self.game.over:
                continue
            next(self._turns)
            income = economy.income(self.world.rules, self.land)
            self._earned += max(income - economy.upkeep(self.world, self.land), -had)

    def follow(self, orders: Sequence[Order]) -> bool:
        """Give timed orders, beginning now. It stops at one that is refused."""
        for order in moved_to(self.waited, orders):
            self.wait(order["turn"] - self.waited)
            if not self.give(untimed(order)):
                return False
        return True

    def set_purse(self, **purse: object) -> None:
        """Its `gold` or `stocks`, from outside the rules."""
        if self.land.alive and not self.game.over:
            self.game.simulation.edit({"land": self.land.id, **purse})

    def dealings(self) -> set[str]:
        """The types of event by which the partner has handed the land something."""
        pair = (self.partner, self.land.id)
        return {
            event.type
            for event in self.world.events[self._events_before :]
            if (event.type in DEALINGS and {event.land, event.other} == set(pair))
            or (event.type == "gift_sent" and (event.land, event.other) == pair)
        }

    def holdings(self) -> Holdings:
        """Its gold is without its ordinary income, so that a mine does not look like a windfall."""
        held = holdings(self.world, self.land)
        held[GOLD] -= self._earned
        return held

    def lead(self) -> Holdings:
        """Over the fork that did nothing."""
        return less(self.holdings(), self.moment.control(self.partner, self.waited))
