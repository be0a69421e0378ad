"""Ids that a person can type, from names in any script."""

import re
import unicodedata
from collections.abc import Mapping
from string import capwords

LONGEST_NAME = 120
LONGEST_ID = 48

# Latin letters that Unicode does not take apart into a letter and an accent.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "đ": "d", "ð": "d", "ł": "l"}
_PLAIN = str.maketrans(_LETTERS | {"\u0131": "i", "ħ": "h", "ə": "a", "'": "", "\u2019": ""})
_USABLE_ID = re.compile(rf"\w[\w-]{{0,{LONGEST_ID}}}")


def tidy(name: str) -> str:
    """One line of printable text with single spaces."""
    if not name.isprintable():
        unprintable = ("Cc", "Cs")
        name = "".join(" " if unicodedata.category(c) in unprintable else c for c in name)
    return unicodedata.normalize("NFC", " ".join(name.split()))


def folded(name: str) -> str:
    """Equal for spellings that differ only in letter case and stray spaces."""
    return tidy(name).casefold()


def slug(name: str) -> str:
    """Lower case with underscores. Latin letters lose their accents; other scripts stay."""
    letters = []
    for letter in tidy(name[:LONGEST_NAME]).casefold().translate(_PLAIN):
        bare = unicodedata.normalize("NFKD", letter)[0]
        letters.append(bare.lower() if bare.isascii() else letter)
    return "_".join(re.findall(r"[^\W_]+", "".join(letters)))[:LONGEST_ID].rstrip("_")


def spaced(name: str) -> str:
    """A name for people from one for programs: North_Africa, KingdomOfPrussia, black_sea."""
    words = tidy(re.sub(r"(?<=[a-z])(?<!Mc)(?=[A-Z][a-z])", " ", name).replace("_", " "))
    return (capwords(words) if words.islower() else words).replace(" Of ", " of ") or name


def choose_ids(wishes: Mapping[str, tuple[str | None, str]], fallback: str) -> dict[str, str]:
    """An id for each key, from its (id, name). No two differ in letter case alone."""
    wanted = {
        key: given if given and _USABLE_ID.fullmatch(given) else slug(given or name) or fallback
        for key, (given, name) in wishes.items()
    }
    reserved = {wish.casefold() for wish in wanted.values()}
    uses: dict[str, int] = {}
    ids = {}
    for key, wish in wanted.items():
        stem = wish.casefold()
        number = uses.get(stem, 0) + 1
        while number > 1 and f"{stem}_{number}" in reserved:
            number += 1
        uses[stem] = number
        ids[key] = wish if number == 1 else f"{wish}_{number}"
    return ids
