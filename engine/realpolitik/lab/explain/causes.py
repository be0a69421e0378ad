"""The stories behind a land's turn: its plan, and each deed traced back to where it began."""

from typing import Any

from msgspec import Struct

from realpolitik.game import Game
from realpolitik.game.timeline import Timeline, Unrepeatable
from realpolitik.lab.explain.beliefs import Belief
from realpolitik.lab.explain.decisions import explain_event
from realpolitik.lab.explain.rolls import Roll, toward
from realpolitik.scripting.bridge.services import Note
from realpolitik.world.events import Event

_PLAN_CHANGES = ("strategy_changed", "land_destroyed")
_WAR_BEGINS = ("war_declared", "war_widened")
_DEEDS = ("war_declared", "ultimatum_issued", "strategy_changed", "treaty_signed", "peace_made")


class Plan(Struct, frozen=True):
    state: str
    target: str | None
    #: The turn in which it entered this state, and the turns for which the whole plan has run.
    since: int
    turns: int


class Chain(Struct, frozen=True):
    """An event, then its cause, and so on back."""

    events: list[Event]
    #: What was rolled or noted about the other land when the first of them happened.
    roll: Roll | None = None
    notes: list[Note] = []
    #: Why those are not known, if the turn of the first cannot be played again.
    missing: str | None = None
    #: What it then believed of the other land, if something was hidden from it.
    belief: Belief | None = None

    @property
    def says_more(self) -> bool:
        """Than its one event does."""
        return bool(self.events[1:] or self.roll or self.notes or self.missing or self.belief)


def concerns(event: Event, land: str, other: str | None) -> bool:
    parties = (event.land, event.other)
    return land in parties and (other is None or other in parties)


def _latest_plan(history: list[Event], land: str, turn: int) -> Event | None:
    """Its last change of plan before that turn. A plan dies with its land."""
    ours = (event for event in reversed(history) if event.land == land and event.turn < turn)
    latest = next((event for event in ours if event.type in _PLAN_CHANGES), None)
    return latest if latest and latest.type == "strategy_changed" else None


def _back_from(history: list[Event], event: Event) -> list[Event]:
    chain = [event]
    while cause := chain[-1].cause:
        chain.append(history[cause - 1])
    return chain


def plan_of(game: Game, history: list[Event], land: str, memory: Any, turn: int) -> Plan | None:
    first_turn, latest = game.scenario.first_turn, _latest_plan(history, land, turn)
    if latest is None:
        # A plan that the scenario began has no event yet.
        state = memory.get("strategy") if isinstance(memory, dict) else None
        if not isinstance(state, str) or state == "idle":
            return None
        return Plan(state, memory.get("target"), first_turn, turn - first_turn)
    if latest.kind == "idle":
        return None
    root = _back_from(history, latest)[-1]
    is_first = root is next(
        event for event in history if (event.type, event.land) == (latest.type, land)
    )
    given = game.scenario.lands.get(land)
    was_given = is_first and given and given.memory.get("target") == root.other
    began = first_turn if was_given else root.turn
    return Plan(latest.kind or "", latest.other, latest.turn, turn - began)


def chains(
    line: Timeline,
    history: list[Event],
    land: str,
    other: str | None,
    enemies: list[str],
    turn: int,
) -> list[Chain]:
    """Behind the land's deeds of that turn, its wars with those enemies, and its plan."""
    ours = [event for event in history if concerns(event, land, other)]
    ends = [event for event in ours if event.turn == turn and _is_deed(event, land)]
    for enemy in enemies:
        wars = [
            event for event in ours if event.type in _WAR_BEGINS and concerns(event, land, enemy)
        ]
        # Two lands that a third's war has set against each other have no story of their own.
        ends += [war for war in wars[-1:] if war.type == "war_declared" or len(enemies) == 1]
    latest = _latest_plan(history, land, turn)
    if latest and latest.kind != "idle" and concerns(latest, land, other):
        ends.append(latest)
    # One story is told once: up to its latest deed, or else its latest change of plan.
    stories: dict[int, list[Event]] = {}
    for end in sorted(ends, key=lambda event: (event.type == "strategy_changed", -event.id)):
        events = _back_from(history, end)
        stories.setdefault(events[-1].id, events)
    # The earliest first, so that each is played from where the last one stopped.
    told = {first: _with_origin(line, stories[first]) for first in sorted(stories)}
    return [told[first] for first in stories if told[first].says_more]


def _is_deed(event: Event, land: str) -> bool:
    if event.type == "decision_made":
        return event.land == land
    return event.type in _DEEDS and event.kind != "following"


def _with_origin(line: Timeline, events: list[Event]) -> Chain:
    """A story begins with its first event, unless a land's answer to a question set it going."""
    first = next((event for event in events if event.type == "decision_made"), events[-1])
    try:
        found = explain_event(line, first.id)
    except Unrepeatable as error:
        return Chain(events, missing=str(error))
    if not found:
        return Chain(events)
    steps = [toward(step, found.other) or step for step, _ in found.steps]
    roll = next((step for step in reversed(steps) if isinstance(step, Roll)), None)
    notes = [step for step in steps if isinstance(step, Note)]
    return Chain(events, roll, notes, belief=found.belief)
