"""People, gold and troops for a map that comes without them, in step with the default rules."""

from collections.abc import Sequence
from statistics import median

import shapely

from realpolitik.importers.pipeline.draft import Draft, Region, counted
from realpolitik.importers.pipeline.geometry import square_kilometres
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.rulebook import Rules

RULES = Rules()
USUAL_RICHNESS = 2
MOST_RICHNESS = 1_000_000
PEOPLE_PER_RICHNESS = 250_000
UPKEEP_PERCENT = 40
TURNS_OF_GOLD = 3
CAPITAL_PERCENT = 20
# The troops to beat them cost about as much as settling does, so that neither always wins.
NATIVES_PER_RICHNESS = 2_500


def make_up_provinces(draft: Draft) -> None:
    """Richness and population, where the source has none."""
    ground = [region for region in draft.regions.values() if not region.sea]
    known = [region.population for region in ground if region.population]
    usual = median(known) if known else None
    if plain := [region for region in ground if region.richness is None]:
        for region in plain:
            region.richness = _richness(region.population, usual)
        basis = "by population" if known else f"{USUAL_RICHNESS} each"
        draft.notes.made_up.append(f"richness of {counted(len(plain), 'province')}, {basis}")
    if empty := [region for region in ground if region.population is None]:
        for region, size in zip(empty, _relative_sizes(draft, empty), strict=True):
            people = usual or PEOPLE_PER_RICHNESS * max(1, region.richness or 0)
            region.population = min(LARGEST_AMOUNT, max(1, int(float(f"{people * size:.2g}"))))
        draft.notes.made_up.append(f"populations of {counted(len(empty), 'province')}")


def _richness(population: int | None, usual: float | None) -> int:
    if population is None or usual is None:
        return USUAL_RICHNESS
    return 1 + sum(population >= usual * step for step in (0.5, 1.5, 3, 6, 12))


def _relative_sizes(draft: Draft, regions: Sequence[Region]) -> list[float]:
    """Large provinces tend to be empty ones, so people go by width rather than by area."""
    shapes = [region.shape for region in regions if region.shape is not None]
    if len(shapes) < len(regions):
        return [1.0] * len(regions)
    areas = list(map(square_kilometres, shapes)) if draft.geographic else shapely.area(shapes)
    usual = median(areas) or 1
    return [min(4.0, max(0.25, (area / usual) ** 0.5)) for area in areas]


def make_up_forces(draft: Draft, holdings: dict[str, list[str]]) -> None:
    """Gold and armies, where the source has none."""
    has_troops = any(region.army is not None for region in draft.regions.values())
    treasuries = 0
    for key, held in holdings.items():
        realm, regions = draft.realms[key], [draft.regions[place] for place in held]
        if realm.gold is None:
            realm.gold = min(LARGEST_AMOUNT, TURNS_OF_GOLD * income(regions))
            treasuries += 1
        if not has_troops:
            _station(regions, draft.regions[realm.capital or held[0]])
    if treasuries:
        draft.notes.made_up.append(f"gold of {counted(treasuries, 'land')}")
    if not has_troops:
        draft.notes.made_up.append(f"armies that cost {UPKEEP_PERCENT}% of their land's income")
        for region in draft.regions.values():
            if region.owner is None and not region.sea:
                region.army = NATIVES_PER_RICHNESS * (region.richness or 0)


def income(regions: Sequence[Region]) -> int:
    people = sum(region.population or 0 for region in regions)
    richness = sum(region.richness or 0 for region in regions)
    return RULES.base_income + richness + RULES.tax * people // 1_000_000


def affordable_troops(earnings: int) -> int:
    return min(LARGEST_AMOUNT, earnings * UPKEEP_PERCENT * 10_000 // (100 * RULES.upkeep))


def _station(regions: Sequence[Region], capital: Region) -> None:
    units = affordable_troops(income(regions)) // RULES.troop_unit
    weights = [1 + (region.richness or 0) for region in regions]
    total = sum(weights)
    shares = [units * (100 - CAPITAL_PERCENT) * weight // (100 * total) for weight in weights]
    for region, share in zip(regions, shares, strict=True):
        rest = units - sum(shares) if region is capital else 0
        region.army = (share + rest) * RULES.troop_unit
