"""Changes from outside the rules, for staging tests and for mods' mechanics. They keep the laws."""

from collections.abc import Iterator, Mapping
from typing import Any

from realpolitik.rules import fields, goods
from realpolitik.rules.edits import founding, politics
from realpolitik.rules.edits.keys import Edit, said
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import territory
from realpolitik.support import suggestions
from realpolitik.world.pieces import Effect, Piece
from realpolitik.world.rulebook import Modifiers
from realpolitik.world.ruleset import Ruleset
from realpolitik.world.state import World


def overbuilt(ruleset: Ruleset, buildings: Mapping[str, int]) -> str | None:
    for name, level in buildings.items():
        if name not in ruleset.buildings:
            return suggestions.unknown("building", name, ruleset.buildings)
        if level > (most := ruleset.buildings[name].most):
            return f"{name} can be at most {most}, not {level}"
    return None


def misnamed(ruleset: Ruleset, edit: Edit, ids: fields.Ids) -> Iterator[str]:
    """The fields, AIs, technologies, goods and units in it that no mod has declared."""
    new, keys = edit.new_land, said(edit)
    piece = "province" if edit.province else "land"
    for name, value in (new.fields if new else keys.get("fields", {})).items():
        if mistake := fields.mistake(ruleset, piece, name, value, ids):
            yield f"fields.{name}: {mistake}"
    if mistake := goods.misnamed(ruleset, [*keys.get("stocks", ()), *keys.get("yields", ())]):
        yield mistake
    for kind in keys.get("units", {}).keys() - ruleset.units.keys():
        yield suggestions.unknown("kind of unit", kind, ruleset.units)
    if (ai := new.ai if new else keys.get("ai")) is not None and ai not in ruleset.ais:
        yield suggestions.unknown("AI", ai, ruleset.ais)
    for name in new.technologies if new else ():
        if name not in ruleset.technologies:
            yield suggestions.unknown("technology", name, ruleset.technologies)


def judge(world: World, edit: Edit) -> Verdict:
    """For an edit that is not `malformed`."""
    lands, keys = world.land_by_id, said(edit)
    for name in filter(None, (edit.land, edit.owner, edit.overlord, *(edit.between or ()))):
        if name not in lands:
            return suggestions.unknown("land", name, lands)
        if not lands[name].alive:
            return f"{lands[name].name} has fallen"
    if mistake := next(misnamed(world.ruleset, edit, world.ids()), None):
        return mistake
    if edit.new_land:
        return founding.judge(world, edit.new_land, edit.reason)
    if edit.between and edit.state:
        land, other = (lands[it] for it in edit.between)
        return politics.judge_relation(world, land, other, edit.state, edit.reason)
    return _judge_pieces(world, edit, keys)


def _judge_pieces(world: World, edit: Edit, keys: dict[str, Any]) -> Verdict:
    land = world.land_by_id.get(edit.land or "")
    province = world.province_by_id.get(edit.province or "")
    lord = world.land_by_id.get(edit.overlord or "")
    if province and province.sea and not keys.keys() <= {"province", "fields", "reason"}:
        return f"{province.name} is sea"
    if land and lord and (obstacle := politics.vassal_obstacle(land, lord)):
        return obstacle

    def deed() -> None:
        if province and edit.owner is not None:
            territory.hand_over(world, province, world.land_by_id.get(edit.owner), edit.reason)
        pieces: list[Piece | None] = [province, land]
        for piece in filter(None, pieces):
            world.edit(piece, keys)
            if edit.label and edit.modifiers is not None:
                _modify(world, piece, edit.label, edit.modifiers, edit.turns)
        if land and edit.overlord is not None:
            politics.set_overlord(world, land, lord, edit.reason)

    return overbuilt(world.ruleset, keys.get("buildings", {})) or deed


def _modify(
    world: World, piece: Piece, label: str, modifiers: Modifiers, turns: int | None
) -> None:
    effects = {name: it for name, it in piece.effects.items() if name != label}
    if modifiers:
        effects[label] = Effect(modifiers, turns and world.turn + turns)
    world.change(piece, effects=effects)
