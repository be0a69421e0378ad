"""What a land believed of the others as it began its turn, beside what was true."""

from typing import Any

from msgspec import Struct

from realpolitik.game import Game
from realpolitik.rules import knowledge
from realpolitik.world.pieces import Land


class Picture(Struct, frozen=True):
    """Whatever of a land can be hidden."""

    army: int
    gold: int
    #: Those that mods declare secret.
    fields: dict[str, Any]
    #: Its secret treaties: the kind of each, and the partner.
    treaties: list[tuple[str, str]]


class Belief(Struct, frozen=True):
    believed: Picture
    #: None for a seat.
    true: Picture | None


#: By who believes, and of whom. Without fog, only those that are mistaken.
Beliefs = dict[str, dict[str, Belief]]


def watch(game: Game, lands: set[str]) -> Beliefs:
    """It is filled in as the game plays its coming turn."""
    beliefs: Beliefs = {}

    def look(viewer: Land) -> None:
        world = game.world
        if viewer.id in lands and knowledge.hides_pieces(world):
            sight, found = knowledge.Sight(world, viewer), beliefs.setdefault(viewer.id, {})
            for land in (land for land in world.living() if land is not viewer):
                belief = Belief(_picture(game, sight.land(land)), _picture(game, land))
                if world.rules.fog or belief.believed != belief.true:
                    found[land.id] = belief

    game.simulation.before_mover = look
    return beliefs


def _picture(game: Game, land: Land) -> Picture:
    ruleset = game.ruleset
    secrets = (field for field in ruleset.land_fields.values() if field.secret)
    return Picture(
        land.army,
        land.gold,
        {field.name: land.fields.get(field.name, field.default) for field in secrets},
        [
            (treaty.kind, treaty.other.id if treaty.land.id == land.id else treaty.land.id)
            for treaty in land.treaties
            if ruleset.treaties[treaty.kind].secret
        ],
    )
