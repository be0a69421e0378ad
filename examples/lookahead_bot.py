"""A bot that tries its plans in forks of the game: python examples/lookahead_bot.py [GAMES]

It plays one land of `arena` against five of `classic`.
"""

import sys
from typing import NamedTuple

from realpolitik import Seat, lab

TURNS_BETWEEN_LOOKS = 25


class Plan(NamedTuple):
    #: The share of income that the army may eat.
    army: float
    #: Whether to attack weaker neighbours, or else to seek pacts and peace.
    is_warlike: bool


PLANS = [Plan(0.2, False), Plan(0.45, False), Plan(0.45, True)]


def attempt(seat: Seat, order: str, **arguments: object) -> bool:
    if is_allowed := seat.can(order, **arguments):
        seat.order(order, **arguments)
    return is_allowed


def negotiate(seat: Seat, plan: Plan) -> None:
    me = seat.lands[seat.land]
    rivals = [seat.lands[id] for id in sorted({*me.neighbours, *me.enemies})]
    for rival in sorted(rivals, key=lambda land: land.army):
        if plan.is_warlike and 3 * rival.army < 2 * me.army:
            if not me.enemies:
                attempt(seat, "declare_war", other=rival.id)
        elif rival.id in me.enemies:
            attempt(seat, "offer", other=rival.id, kind="peace", share=100)
        elif not attempt(seat, "accept", other=rival.id, kind="pact"):
            attempt(seat, "offer", other=rival.id, kind="pact")


def spend(seat: Seat, plan: Plan) -> None:
    """On troops, then on new land, then on mines and richness where they pay best."""
    me = seat.lands[seat.land]
    attempt(seat, "raise_army", troops=int(me.income * plan.army - me.upkeep) * 2000)
    for order in seat.legal_orders("settle"):
        attempt(seat, **order)
    own = [seat.provinces[id] for id in me.provinces]
    own.sort(key=lambda province: -province.richness / (1 + province.buildings["mine"]))
    for province in own if me.gold >= 15 else ():
        attempt(seat, "build", province=province.id, building="mine")
    for province in own if me.gold >= 100 else ():
        attempt(seat, "develop", province=province.id)


def march(seat: Seat) -> None:
    """Each army goes for the richest province that it can beat, or else gathers if it is small."""
    me = seat.lands[seat.land]
    beside = [seat.provinces[id] for id in me.borders]
    enemies = me.enemies
    targets = [place for place in beside if not place.sea and place.owner in (None, *enemies)]
    for here in me.provinces:
        troops = seat.provinces[here].army
        if weaker := [place for place in targets if 2 * place.army < troops]:
            to = max(weaker, key=lambda place: (here in place.borders, place.richness))
            attempt(seat, "march", province=here, to=to.id, troops=troops)
        elif 0 < troops < me.army / 4 and me.capital:
            attempt(seat, "march", province=here, to=me.capital, troops=troops)


def follow(plan: Plan, seat: Seat) -> None:
    negotiate(seat, plan)
    spend(seat, plan)
    march(seat)


def prospects(plan: Plan, seat: Seat) -> float:
    """Our lead after following the plan to the end, in one future that might come."""
    future = seat.fork()
    for _ in range(seat.horizon - seat.turn):
        follow(plan, future.seat(seat.land))
        future.run(1)
    scores = {id: land.score for id, land in future.lands.items()}
    return scores.pop(seat.land) - max(scores.values())


class LookaheadBot:
    plan = None

    def __call__(self, seat: Seat) -> None:
        if self.plan is None or seat.turn % TURNS_BETWEEN_LOOKS == 0:
            self.plan = max(PLANS, key=lambda plan: prospects(plan, seat))
        follow(self.plan, seat)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 10
    played = lab.batch("arena", seeds=range(1, games + 1), bots={"balmark": LookaheadBot()})
    print(f"It won {played.lands['balmark'].wins.hits:g} of {played.runs} games.")
