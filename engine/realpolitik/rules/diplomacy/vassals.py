"""Vassals. A vassal is its overlord's ally, on terms: it pays, follows, and cannot simply leave."""

from realpolitik.rules.diplomacy import relations
from realpolitik.rules.orders import Verdict, order
from realpolitik.rules.war import declarations, sides
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


def submit(
    world: World, vassal: Land, overlord: Land, reason: str | None, cause: int | None
) -> None:
    war = world.events[cause - 1].war if cause else None
    event = world.record("vassal_submitted", vassal, overlord, None, None, reason, cause, war=war)
    for ally in vassal.allies():
        if ally is not overlord:
            relations.break_alliance(world, vassal, ally, f"it now serves {overlord.name}", event)
    if vassal.relation(overlord) != "alliance":
        event = world.record("alliance_formed", vassal, overlord, None, "vassal", None, event)
    world.set_overlord(vassal, overlord)
    relations.sign(world, vassal, overlord, "alliance", event)
    for enemy, pair in list(vassal.relations.items()):
        if vassal in pair.defenders:
            sides.call(world, vassal, overlord, enemy)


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
        declarations.begin(world, land, other, "revolt", reason, cause, "independence")

    return deed
