"""What the events alone say of each turn, for a past that cannot be played again."""

from collections import defaultdict
from typing import NamedTuple

from realpolitik.files import new_world
from realpolitik.game.game import Game
from realpolitik.world.events import Event

Pair = tuple[str, str]


class HeldTurn(NamedTuple):
    """The world at the end of a turn. Gold, armies and opinions leave no trace in the events."""

    turn: int
    owners: dict[str, str | None]
    #: The sovereign of each province that its owner only occupies.
    occupied: dict[str, str]
    living: set[str]
    #: By number: the attackers and the defenders.
    wars: dict[int, tuple[set[str], set[str]]]
    #: Each of these pairs is sorted.
    enemies: set[Pair]
    alliances: set[Pair]


def held_turns(game: Game) -> list[HeldTurn]:
    """From the opening, which is the turn before the first, to the last turn played."""
    by_turn: dict[int, list[Event]] = defaultdict(list)
    for event in game.world.events:
        by_turn[event.turn].append(event)
    ledger, turns = _Ledger(game), []
    for turn in range(game.scenario.first_turn - 1, game.turn + 1):
        for event in by_turn[turn]:
            ledger.enter(event)
        turns.append(ledger.as_of(turn))
    return turns


def held_before(game: Game, event: Event) -> HeldTurn:
    """The world just before that event."""
    ledger = _Ledger(game)
    for earlier in game.world.events[: event.id - 1]:
        ledger.enter(earlier)
    return ledger.as_of(event.turn)


def _pair(land: str, other: str) -> Pair:
    return min(land, other), max(land, other)


class _Ledger:
    def __init__(self, game: Game) -> None:
        opening = new_world.open_world(game.scenario, game.world.atlas, game.seed)
        self.conquests_until = game.source.conquests_until
        self.owners = {
            province.id: province.owner.id if province.owner else None
            for province in opening.provinces
        }
        self.sovereigns = dict(self.owners)
        self.living = set(opening.land_by_id)
        #: By an attacker and its enemy: the number of their war.
        self.fronts: dict[Pair, int] = {}
        self.alliances: set[Pair] = set()
        for relation in opening.relations.values():
            if relation.war:
                self.fronts[relation.land.id, relation.other.id] = relation.war.id
            elif relation.state == "alliance":
                self.alliances.add(_pair(relation.land.id, relation.other.id))

    def enter(self, event: Event) -> None:
        land, other = event.land or "", event.other or ""
        match event.type:
            case "province_captured" | "province_settled":
                self._hand_over(event)
            case "war_declared" | "war_widened":
                defends = any(
                    (enemy, war) == (event.ally or land, event.war)
                    for (_, enemy), war in self.fronts.items()
                )
                self.fronts[(other, land) if defends else (land, other)] = event.war
            case "peace_made":
                self.fronts.pop((land, other), None)
                self.fronts.pop((other, land), None)
            case "alliance_formed":
                self.alliances.add(_pair(land, other))
            case "alliance_ended":
                self.alliances.discard(_pair(land, other))
            case "land_founded":
                self.living.add(land)
            case "land_destroyed":
                self.living.discard(land)
                self.alliances = {pair for pair in self.alliances if land not in pair}
                self.fronts = {pair: war for pair, war in self.fronts.items() if land not in pair}

    def _hand_over(self, event: Event) -> None:
        province = event.province or ""
        self.owners[province] = event.land
        by_force = event.type == "province_captured" and not event.kind and event.other
        if not by_force or event.turn <= self.conquests_until:
            self.sovereigns[province] = event.land

    def as_of(self, turn: int) -> HeldTurn:
        sides: dict[int, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        for (attacker, defender), war in self.fronts.items():
            sides[war][0].add(attacker)
            sides[war][1].add(defender)
        occupied = {
            province: sovereign
            for province, sovereign in self.sovereigns.items()
            if sovereign and sovereign != self.owners[province]
        }
        enemies = {_pair(*pair) for pair in self.fronts}
        living, alliances = set(self.living), set(self.alliances)
        return HeldTurn(turn, dict(self.owners), occupied, living, dict(sides), enemies, alliances)
