"""From a draft to a game that runs: what the source lacks is made up, and said."""

import math
from collections.abc import Container
from pathlib import Path

from realpolitik.files.schema import LandSpec, ProvinceSpec, RelationSpec, Scenario, SlowBorder
from realpolitik.importers.pipeline import economy
from realpolitik.importers.pipeline.capitals import choose_capitals
from realpolitik.importers.pipeline.draft import Draft, Point, Region, listed, pair
from realpolitik.importers.pipeline.geometry import centre
from realpolitik.importers.pipeline.ids import LONGEST_NAME, choose_ids, tidy
from realpolitik.importers.pipeline.realms import deal
from realpolitik.importers.pipeline.result import Map
from realpolitik.importers.pipeline.sea_links import add_sea_links
from realpolitik.importers.pipeline.terrain import make_up_terrain
from realpolitik.importers.pipeline.vassals import bind_vassals

_AS_DRAFTED = ("sea", "population", "richness", "terrain", "buildings")


def finish(
    draft: Draft,
    *,
    lands: int | None = None,
    seed: int = 1,
    turns: int = 100,
    cross_narrows: bool = False,
) -> Map:
    """With `lands`, or with no owners in the draft, the ground is dealt out afresh.

    `cross_narrows` is for outlines whose maker gave no thought to ways over water.
    """
    draft.check_count("provinces", len(draft.regions))
    if all(region.sea for region in draft.regions.values()):
        draft.refuse("has no province on dry land")
    _clear_seas(draft)
    for region in draft.regions.values():
        if region.position is None and region.shape is not None:
            region.position = centre(region.shape)
    borders = len(draft.borders)
    links = add_sea_links(draft, cross_narrows=cross_narrows)
    has_census = any(region.population for region in draft.regions.values())
    economy.make_up_provinces(draft)
    make_up_terrain(draft, seed)
    if lands is not None or not _holdings(draft):
        deal(draft, lands, seed)
    holdings = _holdings(draft)
    _sort_out_landless(draft, holdings)
    if len(holdings) == 1 and lands is None:
        draft.notes.read.append("a single land, which has no rival: deal several with --lands N")
    bind_vassals(draft, holdings)
    choose_capitals(draft, holdings, has_census=has_census)
    economy.make_up_forces(draft, holdings)

    ids = choose_ids(draft.regions, "province")
    shapes = {ids[key]: region.shape for key, region in draft.regions.items() if region.shape}
    scenario = _scenario(draft, ids, holdings, turns)
    return Map(scenario, shapes, draft.geographic, draft.format, borders, links, draft.notes)


def _clear_seas(draft: Draft) -> None:
    seas = [region for region in draft.regions.values() if region.sea]
    owned = [sea.name for sea in seas if sea.owner]
    draft.repaired("owned sea", owned, "now nobody's, as all sea is")
    for sea in seas:
        sea.owner = sea.population = sea.army = sea.richness = sea.terrain = None
        sea.buildings = {}


def _holdings(draft: Draft) -> dict[str, list[str]]:
    holdings: dict[str, list[str]] = {}
    for key, region in draft.regions.items():
        if region.owner is not None:
            holdings.setdefault(region.owner, []).append(key)
    return holdings


def _sort_out_landless(draft: Draft, holdings: dict[str, list[str]]) -> None:
    landless = {key: realm for key, realm in draft.realms.items() if key not in holdings}
    dropped = [draft.realms.pop(key).name for key in landless if not landless[key].has_ground]
    draft.check_count("lands", len(draft.realms))
    draft.left_out("land", dropped, "no province")
    doomed = [realm.name for realm in landless.values() if realm.has_ground]
    if doomed:
        draft.notes.left_out.append(
            f"the ground of {listed('land', doomed)}, which lies in no province: "
            "a land that you give none falls on the first turn"
        )


def _scenario(draft: Draft, ids: dict[str, str], owners: Container[str], turns: int) -> Scenario:
    land_ids = choose_ids(draft.realms, "land")
    lands = {
        land_ids[key]: LandSpec(
            name=_shown(realm.name),
            capital=ids[realm.capital or ""] if key in owners else None,
            gold=realm.gold or 0,
            overlord=realm.overlord and land_ids[realm.overlord],
        )
        for key, realm in sorted(draft.realms.items(), key=lambda item: land_ids[item[0]])
    }
    # Each border is named on both sides, so that a province's table says all about it.
    beyond: dict[str, list[tuple[int, str]]] = {key: [] for key in draft.regions}
    for (one, other), crossing in draft.borders.items():
        beyond[one].append((crossing, ids[other]))
        beyond[other].append((crossing, ids[one]))
    digits = _digits([region.position for region in draft.regions.values() if region.position])

    def province(key: str, region: Region) -> ProvinceSpec:
        x, y = region.position or (0, 0)
        ways = sorted(beyond[key])
        return ProvinceSpec(
            name=_shown(region.name),
            owner=None if region.owner is None else land_ids[region.owner],
            army=region.army or 0,
            borders=tuple(to if slow == 1 else SlowBorder(to, slow) for slow, to in ways),
            position=region.position and (round(x, digits) + 0.0, round(y, digits) + 0.0),
            **{name: getattr(region, name) for name in _AS_DRAFTED},
        )

    provinces = [(ids[key], province(key, region)) for key, region in draft.regions.items()]
    provinces.sort(key=lambda item: (item[1].sea, not item[1].owner, item[1].owner, item[0]))
    relations = {
        pair(land_ids[one], land_ids[other]): state
        for (one, other), state in draft.relations.items()
        if one != other and one in owners and other in owners and state != "neutral"
    }
    return Scenario(
        name=_shown(draft.name or Path(draft.file).stem) or "",
        description=draft.description,
        turns=turns,
        lands=lands,
        provinces=dict(provinces),
        relations=tuple(RelationSpec(*relation) for relation in sorted(relations.items())),
    )


def _shown(name: str) -> str | None:
    return tidy(name[:LONGEST_NAME]) or None


def _digits(points: list[Point]) -> int:
    """Decimal places that tell apart a thousandth of the map's width, or better."""
    span = max((max(axis) - min(axis) for axis in zip(*points, strict=True)), default=0)
    return max(1, 4 - math.floor(math.log10(span * 3))) if span else 4
