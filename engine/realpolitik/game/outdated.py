"""What a save names that its mods, having changed since, no longer declare. It still opens."""

import warnings

from realpolitik.errors import GameWarning, Problem
from realpolitik.files import migration
from realpolitik.files.assignments import Assignment
from realpolitik.game.blueprint import Blueprint
from realpolitik.rules import fields
from realpolitik.world.pieces import Land, Piece
from realpolitik.world.state import World
from realpolitik.world.units import Units


def warn(blueprint: Blueprint, message: str) -> None:
    warnings.warn(str(Problem(message, blueprint.origins.name)), GameWarning, stacklevel=1)


def warn_of_dropped(blueprint: Blueprint, assignments: list[Assignment]) -> None:
    places = [(file, key) for file, keys in blueprint.origins.dropped.items() for key in keys]
    places += [(each.source, each.key) for each in assignments if migration.is_dropped(each.key)]
    places += [(it.name, "[editions]") for it in blueprint.mods.values() if it.defaults and it.path]
    if places:
        named = ", ".join(f"{key} in {place}" for place, key in places)
        warnings.warn(f"these no longer apply: {named}", GameWarning, stacklevel=1)


def forget(blueprint: Blueprint, world: World) -> None:
    """Buildings and fields that nothing declares can stay, in case their mod comes back."""
    ruleset, lost = world.ruleset, set()
    for land in world.lands:
        unknown = {*land.technologies, land.researching} - {None, *ruleset.technologies}
        if unknown:
            lost |= {f"the technology '{name}'" for name in unknown}
            land.technologies = [it for it in land.technologies if it not in unknown]
            land.researching = None if land.researching in unknown else land.researching
        if land.institution and land.institution not in ruleset.institutions:
            lost.add(f"the institution '{land.institution}'")
            land.institution = None
    for treaty in [it for it in world.treaties if it.kind not in ruleset.treaties]:
        lost.add(f"the treaty '{treaty.kind}'")
        world.remove_treaty(treaty)
    for offer in [it for it in world.offers.values() if it.kind not in ruleset.treaties]:
        lost.add(f"the treaty '{offer.kind}'")
        world.remove_offer(offer)
    lost |= {f"the resource '{name}'" for name in _drop_goods(world)}
    lost |= {f"the unit '{name}'" for name in _drop_units(world)}
    pieces: list[Piece] = [*world.lands, *world.provinces]
    for piece in pieces:
        if piece.fields and (misfits := _misfits(world, piece)):
            lost |= {f"some values of the field '{name}'" for name in misfits}
            piece.fields = {name: it for name, it in piece.fields.items() if name not in misfits}
    if lost:
        warn(
            blueprint,
            f"its mods no longer have {', '.join(sorted(lost))}; the game goes on without",
        )


def _drop_goods(world: World) -> set[str]:
    """Stocks can stay, but no offer or demand may name what is gone."""
    known, lost = world.ruleset.resources.keys(), set()
    for offer in list(world.offers.values()):
        if gone := {*(offer.gives or ()), *(offer.asks or ())} - known:
            lost |= gone
            world.remove_offer(offer)
    for demand in list(world.ultimatums.values()):
        if gone := set(demand.goods or ()) - known:
            lost |= gone
            world.remove_ultimatum(demand)
    return lost


def _drop_units(world: World) -> set[str]:
    """Their troops become plain ones."""
    known = world.ruleset.units
    pieces: list[Piece] = [*world.lands, *world.provinces]
    lost = {kind for it in pieces for kind in it.units} - known.keys()

    def kept(units: Units) -> Units:
        return {kind: troops for kind, troops in units.items() if kind in known}

    for march in world.marches:
        march.units = kept(march.units)
    for it in world.provinces if lost else ():
        it.units = kept(it.units)
        it.guest_units = {guest: kept(units) for guest, units in it.guest_units.items()}
    if lost:
        world.recount()
    return lost


def _misfits(world: World, piece: Piece) -> list[str]:
    declared = world.ruleset.fields("land" if isinstance(piece, Land) else "province")
    held = (name for name in piece.fields if name in declared)
    return [it for it in held if fields.misfit(declared[it], piece.fields[it], world.ids())]
