"""Keyed dice: a roll depends on what it is for, never on the rolls before it.

    roll(seed, turn, land, purpose, other) = top 53 bits of
        mix(mix(mix(mix(mix(seed) ^ turn) ^ key(land)) ^ key(purpose)) ^ key(other))

`mix` is one step of splitmix64 and `key` is 64-bit FNV-1a over UTF-8. Keys are ids rather than
positions, so adding a land re-rolls no other. `scripting/lua/dice.lua` rolls the same numbers.
"""

from functools import lru_cache

_MASK = 2**64 - 1


def mix(value: int) -> int:
    value = (value + 0x9E3779B97F4A7C15) & _MASK
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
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


def shared_stem(seed: int, turn: int, purpose: str) -> int:
    """For a roll that every land makes each turn: `mix(stem ^ key(land))` is that land's.

    It equals `roll_bits(seed, turn, "", purpose, land)` at a fifth of the cost.
    """
    return mix(mix(mix(mix(seed) ^ turn) ^ key("")) ^ key(purpose))
