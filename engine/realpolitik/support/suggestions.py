"""Matching what someone typed to the names that exist."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher, get_close_matches
from unicodedata import normalize

MOST_NAMES_LISTED = 20
SURE_LIKENESS = 0.8

_WORDS = re.compile(r"[^\W\d_]+|\d+")


def folded(name: str) -> str:
    """Without what nobody sees as a difference: case, stray spaces, how accents are stored."""
    return normalize("NFKC", name).strip().casefold()


def _likeness(word: str, name: str) -> float:
    # People get the start of a word right: "armies" is nearer to "army" than to "allies".
    start = sum(word[:length] == name[:length] for length in range(1, 5))
    return SequenceMatcher(None, word, name).ratio() + start / 10


def _is_slip(word: str, name: str) -> bool:
    """Whether someone who meant `name` might well type `word`. Shared letters are not enough."""
    ours, theirs = _WORDS.findall(word), _WORDS.findall(name)
    # Only the parts that differ count, or all the settings of one group would be alike.
    typed = "".join(part for part in ours if part not in theirs)
    meant = "".join(part for part in theirs if part not in ours)
    if not typed or not meant or (typed + meant).isdigit():
        return word == name or not set(ours).isdisjoint(theirs)
    # Cut short, or with another ending: "tech" for "technologies", "armies" for "army".
    stem = max(3, min(len(typed), len(meant)) - 1, len(typed) - 3)
    if typed[:stem] == meant[:stem] and (stem > 3 or len(meant) < 7 or meant.startswith(typed)):
        return True
    if sorted(typed) == sorted(meant):
        return True
    kept = sum(run.size for run in SequenceMatcher(None, typed, meant).get_matching_blocks())
    longer = max(len(typed), len(meant))
    # One wrong letter; or one in three, if the first is right.
    return kept > 0 and longer - kept <= (max(1, longer // 3) if typed[0] == meant[0] else 1)


def nearest(word: str, known: Collection[str]) -> str | None:
    """None unless `word` looks like a slip: a wild guess is worse than no guess."""
    by_folded = {name.casefold(): name for name in sorted(known, reverse=True)}
    word = folded(word[:200])
    if word.endswith("ies") and (singular := by_folded.get(f"{word[:-3]}y")):
        return singular
    close = get_close_matches(word, by_folded, n=8, cutoff=0.5)
    best = max(close, key=lambda name: _likeness(word, name), default=None)
    return by_folded[best] if best is not None and _is_slip(word, best) else None


def hint(word: str, known: Collection[str]) -> str:
    """The tail of an error message: the nearest name, or all of them if they are few."""
    choices = ", ".join(sorted(known)) if 0 < len(known) <= MOST_NAMES_LISTED else None
    match = nearest(word, known)
    if match is None:
        return f"; choose from {choices}" if choices else ""
    # "port" is near "fort" and means something else, so a doubtful guess comes with the choices.
    is_doubtful = len(word) > 3 and _likeness(folded(word), folded(match)) < SURE_LIKENESS
    others = f" Choose from {choices}" if choices and is_doubtful else ""
    return f"; did you mean '{match}'?{others}"


def unknown(what: str, word: str, known: Collection[str]) -> str:
    return f"there is no {what} '{word}'{hint(word, known)}"


def same_name(word: str, known: Collection[str]) -> str | None:
    """The one known name that differs from `word` at most in letter case and stray spaces."""
    if word in known:
        return word
    wanted = folded(word)
    matches = [name for name in known if folded(name) == wanted]
    return matches[0] if len(matches) == 1 else None
