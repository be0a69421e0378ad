"""Ids that a person can type, from names in any script."""

import re
import unicodedata
from collections.abc import Mapping
from string import capwords

from realpolitik.importers.pipeline.draft import Realm, Region

LONGEST_NAME = 120
LONGEST_ID = 48

# Latin letters that Unicode does not take apart into a letter and an accent.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "đ": "d", "ð": "d", "ł": "l"}
_PLAIN = str.maketrans(_LETTERS | {"\u0131": "i", "ħ": "h", "ə": "a", "'": "", "\u2019": ""})
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_USABLE_ID = re.compile(rf"\w[\w-]{{0,{LONGEST_ID}}}")


def tidy(name: str) -> str:
    """One line of printable text with single spaces."""
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", name).split()))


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


def choose_ids(pieces: Mapping[str, Region | Realm], fallback: str) -> dict[str, str]:
    """From the ids that they came with, or their names. No two differ in letter case alone."""
    wanted = {}
    for key, piece in pieces.items():
        usable = piece.id if _USABLE_ID.fullmatch(piece.id or "") else None
        wanted[key] = usable or slug(piece.id or piece.name) or fallback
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
