"""Matching what someone typed to the names that exist."""

from collections.abc import Collection
from difflib import SequenceMatcher, get_close_matches
from unicodedata import normalize

MOST_NAMES_LISTED = 12


def folded(name: str) -> str:
    """Without what nobody sees as a difference: case, stray spaces, how accents are stored."""
    return normalize("NFKC", name).strip().casefold()


def nearest(word: str, known: Collection[str]) -> str | None:
    by_folded = {name.casefold(): name for name in sorted(known, reverse=True)}
    word = word[:200].strip().casefold()

    def likeness(name: str) -> float:
        # People get the start of a word right: "armies" is nearer to "army" than to "allies".
        start = sum(word[:length] == name[:length] for length in range(1, 5))
        return SequenceMatcher(None, word, name).ratio() + start / 10

    close = get_close_matches(word, by_folded, n=8, cutoff=0.5)
    return by_folded[max(close, key=likeness)] if close else None


def hint(word: str, known: Collection[str]) -> str:
    """The tail of an error message: the nearest name, or all of them if they are few."""
    if match := nearest(word, known):
        return f"; did you mean '{match}'?"
    if 0 < len(known) <= MOST_NAMES_LISTED:
        return f"; choose from {', '.join(sorted(known))}"
    return ""


def unknown(what: str, word: str, known: Collection[str]) -> str:
    return f"there is no {what} '{word}'{hint(word, known)}"


def same_name(word: str, known: Collection[str]) -> str | None:
    """The one known name that differs from `word` at most in letter case and stray spaces."""
    if word in known:
        return word
    wanted = folded(word)
    matches = [name for name in known if folded(name) == wanted]
    return matches[0] if len(matches) == 1 else None
