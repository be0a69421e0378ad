"""The world as a scenario says it begins."""

from collections.abc import Iterator
from typing import TypeVar

from realpolitik.files.schema import LandSpec, ProvinceSpec, RelationSpec, Scenario
from realpolitik.files.toml_lines import KeyPath
from realpolitik.rules import built_in, research
from realpolitik.rules.diplomacy import opinions
from realpolitik.rules.war import territory
from realpolitik.support import gc_pause, suggestions
from realpolitik.world.atlas import Atlas
from realpolitik.world.attributes import given
from realpolitik.world.pieces import Land, Pledge, Province, Relation, by_index, display_name
from realpolitik.world.ruleset import DEFAULT_AI, IDLE_AI
from realpolitik.world.state import World

DEFAULT_POPULATION = 100_000

Piece = TypeVar("Piece", Land, Province)

_OF_LAND, _OF_PROVINCE = (
    [attribute.name for attribute in given(piece)] for piece in (Land, Province)
)


@gc_pause.paused()
def draw_atlas(scenario: Scenario) -> Atlas:
    borders = (
        (id, border, 1) if isinstance(border, str) else (id, border.to, border.turns)
        for id, province in scenario.provinces.items()
        for border in province.borders
    )
    seas = (id for id, province in scenario.provinces.items() if province.sea)
    return Atlas(sorted(scenario.provinces), borders, seas)


@gc_pause.paused()
def open_world(scenario: Scenario, atlas: Atlas, seed: int) -> World:
    lands = {id: _land(scenario, id, index) for index, id in enumerate(sorted(scenario.lands))}
    provinces = [_province(scenario.provinces[id], id, at) for at, id in enumerate(atlas.ids)]
    before = scenario.first_turn - 1
    world = World(
        atlas,
        scenario.rules,
        built_in.ruleset(scenario.rules),
        list(lands.values()),
        provinces,
        player=lands.get(scenario.player or ""),
        difficulty=scenario.difficulty,
        seed=seed,
        first_turn=scenario.first_turn,
        horizon=before + scenario.turns,
        turn=before,
    )
    world.ruleset.technologies |= scenario.technologies
    world.ruleset.institutions |= scenario.institutions
    for province in provinces:
        spec = scenario.provinces[province.id]
        province.owner = province.first_owner = lands.get(spec.owner or "")
        if spec.claims:
            province.claimants = [lands[id] for id in sorted(set(spec.claims))]
    world.recount()
    for land in world.lands:
        named = world.province_by_id.get(scenario.lands[land.id].capital or "")
        capital = land.home = land.capital = named or territory.choose_capital(land)
        if capital and "barracks" not in scenario.provinces[capital.id].buildings:
            capital.buildings["barracks"] = 1
    for relation in sorted(scenario.relations, key=lambda relation: sorted(relation.between)):
        _relate(world, relation)
    for land in world.lands:
        _bind(world, land, scenario.lands[land.id])
    return world


def _bind(world: World, land: Land, spec: LandSpec) -> None:
    lands = world.land_by_id
    if spec.overlord:
        _relate(world, RelationSpec((land.id, spec.overlord), "alliance"))
        world.set_overlord(land, lands[spec.overlord])
    for other in sorted(set(spec.guarantees)):
        world.add_pledge(Pledge("guarantee", land, lands[other]), None)
    held: list[tuple[Land | None, Land, dict[str, int]]] = [(None, land, spec.reputation)]
    held += ((land, lands[other], found) for other, found in sorted(spec.opinions.items()))
    for holder, about, found in held:
        for label, value in sorted(found.items()):
            opinions.remember(world, holder, about, label, value)


def _land(scenario: Scenario, id: str, index: int) -> Land:
    spec = scenario.lands[id]
    ai = spec.ai or (IDLE_AI if id == scenario.player else DEFAULT_AI)
    name = display_name(id, spec.name)
    known = sorted(set(spec.technologies))
    return _given(spec, Land(id, index, name, ai, technologies=known), _OF_LAND)


def _given(spec: LandSpec | ProvinceSpec, piece: Piece, names: list[str]) -> Piece:
    # Tables are shared with the scenario: an edit replaces one, and never writes into it.
    for name in names:
        setattr(piece, name, getattr(spec, name))
    return piece


def _province(spec: ProvinceSpec, id: str, index: int) -> Province:
    province = Province(id, index, display_name(id, spec.name), spec.sea)
    if not spec.sea:
        province.population = DEFAULT_POPULATION if spec.population is None else spec.population
        province.richness = 1 if spec.richness is None else spec.richness
    if spec.buildings:
        province.buildings = {name: level for name, level in spec.buildings.items() if level}
    _given(spec, province, _OF_PROVINCE)
    if province.units:
        province.army = max(province.army, sum(province.units.values()))
    return province


def _relate(world: World, spec: RelationSpec) -> None:
    a, b = (world.land_by_id[id] for id in spec.between)
    if spec.state == a.relation(b):
        return
    if spec.state == "war":
        # The first named is its attacker, but nothing says who began it, so both may call allies.
        war = world.add_war(a, b, None, "conquest", None)
        world.set_relation(a, b, Relation("war", a, b, world.turn, None, None, (a, b), war))
    else:
        full = {"pact": world.rules.pact_turns, "truce": world.rules.truce_turns}.get(spec.state)
        ends = None if full is None else world.turn + (spec.turns or max(full, 1))
        a, b = sorted((a, b), key=by_index)
        world.set_relation(a, b, Relation(spec.state, a, b, world.turn, ends))


def unknown_learning(world: World) -> Iterator[tuple[KeyPath, str]]:
    """Technologies and institutions that nobody defined. Mods add some, so ask once they have."""
    ruleset = world.ruleset
    for section in ("technologies", "institutions", "buildings", "units"):
        for name, declared in getattr(ruleset, section).items():
            if mistake := research.unmet_requirement(declared, ruleset.technologies):
                yield (section, name, "requires"), mistake
    for land in world.lands:
        for wanted in (*land.technologies, land.researching):
            if wanted and wanted not in ruleset.technologies:
                mistake = suggestions.unknown("technology", wanted, ruleset.technologies)
                yield ("lands", land.id, "technologies"), mistake
        if land.institution and land.institution not in ruleset.institutions:
            mistake = suggestions.unknown("institution", land.institution, ruleset.institutions)
            yield ("lands", land.id, "institution"), mistake
