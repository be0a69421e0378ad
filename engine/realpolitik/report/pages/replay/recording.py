"""Watching a game turn by turn, and keeping only what changes."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from typing import Generic, TypeVar

from realpolitik.errors import GameWarning
from realpolitik.game import Game
from realpolitik.report.pages.replay.details import amounts, details
from realpolitik.report.sentences import sentence
from realpolitik.rules.war import wars
from realpolitik.world.events import Event
from realpolitik.world.pieces import War

Key = TypeVar("Key", bound=Hashable)

PROVINCE_FIGURES = ("owner", "army", "occupiedFrom", "terrain")


class Tracks(Generic[Key]):
    """Whole numbers over time. Each starts at 0, and is 0 in a frame that leaves it out."""

    def __init__(self) -> None:
        #: For each key, pairs of: frames since its last change, and how much it changed by.
        self.changes: dict[Key, list[int]] = defaultdict(list)
        self._values: Mapping[Key, int] = {}
        self._changed: dict[Key, int] = {}

    def add(self, frame: int, values: Mapping[Key, int]) -> list[Key]:
        """Gives the keys that changed."""
        before, self._values = self._values, values
        changed = [key for key, value in values.items() if value != before.get(key, 0)]
        changed += [key for key, value in before.items() if value and key not in values]
        for key in changed:
            step = values.get(key, 0) - before.get(key, 0)
            self.changes[key] += (frame - self._changed.get(key, 0), step)
            self._changed[key] = frame
        return changed


class Numbering(dict[str | None, int]):
    """Names as numbers from 1, in order of first use. None is 0."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__({name: at for at, name in enumerate((None, *names))})

    def add(self, name: str | None) -> int:
        return self.setdefault(name, len(self))

    __missing__ = add


class Recording:
    """A game's past at once, and each later turn when `add_turn` is called after it.

    Frame 0 is the world before the first turn.
    """

    def __init__(
        self, game: Game, follow: bool = True, land_numbers: Numbering | None = None
    ) -> None:
        self.game = game
        self.start = game.scenario.first_turn - 1
        #: A land that is born takes the next number. Two histories of one scenario share them.
        self.land_numbers = land_numbers or Numbering(
            it for it in game.lands if it in game.scenario.lands
        )
        self.province_numbers = Numbering(game.provinces)
        self.words = Numbering()
        self.provinces = {figure: Tracks[str]() for figure in PROVINCE_FIGURES}
        self.lands: dict[str, Tracks[str]] = defaultdict(Tracks)
        self.relations = Tracks[tuple[str, str]]()
        #: By a war's number. The engine drops a war that ends, with its losses in it.
        self.wars: dict[int, War] = {}
        self.war_scores = Tracks[int]()
        #: By a war's number and a land: 1 while it fights.
        self.fighting = Tracks[tuple[int, str]]()
        #: Those at war from the start: the war's number, an attacker and its enemy.
        self.opening_pairs: list[tuple[int, str, str]] = []
        #: By a province and a land that claims it, but is not its sovereign: 1.
        self.claims = Tracks[tuple[int, int]]()
        #: By who holds it, about whom, and the number of its label.
        self.opinions = Tracks[tuple[str, str, int]]()
        #: By a land, one that is bound to it, and the number of the word for the bond.
        self.bonds = Tracks[tuple[str, str, int]]()
        #: By both lands and the number of its kind: the frame after its last, or -1.
        self.treaties = Tracks[tuple[str, str, int]]()
        #: By a land's or a province's number, a section and a label: its value. All are words.
        self.land_details = Tracks[tuple[int, int, int]]()
        self.province_details = Tracks[tuple[int, int, int]]()
        #: The same for goods and kinds of unit, whose values are numbers.
        self.land_amounts = Tracks[tuple[int, int, int]]()
        self.province_amounts = Tracks[tuple[int, int, int]]()
        #: Each event with its sentence, worded while the lands had the names of that turn.
        self.told: list[tuple[Event, str]] = []
        #: For each frame, rows of: land, from, next province, destination, troops.
        self.marches: list[list[tuple[int, ...]]] = []
        self._marching: list[tuple[int, ...]] = []
        self._add_past()
        if follow:
            self._watch_marches(game)
            self.wars |= game.world.wars

    def add_turn(self) -> None:
        self._add_frame(self.game)

    def _add_past(self) -> None:
        if self.game.turn == self.start and not self.game.events:
            self._add_frame(self.game)
            return
        with warnings.catch_warnings():
            # They were given when the turns were first played.
            warnings.simplefilter("ignore", GameWarning)
            past = self.game.rewound()
            self._watch_marches(past)
            self._add_frame(past)
            for _ in range(self.start, self.game.turn):
                self._add_frame(past.run(1))
        if past.events != [it for it in self.game.events if it.turn <= self.game.turn]:
            message = "played again, this game goes differently, so the replay's map will not"
            warnings.warn(
                f"{message} match its chronicle; has a mod changed?", GameWarning, stacklevel=4
            )

    def _watch_marches(self, game: Game) -> None:
        # A march over one border begins and ends within a turn.
        game.simulation.before_marches = partial(self._note_marches, game)

    def _note_marches(self, game: Game) -> None:
        # So may a war.
        self.wars |= game.world.wars
        places, columns = self.province_numbers, Counter[tuple[int, ...]]()
        for it in game.marches:
            way = (self.land_numbers[it.land], places[it.at], places[it.path[0]], places[it.to])
            columns[way] += it.troops
        self._marching = sorted((*way, troops) for way, troops in columns.items())

    def _add_frame(self, game: Game) -> None:
        frame = len(self.marches)
        self.marches.append(self._marching)
        self._marching = []
        self._add_lands(game, frame)
        self._add_provinces(game, frame)
        self._add_titles(game, frame)
        self._add_politics(game, frame)
        self._add_wars(game, frame)
        self._add_details(game, frame)
        self._add_amounts(game, frame)
        fresh = game.world.events[len(self.told) :]
        self.told += ((it, sentence(game, it)) for it in fresh if it.turn <= game.turn)

    def _add_provinces(self, game: Game, frame: int) -> None:
        owners = {key: it.owner for key, it in game.provinces.items()}
        armies = {key: it.army + sum(it.guests.values()) for key, it in game.provinces.items()}
        self.provinces["army"].add(frame, armies)
        ground = game.world.provinces
        self.provinces["terrain"].add(frame, {it.id: self.words[it.terrain] for it in ground})
        numbered = {key: self.land_numbers[owner] for key, owner in owners.items()}
        self.provinces["owner"].add(frame, numbered)

    def _add_titles(self, game: Game, frame: int) -> None:
        world, lands = game.world, self.land_numbers
        occupied = {it.id: lands[it.occupied_from.id] for it in world.provinces if it.occupied_from}
        self.provinces["occupiedFrom"].add(frame, occupied)
        claims = {
            (self.province_numbers[it.id], lands[land.id]): 1
            for it in (world.provinces if world.rules.claim_turns else ())
            for land in it.claims
            if land is not it.sovereign and land.alive
        }
        self.claims.add(frame, claims)

    def _add_lands(self, game: Game, frame: int) -> None:
        figures: dict[str, dict[str, int]] = defaultdict(dict)
        for key, land in game.lands.items():
            self.land_numbers.add(key)
            further = {
                "names": self.words[land.name],
                "ais": self.words[land.ai],
                "capital": self.province_numbers[land.capital],
                "overlord": self.land_numbers[land.overlord],
                "reputation": land.reputation,
                "weariness": land.weariness,
            }
            for figure, value in (land.standing() | further).items():
                figures[figure][key] = int(value)
        for figure, values in figures.items():
            self.lands[figure].add(frame, values)

    def _add_politics(self, game: Game, frame: int) -> None:
        relations: dict[tuple[str, str], int] = {}
        opinions: dict[tuple[str, str, int], int] = {}
        bonds: dict[tuple[str, str, int], int] = {}
        for key, land in game.lands.items():
            if not land.alive:
                continue
            for other, state in land.relations.items():
                if key < other:
                    relations[key, other] = self.words[state]
            for other, terms in land.opinions.items():
                opinions |= {(key, other, self.words[label]): it for label, it in terms.items()}
            for bond, others in (("guarantee", land.guarantors), ("coalition", land.coalition)):
                bonds |= {(key, other, self.words[bond]): 1 for other in others}
        self.relations.add(frame, relations)
        self.opinions.add(frame, opinions)
        self.bonds.add(frame, bonds)

    def _add_wars(self, game: Game, frame: int) -> None:
        world = game.world
        self.wars |= world.wars
        self.war_scores.add(frame, {id: wars.score(world, it) for id, it in world.wars.items()})
        pairs = [
            (id, it.land.id, it.other.id) for id, war in world.wars.items() for it in war.pairs
        ]
        self.fighting.add(frame, {(id, land): 1 for id, *both in pairs for land in both})
        if not frame:
            self.opening_pairs = pairs

    def _add_details(self, game: Game, frame: int) -> None:
        world, words = game.world, self.words
        # Most provinces have nothing to list.
        has_fields = bool(world.ruleset.province_fields)
        provinces = [it for it in world.provinces if has_fields or it.buildings or it.effects]
        for tracks, pieces, numbers in (
            (self.land_details, world.living(), self.land_numbers),
            (self.province_details, provinces, self.province_numbers),
        ):
            listed = ((numbers[it.id], *row) for it in pieces for row in sorted(details(world, it)))
            tracks.add(frame, {(at, words[a], words[b]): words[it] for at, a, b, it in listed})
        treaties = {
            (it.land.id, it.other.id, words[it.kind]): (
                -1 if it.ends is None else it.ends - self.start + 1
            )
            for it in world.treaties
        }
        self.treaties.add(frame, treaties)

    def _add_amounts(self, game: Game, frame: int) -> None:
        world, words = game.world, self.words
        if not (world.ruleset.resources or world.ruleset.has_units):
            return
        for tracks, pieces, numbers in (
            (self.land_amounts, world.living(), self.land_numbers),
            (self.province_amounts, world.provinces, self.province_numbers),
        ):
            listed = ((numbers[it.id], *row) for it in pieces for row in amounts(world, it))
            tracks.add(frame, {(at, words[a], words[b]): it for at, a, b, it in listed})
