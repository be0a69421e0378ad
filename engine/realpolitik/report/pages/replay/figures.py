"""The figures in which what a land knows can differ from the truth, as one viewer has them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from realpolitik.game import Game
from realpolitik.game.sentences import sentence
from realpolitik.report.pages.replay.details import amounts, details
from realpolitik.report.pages.replay.tracks import Numbering, Tracks
from realpolitik.rules.knowledge import Sight
from realpolitik.world.events import Event
from realpolitik.world.pieces import Land, Province
from realpolitik.world.state import World


class Figures:
    """`viewer` is a land's id, or None for the truth."""

    def __init__(self, viewer: str | None, start: int, lands: Numbering, words: Numbering) -> None:
        self.viewer = viewer
        self._start, self._lands, self._words = start, lands, words
        #: By the name that `history.js` knows them by, which says what their keys are.
        self.tracks: dict[str, Tracks] = defaultdict(Tracks)
        #: By frame, rows of: land, from, next province, destination, troops.
        self.marches: dict[int, list[tuple[int, ...]]] = {}
        #: By event, the sentences that it heard with other numbers in them.
        self.sentences: dict[int, str] = {}

    def _sight(self, world: World) -> Sight | None:
        """As a turn has ended. A land that is not yet born has none."""
        viewer = world.land_by_id.get(self.viewer or "")
        return Sight(world, viewer, world.turn + 1) if viewer or not self.viewer else None

    def cut(self, frames: int) -> None:
        for tracks in self.tracks.values():
            tracks.cut(frames)
        self.marches = {frame: rows for frame, rows in self.marches.items() if frame < frames}

    def add_marches(self, world: World, frame: int) -> None:
        sight, columns = self._sight(world), Counter[tuple[int, ...]]()
        for march in sight.marches() if sight else ():
            way = (march.at, march.path[0], march.path[-1])
            columns[self._lands[march.land.id], *(at.index + 1 for at in way)] += march.troops
        self.marches[frame] = sorted((*way, troops) for way, troops in columns.items())

    def add_events(self, game: Game, events: Iterable[Event]) -> None:
        if not (sight := self._sight(game.world)):
            return
        for event in events:
            self.sentences.pop(event.id, None)
            if (heard := sight.event(event)).further != event.further:
                self.sentences[event.id] = sentence(game, heard)

    def add(self, world: World, frame: int) -> None:
        if not (sight := self._sight(world)):
            return
        lands, provinces = world.living(), world.provinces
        if self.viewer:
            lands, provinces = [*map(sight.land, lands)], [*map(sight.province, provinces)]
        numbered = {self._lands[land.id]: land for land in lands}
        for figure in ("gold", "army", "score"):
            values = {number: getattr(land, figure) for number, land in numbered.items()}
            self.tracks[figure].add(frame, values)
        garrisons = {
            number: place.army + sum(place.guests.values()) if place.guests else place.army
            for number, place in enumerate(provinces, 1)
        }
        self.tracks["garrison"].add(frame, garrisons)
        treaties = {
            (self._lands[treaty.land.id], self._lands[treaty.other.id], self._words[treaty.kind]): (
                -1 if treaty.ends is None else treaty.ends - self._start + 1
            )
            for treaty in world.treaties
            if sight.knows_treaty(treaty)
        }
        self.tracks["treaties"].add(frame, treaties)
        self._add_details(world, frame, "land", numbered.items())
        self._add_details(world, frame, "province", list(enumerate(provinces, 1)))

    def _add_details(
        self, world: World, frame: int, what: str, pieces: Iterable[tuple[int, Land | Province]]
    ) -> None:
        words, ruleset = self._words, world.ruleset
        # Most provinces have nothing to list.
        is_all = what == "land" or ruleset.province_fields
        listed = {
            (number, words[section], words[label]): words[value]
            for number, piece in pieces
            if is_all or piece.effects
            for section, label, value in details(world, piece)
        }
        self.tracks[f"{what}Details"].add(frame, listed)
        counted = {
            (number, words[section], words[label]): amount
            for number, piece in (pieces if ruleset.resources or ruleset.has_units else ())
            for section, label, amount in amounts(world, piece)
        }
        self.tracks[f"{what}Amounts"].add(frame, counted)
