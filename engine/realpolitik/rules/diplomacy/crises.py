"""An ultimatum in public: others take sides, and its issuer may back down."""

from realpolitik.rules.diplomacy import opinions, validity
from realpolitik.rules.orders import Verdict, order
from realpolitik.world.pieces import Backing, Land
from realpolitik.world.ruleset import Drafts
from realpolitik.world.state import World


def _sides(world: World, _: Land) -> Drafts:
    for pair in world.ultimatums:
        yield from ({"other": side, "enemy": enemy} for side, enemy in (pair, pair[::-1]))


@order(other="land", enemy="land", scope=_sides)
def back(world: World, land: Land, other: Land, enemy: Land, reason: str | None) -> Verdict:
    """Take the other land's side while an ultimatum stands between it and `enemy`.

    If the two go to war we are called to `join_war`, and failing that call breaks our word.
    """
    demand = world.ultimatums.get((other, enemy)) or world.ultimatums.get((enemy, other))
    if demand is None or enemy is land:
        return f"there is no crisis of others between {other.name} and {enemy.name}"
    if {Backing(land, other, enemy), Backing(land, enemy, other)} & world.backings.keys():
        return f"{land.name} has already taken a side"
    if land.relation(other) == "war":
        return validity.standing(land, other)

    def deed() -> None:
        event = world.record(
            "side_taken", land, other, None, None, reason, demand.id, enemy=enemy.id
        )
        world.backings[Backing(land, other, enemy)] = event

    return validity.war_obstacle(land, enemy) or validity.unfree(land) or deed


@order(other="land")
def back_down(world: World, land: Land, other: Land, reason: str | None) -> Verdict:
    """Withdraw our ultimatum, or give up the ground that its refusal gave us. It costs face."""
    demand, ground = world.ultimatums.get((land, other)), world.grounds.get((land, other))
    if not (demand or ground):
        return f"{land.name} has made no demand of {other.name}"

    def deed() -> None:
        if demand:
            world.remove_ultimatum(demand)
        withdraw(world, land, other, reason, demand.id if demand else None)

    return deed


def withdraw(world: World, land: Land, other: Land, reason: str | None, cause: int | None) -> None:
    ground = world.grounds.pop((land, other), None)
    cause = cause or (ground.cause if ground else None)
    world.record("ultimatum_withdrawn", land, other, None, None, reason, cause)
    opinions.remember(world, None, land, "backed_down", -world.rules.reputation_backed_down)


def backers(world: World, side: Land, enemy: Land) -> list[Land]:
    """In the order in which they took its side."""
    return [
        backing.land
        for backing in world.backings
        if backing.side is side and backing.enemy is enemy
    ]


def expire(world: World) -> None:
    """Grounds that were not used, and backing for a crisis that is over."""
    for pair in [pair for pair, ground in world.grounds.items() if ground.ends <= world.turn]:
        withdraw(world, *pair, "it never carried out its threat", None)
    for backing in list(world.backings):
        pairs = ((backing.side, backing.enemy), (backing.enemy, backing.side))
        is_open = any(pair in world.ultimatums or pair in world.grounds for pair in pairs)
        is_called = (backing.side, backing.land, "join_war", backing.enemy) in world.offers
        if not (backing.land.alive and (is_open or is_called)):
            del world.backings[backing]
