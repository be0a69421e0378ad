"""What is built yields at once, and counts in the score only later. A last spree wins nothing."""

from typing import Any

from realpolitik.world.pieces import Province
from realpolitik.world.state import World


def improve(world: World, province: Province, **values: Any) -> None:
    """As `World.change`, for what a land has paid for."""
    before = province.output
    world.change(province, **values)
    if (gain := province.output - before) > 0 and world.rules.score_turns:
        turn = world.turn + world.rules.score_turns
        world.ripening[turn].add(province)
        _set(world, province, [*province.ripening, (turn, gain)])


def advance(world: World) -> None:
    for province in world.ripening.pop(world.turn, ()):
        _set(world, province, [batch for batch in province.ripening if batch[0] > world.turn])


def _set(world: World, province: Province, ripening: list[tuple[int, int]]) -> None:
    before, province.ripening = province.worth, ripening
    if sovereign := province.sovereign:
        sovereign.score += province.worth - before
        world.changes.lands.add(sovereign)
        world.changes.worth = True
