"""Each war from its crisis to its end, gathered from the events. `wars.js` tells them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from realpolitik.report.pages.replay.recording import Recording
from realpolitik.report.sentences import amounts
from realpolitik.world.events import Event

ATTACKERS, DEFENDERS = 1, 2


@dataclass
class _Story:
    attacker: str
    defender: str
    ground: str | None = None
    goal: str = "conquest"
    province: str | None = None
    sides: dict[str, int] = field(default_factory=dict)
    #: By part: crisis, declared, joined, refused, talks, battles, moves, ends and ended.
    events: dict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))


class _Reader:
    """Most events do not name their war, so this keeps track of which war each pair is in."""

    def __init__(self, recording: Recording, events: list[Event]) -> None:
        self.events = events
        self.stories: dict[int, _Story] = {}
        self.pairs: dict[frozenset[str | None], _Story] = {}
        #: The turn in which a pair stopped fighting. Its terms are carried out in that turn.
        self.stopped: dict[frozenset[str | None], int] = {}
        self.effects: dict[int | None, list[Event]] = defaultdict(list)
        for war, attacker, defender in recording.opening_pairs:
            leaders = recording.wars[war].attacker.id, recording.wars[war].defender.id
            self._enter(self.stories.setdefault(war, _Story(*leaders)), attacker, defender)
        for event in events:
            self.effects[event.cause].append(event)
        for event in events:
            self._read(event)

    def _enter(self, story: _Story, land: str, enemy: str, side: int = ATTACKERS) -> None:
        story.sides.setdefault(land, side)
        story.sides.setdefault(enemy, ATTACKERS + DEFENDERS - side)
        self.pairs[pair := frozenset((land, enemy))] = story
        self.stopped.pop(pair, None)

    def _between(self, land: str | None, other: str | None, turn: int) -> _Story | None:
        pair = frozenset((land, other))
        return self.pairs.get(pair) if self.stopped.get(pair, turn) >= turn else None

    def _read(self, event: Event) -> None:
        story = self._between(event.land, event.enemy or event.other, event.turn)
        if event.type == "war_declared" and event.land and event.other:
            self._read_declaration(event, event.land, event.other)
        elif event.type == "land_destroyed":
            self._read_fall(event)
        elif event.type == "war_ended" and event.war in self.stories:
            self.stories[event.war].events["ended"].append(event)
        elif story and (part := _part(event)):
            story.events[part].append(event)
            if event.type == "peace_made":
                self.stopped[frozenset((event.land, event.other))] = event.turn
        elif story and self._is_ignored_call(event) and event.other not in story.sides:
            story.events["refused"].append(event)
        elif story and event.type == "goal_stated":
            story.goal, story.province = event.kind or story.goal, event.province

    def _is_ignored_call(self, event: Event) -> bool:
        """It lapsed, although the land that was called had a whole turn in which to answer."""
        if (event.type, event.kind) != ("offer_lapsed", "join_war") or not event.cause:
            return False
        return self.events[event.cause - 1].turn + 1 < event.turn

    def _read_declaration(self, event: Event, land: str, other: str) -> None:
        if story := self.stories.get(event.war):
            is_defender = story.sides.get(event.ally) == DEFENDERS
            self._enter(story, land, other, DEFENDERS if is_defender else ATTACKERS)
            story.events["joined"].append(event)
            return
        story = self.stories[event.war] = _Story(land, other, event.kind)
        self._enter(story, land, other)
        story.events["declared"].append(event)
        crisis, link = {}, event
        while link.cause and link.cause < link.id:
            link = self.events[link.cause - 1]
            crisis[link.id] = link
            if link.type == "ultimatum_issued":
                crisis |= {it.id: it for it in self.effects[link.id] if it.id < event.id}
        story.events["crisis"] = [crisis[id] for id in sorted(crisis)]

    def _read_fall(self, event: Event) -> None:
        for pair, story in self.pairs.items():
            if event.land in pair and pair not in self.stopped:
                self.stopped[pair] = event.turn
                if event not in story.events["ends"]:
                    story.events["ends"].append(event)


def _part(event: Event) -> str | None:
    if event.type == "offer_refused" and event.kind == "join_war":
        return "refused"
    if event.type == "offer_refused" and event.kind == "peace":
        return "talks"
    parts = {"battle": "battles", "province_captured": "moves", "peace_made": "ends"}
    return parts.get(event.type)


def _gains(moves: list[Event]) -> dict[tuple[Any, Any], list[str | None]]:
    """By taker and giver, the provinces that ended in other hands than they began in."""
    hands: dict[str | None, tuple[str | None, str | None]] = {}
    for event in moves:
        if event.kind in ("ceded", "annexed"):
            giver = hands[event.province][1] if event.province in hands else event.other
            hands[event.province] = event.land, giver
    gains = defaultdict(list)
    for province, (taker, giver) in hands.items():
        if taker != giver:
            gains[taker, giver].append(province)
    return gains


def war_stories(recording: Recording) -> list[dict[str, Any]]:
    game, lands, places = recording.game, recording.land_numbers, recording.province_numbers
    reader = _Reader(recording, [it for it in game.events if it.turn <= game.turn])
    told = []
    for id, story in sorted(reader.stories.items()):
        # A war that ended before anyone could march was never seen.
        war, end = recording.wars.get(id), next(iter(story.events["ended"]), None)
        if war:
            story.ground, story.goal = war.ground, war.goal
            story.province = war.province.id if war.province else None
        losses = {land.id: troops for land, troops in war.losses.items()} if war else {}
        peaces = [it for it in story.events["ends"] if it.type == "peace_made"]
        told.append(
            {
                "id": id,
                "attacker": lands[story.attacker],
                "defender": lands[story.defender],
                "ground": recording.words[story.ground],
                "goal": recording.words[end.kind if end else story.goal],
                "province": places[story.province],
                "members": [
                    (
                        lands[it],
                        side,
                        losses.get(it, 0),
                        recording.fighting.changes.get((id, it), []),
                    )
                    for it, side in story.sides.items()
                ],
                "score": recording.war_scores.changes.get(id, []),
                "lastScore": end.score if end else None,
                "losses": end.losses if end else sum(losses.values()),
                "events": {part: [it.id for it in each] for part, each in story.events.items()},
                "gains": [
                    (lands[taker], lands[giver], [places[it] for it in each])
                    for (taker, giver), each in _gains(story.events["moves"]).items()
                ],
                "payments": [(it.id, lands[it.payer], it.gold) for it in peaces if it.payer],
                "goods": [
                    (it.id, lands[giver], recording.words[amounts(goods)])
                    for it in peaces
                    for giver, goods in ((it.land, it.gives), (it.other, it.asks))
                    if goods
                ],
                "vassals": [(it.id, lands[it.vassal]) for it in peaces if it.vassal],
            }
        )
    return told
