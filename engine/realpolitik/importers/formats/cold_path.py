"""Cold Path: a scenario of lands and provinces, and their neighbours, in two files or a package."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from realpolitik.files.text import read_bytes
from realpolitik.importers.formats import values, wrong_files
from realpolitik.importers.formats.cold_path_package import MAGIC, Package
from realpolitik.importers.formats.references import References
from realpolitik.importers.pipeline.draft import Draft, Realm, Region, counted
from realpolitik.importers.pipeline.garrisons import Force, arm, station
from realpolitik.importers.pipeline.ids import folded, slug, spaced
from realpolitik.world.rulebook import RelationState

NOBODY = "undeveloped_land"

_STATES: dict[str, RelationState] = {"allies": "alliance", "pacts": "pact", "enemies": "war"}


def is_scenario(document: object) -> bool:
    return isinstance(document, dict) and "lands" in document and "provinces" in document


def read_package(draft: Draft, data: bytes) -> None:
    package = Package(draft, data)
    if draft.options.adjacency is not None:
        draft.refuse("is not needed, since a package holds its own borders", key="--adjacency")
    scenarios = {id: part for id, part in package.documents().items() if is_scenario(part)}
    if not scenarios:
        draft.refuse("is a Cold Path package with no scenario; use it as another's --adjacency")
    scenario = scenarios[draft.choose_part("scenario", list(scenarios))]
    _read(draft, scenario, *package.text("adjacency"))
    package.place(draft.regions)
    if not scenario.get("name"):
        draft.name = package.name or draft.name


def read(draft: Draft, scenario: dict[str, Any]) -> None:
    if draft.options.part is not None:
        draft.refuse("is for a package, and this is a single scenario", key="--part")
    if draft.options.adjacency is None:
        draft.refuse(
            "is a Cold Path scenario, which holds no borders; name its map's .map package, "
            "adjacency.dat or adjacency_map_*.dat with --adjacency FILE"
        )
    source = replace(draft, file=str(draft.options.adjacency))
    data = read_bytes(draft.options.adjacency, draft.limits)
    if data.startswith(MAGIC):
        package = Package(source, data)
        _read(draft, scenario, *package.text("adjacency"))
        package.place(draft.regions)
    else:
        _read(draft, scenario, source, wrong_files.as_text(source, data))


def _read(draft: Draft, scenario: dict[str, Any], source: Draft, adjacency: str) -> None:
    """`source` is for refusals that name the file of the adjacency."""
    draft.format = "cold-path"
    lands, provinces = (_tables(draft, scenario, part) for part in ("lands", "provinces"))
    draft.check_count("provinces", len(provinces))
    draft.check_count("lands", len(lands) - 1)
    draft.name = spaced(values.text(scenario.get("name") or scenario.get("id")))
    lands = {key: land for key, land in lands.items() if slug(key) != NOBODY}
    for key, land in lands.items():
        name = spaced(values.text(land.get("name")) or key)
        draft.realms[key] = Realm(name, id=slug(key), gold=values.amount(land.get("money")))
    owners = References(draft, "land", lands)
    for key, province in provinces.items():
        draft.regions[key] = _region(key, province, owners)
    figures = [(key, land.get("money")) for key, land in lands.items()]
    figures += [(key, province.get("p")) for key, province in provinces.items()]
    unreadable = [
        key for key, figure in figures if figure is not None and values.amount(figure) is None
    ]
    draft.left_out("value", unreadable, "money and people must be numbers from 0 to 10^12")
    _read_adjacency(draft, source, adjacency)

    places = References(draft, "province", draft.regions)
    for key, land in lands.items():
        if capital := values.text(land.get("capital")):
            draft.realms[key].capital = places.find(capital)
        if lord := values.text(land.get("vassal")):
            draft.realms[key].overlord = owners.find(lord)
    draft.add_relations(_relations(lands, owners))
    forces = list(_forces(draft, provinces, owners))
    arm(draft, station(draft, forces, "soldier", lend=True))
    owners.report()
    places.report()
    if player := values.text(scenario.get("player_land")):
        draft.notes.left_out.append(f"the player ({player[:60]}): choose one with run --player ID")


def _keyed(table: object) -> dict[str, Any]:
    """A Lua table's entries, whether it came as an array (counted from 1) or by key."""
    if isinstance(table, list):
        return {str(number): item for number, item in enumerate(table, 1) if item is not None}
    return {values.text(key): table[key] for key in table} if isinstance(table, dict) else {}


def _tables(draft: Draft, scenario: dict[str, Any], part: str) -> dict[str, dict[str, Any]]:
    entries = _keyed(scenario[part])
    if not entries and part == "provinces":
        draft.refuse("must be a table with an entry for each province", key=part)
    for key, entry in entries.items():
        if not key or not isinstance(entry, dict | list):
            draft.refuse("must be a named table", key=f"{part}.{key[:60]}")
    # A Lua table with holes comes in no order of its own.
    return {key: _keyed(entries[key]) for key in sorted(entries, key=lambda key: (len(key), key))}


def _unowned(key: str, sea: bool) -> Region:
    name = f"{'Sea' if sea else 'Province'} {key}" if key.isdigit() else spaced(key)
    return Region(name, id=None if key.isdigit() else slug(key), sea=sea)


def _region(key: str, province: dict[str, Any], owners: References) -> Region:
    region = _unowned(key, values.flag(province.get("water")))
    owner = values.text(province.get("o"))
    if owner and slug(owner) != NOBODY:
        region.owner = owners.find(owner)
    region.population = values.amount(province.get("p"))
    if values.amount(_keyed(province.get("b")).get("fortress")):
        region.buildings["fort"] = 1
    return region


def _forces(
    draft: Draft, provinces: dict[str, dict[str, Any]], owners: References
) -> Iterator[Force]:
    """A province's armies are listed by land, or are one number."""
    for key, province in provinces.items():
        if (size := values.amount(province.get("a"))) is not None:
            yield Force(draft.regions[key].owner, key, size)
        for land, troops in _keyed(province.get("a")).items():
            if (size := values.amount(troops)) is not None:
                yield Force(None if slug(land) == NOBODY else owners.find(land), key, size)


def _read_adjacency(draft: Draft, source: Draft, adjacency: str) -> None:
    """Each line is a province and then its neighbours."""
    rows = [
        (line, words)
        for line, text in enumerate(adjacency.split("\n"), 1)
        if (words := text.replace(",", " ").split()) and not words[0].startswith(("#", "--"))
    ]
    listed = {folded(word): word for _, words in reversed(rows) for word in reversed(words)}
    known = {folded(key) for key in draft.regions}
    if len(known & listed.keys()) * 2 < len(known):
        source.refuse(
            f"names only {len(known & listed.keys()):,} of the {len(known):,} provinces of "
            f"{draft.file}; use the adjacency file of that scenario's map"
        )
    seas = sorted(listed[word] for word in listed.keys() - known)
    draft.check_count("provinces", len(draft.regions) + len(seas))
    draft.regions.update({key: _unowned(key, sea=True) for key in seas})
    if seas:
        draft.notes.read.append(f"{counted(len(seas), 'sea')} that only the adjacency file has")
    heads = {folded(words[0]) for _, words in rows}
    unlisted = [key for key in seas if folded(key) not in heads]
    draft.repaired("name", unlisted, "has no line in the adjacency file; taken for a sea")
    nodes = References(draft, "province", draft.regions)
    mentions = [(words[0], other, None) for _, words in rows for other in words[1:]]
    draft.add_borders(nodes.borders(mentions), from_both_sides=True)
    nodes.report()


def _relations(
    lands: dict[str, dict[str, Any]], owners: References
) -> Iterator[tuple[str, str, RelationState]]:
    for key, land in lands.items():
        for part, state in _STATES.items():
            for name in map(values.text, _keyed(land.get(part)).values()):
                if name and (other := owners.find(name)):
                    yield key, other, state
