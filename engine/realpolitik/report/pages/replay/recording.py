"""Watching a game turn by turn, and keeping only what changes."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from realpolitik.errors import GameWarning, ModError
from realpolitik.game import Game
from realpolitik.game.past import HeldTurn, held_turns
from realpolitik.game.sentences import sentence
from realpolitik.report.pages.replay.figures import Figures
from realpolitik.report.pages.replay.tracks import Numbering, Tracks
from realpolitik.rules.diplomacy.opinions import terms as opinion_terms
from realpolitik.rules.knowledge import hides_pieces
from realpolitik.world.events import Event
from realpolitik.world.pieces import War

ATTACKERS, DEFENDERS = 1, 2

#: The most lands times provinces for which every land's own view is kept. Each costs as much to
#: record as the truth does.
_MOST_SEEN = 25_000


class Recording:
    """A game's past at once, and each later turn when `add_turn` is called after it.

    `viewers` are the lands whose own view is kept too, if the game has fog or secrets.
    """

    def __init__(
        self,
        game: Game,
        follow: bool = True,
        land_numbers: Numbering | None = None,
        viewers: Iterable[str] | None = None,
    ) -> None:
        self.game = game
        self.start = game.scenario.first_turn - 1
        #: Frame 0 is the world before the first turn.
        self.frames = 0
        #: How many of them could not be played again, and why. They have no figures.
        self.held, self.why_held = 0, ""
        #: A land that is born takes the next number. Two histories of one scenario share them.
        self.land_numbers = land_numbers or Numbering(
            land for land in game.lands if land in game.scenario.lands
        )
        self.province_numbers = Numbering(game.provinces)
        self.words = Numbering()
        #: What all lands know, by the name that `history.js` knows it by.
        self.tracks: dict[str, Tracks] = defaultdict(Tracks)
        viewers = _usual_viewers(game) if viewers is None else viewers
        self.figures = {
            viewer: Figures(viewer, self.start, self.land_numbers, self.words)
            for viewer in (None, *(viewers if hides_pieces(game.world) else ()))
        }
        #: By a war's number. The engine drops a war that ends, with its losses in it.
        self.wars: dict[int, War] = {}
        #: Each event with its sentence, worded while the lands had the names of that turn.
        self.told: list[tuple[Event, str]] = []
        self._add_past()
        if follow:
            self.follow(game)

    def follow(self, game: Game) -> None:
        """Go on with a game whose history so far is the recorded one."""
        self.game = game
        self.wars |= game.world.wars
        self._watch_marches(game)

    def add_turn(self) -> None:
        self._add_frame(self.game, self.game.turn)

    def add_coming_turn(self) -> None:
        """The world as the orders given so far have left it. `cut` this before playing on."""
        self._note_marches(self.game)
        self._add_frame(self.game, self.game.turn + 1)

    def cut(self, turn: int) -> None:
        """Forget what came after that turn."""
        self.frames = turn - self.start + 1
        for tracks in self.tracks.values():
            tracks.cut(self.frames)
        for figures in self.figures.values():
            figures.cut(self.frames)
        while self.told and self.told[-1][0].turn > turn:
            self.told.pop()

    def was_alive(self, land: str, turn: int) -> bool:
        steps = self.tracks["alive"].steps(self.land_numbers.get(land), turn - self.start)
        return sum(step for _, step in steps) > 0

    def _add_past(self) -> None:
        game = self.game
        if game.turn == self.start and not game.events:
            self.add_turn()
            return
        with warnings.catch_warnings():
            # They were given when the turns were first played.
            warnings.simplefilter("ignore", GameWarning)
            is_repeated = self._play_again()
        if not is_repeated:
            reason = "Played again, this game goes differently, as if a mod had changed."
            message = f"{reason} The replay has only what its events tell."
            warnings.warn(message, GameWarning, stacklevel=4)
            self.cut(self.start - 1)
            self.wars.clear()
            self._hold_until(game, reason)

    def _play_again(self) -> bool:
        """Whether it went as it did."""
        again, past = self.game.rewound(), self.game.source.past
        self._hold_until(again, past.reason if past else "")
        self._watch_marches(again)
        try:
            for turn in range(again.turn + 1, self.game.turn + 1):
                self._add_frame(again.run(1), turn)
        except ModError:
            return False
        return _until(again, self.game.turn) == _until(self.game, self.game.turn)

    def _hold_until(self, game: Game, reason: str) -> None:
        """The turns before the one that `game` has just played come from its events alone."""
        for held in held_turns(game)[:-1] if game.turn > self.start else ():
            self._add_held(game, held)
        self.held, self.why_held = self.frames, reason
        self._add_frame(game, game.turn)

    def _watch_marches(self, game: Game) -> None:
        # A march over one border begins and ends within a turn.
        game.simulation.before_marches = partial(self._note_marches, game)

    def _note_marches(self, game: Game) -> None:
        # So may a war.
        self.wars |= game.world.wars
        for figures in self.figures.values():
            figures.add_marches(game.world, self.frames)

    def _add(self, **values: Mapping[object, int]) -> None:
        for name, by_key in values.items():
            self.tracks[name].add(self.frames, by_key)

    def _add_held(self, game: Game, held: HeldTurn) -> None:
        lands, places, words = self.land_numbers, self.province_numbers, self.words
        relations = dict.fromkeys(held.alliances, "alliance") | dict.fromkeys(held.enemies, "war")
        known = [land for land in game.lands.values() if land.id in held.living]
        self._add(
            owner={places[key]: lands[land] for key, land in held.owners.items()},
            occupiedFrom={places[key]: lands[land] for key, land in held.occupied.items()},
            terrain={place.index + 1: words[place.terrain] for place in game.world.provinces},
            names={lands[land.id]: words[land.name] for land in known},
            alive={lands[land.id]: 1 for land in known},
            provinces=Counter(lands[land] for land in held.owners.values() if land),
            relations={
                tuple(sorted(lands[land] for land in pair)): words[state]
                for pair, state in relations.items()
            },
            sides=self._sides(held.wars),
        )
        self.frames += 1

    def _sides(self, wars: Mapping[int, Iterable[Iterable[str]]]) -> dict[object, int]:
        return {
            (war, self.land_numbers[land]): side
            for war, sides in wars.items()
            for side, members in zip((ATTACKERS, DEFENDERS), sides, strict=True)
            for land in members
        }

    def _add_frame(self, game: Game, turn: int) -> None:
        self._add_lands(game)
        self._add_provinces(game)
        self._add_politics(game)
        fresh = [event for event in game.world.events[len(self.told) :] if event.turn <= turn]
        self.told += ((event, sentence(game, event)) for event in fresh)
        for viewer, figures in self.figures.items():
            figures.add(game.world, self.frames)
            figures.add_events(game, fresh if viewer else ())
        self.frames += 1

    def _add_lands(self, game: Game) -> None:
        numbers, words = self.land_numbers, self.words
        lands = [(numbers[land.id], land) for land in game.world.lands]
        self._add(
            names={at: words[land.name] for at, land in lands},
            ais={at: words[land.ai] for at, land in lands},
            alive={at: int(land.alive) for at, land in lands},
            provinces={at: len(land.provinces) for at, land in lands},
            population={at: land.population for at, land in lands},
            capital={at: land.capital.index + 1 for at, land in lands if land.capital},
            overlord={at: numbers[land.overlord.id] for at, land in lands if land.overlord},
            weariness={at: land.weariness for at, land in lands},
            reputation={numbers[key]: land.reputation for key, land in game.lands.items()},
        )

    def _add_provinces(self, game: Game) -> None:
        lands, words = self.land_numbers, self.words
        places = list(enumerate(game.world.provinces, 1))
        self._add(
            owner={at: lands[place.owner.id] for at, place in places if place.owner},
            occupiedFrom={
                at: lands[place.occupied_from.id] for at, place in places if place.occupied_from
            },
            terrain={at: words[place.terrain] for at, place in places},
            buildings={
                (at, words["buildings"], words[name]): level
                for at, place in places
                if place.buildings
                for name, level in place.buildings.items()
            },
            claims={
                (at, lands[land.id]): 1
                for at, place in places
                if place.claimants or place.first_owner is not place.owner
                for land in place.claims
                if land is not place.sovereign and land.alive
            },
        )

    def _add_politics(self, game: Game) -> None:
        lands, words, world = self.land_numbers, self.words, game.world
        relations: dict[object, int] = {}
        for relation in world.relations.values():
            pair = sorted((lands[relation.land.id], lands[relation.other.id]))
            relations[tuple(pair)] = words[relation.state]
        opinions: dict[object, int] = {}
        for land, other in world.impressions:
            if land and land.alive:
                for label, value in opinion_terms(world, land, other).items():
                    opinions[lands[land.id], lands[other.id], words[label]] = value
        self.wars |= world.wars
        wars = game.wars
        self._add(
            relations=relations,
            opinions=opinions,
            bonds={
                (lands[pledge.other.id], lands[pledge.land.id], words[pledge.kind]): 1
                for pledge in world.pledges
            },
            warScores={war.id: war.score for war in wars},
            sides=self._sides({war.id: (war.attackers, war.defenders) for war in wars}),
        )


def _until(game: Game, turn: int) -> list[Event]:
    return [event for event in game.world.events if event.turn <= turn]


def _usual_viewers(game: Game) -> list[str]:
    """The player, and as many more as there is room for, the greatest first."""
    player, begun = game.scenario.player, Counter[str | None]()
    begun.update(province.owner for province in game.scenario.provinces.values())
    lands = sorted(game.scenario.lands, key=lambda land: (land != player, -begun[land]))
    return lands[: max(1, _MOST_SEEN // len(game.provinces))]
