"""Nobody sees the marches of this turn until every land has moved.

A hidden march is taken off the map, and its troops stand where they stood. That lasts only while
the lands move, so no save ever holds one.
"""

from collections.abc import Iterator

from realpolitik.world.pieces import Land, March, by_id
from realpolitik.world.state import World


def is_new(world: World, march: March, turn: int) -> bool:
    """Whether it was ordered in that turn."""
    crossing = world.atlas.borders[march.at.index][march.path[0].index]
    return march.at is march.province and march.next_step - crossing + 1 == turn


def hide(world: World) -> None:
    # Marches are kept oldest first.
    while world.marches and is_new(world, world.marches[-1], world.turn):
        march = world.marches.pop()
        world.station(march.land, march.province, march.troops, march.units)
        world.hidden.setdefault(march.land, []).insert(0, march)
        world.changes.keep_marches(len(world.marches))


def reveal(world: World, land: Land) -> None:
    """Troops that a treaty has sent home meanwhile no longer set out."""
    for march in world.hidden.pop(land, ()):
        march.troops = min(march.troops, march.province.troops_of(land))
        if march.units:
            there = world.units_of(land, march.province)
            left = ((kind, min(count, there.get(kind, 0))) for kind, count in march.units.items())
            march.units = {kind: troops for kind, troops in left if troops}
            march.troops = sum(march.units.values())
        if march.troops:
            world.station(land, march.province, -march.troops, march.units)
            world.changes.keep_marches(len(world.marches))
            world.marches.append(march)


def reveal_all(world: World) -> None:
    if world.hidden:
        for land in list(world.hidden):
            reveal(world, land)
        world.marches.sort(key=by_id)
        world.changes.marches_kept = 0


def one_at_a_time(world: World, lands: list[Land]) -> Iterator[Land]:
    """Each land in its turn, while it sees its own marches and none of the others'."""
    hide(world)
    for land in lands:
        begun, has_some = world.marches_begun, land in world.hidden
        if has_some:
            reveal(world, land)
        yield land
        if has_some or world.marches_begun > begun:
            hide(world)
    reveal_all(world)
