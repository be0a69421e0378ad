"""Searching the moments of one game, and making a plain case of each loophole that turns up."""

import random
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby, islice

from realpolitik.errors import GameWarning, ModError, ScenarioError
from realpolitik.files.order_text import order_as_text, parse_order
from realpolitik.lab.auditing.results import Loophole
from realpolitik.lab.loopholes import judging, telling
from realpolitik.lab.loopholes.haggling import Haggler, answered
from realpolitik.lab.loopholes.judging import Gain, judge
from realpolitik.lab.loopholes.trials import Moment, Order, Trial, moved_to
from realpolitik.lab.loopholes.wandering import Dealers, Lead, Wanderer
from realpolitik.lab.loopholes.worth import least_worth
from realpolitik.lab.workers.setups import LabGame, Setup
from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import IDLE_AI

#: However few the seeds, so many moments are searched, unless that is more than so many a turn.
FEWEST_MOMENTS, MOST_IN_A_TURN = 12, 4
#: At each moment: forks to wander in with all lands asleep, and with the partner's AI awake.
LONE_WANDERINGS, SHARED_WANDERINGS = 3, 2
#: The leads that are followed up after that, and after each round of haggling.
MOST_LEADS = 6
#: A loophole must hold on two of these other dice.
OTHER_DICE = (7001, 7002, 7003)

#: What like loopholes share: the AI at fault, if any, and the sorts of order.
Likeness = tuple[str, frozenset[str]]


@dataclass(frozen=True)
class Case:
    likeness: Likeness
    loophole: Loophole
    #: Whether it also goes so with every AI awake, and so when its command is run.
    is_plain_to_see: bool


def moments_of(place: int, seeds: int, turns: int) -> range:
    """The numbers of the moments that fall to the seed at that place."""
    moments = max(seeds, min(FEWEST_MOMENTS, MOST_IN_A_TURN * turns)) if turns else 0
    return range(place, moments, seeds)


def merged(cases: Iterable[Case]) -> list[Loophole]:
    """The plainest case of each loophole, the oftenest found first."""
    alike: dict[Likeness, list[Case]] = {}
    for case in cases:
        alike.setdefault(case.likeness, []).append(case)

    def plainest(some: list[Case]) -> Loophole:
        best = min(some, key=lambda case: (not case.is_plain_to_see, len(case.loophole.orders)))
        return replace(best.loophole, found=len(some))

    return sorted(map(plainest, alike.values()), key=lambda loophole: -loophole.found)


def search(setup: Setup, seed: int, numbers: Sequence[int]) -> list[Case]:
    game = LabGame(setup.blueprint, seed=seed, output=lambda _: None)
    start, turns = game.turn, setup.last_turn(game) - game.turn
    # The golden ratio spreads them evenly, and the square favours the early game, which is cheap.
    timed = [(start + int(turns * (number * 0.618034 % 1) ** 2), number) for number in numbers]
    searcher, playing = _Searcher(setup, seed), setup.play(game)
    for turn, number in sorted(timed):
        with warnings.catch_warnings(action="ignore", category=GameWarning):
            while game.turn < turn and not game.over:
                next(playing)
            if not game.over:
                searcher.search(game, number)
    for complaint in searcher.complaints.values():
        warnings.warn(complaint, GameWarning, stacklevel=1)
    return searcher.cases


def read_orders(game: LabGame, texts: Sequence[str]) -> list[Order]:
    """Those of one land, as `--order` takes them, in the order of their turns."""
    named = game.ruleset.orders
    orders = [parse_order(text, named.get(parse_order(text)["order"])) for text in texts]
    # Making a game with them finds any that is misspelt.
    Setup(game.source.amend(orders=orders)).sample([game.seed])
    if len({order["land"] for order in orders}) > 1:
        raise ScenarioError("the orders of a loophole are all of one land")
    return sorted(orders, key=lambda order: order["turn"])


def try_again(setup: Setup, seed: int, texts: Sequence[str]) -> tuple[int, str]:
    """The turn in which those orders' gain shows, and its sentence, which is empty if none does."""
    game = setup.start(seed)
    orders = read_orders(game, texts)
    replace(setup, turns=orders[0]["turn"] - 1 - setup.blueprint.turn).finish(game)
    named = {order[key] for order in orders for key in ("land", "other") if key in order}
    moment = Moment(setup, game.blueprint(), orders[0]["land"])
    with warnings.catch_warnings(action="ignore", category=GameWarning):
        gain = judge(moment, orders) if named <= game.lands.keys() and not game.over else None
    if not gain:
        return game.turn, ""
    ai = _player_of(setup, game, gain.partner)
    return _last_turn(orders, gain), telling.sentence(game, orders, gain, ai)


def _last_turn(orders: Sequence[Order], gain: Gain) -> int:
    return int(max(orders[0]["turn"] + gain.turns - 1, orders[-1]["turn"]))


def _player_of(setup: Setup, game: LabGame, land: str | None) -> str:
    """Empty if nobody plays it."""
    ai = game.lands[land].ai if land else IDLE_AI
    return "a bot" if land in setup.bots else "" if ai == IDLE_AI else ai


class _Searcher:
    def __init__(self, setup: Setup, seed: int) -> None:
        self._setup, self._seed = setup, seed
        self.cases: list[Case] = []
        self._dealers: Dealers = {}
        #: By the mod's place: how a legal order made it fail.
        self.complaints: dict[object, str] = {}

    def search(self, game: LabGame, number: int) -> None:
        dice = random.Random(f"{self._seed} {number}")
        pairs = self._cast(game, number, dice)
        now, (land, partner) = game.blueprint(), pairs[0]
        moment, ai = Moment(self._setup, now, land), _player_of(self._setup, game, partner)
        awake = [None] * LONE_WANDERINGS + [partner if ai else None] * SHARED_WANDERINGS
        leads: list[Lead] = []
        for answerer in awake:
            with self._surviving(moment):
                leads += Wanderer(Trial(moment, answerer), partner, dice, self._dealers).leads()
        leads.sort(key=lambda lead: (not lead.has_gained_twice, len(lead.orders)))
        for orders in islice(self._fresh(lead.orders for lead in leads), MOST_LEADS):
            with self._surviving(moment):
                self._follow_up(moment, orders)
        for land, partner in pairs:
            if partner and (ai := _player_of(self._setup, game, partner)):
                with self._surviving(theirs := replace(moment, land=land)):
                    self._haggle(theirs, partner, ai, dice)

    def _cast(
        self, game: LabGame, number: int, dice: random.Random
    ) -> list[tuple[str, str | None]]:
        """Lands, each with a partner. Gold opens doors, so they are the richest land with a small
        neighbour, the richest as the partner of a neighbour, and any land with any neighbour."""
        world = game.world
        lands = [land for land in world.living() if land.provinces]
        dice.shuffle(lands)

        def others(land: Land) -> list[Land]:
            """Those of its neighbours that somebody plays, or failing that any lands."""
            beside = {near.owner for own in land.provinces for near in world.beside(own)}
            rest = [other for other in lands if other is not land]
            played = [other for other in rest if _player_of(self._setup, game, other.id)] or rest
            return [other for other in played if other in beside] or played

        richest = max(lands, key=lambda land: land.gold)
        if len(lands) < 2:
            return [(richest.id, None)]
        near = others(richest)
        small = min(near[:3], key=lambda land: (len(land.provinces) < 4, land.score))
        cast = [(richest, small), (near[-1], richest), (lands[0], others(lands[0])[0])]
        cast = cast[number % 3 :] + cast[: number % 3]
        return list(dict.fromkeys((land.id, partner.id) for land, partner in cast))

    @contextmanager
    def _surviving(self, moment: Moment) -> Iterator[None]:
        """A mod that fails ends only this part of the search."""
        try:
            yield
        except ModError as error:
            order = moment.latest_order
            after = f" after the legal order '{order_as_text(order)}'" if order else ""
            said = str(replace(error, command=None)).splitlines()[0]
            complaint = f"in the search for loopholes, a mod failed{after}: {said}"
            self.complaints.setdefault((error.file, error.line), complaint)

    def _haggle(self, moment: Moment, partner: str, ai: str, dice: random.Random) -> None:
        haggler = Haggler(peaceful := Trial(moment, partner), dice)
        routes, demands, leads = haggler.proposals(), haggler.demands(), [*haggler.resales()]
        peaces = {"peace": routes.pop("peace", [])}
        leads += [*answered(peaceful, routes), *answered(Trial(moment, partner), peaces)]
        leads += dice.sample(demands, min(2, len(demands)))
        for orders in islice((lead for lead in leads if not self._is_known(ai, lead)), MOST_LEADS):
            trial = Trial(moment, partner)
            if judging.bargain(trial, orders):
                self._follow_up(moment, orders)
            elif _take_counter_offer(trial) and least_worth(trial.world, trial.lead()) > 0:
                self._follow_up(moment, trial.given)

    def _is_known(self, ai: str, orders: Sequence[Order]) -> bool:
        known = (case.likeness for case in self.cases)
        return any(culprit in ("", ai) and sorts <= _sorts(orders) for culprit, sorts in known)

    def _fresh(self, runs: Iterable[list[Order]]) -> Iterator[list[Order]]:
        """At most two of a sort, and none that has a known loophole in it."""
        tried: Counter[frozenset[str]] = Counter()
        for orders in runs:
            tried[_sorts(orders)] += 1
            if tried[_sorts(orders)] <= 2 and not self._is_known("", orders):
                yield orders

    def _follow_up(self, moment: Moment, orders: list[Order]) -> None:
        if gain := judge(moment, orders):
            orders, gain = _shrunk(moment, orders, gain)
            confirmed = (seed for seed in OTHER_DICE if judge(replace(moment, dice=seed), orders))
            if len(list(islice(confirmed, 2))) == 2:
                self.cases.append(self._case(moment, orders, gain))

    def _case(self, moment: Moment, orders: list[Order], gain: Gain) -> Case:
        staged, real = (Trial(moment, gain.partner, is_real) for is_real in (False, True))
        ai = _player_of(self._setup, real.game, gain.partner)
        agreed = [_agreements(trial, orders, gain) for trial in (staged, real)]
        text = telling.sentence(staged.game, orders, gain, ai)
        turns = _last_turn(orders, gain) - self._setup.blueprint.turn
        words = (word for order in orders for word in ("--with-order", order_as_text(order)))
        command = replace(self._setup, turns=turns).command(self._seed, *words, verb="compare")
        where = (self._seed, moment.turn, moment.land, tuple(orders))
        loophole = Loophole(*where, round(gain.worth, 2), text, gain.kind, ai or None, command)
        return Case((ai, _sorts(orders)), loophole, agreed[0] == agreed[1])


def _take_counter_offer(trial: Trial) -> bool:
    """An AI's answer may be a price of its own, and a foolish one."""
    land = trial.land
    counters = [offer for offer in land.offers if offer.is_counter and offer.other is land]
    answers = (
        {"order": "accept", "other": offer.land.id, "kind": offer.kind} for offer in counters
    )
    return any(map(trial.give, answers))


def _agreements(trial: Trial, orders: Sequence[Order], gain: Gain) -> set[str] | None:
    """None if an order is refused."""
    if not trial.follow(orders):
        return None
    trial.wait(gain.turns - trial.waited)
    return trial.dealings()


def _sorts(orders: Sequence[Order]) -> frozenset[str]:
    """Each order's name, with the kind of an offer or the name of a decision."""
    details = {"offer": "kind", "decide": "decision"}
    return frozenset(
        f"{order['order']} {order.get(details.get(order['order'], ''), '')}" for order in orders
    )


def _shrunk(moment: Moment, orders: list[Order], gain: Gain) -> tuple[list[Order], Gain]:
    for fewer in _shortenings(orders):
        if smaller := judge(moment, fewer := moved_to(moment.turn, fewer)):
            return _shrunk(moment, fewer, smaller)
    return orders, gain


def _shortenings(orders: list[Order]) -> Iterator[list[Order]]:
    """Without repeats, and then without halves, quarters and so on down to single orders."""
    tried = [orders]
    sizes = (len(orders) >> halvings for halvings in range(1, len(orders).bit_length()))
    cuts = (
        orders[:at] + orders[at + size :] for size in sizes for at in range(0, len(orders), size)
    )
    for fewer in ([order for order, _ in groupby(orders)], *cuts):
        if fewer not in tried:
            tried.append(fewer)
            yield fewer
