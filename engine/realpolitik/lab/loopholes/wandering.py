"""Giving legal orders at random, a few at a time, and noting each run that leaves the land ahead.

An order is likelier to be given if it is a mod's, if the orders before it have made it legal, or if
it deals in the same things as they do.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from realpolitik.lab.loopholes.judging import PATIENCE, TO_ANSWER
from realpolitik.lab.loopholes.trials import Order, Trial, moved_to
from realpolitik.lab.loopholes.worth import GOLD, Thing, is_from_nothing, less

#: In one fork: runs that let turns pass; and then, unless an AI is awake, runs within one turn.
#: If mods add orders, there are as many quick runs again, and one slow one, of those alone.
SLOW_RUNS, QUICK_RUNS = 4, 30
#: A run has up to so many orders at random. Then it gives the mods' orders that those have made
#: legal, until it has gained or is so long.
RANDOM_ORDERS, LONGEST_RUN = 3, 8
MODS_WEIGHT = 8

#: An order that allows more than this has no real limit, and is tried at `_PLENTY`.
_UNLIMITED, _PLENTY = 1_000_000, 1000
_ODD_AMOUNTS = (1, 1, 3, 9, 10, 100, -1, -100)

#: By thing, the names of the orders that have been seen to change how much of it a land has.
Dealers = dict[Thing, set[str]]


@dataclass(frozen=True)
class Lead:
    """Orders that may be a loophole."""

    orders: list[Order]
    has_gained_twice: bool


@dataclass(frozen=True)
class _Step:
    order: Order
    #: How often it is given, and whether its amounts are the most that is allowed at the time.
    times: int
    is_utmost: bool
    #: The turns that pass before it.
    pause: int


class _Run:
    """Some orders in a row, from where the trial now stands."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._lead, self._begun = trial, trial.lead(), len(trial.given)
        self.steps: list[_Step] = []
        #: Its orders so far, for each time that they have left the land ahead.
        self.gains: list[list[Order]] = []

    def take(self, step: _Step | None) -> bool:
        if step:
            self.steps.append(step)
            self.note()
        return step is not None

    def note(self) -> bool:
        trial = self._trial
        if has_gained := is_from_nothing(trial.world, less(trial.lead(), self._lead)):
            self.gains.append(trial.given[self._begun :])
        return has_gained


class Wanderer:
    def __init__(
        self, trial: Trial, other: str | None, dice: random.Random, dealers: Dealers
    ) -> None:
        """Its orders concern no land but its own and `other`. It adds to `dealers`."""
        self._trial, self._other, self._dice, self._dealers = trial, other, dice, dealers
        ruleset = trial.world.ruleset
        new = {"decide"} | ({"offer", "end_treaty"} if ruleset.lasting_treaties() else set())
        self._weights = {
            name: MODS_WEIGHT if order.mod or name in new else 1
            for name, order in sorted(ruleset.orders.items())
        }
        #: The engine's orders as they were at first, since listing them is most of the cost.
        self._listed: dict[str, list[Order]] = {}
        #: Those that it could not give at first.
        self._closed: list[str] = []
        #: How many orders had been given when last no earlier run had left a mod's order open.
        self._unspoilt = 0

    def leads(self) -> Iterator[Lead]:
        trial = self._trial
        gold = trial.land.gold
        stocks = dict.fromkeys(trial.world.ruleset.resources, 0) | trial.land.stocks
        listed = {name: self._options(name) for name in self._weights}
        self._closed = [name for name, options in listed.items() if not options]
        declared = trial.world.ruleset.orders
        self._listed = {name: listed[name] for name in listed if not declared[name].mod}
        self._listed.pop("decide", None)
        of_mods = {name: 1 for name in listed if declared[name].mod}
        runs = [(True, self._weights)] * SLOW_RUNS
        runs += [(True, of_mods)] * bool(of_mods)
        if not trial.partner:
            runs += [
                (False, weights) for weights in (self._weights, of_mods) if weights
            ] * QUICK_RUNS
        for is_slow, weights in runs:
            yield from self._run(is_slow, weights)
            # So that one run does not leave the next penniless. A lead is judged without this.
            trial.set_purse(gold=gold, stocks=stocks)

    def _run(self, is_slow: bool, weights: dict[str, int]) -> Iterator[Lead]:
        """It is given twice. By then a run that sells all that it can has no old stock to sell."""
        first = _Run(self._trial)
        if not (inherited := self._opened()):
            self._unspoilt = len(self._trial.given)
        self._make_up(first, is_slow, weights)
        rest = self._wait_for_gain(first) if is_slow and first.steps else 0
        if not first.steps or (is_slow and not first.gains):
            return
        # What has paid once may pay again, if an order that it has made legal undoes it.
        if is_slow and first.take(self._newly_legal(rest)):
            rest = 0
        second = _Run(self._trial)
        if all(map(self._repeat, first.steps)):
            self._trial.wait(rest)
            second.note()
        for orders in (*second.gains, *first.gains):
            # The run's other orders may be what keeps it from being repeated.
            fewer = [order for order in orders if self._is_a_mods(order)]
            for run in (fewer, orders) if 0 < len(fewer) < len(orders) else (orders,):
                yield Lead(self._from_the_start(run, inherited), orders in second.gains)

    def _make_up(self, run: _Run, is_slow: bool, weights: dict[str, int]) -> None:
        dice = self._dice
        for _ in range(dice.randint(1, RANDOM_ORDERS)):
            pause = dice.choice((0, 1, 1, 1, 2, 3)) if is_slow and run.steps else 0
            self._trial.wait(pause)
            run.take(self._improvise(run.steps, pause, weights))
        goes_on = not is_slow or dice.random() < 0.5
        while goes_on and not run.gains and 0 < len(run.steps) < LONGEST_RUN:
            goes_on = run.take(self._newly_legal(0))

    def _wait_for_gain(self, run: _Run) -> int:
        """Gives the turns that have passed."""
        patience = TO_ANSWER if self._trial.partner else PATIENCE
        for waited in range(patience):
            if run.note():
                return waited
            self._trial.wait()
        run.note()
        return patience

    def _from_the_start(self, run: list[Order], inherited: list[str]) -> list[Order]:
        """If earlier runs have made one of its orders legal, their mods' orders come first."""
        turn = self._trial.moment.turn
        if all(order["order"] not in inherited for order in run):
            return moved_to(turn, run)
        earlier = [*filter(self._is_a_mods, self._trial.given[self._unspoilt :])][:LONGEST_RUN]
        return [*(order | {"turn": turn} for order in earlier), *moved_to(turn, run)]

    def _is_a_mods(self, order: Order) -> bool:
        ruleset = self._trial.world.ruleset
        is_treaty = order.get("kind") in ruleset.lasting_treaties()
        return is_treaty or order["order"] == "decide" or bool(ruleset.orders[order["order"]].mod)

    def _improvise(self, steps: list[_Step], pause: int, weights: dict[str, int]) -> _Step | None:
        dice = self._dice
        names = dice.choices(list(weights), list(weights.values()), k=8)
        given = {step.order["order"] for step in steps}
        fellows = {name for group in self._dealers.values() if group & given for name in group}
        for likelier in (fellows - given, self._closed) if steps else ():
            if dice.random() < 0.6:
                allowed = [name for name in weights if name in likelier]
                names[:0] = sorted(allowed, key=lambda name: dice.random() / weights[name])
        earlier = [value for step in steps for value in step.order.values()]
        for name in dict.fromkeys(names):
            options = self._listed.get(name) or self._options(name)
            if not options:
                continue
            dice.shuffle(options)
            if dice.random() < 0.7:
                options.sort(key=lambda option: -sum(value in earlier for value in option.values()))
            utmost = options[0]
            for order in (*self._varied(utmost, earlier), utmost):
                times = dice.choice((1, 1, 1, 1, 3, 10))
                if self._give(order, times):
                    return _Step(order, times, bool(steps) and order is utmost, pause)
        return None

    def _opened(self) -> list[str]:
        """The mods' orders that it could not give at first, and now can."""
        closed = (name for name in self._closed if self._weights[name] == MODS_WEIGHT)
        return [name for name in closed if self._options(name)]

    def _newly_legal(self, pause: int) -> _Step | None:
        if not (names := self._opened()):
            return None
        order = self._dice.choice(self._options(self._dice.choice(names)))
        return _Step(order, 1, True, pause) if self._give(order, 1) else None

    def _varied(self, order: Order, earlier: list[object]) -> Iterator[Order]:
        """At other amounts. Later orders of a run take what an earlier one did, or the most."""
        dice = self._dice
        amounts = {key: value for key, value in order.items() if type(value) is int}
        named = [value for value in earlier if type(value) is int]

        def amount(most: int) -> int:
            # A round part of the most is likelier than the most to be allowed turn after turn.
            part = round(most // 3, 1 - len(str(most // 3)))
            return dice.choice(named or (_ODD_AMOUNTS if dice.random() < 0.65 else [part]))

        for _ in range(3 if amounts and dice.random() < (0.6 if earlier else 0.8) else 0):
            yield order | {key: amount(most) for key, most in amounts.items()}

    def _repeat(self, step: _Step) -> bool:
        self._trial.wait(step.pause)
        is_stale = step.is_utmost and _but_amounts(step.order) != step.order
        options = self._options(step.order["order"]) if is_stale else []
        alike = (option for option in options if _but_amounts(option) == _but_amounts(step.order))
        return self._give(next(alike, step.order), step.times)

    def _give(self, order: Order, times: int) -> bool:
        """Whether it was carried out at least once."""
        before = self._trial.holdings()
        if not self._trial.give(order):
            return False
        for thing in less(self._trial.holdings(), before).keys() - {GOLD}:
            self._dealers.setdefault(thing, set()).add(order["order"])
        all(self._trial.give(order) for _ in range(times - 1))
        return True

    def _options(self, name: str) -> list[Order]:
        trial = self._trial
        return [
            {
                key: _PLENTY if type(value) is int and value > _UNLIMITED else value
                for key, value in order.items()
            }
            for order in trial.game.legal_orders(trial.land.id, order=name)
            if trial.aim_of(order) in (None, self._other)
        ]


def _but_amounts(order: Order) -> Order:
    return {key: value for key, value in order.items() if type(value) is not int}
