"""Edits of relations and overlords. Each goes by the steps, and leaves the events, of play."""

from realpolitik.rules.diplomacy import peace, relations, validity, vassals
from realpolitik.rules.edits.keys import Edit
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import declarations, sides
from realpolitik.world.pieces import Land, Offer
from realpolitik.world.rulebook import RelationState
from realpolitik.world.state import World


def judge_relation(
    world: World, land: Land, other: Land, state: RelationState, reason: str | None
) -> Verdict:
    now = land.relation(other)
    if now == state:
        return lambda: None
    if state == "war":
        if now != "neutral":
            return f"{validity.standing(land, other)}; make them neutral first"
        shelter = validity.shelter(land, other) or validity.shelter(other, land)
        return shelter or (
            lambda: declarations.begin(world, land, other, "edit", reason, None, "conquest")
        )
    if state == "truce" and now != "war":
        return f"a truce follows a war, and {validity.standing(land, other)}"

    def deed() -> None:
        _make_peace(world, land, other, reason)
        if state != "truce" and (now, state) != ("pact", "alliance"):
            _part(world, land, other, reason)
        if state in ("pact", "alliance"):
            relations.begin(world, land, other, state, reason, None)

    return (state == "alliance" and validity.unfree(land, other)) or deed


def _make_peace(world: World, land: Land, other: Land, reason: str | None) -> None:
    if land.relation(other) == "war":
        peace.conclude(world, Offer(0, land, other, "peace"), reason)


def _part(world: World, land: Land, other: Land, reason: str | None) -> None:
    if land.relation(other) == "alliance":
        relations.break_alliance(world, land, other, reason, None)
    elif other in land.relations:
        relations.run_out(world, land.relations[other], reason)


def judge_entry(world: World, land: Land, edit: Edit) -> Verdict:
    assert edit.side
    if not (war := world.wars.get(edit.joins or 0)):
        return f"no war with the number {edit.joins} is being fought"
    return sides.enlist(world, land, war, edit.side, edit.reason)


def vassal_obstacle(land: Land, overlord: Land) -> str | None:
    return f"{land.name} cannot serve itself" if land is overlord else validity.unfree(overlord)


def set_overlord(world: World, land: Land, overlord: Land | None, reason: str | None) -> None:
    if land.overlord is overlord:
        return
    if land.overlord:
        _part(world, land.overlord, land, reason)
    if overlord:
        _make_peace(world, overlord, land, reason)
        vassals.submit(world, land, overlord, reason, None)
