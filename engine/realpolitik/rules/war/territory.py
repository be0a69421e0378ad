"""Provinces changing hands, and troops that must then go home."""

from collections.abc import Sequence

from realpolitik.rules.diplomacy import opinions, validity
from realpolitik.world.pieces import Land, Province, by_id, by_index
from realpolitik.world.state import World
from realpolitik.world.units import Units


def most_populous(provinces: Sequence[Province]) -> Province:
    return max(provinces, key=lambda province: province.population)


def choose_capital(land: Land) -> Province | None:
    """A land that holds nothing keeps an occupied one."""
    if not land.provinces and land.home in land.occupied:
        return land.home
    own = [province for province in land.provinces if not province.occupied_from]
    choices = own or land.provinces or sorted(land.occupied, key=by_index)
    return most_populous(choices) if choices else None


def _keep_capitals(world: World, *lands: Land | None) -> None:
    for land in lands:
        if land and (land.capital is None or land.capital.owner is not land):
            land.capital = choose_capital(land)
            world.changes.reformed.add(land)


def nearest_own(world: World, land: Land, start: Province) -> Province | None:
    """The own province fewest borders away; the capital if the map has no way there."""
    if land.provinces:
        for ring in world.atlas.rings(start.index):
            for index in ring:
                if world.provinces[index].owner is land:
                    return world.provinces[index]
        return land.capital
    return None


def posts(world: World, land: Land) -> list[Province]:
    """Everywhere that the land's troops stand."""
    hosts = [land, *sorted(land.allies(), key=by_id)]
    return [post for host in hosts for post in host.provinces if post.troops_of(land)]


def go_home(world: World, land: Land, start: Province, troops: int, units: Units) -> None:
    """Place troops that are on no post and no march. With no home left, they settle there."""
    if home := nearest_own(world, land, start):
        world.add_troops(land, home, troops, units)
    elif not start.sea:
        world.add_people(start, troops)


def expel_unwelcome(world: World, province: Province) -> None:
    for guest in sorted(province.guests, key=by_id):
        if not guest.welcome_in(province):
            troops = province.guests[guest]
            go_home(world, guest, province, troops, world.add_troops(guest, province, -troops))


def transfer(
    world: World,
    province: Province,
    owner: Land | None,
    cause: int,
    occupied_from: Land | None = None,
) -> None:
    """Change a province's owner. The old garrison goes home; natives join the population."""
    loser, garrison, sovereign = province.owner, province.army, province.sovereign
    leaving = world.add_troops(loser, province, -garrison) if garrison else {}
    already_there = province.guests.get(owner, 0) if owner else 0
    staying = world.add_troops(owner, province, -already_there) if already_there else {}
    world.set_owner(province, owner, occupied_from)
    if already_there:
        world.add_troops(owner, province, already_there, staying)
    _keep_capitals(world, loser, owner, sovereign)
    if owner and owner.home is province and not occupied_from:
        world.change(owner, capital=province)
    if loser is None:
        world.add_people(province, garrison)
    else:
        loser.last_loss = cause
        if garrison:
            go_home(world, loser, province, garrison, leaving)
    if province.guests:
        expel_unwelcome(world, province)
    for land in dict.fromkeys(filter(None, (loser, sovereign))):
        validity.after_loss(world, land)


def hand_over(
    world: World,
    province: Province,
    owner: Land | None,
    reason: str | None,
    cause: int | None = None,
) -> None:
    """By an edit, so that nobody resents it."""
    if owner is not province.owner or province.occupied_from:
        giver = province.sovereign if owner is province.owner else province.owner
        event = world.record("province_captured", owner, giver, province, "edit", reason, cause)
        _give(world, province, owner, event)


def _give(world: World, province: Province, taker: Land | None, event: int) -> None:
    if (giver := province.occupied_from) and taker is province.owner:
        world.set_owner(province, taker)
        _keep_capitals(world, giver)
        validity.after_loss(world, giver)
    else:
        transfer(world, province, taker, event)
    if giver:
        giver.last_loss = event


def cede(
    world: World,
    province: Province,
    taker: Land,
    cause: int,
    kind: str = "ceded",
    reason: str | None = None,
) -> None:
    giver, war = province.sovereign, world.events[cause - 1].war
    assert giver
    event = world.record("province_captured", taker, giver, province, kind, reason, cause, war=war)
    _give(world, province, taker, event)
    opinions.note_cession(world, taker, giver, province)


def share_out(total: int, weights: Sequence[int]) -> list[int]:
    """Split `total` in proportion, exactly. The largest remainders get what is left over."""
    whole = sum(weights)
    if not whole:
        return [0] * len(weights)
    if len(weights) == 1:
        return [total]
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda each: -(total * weights[each] % whole))
    for each in by_remainder[: total - sum(shares)]:
        shares[each] += 1
    return shares
