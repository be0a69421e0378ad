"""The end of a turn for lands that hold no ground: they wait, surrender or fall."""

from realpolitik.rules import goods
from realpolitik.rules.diplomacy import lasting, opinions, peace, pledges, relations, validity
from realpolitik.rules.war import armies, sides, territory, wars
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


def advance(world: World) -> None:
    """A land falls only once it has no province, whether held or occupied."""
    sides.close_ranks(world)
    sides.relieve_leaders(world)
    peace.force_surrenders(world)
    if fallen := [
        land for land in world.lands if not land.provinces and land.alive and not land.occupied
    ]:
        for land in fallen:
            _fall(world, land)
        _clear_away(world, set(fallen))
        sides.close_ranks(world)


def _fall(world: World, land: Land) -> None:
    loss = world.events[land.last_loss - 1] if land.last_loss else None
    conqueror = world.land_by_id.get(loss.land or "") if loss else None
    war = loss.war if loss else None
    fall = world.record("land_destroyed", land, conqueror, cause=land.last_loss, war=war)
    for post in territory.posts(world, land):
        armies.send_to_the_fields(world, land, post, post.troops_of(land))
    goods.pay(world, land, land.stocks, "fall")
    land.alive, land.gold, land.army, land.units = False, 0, 0, {}
    world.change(land, plan=None, researching=None, weariness=0, arming=0, effects={}, wrapped=[])
    lasting.end_all(world, land, None, f"{land.name} has fallen", fall)
    world.set_overlord(land, None)
    for vassal in list(land.vassals):
        relations.free(world, vassal, fall)
    partners, scores = list(land.relations), {war: wars.score(world, war) for war in land.wars()}
    for other in partners:
        world.set_relation(land, other, None)
    validity.lapse_offers(world, land, *partners)
    validity.void_ultimatums(world, land)
    pledges.review(world, land.pledges)
    for fought, score in scores.items():
        wars.close_if_over(world, fought, fall, score)


def _clear_away(world: World, fallen: set[Land]) -> None:
    """For all of a turn's falls at once, since it goes through the whole world."""
    world.marches = [march for march in world.marches if march.land not in fallen]
    world.changes.marches_kept = 0
    for key in [key for key in world.cooldowns if key[0] in fallen or key[1] in fallen]:
        del world.cooldowns[key]
    for pair in [pair for pair in world.grounds if not fallen.isdisjoint(pair)]:
        del world.grounds[pair]
    opinions.forget_fallen(world, fallen)
