"""The order of a turn, the fall of lands, and who has won."""

from collections.abc import Callable

from realpolitik.rules import decisions, economy, goods, research
from realpolitik.rules.diplomacy import (
    crises,
    lasting,
    offers,
    opinions,
    pledges,
    relations,
    ultimatums,
    validity,
    vassals,
)
from realpolitik.rules.war import armies, marches, mobilisation, occupation, territory, wars
from realpolitik.world import dice
from realpolitik.world.decisions import Ending
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


def movers(world: World) -> list[Land]:
    """The living lands, in an order drawn each turn."""
    living = world.living()
    rolls = dice.roll_each(world.seed, world.turn, "order", [land.dice_key for land in living])
    place = dict(zip(living, rolls, strict=True))
    return sorted(living, key=place.__getitem__)


def carry_out(world: World, deed: Callable[[], object]) -> None:
    """The one way in which an order or an edit that was allowed takes effect."""
    deed()
    if world.bonds_changed:
        vassals.follow_overlords(world)


def _prosper(world: World) -> None:
    wars.tire(world)
    mobilisation.advance(world)
    economy.advance(world)
    research.advance(world)


def _run_out(world: World) -> None:
    # Lands fall first, so that a demand on a land that has just lost everything is void.
    if fallen := [land for land in world.lands if land.alive and not land.provinces]:
        for land in fallen:
            _fall(world, land)
        _clear_away(world, set(fallen))
    offers.expire(world)
    relations.expire(world)
    lasting.expire(world)
    _expire_effects(world)
    crises.expire(world)
    ultimatums.expire(world)
    occupation.ripen_claims(world)
    opinions.forget_faded(world)
    pledges.review(world, world.pledges)
    vassals.follow_overlords(world)
    offers.lapse_unwanted(world)


def _expire_effects(world: World) -> None:
    for piece in list(world.affected):
        left = {
            label: it
            for label, it in piece.effects.items()
            if it.ends is None or it.ends > world.turn
        }
        if len(left) < len(piece.effects):
            world.change(piece, effects=left)
        if all(it.ends is None for it in left.values()):
            world.affected.remove(piece)


#: What follows the lands' moves.
PHASES: tuple[Callable[[World], None], ...] = (
    marches.advance,
    _prosper,
    _run_out,
    decisions.expire,
)


def _fall(world: World, land: Land) -> None:
    conqueror = world.events[land.last_loss - 1].land if land.last_loss else None
    fall = world.record(
        "land_destroyed", land, world.land_by_id.get(conqueror or ""), cause=land.last_loss
    )
    occupation.annex(world, land, fall)
    for post in territory.posts(world, land):
        armies.send_to_the_fields(world, land, post, post.troops_of(land))
    goods.pay(world, land, land.stocks, "fall")
    land.alive, land.gold, land.army, land.units = False, 0, 0, {}
    world.change(land, plan=None, researching=None, weariness=0, arming=0, effects={}, wrapped=[])
    lasting.end_all(world, land, None, f"{land.name} has fallen", fall)
    world.set_overlord(land, None)
    for vassal in list(land.vassals):
        relations.free(world, vassal, fall)
    partners, fought = list(land.relations), [it.war for it in land.relations.values() if it.war]
    for other in partners:
        world.set_relation(land, other, None)
    validity.lapse_offers(world, land, *partners)
    validity.void_ultimatums(world, land)
    pledges.review(world, land.pledges)
    for war in fought:
        wars.close_if_over(world, war, fall)


def _clear_away(world: World, fallen: set[Land]) -> None:
    """For all of a turn's falls at once, since it goes through the whole world."""
    world.marches = [march for march in world.marches if march.land not in fallen]
    world.changes.marches_kept = 0
    for key in [it for it in world.cooldowns if it[0] in fallen or it[1] in fallen]:
        del world.cooldowns[key]
    for pair in [it for it in world.grounds if it[0] in fallen or it[1] in fallen]:
        del world.grounds[pair]
    opinions.forget_fallen(world, fallen)


def finish(world: World, winner: Land | None, reason: str | None) -> None:
    """End the game at once, as a mod may. The first ending stands."""
    if not world.ending:
        world.ending = Ending(winner.id if winner else None, reason)
        world.record("game_finished", winner, kind="victory" if winner else "draw", reason=reason)


def is_over(world: World) -> bool:
    return bool(world.ending) or (len(world.lands) > 1 and len(world.living()) <= 1)


def standing(world: World, land: Land) -> tuple[bool, bool, int, int]:
    """The greater, the better it has done."""
    has_won = world.ending is not None and world.ending.winner == land.id
    return has_won, land.alive, land.score, land.population


def ranking(world: World) -> list[Land]:
    return sorted(world.lands, key=lambda land: standing(world, land), reverse=True)


def leader(world: World) -> Land | None:
    """The winner that a mod named; else the highest score, then population. A tie has none."""
    if world.ending:
        return world.land_by_id.get(world.ending.winner or "")
    best = [land for land in ranking(world) if land.alive][:2]
    if len(best) == 2 and standing(world, best[0]) == standing(world, best[1]):
        return None
    return best[0] if best else None
