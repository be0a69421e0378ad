"""Cold Path: a scenario of lands and provinces, and a separate file of their neighbours."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.text import read_text
from realpolitik.importers.formats import values
from realpolitik.importers.formats.references import References
from realpolitik.importers.pipeline.draft import Draft, Realm, Region, counted
from realpolitik.importers.pipeline.ids import folded, slug, spaced
from realpolitik.world.rulebook import RelationState

NOBODY = "undeveloped_land"

_STATES: dict[str, RelationState] = {"allies": "alliance", "pacts": "pact", "enemies": "war"}


def is_scenario(document: dict[str, Any]) -> bool:
    return "lands" in document and "provinces" in document


def read(draft: Draft, scenario: dict[str, Any], adjacency: Path | None) -> None:
    draft.format = "cold-path"
    lands, provinces = (_tables(draft, scenario, part) for part in ("lands", "provinces"))
    draft.check_count("provinces", len(provinces))
    draft.check_count("lands", len(lands) - 1)
    if adjacency is None:
        draft.refuse(
            "is a Cold Path scenario, which holds no borders; name its map's adjacency.dat "
            "or adjacency_map_*.dat with --adjacency FILE"
        )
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
    unreadable = [key for key, it in figures if it is not None and values.amount(it) is None]
    draft.left_out("value", unreadable, "money and people must be numbers from 0 to 10^12")
    _read_adjacency(draft, adjacency)

    places = References(draft, "province", draft.regions)
    for key, land in lands.items():
        if capital := values.text(land.get("capital")):
            draft.realms[key].capital = places.find(capital)
    draft.add_relations(_relations(lands, owners))
    owners.report()
    places.report()
    if player := values.text(scenario.get("player_land")):
        draft.notes.left_out.append(f"the player ({player[:60]}): choose one with run --player ID")


def _keyed(table: object) -> dict[str, Any]:
    """A Lua table's entries, whether it came as an array (counted from 1) or by key."""
    if isinstance(table, list):
        return {str(number): item for number, item in enumerate(table, 1) if item is not None}
    return {values.text(k): item for k, item in table.items()} if isinstance(table, dict) else {}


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
    armies = {folded(land): troops for land, troops in _keyed(province.get("a")).items()}
    region.army = values.amount(armies.get(folded(owner), province.get("a")))
    if values.amount(_keyed(province.get("b")).get("fortress")):
        region.buildings["fort"] = 1
    return region


def _read_adjacency(draft: Draft, path: Path) -> None:
    """Each line is a province and then its neighbours."""
    rows = [
        (line, words)
        for line, text in enumerate(read_text(path, draft.limits).split("\n"), 1)
        if (words := text.replace(",", " ").split()) and not words[0].startswith(("#", "--"))
    ]
    listed = {folded(word): word for _, words in reversed(rows) for word in reversed(words)}
    known = {folded(key) for key in draft.regions}
    if len(known & listed.keys()) * 2 < len(known):
        message = (
            f"names only {len(known & listed.keys()):,} of the {len(known):,} provinces of "
            f"{draft.file}; use the adjacency file of that scenario's map"
        )
        raise ScenarioError(Problem(message, str(path)))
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
    """A vassal is its overlord's ally."""
    for key, land in lands.items():
        named = [(land.get("vassal"), _STATES["allies"])]
        for part, state in _STATES.items():
            named += [(other, state) for other in _keyed(land.get(part)).values()]
        for name, state in named:
            if values.text(name) and (other := owners.find(values.text(name))):
                yield key, other, state
