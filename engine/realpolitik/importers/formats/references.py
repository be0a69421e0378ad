"""Matching what a file refers to with what it defines."""

from collections.abc import Iterable, Iterator

from realpolitik.importers.pipeline.draft import Draft, Pair
from realpolitik.importers.pipeline.ids import folded, slug

# Beyond this share of borders to nowhere, the file is broken rather than blemished.
MOST_DANGLING = 0.25
FORGIVEN_DANGLING = 3


class References:
    """Finds a key exactly, or else by the one that differs only in case, spaces or accents."""

    def __init__(self, draft: Draft, what: str, keys: Iterable[str]) -> None:
        self._draft, self._what = draft, what
        self._keys = set(keys)
        self._alike: dict[str, set[str]] = {}
        self._misspelt: dict[str, str] = {}
        self._unknown: dict[str, None] = {}

    def find(self, word: str, line: int | None = None) -> str | None:
        if word in self._keys:
            return word
        if word not in self._misspelt and word not in self._unknown:
            matches = self._like(word)
            if len(matches) > 1:
                choices = " or ".join(f"'{match}'" for match in sorted(matches)[:3])
                self._draft.refuse(f"'{word}' could mean {choices}; spell it exactly", line)
            if matches:
                self._misspelt[word] = min(matches)
            else:
                self._unknown[word] = None
        return self._misspelt.get(word)

    def _like(self, word: str) -> set[str]:
        if not self._alike:
            for key in self._keys:
                for form in _forms(key):
                    self._alike.setdefault(form, set()).add(key)
        return next((self._alike[form] for form in _forms(word) if form in self._alike), set())

    def borders(self, mentions: Iterable[tuple[str, str, int | None]]) -> list[Pair]:
        """Of (province, province, line), the pairs that exist."""
        found, lost = [], []
        for one, other, line in mentions:
            start, end = self.find(one, line), self.find(other, line)
            if start is None or end is None:
                lost.append((one if start is None else other, line))
            else:
                found.append((start, end))
        total = len(found) + len(lost)
        if len(lost) > min(len(found), max(FORGIVEN_DANGLING, total * MOST_DANGLING)):
            word, line = lost[0]
            self._draft.refuse(
                f"there is no {self._what} '{word[:60]}', and {len(lost):,} of the {total:,} "
                "borders lead nowhere; was the file cut short?",
                line,
            )
        return found

    def report(self) -> None:
        respelt = [f"'{word}' as '{key}'" for word, key in self._misspelt.items()]
        self._draft.repaired("spelling", respelt, f"matched to the {self._what}")
        cause = f"referred to, but there is no such {self._what}"
        self._draft.left_out("name", [f"'{word}'" for word in self._unknown], cause)


def _forms(name: str) -> Iterator[str]:
    yield folded(name)
    # A sign or a decimal point is no decoration: "-1" is not province 1.
    if any(letter.isalpha() for letter in name):
        yield "\n" + slug(name)
