"""Vassals. A vassal is its overlord's ally, on terms: it pays, follows, and cannot simply leave."""

from realpolitik.rules.diplomacy import relations, validity
from realpolitik.rules.orders import Verdict, order
from realpolitik.rules.war import wars
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


def submit(
    world: World, vassal: Land, overlord: Land, reason: str | None, cause: int | None
) -> None:
    event = world.record("vassal_submitted", vassal, overlord, None, None, reason, cause)
    for ally in vassal.allies():
        if ally is not overlord:
            relations.break_alliance(world, vassal, ally, f"it now serves {overlord.name}", event)
    if vassal.relation(overlord) != "alliance":
        event = world.record("alliance_formed", vassal, overlord, None, "vassal", None, event)
    world.set_overlord(vassal, overlord)
    relations.sign(world, vassal, overlord, "alliance", event)
    for enemy, pair in list(vassal.relations.items()):
        if vassal in pair.defenders:
            wars.call(world, vassal, overlord, enemy)


def follow_overlords(world: World) -> None:
    """Out of each war with a land that has a treaty with the overlord, and into each of its own."""
    while world.bonds_changed:
        world.bonds_changed = False
        for pair in [it for war in world.wars.values() for it in war.pairs]:
            for land, enemy in ((pair.land, pair.other), (pair.other, pair.land)):
                if (land.vassals or land.overlord) and land.relations.get(enemy) is pair:
                    _follow_suit(world, land, enemy)


def _follow_suit(world: World, land: Land, enemy: Land) -> None:
    war = wars.between(land, enemy)
    if war and land.overlord and validity.shelter(enemy, land):
        cause = land.overlord.relations[enemy].cause
        reason = f"{land.name} follows its overlord"
        wars.close_if_over(world, war, wars.cease(world, land, enemy, "following", reason, cause))
    else:
        wars.follow(world, land, enemy)


@order(other="land")
def revolt(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Throw off our overlord, and go to war with it for independence."""
    if land.overlord is not other:
        return f"{land.name} is no vassal of {other.name}"
    if world.turn < (free := land.relations[other].since + world.rules.vassal_turns):
        return f"{land.name} cannot revolt until turn {free}"

    def deed() -> None:
        ended = relations.break_alliance(world, land, other, "it revolts", None)
        cause = relations.plan_against(land, other) or ended
        wars.begin(world, land, other, "revolt", reason, cause, "independence")

    return deed
