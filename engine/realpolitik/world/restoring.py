"""Bringing a world back to a snapshot."""

from realpolitik.world.pieces import (
    Backing,
    Ground,
    Impression,
    Land,
    March,
    Offer,
    Pledge,
    Province,
    Relation,
    Treaty,
    Ultimatum,
    War,
)
from realpolitik.world.records import Known, fill, from_record
from realpolitik.world.snapshot import Snapshot
from realpolitik.world.state import World


def restore(world: World, snapshot: Snapshot) -> None:
    """Bring a freshly opened world to the snapshot. An id that it lacks is a KeyError.

    Modifiers are left for `World.update_all_modifiers`, once the ruleset is known to fit.
    """
    world.turn, world.acts = snapshot.turn, snapshot.acts
    world.marches_begun, world.wars_begun = snapshot.marches_begun, snapshot.wars_begun
    for id, home in snapshot.born:
        world.add_land(id).home = world.province_by_id[home] if home else None
    world.decisions, world.ending = list(snapshot.decisions), snapshot.ending
    world.wars = {}
    known: Known = {Land: world.land_by_id, Province: world.province_by_id, War: world.wars}
    for pieces, records in ((world.lands, snapshot.lands), (world.provinces, snapshot.provinces)):
        for piece in pieces:
            fill(piece, records[piece.id], known)
    for land in world.lands:
        for name, value in land.overrides.items():
            setattr(land, name, value)
    for march in snapshot.marches:
        values = from_record(march, March, known)
        del values["to"]
        world.marches.append(March(**values))
    world.recount()
    world.wars.update((war.id, War(**from_record(war, War, known))) for war in snapshot.wars)
    _restore_bonds(world, snapshot, known)
    _restore_letters(world, snapshot, known)


def _restore_bonds(world: World, snapshot: Snapshot, known: Known) -> None:
    lands = world.land_by_id
    for pair in list(world.relations):
        world.set_relation(*pair, None)
    for record in snapshot.relations:
        relation = Relation(**from_record(record, Relation, known))
        world.set_relation(relation.land, relation.other, relation)
    for treaty in snapshot.treaties:
        world.add_treaty(Treaty(**from_record(treaty, Treaty, known)))
    for pledge in list(world.pledges):
        world.remove_pledge(pledge)
    for kind, land, other, cause in snapshot.pledges:
        world.add_pledge(Pledge(kind, lands[land], lands[other]), cause)
    world.changes.impressions.update(world.impressions)
    world.impressions = {}
    for holder, about, label, *impression in snapshot.impressions:
        regard = (lands[holder] if holder else None, lands[about])
        world.impress(regard, label, Impression(*impression))


def _restore_letters(world: World, snapshot: Snapshot, known: Known) -> None:
    lands = world.land_by_id
    for offer in snapshot.offers:
        world.add_offer(Offer(**from_record(offer, Offer, known)))
    for demand in snapshot.ultimatums:
        world.add_ultimatum(Ultimatum(**from_record(demand, Ultimatum, known)))
    for land, side, enemy, event in snapshot.backings:
        world.backings[Backing(lands[land], lands[side], lands[enemy])] = event
    for land, other, kind, ends in snapshot.cooldowns:
        world.cooldowns[lands[land], lands[other], kind] = ends
    for land, other, cause, ends in snapshot.grounds:
        world.grounds[lands[land], lands[other]] = Ground(cause, ends)
