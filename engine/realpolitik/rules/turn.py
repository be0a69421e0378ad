"""The order of a turn, the fall of lands, and who has won."""

from collections.abc import Callable

from realpolitik.rules import decisions, economy, research
from realpolitik.rules.diplomacy import (
    crises,
    lasting,
    offers,
    opinions,
    pledges,
    relations,
    ultimatums,
)
from realpolitik.rules.war import falls, fronts, marches, mobilisation, occupation, sides, wars
from realpolitik.world import dice
from realpolitik.world.decisions import Ending
from realpolitik.world.pieces import Land, by_id
from realpolitik.world.state import World


def movers(world: World) -> list[Land]:
    """The living lands, in an order drawn each turn."""
    living = world.living()
    rolls = dice.roll_each(world.seed, world.turn, "order", map(by_id, living))
    return sorted(living, key=dict(zip(living, rolls, strict=True)).__getitem__)


def carry_out(world: World, deed: Callable[[], object]) -> None:
    """The one way in which an order or an edit that was allowed takes effect."""
    deed()
    if world.bonds_changed:
        sides.close_ranks(world)


def _prosper(world: World) -> None:
    wars.tire(world)
    mobilisation.advance(world)
    economy.advance(world)
    research.advance(world)


def _run_out(world: World) -> None:
    # Lands fall first, so that a demand on a land that has just lost everything is void.
    falls.advance(world)
    offers.expire(world)
    relations.expire(world)
    lasting.expire(world)
    _expire_effects(world)
    crises.expire(world)
    ultimatums.expire(world)
    occupation.ripen_claims(world)
    opinions.forget_faded(world)
    pledges.review(world, world.pledges)
    sides.close_ranks(world)
    offers.lapse_unwanted(world)


def _expire_effects(world: World) -> None:
    for piece in list(world.affected):
        left = {
            label: effect
            for label, effect in piece.effects.items()
            if effect.ends is None or effect.ends > world.turn
        }
        if len(left) < len(piece.effects):
            world.change(piece, effects=left)
        if all(effect.ends is None for effect in left.values()):
            world.affected.remove(piece)


#: What follows the lands' moves.
PHASES: tuple[Callable[[World], None], ...] = (
    marches.advance,
    fronts.advance,
    _prosper,
    _run_out,
    decisions.expire,
)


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
