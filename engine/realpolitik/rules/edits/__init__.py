"""Changes from outside the rules, for staging tests and for mods' mechanics. They keep the laws."""

from collections.abc import Iterator, Mapping
from typing import Any

from realpolitik.rules import fields, goods
from realpolitik.rules.edits import attributes, founding, politics
from realpolitik.rules.edits.keys import Edit, members, said
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import occupation, territory, wars
from realpolitik.support import suggestions
from realpolitik.world.pieces import Effect, Land, Piece, Province
from realpolitik.world.rulebook import Modifiers
from realpolitik.world.ruleset import Ruleset
from realpolitik.world.state import World

_OF_ACCOUNTS = {"land", "gold", "stocks", "fields", "reason", "turn"}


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
    if edit.institution and edit.institution not in ruleset.institutions:
        yield suggestions.unknown("institution", edit.institution, ruleset.institutions)
    for name in new.technologies if new else members(edit.technologies):
        if name not in ruleset.technologies:
            yield suggestions.unknown("technology", name, ruleset.technologies)


def judge(world: World, edit: Edit) -> Verdict:
    """For an edit that is not `malformed`."""
    lands, keys = world.land_by_id, said(edit)
    for name in sorted(members(edit.claims).keys() - lands.keys()):
        return suggestions.unknown("land", name, lands)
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
        land, other = (lands[id] for id in edit.between)
        return politics.judge_relation(world, land, other, edit.state, edit.reason)
    if edit.land and keys.keys() <= _OF_ACCOUNTS:
        return lambda: _keep_accounts(world, lands[edit.land or ""], keys)
    return _judge_pieces(world, edit, keys)


def _keep_accounts(world: World, land: Land, keys: dict[str, Any]) -> None:
    """The commonest edit, which spares the mirror reading the whole land again."""
    world.add_gold(land, keys.get("gold", land.gold) - land.gold)
    attributes.set_stocks(world, land, keys.get("stocks", {}), keys.get("reason"))
    if "fields" in keys:
        land.fields = land.fields | keys["fields"]
        world.changes.tables.add((land, "fields"))


def _judge_pieces(world: World, edit: Edit, keys: dict[str, Any]) -> Verdict:
    land = world.land_by_id.get(edit.land or "")
    province = world.province_by_id.get(edit.province or "")
    lord = world.land_by_id.get(edit.overlord or "")
    if province and province.sea and not keys.keys() <= {"province", "fields", "reason"}:
        return f"{province.name} is sea"
    if land and lord and (obstacle := politics.vassal_obstacle(land, lord)):
        return obstacle
    entry = politics.judge_entry(world, land, edit) if land and edit.joins else None
    if isinstance(entry, str):
        return entry

    def deed() -> None:
        if province and edit.owner is not None:
            territory.hand_over(world, province, world.land_by_id.get(edit.owner), edit.reason)
        pieces: list[Piece | None] = [province, land]
        for piece in filter(None, pieces):
            attributes.edit(world, piece, keys)
            if edit.label and edit.modifiers is not None:
                _modify(world, piece, edit.label, edit.modifiers, edit.turns)
        if province:
            _set_claims(world, province, members(edit.claims))
            _kill(world, province, min(edit.casualties or 0, province.army))
        if land:
            _teach(world, land, members(edit.technologies), edit.institution, edit.reason)
        if land and edit.overlord is not None:
            politics.set_overlord(world, land, lord, edit.reason)
        if entry:
            entry()

    return overbuilt(world.ruleset, keys.get("buildings", {})) or deed


def _modify(
    world: World, piece: Piece, label: str, modifiers: Modifiers, turns: int | None
) -> None:
    effects = {name: effect for name, effect in piece.effects.items() if name != label}
    if modifiers:
        effects[label] = Effect(modifiers, turns and world.turn + turns)
    world.change(piece, effects=effects)


def _set_claims(world: World, province: Province, claims: Mapping[str, bool]) -> None:
    for id, is_claimed in claims.items():
        land = world.land_by_id[id]
        if not is_claimed:
            occupation.renounce(world, province, land)
        else:
            occupation.claim(world, province, land)


def _kill(world: World, province: Province, troops: int) -> None:
    if troops:
        owner = province.owner
        world.add_troops(owner, province, -troops)
        # An enemy at its border is the likeliest to have done it.
        beside = [neighbour.owner for neighbour in world.beside(province)]
        wars.bleed(world, owner, troops, troops, [*beside, *(owner.relations if owner else ())])


def _teach(
    world: World,
    land: Land,
    technologies: Mapping[str, bool],
    institution: str | None,
    reason: str | None,
) -> None:
    for name, is_known in technologies.items():
        if is_known != (name in land.technologies):
            world.change(land, technologies=sorted({*land.technologies} ^ {name}))
            if is_known:
                world.record("technology_learned", land, kind=name, reason=reason)
    if land.researching in land.technologies:
        world.change(land, researching=None)
    if institution is not None and (institution or None) != land.institution:
        world.change(land, institution=institution or None, adopted=world.turn)
        if institution:
            world.record("institution_adopted", land, kind=institution, reason=reason)
