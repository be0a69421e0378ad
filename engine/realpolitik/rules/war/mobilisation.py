"""How fast a land can arm, and how others see that it does."""

from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World

#: Of `arming`, the percent that is left after a turn.
_FADES_TO = 75
#: A land has mobilised once its recent recruits are one in so many of its troops.
_ALARMING_SHARE = 3


def levy(world: World, province: Province) -> int:
    """The most that can still be recruited there in this turn, gold aside."""
    rules, most = world.rules, province.population
    if "barracks" not in province.buildings or province.occupied_from:
        return 0
    if rules.levy:
        # Those who were raised have left the population, and must not lower the limit too.
        people = province.population + province.raised
        quota = max(people * rules.levy // 10_000, rules.levy_least, rules.troop_unit)
        most = max(0, min(most, quota - province.raised))
    return most - most % rules.troop_unit


def count(world: World, land: Land, province: Province, troops: int) -> None:
    """For troops that have just been recruited."""
    province.raised += troops
    world.levied.add(province)
    land.arming += troops
    world.changes.lands.add(land)


def advance(world: World) -> None:
    """Before the economy, whose accounts take `arming` to the mirror."""
    for province in world.levied:
        province.raised = 0
    world.levied.clear()
    for land in world.lands:
        if land.arming:
            is_alarming = land.arming * _ALARMING_SHARE > land.army > 2 * world.rules.levy_least
            if is_alarming and not land.is_mobilised:
                world.record("mobilised", land, troops=land.arming)
            # It must fall well back before it is news again.
            stays = land.is_mobilised and land.arming * _ALARMING_SHARE * 4 > land.army
            land.arming, land.is_mobilised = land.arming * _FADES_TO // 100, is_alarming or stays
