"""What a file names that this version, or its mods as they now are, no longer have.

It still opens, with one warning for all of it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from realpolitik.files import migration
from realpolitik.files.assignments import Assignment
from realpolitik.files.mods import MANIFEST
from realpolitik.game.blueprint import Blueprint, no_longer_apply
from realpolitik.rules import decisions, fields, goods
from realpolitik.world.pieces import Land, Piece
from realpolitik.world.state import World
from realpolitik.world.units import Units


def of_settings(blueprint: Blueprint, assignments: Iterable[Assignment]) -> Iterator[str]:
    by_source = defaultdict(list)
    for assignment in assignments:
        if migration.is_dropped(assignment.key):
            by_source[assignment.source].append(assignment.key)
    yield from (no_longer_apply(keys, source) for source, keys in by_source.items())
    for mod in blueprint.mods.values():
        if mod.defaults and mod.path:
            said = no_longer_apply(["[editions]"], f"{mod.path.name}/{MANIFEST}")
            yield f"{said}, and the values of edition 2 are the mod's defaults"


def forget(world: World) -> set[str]:
    """Gives what is lost. Buildings, stocks and fields can stay, in case their mod comes back."""
    ruleset, lost = world.ruleset, set()
    for land in world.lands:
        unknown = {*land.technologies, land.researching} - {None, *ruleset.technologies}
        if unknown:
            lost |= {f"the technology '{name}'" for name in unknown}
            land.technologies = [name for name in land.technologies if name not in unknown]
            land.researching = None if land.researching in unknown else land.researching
        if land.institution and land.institution not in ruleset.institutions:
            lost.add(f"the institution '{land.institution}'")
            land.institution = None
    for treaty in [treaty for treaty in world.treaties if treaty.kind not in ruleset.treaties]:
        lost.add(f"the treaty '{treaty.kind}'")
        world.remove_treaty(treaty)
    for offer in [offer for offer in world.offers.values() if offer.kind not in ruleset.treaties]:
        lost.add(f"the treaty '{offer.kind}'")
        world.remove_offer(offer)
    lost |= {f"the decision '{name}'" for name in decisions.forget_undeclared(world)}
    lost |= {f"the resource '{name}'" for name in _drop_goods(world)}
    lost |= {f"the unit '{name}'" for name in _drop_units(world)}
    built = {name for province in world.provinces for name in province.buildings}
    lost |= {f"the building '{name}'" for name in built - ruleset.buildings.keys()}
    pieces: list[Piece] = [*world.lands, *world.provinces]
    for piece in pieces:
        if piece.fields and (misfits := _misfits(world, piece)):
            lost |= {f"some values of the field '{name}'" for name in misfits}
            piece.fields = {
                name: value for name, value in piece.fields.items() if name not in misfits
            }
    return lost


def _drop_goods(world: World) -> set[str]:
    """No offer or demand may name what is gone, and nobody is short of it."""
    resources = world.ruleset.resources
    known, lost = resources.keys(), set()
    for land in world.lands:
        lost |= land.stocks.keys() - known
        for label in [label for label in land.effects if label.startswith(goods.SHORT_OF)]:
            resource = resources.get(label.removeprefix(goods.SHORT_OF))
            if land.effects[label].ends is None and not (resource and resource.shortage):
                land.effects = {key: effect for key, effect in land.effects.items() if key != label}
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
    lost = {kind for piece in pieces for kind in piece.units} - known.keys()

    def kept(units: Units) -> Units:
        return {kind: troops for kind, troops in units.items() if kind in known}

    for march in world.marches:
        march.units = kept(march.units)
    for province in world.provinces if lost else ():
        province.units = kept(province.units)
        province.guest_units = {guest: kept(units) for guest, units in province.guest_units.items()}
    if lost:
        world.recount()
    return lost


def _misfits(world: World, piece: Piece) -> list[str]:
    declared = world.ruleset.fields("land" if isinstance(piece, Land) else "province")
    held = (name for name in piece.fields if name in declared)
    return [name for name in held if fields.misfit(declared[name], piece.fields[name], world.ids())]
