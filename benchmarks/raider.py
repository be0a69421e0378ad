"""A simple policy from outside. raider.lua is the same one, line for line."""

from realpolitik import Seat


def raider(seat: Seat) -> None:
    def attempt(order: str, **arguments: object) -> None:
        if seat.can(order, **arguments):
            seat.order(order, **arguments)

    me, provinces = seat.lands[seat.land], seat.provinces
    for _ in range(min(20, (me.income // 2 - me.upkeep) * 2) if me.capital else 0):
        attempt("recruit", province=me.capital, troops=1000)
    for here in me.provinces:
        attempt("build", province=here, building="mine")
    for here in me.provinces:
        troops = provinces[here].army
        beside = [provinces[id] for id in sorted(seat.graph[here])]
        weaker = [
            place
            for place in beside
            if not place.sea and place.owner != me.id and 2 * place.army < troops
        ]
        if weaker:
            to = min(weaker, key=lambda place: place.army)
            if to.owner and seat.lands[to.owner].army < me.army:
                attempt("declare_war", other=to.owner)
            attempt("march", province=here, to=to.id, troops=troops)
        elif here == me.capital and me.provinces[1:]:
            to = me.provinces[(seat.turn + 1) % len(me.provinces)]
            attempt("march", province=here, to=to, troops=troops // 2)
