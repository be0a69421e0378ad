"""What is built yields at once, and counts in the score only later. A last spree wins nothing."""

from realpolitik.world.pieces import Province, output_of
from realpolitik.world.state import World


def improve(world: World, province: Province, richness: int, buildings: dict[str, int]) -> None:
    gain, ripening = output_of(richness, buildings) - province.output, province.ripening
    if gain > 0 and world.rules.score_turns:
        turn = world.turn + world.rules.score_turns
        world.ripening[turn].add(province)
        ripening = [*ripening, (turn, gain)]
    world.change(province, richness=richness, buildings=buildings, ripening=ripening)


def advance(world: World) -> None:
    for province in world.ripening.pop(world.turn, ()):
        before = province.worth
        province.ripening = [batch for batch in province.ripening if batch[0] > world.turn]
        if sovereign := province.sovereign:
            sovereign.score += province.worth - before
            world.changes.lands.add(sovereign)
            world.changes.wars = True
