"""What lay behind each decision of a whole game.

The game is played again, and a land is traced only in the turns in which it decided something.
"""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from realpolitik.errors import GameWarning
from realpolitik.game import Game
from realpolitik.game.timeline import Timeline, Unrepeatable
from realpolitik.lab.explain.beliefs import Belief
from realpolitik.lab.explain.rolls import Roll, options_of, toward
from realpolitik.lab.explain.tracing import Step, trace_turn
from realpolitik.scripting.bridge.services import Note
from realpolitik.world.decisions import VOTE
from realpolitik.world.events import Event

_BY_LAND = (
    *("war_declared", "ultimatum_issued", "ultimatum_withdrawn", "side_taken", "offer_made"),
    *("alliance_ended", "pact_broken", "treaty_ended", "guarantee_given", "guarantee_ended"),
    *("coalition_joined", "coalition_left", "strategy_changed", "vassal_freed"),
)
_BY_OTHER = (
    *("ultimatum_met", "ultimatum_refused", "offer_refused", "peace_made", "deal_made"),
    *("pact_signed", "alliance_formed", "treaty_signed"),
)
_MOST_STEPS = 3


class Decision(Struct, frozen=True):
    land: str
    #: Toward whom. Empty for an answer to a question that is about no land.
    other: str
    steps: list[Step]
    #: The order that carried it out. A change of plan has none.
    order: Note | None
    #: Of the other land, if something was hidden from it.
    belief: Belief | None = None


def decisions(game: Game) -> Iterator[tuple[Event, Decision]]:
    """Each event that an AI decided on, and the steps to it. `game` itself is left as it is."""
    history, line = game.world.events, Timeline(game)
    by_turn = _wanted([event for event in history if event.turn <= game.turn])
    if max(by_turn, default=line.earliest) <= line.earliest:
        return
    again = line.at(line.earliest)
    for turn in range(again.turn + 1, max(by_turn) + 1):
        try:
            yield from _decided(line, again, by_turn.get(turn, []))
        except Unrepeatable as error:
            warnings.warn(f"no motives are shown from turn {turn}. {error}", GameWarning, 2)
            return


def explain_event(line: Timeline, id: int) -> Decision | None:
    """None if no AI decided it. Raises `Unrepeatable` if its turn cannot be played again."""
    history = line.game.world.events
    event = history[id - 1]
    if not _parties(event) or not line.game.scenario.first_turn <= event.turn <= line.game.turn:
        return None
    first = min(max(_turns(event, history)[0], line.earliest + 1), event.turn)
    again = line.at(first - 1)
    while again.turn < event.turn:
        for _, found in _decided(line, again, [event]):
            return found
    return None


def _decided(line: Timeline, again: Game, events: list[Event]) -> Iterator[tuple[Event, Decision]]:
    """Plays the coming turn of `again`, in which those events may have been decided on."""
    trace = trace_turn(line, again, {_parties(event)[0] for event in events})
    for event in events:
        land, other = _parties(event)
        if event.type == "decision_made":
            steps, order = _answer(event, trace.of(land))
        else:
            steps, order = _deed(event, line.game.world.events, trace.of(land))
        if steps or order:
            yield event, Decision(land, other, steps, order, trace.belief(land, other))


def _turns(event: Event, history: Sequence[Event]) -> range:
    """Those in which it may have been decided on. A vote is told only when all have answered."""
    is_ballot = event.type == "decision_made" and event.kind == VOTE and event.cause
    return range(history[(event.cause or 0) - 1].turn if is_ballot else event.turn, event.turn + 1)


def _wanted(history: Sequence[Event]) -> dict[int, list[Event]]:
    """By turn. Most offers and plans come to nothing, and tracing them all would be slow."""
    by_turn: dict[int, list[Event]] = defaultdict(list)
    causes: set[int | None] = set()
    for event in reversed(history):
        is_step = event.type in ("offer_made", "strategy_changed")
        if event.id in causes or (_parties(event) and not is_step):
            causes.add(event.cause)
            if _parties(event):
                for turn in _turns(event, history):
                    by_turn[turn].insert(0, event)
    return by_turn


def _parties(event: Event) -> tuple[str, ...]:
    """Who decided it, and toward whom."""
    if event.type == "decision_made" and event.land:
        return event.land, event.other or ""
    if not (event.land and event.other) or event.kind in ("following", "notice", "edit", "idle"):
        return ()
    if event.type in _BY_OTHER:
        return event.other, event.land
    if event.type in _BY_LAND:
        return event.land, event.ally or event.other
    return ()


def _answer(event: Event, steps: list[Step]) -> tuple[list[Step], Note | None]:
    chosen = {"decision": event.decision, "option": event.option}
    for (weighed, place), (order, _) in pairwise([(None, None), *steps]):
        if not (isinstance(order, Note) and order.order == "decide" and not order.refusal):
            continue
        is_next = order.after_event == event.id - 1
        is_ballot = event.kind == VOTE and (event.cause or 0) <= order.after_event < event.id
        if chosen.items() <= order.details.items() and (is_next or is_ballot):
            return [(weighed, place)] if weighed and options_of(weighed) else [], order
    return [], None


def _deed(
    event: Event, history: Sequence[Event], steps: list[Step]
) -> tuple[list[Step], Note | None]:
    """The steps that led to it, and the order that carried it out."""
    other = _parties(event)[1]
    before = [step for step in steps if step[0].after_event < event.id and toward(step[0], other)]
    order = None
    if event.type != "strategy_changed":
        last = before.pop()[0] if before else None
        if not (isinstance(last, Note) and _is_deed(last) and _led_to(last, event, history)):
            return [], None
        order = last
    # Orders in a row share their reasons. What came before an earlier one was a reason for that.
    while before and _is_order(before[-1][0]):
        before.pop()
    since = max((at + 1 for at, step in enumerate(before) if _is_deed(step[0])), default=0)
    thoughts = [step for step in before[since:] if not _is_order(step[0])]
    telling = [step for step in thoughts if _tells(step[0], other, event, step is thoughts[-1])]
    return telling[-_MOST_STEPS:], order


def _led_to(order: Note, event: Event, history: Sequence[Event]) -> bool:
    """An offer's terms are carried out before its treaty is signed."""
    first = history[order.after_event]
    return first.id == event.id or (first.type, first.cause) == ("deal_made", event.cause)


def _is_order(step: Roll | Note) -> bool:
    return isinstance(step, Note) and bool(step.order)


def _is_deed(step: Roll | Note) -> bool:
    return isinstance(step, Note) and bool(step.order) and not step.refusal


def _tells(step: Roll | Note, other: str, event: Event, is_last: bool) -> bool:
    """A roll that came to nothing explains only a refusal, and so do options left unchosen."""
    if isinstance(step, Roll):
        return bool(step.action) or (is_last and event.type.endswith("_refused"))
    options = [option for option in options_of(step) if option.get("other") == other]
    return is_last or not options or any(option.get("chosen") for option in options)
