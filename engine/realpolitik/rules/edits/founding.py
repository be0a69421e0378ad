"""The birth of a land, or the return of one that fell."""

from msgspec.structs import asdict

from realpolitik.rules.edits import attributes
from realpolitik.rules.edits.keys import NewLand
from realpolitik.rules.orders import Verdict
from realpolitik.rules.war import territory
from realpolitik.world.pieces import Province, by_index, display_name
from realpolitik.world.ruleset import DEFAULT_AI
from realpolitik.world.state import World


def judge(world: World, new: NewLand, reason: str | None) -> Verdict:
    provinces = sorted({world.province_by_id[id] for id in new.provinces}, key=by_index)
    if (namesake := world.land_by_id.get(new.id)) and namesake.alive:
        return f"the id '{new.id}' is {namesake.name}'s, which has not fallen"
    if not provinces:
        return "a land needs a province"
    if sea := next((province for province in provinces if province.sea), None):
        return f"{sea.name} is sea"
    if new.capital and new.capital not in new.provinces:
        return f"its capital, {new.capital}, is not among its provinces"
    capital = world.province_by_id.get(new.capital or "") or territory.most_populous(provinces)
    return lambda: _found(world, new, provinces, capital, reason)


def _found(
    world: World, new: NewLand, provinces: list[Province], capital: Province, reason: str | None
) -> None:
    land = world.land_by_id.get(new.id)
    kind = "revived" if land else None
    if land is None:
        land = world.add_land(new.id)
        land.home = capital
        attributes.edit(world, land, {"name": display_name(new.id, None), "ai": DEFAULT_AI})
    attributes.edit(world, land, asdict(new))
    world.changing_ai.append(land)
    technologies = sorted({*land.technologies, *new.technologies})
    world.change(land, alive=True, last_loss=None, technologies=technologies)
    event = world.record("land_founded", land, capital.owner, capital, kind, reason)
    for province in provinces:
        territory.hand_over(world, province, land, None, event)
    world.change(land, capital=capital)
    attributes.edit(world, capital, {"buildings": {"barracks": 1}})
