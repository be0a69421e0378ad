"""The world as a scenario says it begins."""

from collections.abc import Iterator

from realpolitik.files.schema import LandSpec, ProvinceSpec, RelationSpec, Scenario
from realpolitik.files.toml_lines import KeyPath
from realpolitik.rules import research
from realpolitik.rules.diplomacy import opinions
from realpolitik.rules.war import territory
from realpolitik.support import gc_pause, suggestions
from realpolitik.world import dice
from realpolitik.world.atlas import Atlas
from realpolitik.world.pieces import Land, Pledge, Province, Relation, by_index
from realpolitik.world.rulebook import BUILDINGS
from realpolitik.world.state import World

DEFAULT_AI = "classic"
IDLE_AI = "idle"
DEFAULT_POPULATION = 100_000


def display_name(id: str, name: str | None) -> str:
    return name or " ".join(word[:1].upper() + word[1:] for word in id.split("_"))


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
        list(lands.values()),
        provinces,
        player=lands.get(scenario.player or ""),
        difficulty=scenario.difficulty,
        seed=seed,
        first_turn=scenario.first_turn,
        horizon=before + scenario.turns,
        turn=before,
    )
    world.technologies |= scenario.technologies
    world.institutions |= scenario.institutions
    for province in provinces:
        if owner := scenario.provinces[province.id].owner:
            world.set_owner(province, lands[owner])
    for land in world.lands:
        named = world.province_by_id.get(scenario.lands[land.id].capital or "")
        capital = land.home = land.capital = named or territory.choose_capital(land)
        if capital and "barracks" not in scenario.provinces[capital.id].buildings:
            world.develop(capital, capital.richness, {"barracks": 1})
    for relation in sorted(scenario.relations, key=lambda each: sorted(each.between)):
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
    land = Land(id, index, name, ai, spec.personality, dice.key(id), spec.gold)
    land.technologies, land.institution = sorted(set(spec.technologies)), spec.institution
    return land


def _province(spec: ProvinceSpec, id: str, index: int) -> Province:
    population = DEFAULT_POPULATION if spec.population is None else spec.population
    richness = 1 if spec.richness is None else spec.richness
    if spec.sea:
        population = richness = 0
    buildings = dict.fromkeys(BUILDINGS, 0) | spec.buildings
    name = display_name(id, spec.name)
    return Province(id, index, name, spec.sea, population, richness, buildings, spec.army)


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
    for name, technology in world.technologies.items():
        if mistake := research.unmet_requirement(technology, world.technologies):
            yield ("technologies", name, "requires"), mistake
    for name, institution in world.institutions.items():
        if mistake := research.unmet_requirement(institution, world.technologies):
            yield ("institutions", name, "requires"), mistake
    for land in world.lands:
        for wanted in (*land.technologies, land.researching):
            if wanted and wanted not in world.technologies:
                mistake = suggestions.unknown("technology", wanted, world.technologies)
                yield ("lands", land.id, "technologies"), mistake
        if land.institution and land.institution not in world.institutions:
            mistake = suggestions.unknown("institution", land.institution, world.institutions)
            yield ("lands", land.id, "institution"), mistake
