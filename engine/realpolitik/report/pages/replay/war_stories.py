"""Each war from its crisis to its settlement, gathered from the events. `wars.js` tells them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from realpolitik.game.sentences import amounts
from realpolitik.report.pages.replay.recording import ATTACKERS, DEFENDERS, Recording
from realpolitik.world.events import Event

#: The part of a story that an event belongs to, by its type or by its type and kind.
_PARTS: dict[object, str] = {
    ("offer_refused", "join_war"): "refused",
    ("offer_refused", "peace"): "talks",
    "battle": "battles",
    "province_captured": "moves",
    "peace_made": "ends",
    "war_ended": "ended",
    **dict.fromkeys(("capital_lost", "capital_freed", "land_overrun", "leader_changed"), "turns"),
    **dict.fromkeys(("indemnity_paid", "vassal_submitted", "share_denied"), "terms"),
}


@dataclass
class _Story:
    attacker: str
    defender: str
    ground: str | None = None
    goal: str = "conquest"
    province: str | None = None
    #: The land that fights to be free, if one does.
    rebel: str | None = None
    sides: dict[str, int] = field(default_factory=dict)
    #: By part: crisis, declared, joined, and those of `_PARTS`.
    events: dict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))


class _Reader:
    """Some events do not name their war, so this keeps track of which war each pair is in."""

    def __init__(self, recording: Recording) -> None:
        self.events = [event for event, _ in recording.told]
        self.stories: dict[int, _Story] = {}
        self.pairs: dict[frozenset[str | None], _Story] = {}
        #: The turn in which a pair stopped fighting. Its terms are carried out in that turn.
        self.stopped: dict[frozenset[str | None], int] = {}
        self.effects: dict[int | None, list[Event]] = defaultdict(list)
        self._open(recording)
        for event in self.events:
            self.effects[event.cause].append(event)
        for event in self.events:
            self._read(event)

    def _open(self, recording: Recording) -> None:
        """The wars that the scenario begins with."""
        ids = list(recording.land_numbers)
        sides: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for id, land, (frame, side, *_) in recording.tracks["sides"].rows():
            if frame == 0:
                sides[id][side].append(ids[land])
        for id, members in sides.items():
            attackers, defenders = members[ATTACKERS], members[DEFENDERS]
            war = recording.wars.get(id)
            leaders = (war.attacker.id, war.defender.id) if war else (attackers[0], defenders[0])
            story = self.stories[id] = _Story(*leaders)
            for attacker in attackers:
                for defender in defenders:
                    self._enter(story, attacker, defender, ATTACKERS)

    def _enter(self, story: _Story, land: str, enemy: str, side: int) -> None:
        story.sides.setdefault(land, side)
        story.sides.setdefault(enemy, ATTACKERS + DEFENDERS - side)
        self.pairs[pair := frozenset((land, enemy))] = story
        self.stopped.pop(pair, None)

    def _story_of(self, event: Event) -> _Story | None:
        if event.war in self.stories:
            return self.stories[event.war]
        pair = frozenset((event.land, event.enemy or event.other))
        return self.pairs.get(pair) if self.stopped.get(pair, event.turn) >= event.turn else None

    def _read(self, event: Event) -> None:
        if event.type in ("war_declared", "war_widened") and event.land and event.other:
            self._read_entry(event, event.land, event.other)
        elif event.type == "land_destroyed":
            self._read_fall(event)
        elif event.type in _PARTS or event.kind in ("join_war", "peace"):
            self._read_step(event)
        elif event.type == "goal_stated" and (story := self._story_of(event)):
            story.goal, story.province = event.kind or story.goal, event.province

    def _read_step(self, event: Event) -> None:
        if not (story := self._story_of(event)):
            return
        if part := _PARTS.get(event.type) or _PARTS.get((event.type, event.kind)):
            story.events[part].append(event)
            if event.type == "peace_made":
                self.stopped[frozenset((event.land, event.other))] = event.turn
        elif self._is_ignored_call(event) and event.other not in story.sides:
            story.events["refused"].append(event)

    def _is_ignored_call(self, event: Event) -> bool:
        """It lapsed, although the land that was called had a whole turn in which to answer."""
        if (event.type, event.kind) != ("offer_lapsed", "join_war") or not event.cause:
            return False
        return self.events[event.cause - 1].turn + 1 < event.turn

    def _read_entry(self, event: Event, land: str, other: str) -> None:
        if story := self.stories.get(event.war):
            is_defender = story.sides.get(event.ally or land) == DEFENDERS
            is_defender = is_defender or story.sides.get(other) == ATTACKERS
            if land not in story.sides or event.kind == "join_war":
                story.events["joined"].append(event)
            self._enter(story, land, other, DEFENDERS if is_defender else ATTACKERS)
            return
        story = self.stories[event.war] = _Story(land, other, event.kind)
        self._enter(story, land, other, ATTACKERS)
        story.events["declared"].append(event)
        rising = self._rising(event)
        if rising or event.kind == "revolt":
            story.ground, story.rebel = "revolt", rising[0].land if rising else land
        crisis = {step.id: step for step in (*rising, *self._crisis(event))}
        story.events["crisis"] = [crisis[id] for id in sorted(crisis)]

    def _crisis(self, declaration: Event) -> Iterator[Event]:
        link = declaration
        while link.cause and link.cause < link.id:
            link = self.events[link.cause - 1]
            yield link
            if link.type == "ultimatum_issued":
                yield from (step for step in self.effects[link.id] if step.id < declaration.id)

    def _rising(self, declaration: Event) -> list[Event]:
        """If one party was founded in this turn out of the other: that, and what then passed."""
        parties, steps = {declaration.land, declaration.other}, []
        for at in reversed(range(declaration.id - 1)):
            if (event := self.events[at]).turn < declaration.turn:
                break
            if {event.land, event.other} == parties and event.type != "province_captured":
                steps.append(event)
                if event.type == "land_founded":
                    return steps[::-1]
        return []

    def _read_fall(self, event: Event) -> None:
        stories = [self.stories[event.war]] if event.war in self.stories else []
        for pair, story in self.pairs.items():
            if event.land in pair and self.stopped.setdefault(pair, event.turn) == event.turn:
                stories.append(story)
        for story in stories:
            if event not in story.events["ends"]:
                story.events["ends"].append(event)


def _gains(recording: Recording, moves: list[Event]) -> list[tuple[int, int, int, list[int], int]]:
    """What changed hands for good: a taker, a giver, the reason, provinces, and the last event."""
    lands, conquests_until = recording.land_numbers, recording.game.source.conquests_until
    hands: dict[str | None, tuple[str | None, Event]] = {}
    for event in moves:
        if event.kind in ("ceded", "annexed") or (not event.kind and event.turn <= conquests_until):
            giver = hands[event.province][0] if event.province in hands else event.other
            hands[event.province] = giver, event
    shares: dict[tuple[int, int, int], list[Event]] = defaultdict(list)
    for giver, event in hands.values():
        if event.land != giver:
            shares[lands[event.land], lands[giver], recording.words[event.reason]].append(event)
    return [
        (*share, [recording.province_numbers[event.province] for event in events], events[-1].id)
        for share, events in shares.items()
    ]


def _payments(recording: Recording, story: _Story) -> Iterator[tuple[int, int, int]]:
    """What a peace names and no event of its own tells: a payer, a payee, and the words for it."""
    lands, words = recording.land_numbers, recording.words
    told = {event.cause for event in story.events["terms"] if event.type == "indemnity_paid"}
    for peace in (event for event in story.events["ends"] if event.type == "peace_made"):
        for giver, taker, goods in (
            (peace.land, peace.other, peace.gives),
            (peace.other, peace.land, peace.asks),
        ):
            gold = {"gold": peace.gold} if peace.payer == giver and peace.id not in told else {}
            if paid := gold | (goods or {}):
                yield lands[giver], lands[taker], words[amounts(paid)]


def war_stories(recording: Recording) -> list[dict[str, Any]]:
    lands, places, words = recording.land_numbers, recording.province_numbers, recording.words
    told = []
    for id, story in sorted(_Reader(recording).stories.items()):
        # A war that ended before anyone could march, or in a past that is only held, was not seen.
        war, end = recording.wars.get(id), next(iter(story.events["ended"]), None)
        if war:
            story.goal, story.province = war.goal, war.province.id if war.province else None
        losses = {land.id: troops for land, troops in war.losses.items()} if war else {}
        sides = recording.tracks["sides"].changes
        told.append(
            {
                "id": id,
                "attacker": lands[story.attacker],
                "defender": lands[story.defender],
                "ground": words[story.ground],
                "goal": words[end.kind if end else story.goal],
                "province": places[story.province],
                "rebel": lands[story.rebel],
                "members": [
                    (lands[land], side, losses.get(land, 0 if war else None), changes)
                    for land, side in story.sides.items()
                    for changes in [sides.get((id, lands[land]), [])]
                ],
                "score": recording.tracks["warScores"].changes.get(id, []),
                "lastScore": end.score if end else None,
                "losses": end.losses if end else sum(losses.values()),
                "events": {
                    part: [event.id for event in events] for part, events in story.events.items()
                },
                "gains": _gains(recording, story.events["moves"]),
                "payments": list(_payments(recording, story)),
            }
        )
    return told
