"""The arithmetic of fog: by how much one land misjudges another.

An error comes from keyed dice and drifts slowly, so asking again, or averaging over a few turns,
tells nothing new. All shares are in ten-thousandths.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import permutations

from realpolitik.world import dice
from realpolitik.world.pieces import Land
from realpolitik.world.state import World

WHOLE = 10_000

#: An error moves steadily from one roll to the next, over so many turns.
DRIFT_TURNS = 30
#: After a battle, its parties know the truth for so many turns. Their doubt then grows back.
CLEAR_TURNS, FORGETTING_TURNS = 3, 20

#: The percent of the fog that the dice may use. Rounding takes the rest.
_ROLLED = 85
_STEPS = [10**power for power in range(20)]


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


def errors(world: World, viewer: Land, land: Land, turn: int) -> tuple[int, int]:
    """In its estimate of the land's gold, and of its troops, when all the fog lies between them."""
    period, elapsed = divmod(turn, DRIFT_TURNS)
    gold, gold_drift, troops, troop_drift = _rolls(world.seed, period, viewer.id, land.id)
    scale = world.rules.fog * _ROLLED
    return (
        (gold + gold_drift * elapsed // DRIFT_TURNS) * scale // WHOLE,
        (troops + troop_drift * elapsed // DRIFT_TURNS) * scale // WHOLE,
    )


@lru_cache(maxsize=8192)
def _rolls(seed: int, period: int, viewer: str, land: str) -> tuple[int, int, int, int]:
    """For gold and for troops: a share from -1 to 1 as the period begins, and how far it moves."""
    span = 2 * WHOLE + 1
    # In turns before the game, for which no AI can roll.
    (gold, troops), (last_gold, last_troops) = (
        divmod(dice.roll_below(span**2, seed, turn, viewer, "fog", land), span)
        for turn in (-2 - period, -3 - period)
    )
    return gold - WHOLE, last_gold - gold, troops - WHOLE, last_troops - troops


def blur(amount: int, factor: int | None, fog: int, unit: int = 1) -> int:
    """The amount times the factor. With no factor, it is the amount itself."""
    return amount if factor is None else blurred_sum((amount,), factor, fog, unit)


def blurred_sum(amounts: Iterable[int], factor: int, fog: int, unit: int) -> int:
    """Each is wrong by whole units, in which troops are raised, and is then rounded.

    Otherwise an odd number, or a small gift, would give the factor away.
    """
    error, signed_unit, total = abs(factor - WHOLE), unit if factor > WHOLE else -unit, 0
    for amount in amounts:
        guess = amount + amount * error // (WHOLE * unit) * signed_unit
        step = _STEPS[bisect_right(_STEPS, guess * fog // 800, 1) - 1]
        total += (guess + step // 2) // step * step
    return total
