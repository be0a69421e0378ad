"""A bot that tries its plans in forks of the game: python examples/lookahead_bot.py [GAMES]

It plays one land of `arena` against five of `classic`.
"""

import sys
from typing import NamedTuple

from realpolitik import Seat, lab

TURNS_BETWEEN_LOOKS = 75


class Plan(NamedTuple):
    #: The share of income that the army may eat.
    army: float
    #: Whether to attack weaker neighbours, or else to seek pacts and peace.
    is_warlike: bool


PLANS = [Plan(0.5, False), Plan(0.35, True), Plan(0.55, True)]


def attempt(seat: Seat, order: str, **arguments: object) -> bool:
    if is_allowed := seat.can(order, **arguments):
        seat.order(order, **arguments)
    return is_allowed


def negotiate(seat: Seat, plan: Plan, rivals: list) -> None:
    me = seat.lands[seat.land]
    for rival in sorted(rivals, key=lambda it: it.army):
        if plan.is_warlike and 3 * rival.army < 2 * me.army:
            if "war" not in me.relations.values():
                attempt(seat, "declare_war", other=rival.id)
        elif kind := {None: "pact", "war": "peace"}.get(me.relations.get(rival.id)):
            terms = {"other": rival.id, "kind": kind}
            _ = attempt(seat, "accept", **terms) or attempt(seat, "offer", **terms)


def spend(seat: Seat, plan: Plan) -> None:
    """On troops, then on mines where they pay best, then on whatever else adds to the score."""
    me = seat.lands[seat.land]
    units = min(me.gold, int(me.income * plan.army - me.upkeep) * 20)
    if units > 0 and me.capital:
        attempt(seat, "recruit", province=me.capital, troops=units * 100)
    own = [seat.provinces[it] for it in me.provinces]
    own.sort(key=lambda it: -it.richness / (1 + it.buildings["mine"]))
    for building in ("mine", "fort", "barracks", "lab"):
        for province in own if me.gold >= 15 else ():
            attempt(seat, "build", province=province.id, building=building)


def march(seat: Seat, beside: list) -> None:
    """Each army goes for the richest province that it can beat, or else gathers if it is small."""
    me = seat.lands[seat.land]
    targets = [it for it in beside if not it.owner or me.relations.get(it.owner) == "war"]
    for here in me.provinces:
        troops = seat.provinces[here].army
        if weaker := [it for it in targets if 3 * it.army < 2 * troops]:
            to = max(weaker, key=lambda it: (it.id in seat.graph[here], it.richness))
            attempt(seat, "march", province=here, to=to.id, troops=troops)
        elif 0 < troops < me.army / 4 and me.capital:
            attempt(seat, "march", province=here, to=me.capital, troops=troops)


def follow(plan: Plan, seat: Seat) -> None:
    own = seat.lands[seat.land].provinces
    near = sorted({it for here in own for it in seat.graph[here]} - set(own))
    beside = [it for it in map(seat.provinces.get, near) if not it.sea]
    negotiate(seat, plan, [seat.lands[it] for it in sorted({it.owner for it in beside} - {None})])
    spend(seat, plan)
    march(seat, beside)


def prospects(plan: Plan, seat: Seat) -> float:
    """Our lead after following the plan to the end."""
    # A fork has the game's own dice, so this is foresight. `fork(seed=n)` would roll others.
    future = seat.fork()
    for _ in range(seat.horizon - seat.turn):
        follow(plan, future.seat(seat.land))
        future.run(1)
    scores = {id: it.score for id, it in future.lands.items()}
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
