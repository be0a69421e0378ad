"""Matching what someone typed to the names that exist."""

from collections.abc import Collection
from difflib import SequenceMatcher, get_close_matches
from unicodedata import normalize

MOST_NAMES_LISTED = 20
SURE_LIKENESS = 0.8


def folded(name: str) -> str:
    """Without what nobody sees as a difference: case, stray spaces, how accents are stored."""
    return normalize("NFKC", name).strip().casefold()


def _likeness(word: str, name: str) -> float:
    # People get the start of a word right: "armies" is nearer to "army" than to "allies".
    start = sum(word[:length] == name[:length] for length in range(1, 5))
    return SequenceMatcher(None, word, name).ratio() + start / 10


def nearest(word: str, known: Collection[str]) -> str | None:
    by_folded = {name.casefold(): name for name in sorted(known, reverse=True)}
    word = folded(word[:200])
    close = get_close_matches(word, by_folded, n=8, cutoff=0.5)
    return by_folded[max(close, key=lambda name: _likeness(word, name))] if close else None


def hint(word: str, known: Collection[str]) -> str:
    """The tail of an error message: the nearest name, or all of them if they are few."""
    choices = ", ".join(sorted(known)) if 0 < len(known) <= MOST_NAMES_LISTED else None
    match = nearest(word, known)
    if match is None:
        return f"; choose from {choices}" if choices else ""
    # "peace" is near "pact" and means something else, so a doubtful guess comes with the choices.
    is_doubtful = len(word) > 3 and _likeness(folded(word), folded(match)) < SURE_LIKENESS
    return f"; did you mean '{match}'?" + (
        f" Choose from {choices}" if choices and is_doubtful else ""
    )


def unknown(what: str, word: str, known: Collection[str]) -> str:
    return f"there is no {what} '{word}'{hint(word, known)}"


def same_name(word: str, known: Collection[str]) -> str | None:
    """The one known name that differs from `word` at most in letter case and stray spaces."""
    if word in known:
        return word
    wanted = folded(word)
    matches = [name for name in known if folded(name) == wanted]
    return matches[0] if len(matches) == 1 else None
