"""What a war costs, and who is winning. `sides.py` has who fights whom."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from realpolitik.world.pieces import ATTACKERS, DEFENDERS, Land, War
from realpolitik.world.state import World

GOALS = ("conquest", "province", "gold", "submission", "disarmament", "containment", "independence")
MOST_WEARINESS = 100

# What the casualties, and holding the province fought for, add to a score of at most 100.
_SCORE_FOR_LOSSES = 25
_SCORE_FOR_GOAL = 15


def between(land: Land, other: Land | None) -> War | None:
    relation = land.relations.get(other) if other else None
    return relation.war if relation else None


def bleed(
    world: World, land: Land | None, lost: int, uncounted: int, foes: Iterable[Land | None]
) -> None:
    """Count a land's dead toward its war with the first of `foes` that it has one with.

    `uncounted` is how many of the troops that it had before the battle are not in its `army` now.
    """
    for foe in foes:
        if land and lost and foe and (war := between(land, foe)):
            war.losses[land] = war.losses.get(land, 0) + lost
            war.attrition += -lost if land.relations[foe].land is land else lost
            note_meeting(land, foe)
            toll = lost * world.rules.weariness_losses // (land.army + uncounted)
            land.weariness = min(MOST_WEARINESS, land.weariness + toll)
            return


def note_meeting(land: Land, foe: Land) -> None:
    pair = land.relations[foe]
    if pair.war and (pair.land, pair.other) not in pair.war.met:
        pair.war.met.append((pair.land, pair.other))


def taken(lands: Iterable[Land], holders: Collection[Land]) -> int:
    """The worth of the lands' provinces that those holders occupy."""
    occupied = (province for land in lands for province in land.occupied)
    return sum(province.worth or 1 for province in occupied if province.owner in holders)


def score(world: World, war: War) -> int:
    """From -100 to 100, for the attackers: mostly the share of the losing side that is occupied."""
    attackers, defenders = war.sides
    lead = taken(defenders, attackers) - taken(attackers, defenders)
    losers = attackers if lead < 0 else defenders
    stake = sum(land.score - sum(land.score_terms.values()) for land in losers)
    total = _toward_zero(100 * lead, max(1, stake))
    scale = max(1, sum(war.losses.values()))
    if share := world.rules.losses_scale:
        scale = max(scale, war.troops * share // 100, world.rules.levy_least)
    total += _toward_zero(_SCORE_FOR_LOSSES * war.attrition, scale)
    if war.province and war.province.owner in attackers:
        total += _SCORE_FOR_GOAL
    return max(-100, min(total, 100))


def _toward_zero(dividend: int, divisor: int) -> int:
    """Rounds alike for both sides."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


class WarReport(Struct, frozen=True):
    """A war as it stands. `score` runs from -100 to 100, for the attackers.

    The first of `attackers` and of `defenders` is the leader of that side.
    """

    id: int
    attacker: str
    defender: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    since: int
    ground: str | None
    goal: str
    province: str | None
    losses: dict[str, int]
    score: int
    #: Those whose calls bind their allies.
    attacked: tuple[str, ...]


def report(world: World, war: War) -> WarReport:
    attackers, defenders = (
        tuple(land.id for land in war.members(side)) for side in (ATTACKERS, DEFENDERS)
    )
    aims = (war.ground, war.goal, war.province.id if war.province else None)
    losses = dict(sorted((land.id, troops) for land, troops in war.losses.items()))
    parties = (war.attacker.id, war.defender.id, attackers, defenders)
    attacked = tuple(sorted(land.id for land in war.attacked()))
    return WarReport(war.id, *parties, war.since, *aims, losses, score(world, war), attacked)


def close_if_over(world: World, war: War, cause: int, last_score: int = 0) -> None:
    """`last_score` is its score from before the occupied provinces went back."""
    if war.id in world.wars and not war.pairs:
        del world.wars[war.id]
        world.record(
            "war_ended",
            war.attacker,
            war.defender,
            kind=war.goal,
            cause=cause,
            war=war.id,
            turns=world.turn - war.since,
            losses=sum(war.losses.values()),
            score=last_score,
        )


def belligerents(world: World) -> set[Land]:
    return {land for war in world.wars.values() for side in war.sides for land in side}


def tire(world: World) -> None:
    rules = world.rules
    fighting = belligerents(world)
    for land in world.lands:
        if land in fighting:
            land.weariness = min(MOST_WEARINESS, land.weariness + rules.weariness_turn)
        elif land.weariness:
            land.weariness = max(0, land.weariness - rules.weariness_rest)
