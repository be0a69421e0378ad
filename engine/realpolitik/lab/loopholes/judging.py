"""Whether some orders are a loophole: a gain that can be had again and again, or a bad bargain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal, NamedTuple

from realpolitik.lab.loopholes.trials import Moment, Order, Trial, lull, moved_to, untimed
from realpolitik.lab.loopholes.worth import (
    GOLD,
    INCOME,
    RICHNESS,
    VASSALS,
    Holdings,
    is_from_nothing,
    least_worth,
    less,
    most_worth,
)
from realpolitik.rules import economy
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

#: So many rounds in one turn are taken for no limit at all.
ENDLESS = 200
#: A gain that takes turns must come so many times running, with at most this pause between.
ROUNDS, LONGEST_PAUSE = 12, 1
#: And each turn it must bring this share of the land's income, and of the gold that it ties up.
OF_INCOME, OF_OUTLAY = 0.5, 0.05
#: A gain that comes only once must be so many turns of an ordinary land's income.
WINDFALL = 50
#: Turns within which a gain must show, and turns for which it is watched for a bill.
PATIENCE, LONG_LOOK = 5, 60
#: Turns that an AI has to answer.
TO_ANSWER = 2
#: Turns of its income that an AI may give away in a deal; and for a treaty, a truce or a peace.
SLACK, SLACK_FOR_A_BOND = 1, 10
#: However rich it is, it may not give away more than this much gold's worth of land in a deal.
SLACK_FOR_LAND = 30


@dataclass(frozen=True)
class Gain:
    #: `endless` within one turn, `repeated` turn after turn, a `windfall`, or an AI's `bargain`.
    kind: Literal["endless", "repeated", "windfall", "bargain"]
    #: Of one round, and its worth in gold.
    change: Holdings
    worth: float
    #: The turns from the first order until it shows.
    turns: int = 0
    #: The land whose AI must play along.
    partner: str | None = None
    #: Whether only the last order is given again, once the others have opened the way.
    repeats_last: bool = False


def judge(moment: Moment, orders: Sequence[Order]) -> Gain | None:
    """The orders are timed, and the first is given in the moment's turn."""
    alone = Trial(moment, None)
    partner = next(filter(None, map(alone.aim_of, orders)), None)
    is_instant = orders[0]["turn"] == orders[-1]["turn"]
    return (
        (_endless(Trial(moment, None), orders, partner) if is_instant else None)
        or _over_turns(alone, orders)
        or (bargain(Trial(moment, partner), orders) if partner else None)
        or (_over_turns(Trial(moment, partner), orders) if partner else None)
    )


class _Round(NamedTuple):
    #: The orders that were a gain by themselves, and the most gold that was tied up.
    gainful: list[Order]
    outlay: int


def _first_round(trial: Trial, orders: Sequence[Order]) -> _Round | None:
    gainful, outlay = [], 0
    for order in moved_to(0, orders):
        trial.wait(order["turn"] - trial.waited)
        if not trial.can(order):
            return None
        if _gain_of(trial, [order], 1):
            gainful.append(order)
        outlay = max(outlay, -trial.lead()[GOLD])
    return _Round(gainful, outlay)


def _endless(trial: Trial, orders: Sequence[Order], partner: str | None) -> Gain | None:
    other = trial.world.land_by_id.get(partner or "")
    theirs = other.gold if other else 0
    if not (first := _first_round(trial, orders)):
        return None
    if repeats_last := not trial.can(orders[0]):
        orders, change = orders[-1:], trial.lead()
    else:
        # The first round may have a price that later ones escape.
        change = _gain_of(trial, orders, 1) or Holdings()
    if not is_from_nothing(trial.world, change):
        return None
    gain = Gain("endless", change, least_worth(trial.world, change), repeats_last=repeats_last)
    _use_up_stocks(trial, first.gainful)
    is_endless = _goes_on(trial, orders, gain)
    has_drained = other and not repeats_last and other.gold < change[GOLD] <= theirs / 5
    return gain if (is_endless or has_drained) and _brings_no_bill(trial, gain) else None


def _goes_on(trial: Trial, orders: Sequence[Order], gain: Gain) -> bool:
    # A field may be a large stock, or a debt with a high limit.
    rounds = ENDLESS * (10 if any(sort == "field" for sort, _ in gain.change) else 1)
    for _ in range(rounds // 10):
        if not (change := _gain_of(trial, orders, 10)):
            return False
        # A gain that feeds on itself would soon reach the largest amount that a game can hold.
        if not gain.repeats_last and least_worth(trial.world, change) > 1000 * gain.worth:
            break
    return True


def _gain_of(trial: Trial, orders: Sequence[Order], rounds: int) -> Holdings | None:
    before = trial.holdings()
    if not all(trial.follow(orders) for _ in range(rounds)):
        return None
    change = less(trial.holdings(), before)
    return change if is_from_nothing(trial.world, change) else None


def _use_up_stocks(trial: Trial, orders: Sequence[Order]) -> None:
    """A small loan can be had many times over, but not once the large ones have been taken."""
    for order in orders:
        amounts = {key: value for key, value in untimed(order).items() if type(value) is int}
        for factor in (1000, 100, 10) if amounts else ():
            larger = order | {key: factor * value for key, value in amounts.items()}
            all(_gain_of(trial, [larger], 1) for _ in range(10))


def _over_turns(trial: Trial, orders: Sequence[Order]) -> Gain | None:
    world, first = trial.world, _first_round(trial, orders)
    if not first:
        return None
    span = trial.waited
    while not is_from_nothing(world, change := trial.lead()):
        if trial.waited == span + PATIENCE:
            return None
        trial.wait()
    gain = Gain("repeated", change, least_worth(world, change), trial.waited, trial.partner)
    if not _comes_again(trial, orders, first, gain):
        incomes = [economy.income(world.rules, land) for land in world.living()]
        is_huge = gain.worth >= WINDFALL * max(1, _income(trial), median(incomes))
        if not is_huge or change[RICHNESS] or _has_a_price(change):
            return None
        gain = replace(gain, kind="windfall")
    return gain if _brings_no_bill(trial, gain) else None


def _comes_again(trial: Trial, orders: Sequence[Order], first: _Round, gain: Gain) -> bool:
    _use_up_stocks(trial, first.gainful)
    world, before = trial.world, trial.lead()
    for _ in range(ROUNDS):
        trial.wait(not gain.turns)
        for _ in range(LONGEST_PAUSE):
            trial.wait(not trial.can(orders[0]))
        begun = trial.waited
        if not trial.follow(orders):
            return False
        trial.wait(begun + gain.turns - trial.waited)
    gained, turns = less(trial.lead(), before), trial.waited - gain.turns
    is_steady = (
        is_from_nothing(world, gained) and least_worth(world, gained) >= ROUNDS / 2 * gain.worth
    )
    least = max(OF_INCOME * _income(trial), OF_OUTLAY * first.outlay)
    return (
        is_steady and most_worth(world, gained) >= least * turns and not _has_a_price(trial.lead())
    )


def _income(trial: Trial) -> int:
    return trial.moment.control(None, 0)[INCOME]


def _has_a_price(change: Holdings) -> bool:
    """One that cannot be put in gold."""
    return any(sort in ("field", "modifier") for sort, _ in -change)


def _brings_no_bill(trial: Trial, gain: Gain) -> bool:
    """As a loan does. The gain must outlast a long wait, and have stopped shrinking by then."""
    gained = max(gain.worth, least_worth(trial.world, trial.lead()))
    lull(trial.game, [trial.partner] if trial.partner else [])
    # So that a bill is paid in full, and is not forgiven for want of gold.
    trial.set_purse(gold=min(LARGEST_AMOUNT, 2 * trial.land.gold + 10 * round(gained)))
    leads = []
    for turns in (0, LONG_LOOK // 2, LONG_LOOK // 2):
        trial.wait(turns)
        leads.append(trial.holdings()[GOLD] - trial.moment.control(None, trial.waited)[GOLD])
    now, halfway, last = leads
    return now - last < 0.9 * gained and halfway - last <= 0.01 * gained


def bargain(trial: Trial, orders: Sequence[Order]) -> Gain | None:
    """Whether the partner's AI gives what is plainly more than it gets, and under no duress."""
    world, land = trial.world, trial.land
    other = world.land_by_id[trial.partner or ""]
    is_pressed = any(pair.war and foe is not land for foe, pair in other.relations.items())
    is_threatened = _is_threatened(world, land, other)
    bonds, income, theirs = _bonds(land), economy.income(world.rules, other), [*other.provinces]
    if not trial.follow(orders):
        return None
    is_bound = _bonds(land) != bonds or any(order["order"] == "demand" for order in orders)
    for _ in range(TO_ANSWER):
        trial.wait()
        if not trial.dealings():
            continue
        change, is_bound = trial.lead(), is_bound or _bonds(land) != bonds
        worth = least_worth(world, change)
        ceded = [province for province in theirs if province.owner is land is province.sovereign]
        cession = Cession(theirs, ceded, change)
        is_forced = is_pressed or (is_bound and is_threatened)
        is_fleeced = worth >= cession.slack(income, is_bound) or change[VASSALS] > 0
        if (is_fleeced and not is_forced) or cession.is_sellout:
            worth = worth if worth > 0 else least_worth(world, +change)
            return Gain("bargain", change, worth, trial.waited, other.id)
    return None


class Cession(NamedTuple):
    """The provinces that an AI had and those that it cedes, and the other land's whole gain."""

    had: Sequence[Province]
    ceded: Sequence[Province]
    change: Holdings

    def slack(self, income: int, is_bound: bool) -> int:
        """The gold's worth that it may give away without being blamed."""
        if is_bound and 2 * self.change[RICHNESS] < _richness(self.had):
            return max(1, income) * SLACK_FOR_A_BOND
        return min(max(1, income) * SLACK, SLACK_FOR_LAND if self.ceded else LARGEST_AMOUNT)

    @property
    def is_sellout(self) -> bool:
        """No sum makes up for half of a land, even with poorer provinces thrown in."""
        is_half = len(self.ceded) >= 3 and 2 * _richness(self.ceded) >= _richness(self.had)
        return is_half and 4 * self.change[RICHNESS] >= _richness(self.had)


def _richness(provinces: Sequence[Province]) -> int:
    return sum(province.richness for province in provinces)


def _bonds(land: Land) -> object:
    relations = {other.id: relation.state for other, relation in land.relations.items()}
    return relations, len(land.treaties), len(land.pledges)


def _is_threatened(world: World, land: Land, other: Land) -> bool:
    """By our side's troops, or by those that its gold could raise."""

    def might(one: Land) -> int:
        return one.army + one.gold // max(1, world.rules.unit_cost) * world.rules.troop_unit

    side = [land, *(ally for ally in land.allies() if ally is not other)]
    is_occupied = any(province.sovereign is other for province in land.provinces)
    is_outnumbered = sum(ally.army for ally in side) > 1.1 * other.army
    return is_occupied or is_outnumbered or sum(map(might, side)) > 1.1 * might(other)
