"""What one check has found, gathered a game at a time."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain

from realpolitik.lab.auditing.auditor import Entry, Sighting, Watched
from realpolitik.lab.auditing.results import Fault, Finding
from realpolitik.lab.stats import ShareOverGames

#: Kept for each check and AI.
MOST_EXAMPLES = 5

#: Gives the `why` command for a seed and what was seen in its game.
Explain = Callable[[int, Sighting], str | None]


class FindingTally:
    def __init__(self, name: str, entry: Entry) -> None:
        self._name, self._entry = name, entry
        self._all = ShareOverGames()
        self._by_ai: dict[str, ShareOverGames] = defaultdict(ShareOverGames)
        self._worst: dict[str, list[tuple[int, Sighting]]] = defaultdict(list)

    def add(self, seed: int, game: Watched) -> None:
        found = game.found.get(self._name, {})
        occasions = game.occasions.get(self._name, {})
        if self._entry.per is None:
            occasions = {ai: len(lands) for ai, lands in game.played.items()}
        # A check may report what it never counted as an occasion.
        occasions = {ai: max(found.get(ai, 0), occasions.get(ai, 0)) for ai in found | occasions}
        self._all.add(sum(found.values()), sum(occasions.values()))
        for ai, count in occasions.items():
            self._by_ai[ai].add(found.get(ai, 0), count)

        # One for each land of a game, so that the examples are not all of one quarrel.
        own = [seen for seen in game.examples if seen.check == self._name]
        own.sort(key=lambda seen: seen.size)
        for sighting in {(seen.ai, seen.land): seen for seen in own}.values():
            kept = [*self._worst[sighting.ai], (seed, sighting)]
            self._worst[sighting.ai] = sorted(kept, key=_worst_first)[:MOST_EXAMPLES]

    def finding(self, explain: Explain) -> Finding:
        examples = (
            Fault(seed, seen.turn, seen.land, seen.other, seen.ai, seen.text, explain(seed, seen))
            for seed, seen in sorted(chain(*self._worst.values()), key=_worst_first)
        )
        whole = self._all.rate()
        return Finding(
            self._entry.description,
            self._entry.per or "lands",
            self._all.hits,
            whole.runs,
            whole.share,
            whole.interval,
            {ai: tally.rate() for ai, tally in sorted(self._by_ai.items())},
            tuple(examples),
        )


def _worst_first(example: tuple[int, Sighting]) -> tuple[float, int, int, str]:
    seed, seen = example
    return -seen.size, seed, seen.turn, seen.land
