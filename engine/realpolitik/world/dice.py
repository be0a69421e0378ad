"""Keyed dice: a roll depends on what it is for, never on the rolls before it.

    roll(seed, turn, land, purpose, other) = top 53 bits of
        mix(mix(mix(mix(mix(seed) ^ turn) ^ key(land)) ^ key(purpose)) ^ key(other))

`mix` is one step of splitmix64 and `key` is 64-bit FNV-1a over UTF-8. Keys are ids rather than
positions, so adding a land re-rolls no other. `mirror/dice.lua` rolls the same numbers.
"""

from collections.abc import Iterable
from functools import lru_cache

_MASK = 2**64 - 1
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def mix(value: int) -> int:
    value = (value + _STEP) & _MASK
    value = ((value ^ (value >> 30)) * _FIRST) & _MASK
    value = ((value ^ (value >> 27)) * _SECOND) & _MASK
    return value ^ (value >> 31)


@lru_cache(maxsize=16384)
def key(text: str) -> int:
    value = 0xCBF29CE484222325
    for byte in text.encode():
        value = ((value ^ byte) * 0x100000001B3) & _MASK
    return value


def roll_bits(seed: int, turn: int, land: str, purpose: str, other: str = "") -> int:
    return mix(mix(mix(mix(mix(seed) ^ turn) ^ key(land)) ^ key(purpose)) ^ key(other))


def roll_below(bound: int, seed: int, turn: int, land: str, purpose: str, other: str = "") -> int:
    """A whole number from 0 to `bound - 1`."""
    return roll_bits(seed, turn, land, purpose, other) * bound >> 64


def roll_each(seed: int, turn: int, purpose: str, others: Iterable[str]) -> list[int]:
    """`roll_bits(seed, turn, "", purpose, other)` for each other."""
    stem = mix(mix(mix(mix(seed) ^ turn) ^ key("")) ^ key(purpose))
    return [mix(stem ^ other) for other in map(key, others)]
