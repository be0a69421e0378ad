"""A save that has been edited opens only if the game in it is a possible one."""

from collections.abc import Iterator
from contextlib import contextmanager

from realpolitik.errors import ScenarioError
from realpolitik.files import save
from realpolitik.game.blueprint import Blueprint
from realpolitik.rules import laws
from realpolitik.world.state import World


@contextmanager
def taking_the_blame(blueprint: Blueprint) -> Iterator[None]:
    """Such a save may be wrong in any way at all."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        if not blueprint.is_altered or isinstance(error, ScenarioError):
            raise
        cause = f"it has been changed so that its parts do not fit: {error}"
        raise save.damaged(blueprint.origins.name, cause) from error


def hold_to_the_laws(blueprint: Blueprint, world: World) -> None:
    breaches = laws.breaches(world)
    lands, provinces = {None, *world.land_by_id}, {None, *world.province_by_id}
    for number, event in enumerate(world.events, 1):
        is_known = {event.land, event.other} <= lands and event.province in provinces
        if event.id != number or not 0 <= (event.cause or 0) < number or not is_known:
            breaches.append(f"event {number} is out of place, or names what is not in the game")
    causes = [ground.cause for ground in world.grounds.values()]
    causes += (offer.id for offer in world.offers.values())
    causes += (demand.id for demand in world.ultimatums.values())
    if not all(0 < cause <= len(world.events) for cause in causes):
        breaches.append("an offer, an ultimatum or a ground for war has no event")
    if any(pledge.kind not in ("guarantee", "coalition") for pledge in world.pledges):
        breaches.append("a pledge is neither a guarantee nor a coalition")
    impressions = (held for found in world.impressions.values() for held in found.values())
    if any(impression.ends <= impression.turn for impression in impressions):
        breaches.append("an opinion fades before it is formed")
    if breaches:
        raise save.damaged(blueprint.origins.name, f"it has been changed so that {breaches[0]}")
