"""What a save names that its mods, having changed since, no longer declare. It still opens."""

import warnings

from realpolitik.errors import GameWarning, Problem
from realpolitik.game.blueprint import Blueprint
from realpolitik.rules import fields
from realpolitik.world.pieces import Land, Piece
from realpolitik.world.state import World


def warn(blueprint: Blueprint, message: str) -> None:
    warnings.warn(str(Problem(message, blueprint.origins.name)), GameWarning, stacklevel=1)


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


def _misfits(world: World, piece: Piece) -> list[str]:
    declared = world.ruleset.fields("land" if isinstance(piece, Land) else "province")
    held = (name for name in piece.fields if name in declared)
    return [it for it in held if fields.misfit(declared[it], piece.fields[it], world.ids())]
