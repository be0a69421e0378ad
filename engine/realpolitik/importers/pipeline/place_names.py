"""Pronounceable names for invented places."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

_STARTS = "b br c d dr f g gr h k l m n p r s st t th tr v w z".split()  # noqa: SIM905
_VOWELS = "a a a e e i o o u".split()  # noqa: SIM905
_MIDDLES = "b d l ld ll lm m n nd nt r rd rg rn rr rv s sk st t th v".split()  # noqa: SIM905
LAND_ENDINGS = ("ia", "ia", "ania", "or", "ea", "and", "ovia", "mark", "ara", "ium")
PLACE_ENDINGS = ("a", "en", "by", "ford", "is", "holm", "ow", "dale", "eth", "on", "wick", "ay")


def pick(dice: Random, choices: Sequence[T]) -> T:
    """Of a `Random`'s methods, Python promises only `random` to stay the same for a seed."""
    return choices[int(dice.random() * len(choices))]


def invented_names(dice: Random, endings: Sequence[str]) -> Iterator[str]:
    """Without end and without repeats; they lengthen as the short ones run out."""
    used = set()
    while True:
        stem, ending = pick(dice, _STARTS), pick(dice, endings)
        while True:
            stem += pick(dice, _VOWELS) + pick(dice, _MIDDLES)
            name = stem + ending if ending[0] in "aeiou" or stem[-2] in "aeiou" else ""
            name = name or stem[:-1] + ending
            if name not in used:
                break
        used.add(name)
        yield name.capitalize()
