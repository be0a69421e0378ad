"""The arithmetic of fog: by how much one land misjudges another.

An error comes from keyed dice and drifts slowly, so asking again, or averaging over a few turns,
tells nothing new. All shares are in ten-thousandths.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import permutations

from realpolitik.world import dice
from realpolitik.world.pieces import Land
from realpolitik.world.state import World

WHOLE = 10_000
GOLD, TROOPS = 0, 1

#: An error moves steadily from one roll to the next, over so many turns.
DRIFT_TURNS = 30
#: After a battle, its parties know the truth for so many turns. Their doubt then grows back.
CLEAR_TURNS, FORGETTING_TURNS = 3, 20

#: The percent of the fog that the dice may use. Rounding takes the rest.
_ROLLED = 85


def note_battle(world: World, lands: Collection[Land]) -> None:
    if world.rules.fog:
        for land, other in permutations(lands, 2):
            land.fought = land.fought | {other: world.turn}


def doubt(viewer: Land, land: Land, turn: int) -> int:
    """The share of the fog that lies between the two."""
    if viewer not in land.fought:
        return WHOLE
    forgotten = turn - land.fought[viewer] - CLEAR_TURNS
    return max(0, min(WHOLE, WHOLE * forgotten // FORGETTING_TURNS))


def error(world: World, viewer: Land, land: Land, turn: int, what: int) -> int:
    """`what` is `GOLD` or `TROOPS`."""
    period, elapsed = divmod(turn, DRIFT_TURNS)
    first, last = _rolls(world.seed, period, viewer.id, land.id)[what]
    return (first + (last - first) * elapsed // DRIFT_TURNS) * world.rules.fog * _ROLLED // WHOLE


@lru_cache(maxsize=8192)
def _rolls(seed: int, period: int, viewer: str, land: str) -> list[tuple[int, int]]:
    """For gold and for troops: a share from -1 to 1 as the period begins, and one as it ends."""
    span = 2 * WHOLE + 1
    # In turns before the game, for which no AI can roll.
    turns = (-2 - period, -3 - period)
    ends = (dice.roll_below(span**2, seed, turn, viewer, "fog", land) for turn in turns)
    first, last = (divmod(roll, span) for roll in ends)
    return [(first[what] - WHOLE, last[what] - WHOLE) for what in (GOLD, TROOPS)]


def blur(amount: int, factor: int | None, fog: int, unit: int = 1) -> int:
    """The amount times the factor. With no factor, it is the amount itself.

    It is wrong by whole units, in which troops are raised, and is then rounded. Otherwise an odd
    number, or a small gift, would give the factor away.
    """
    if factor is None:
        return amount
    change = amount * abs(factor - WHOLE) // (WHOLE * unit) * unit
    guess = amount + change if factor > WHOLE else amount - change
    step: int = 10 ** (len(str(guess * fog // 800)) - 1)
    return (guess + step // 2) // step * step
