"""What lay behind each decision of a whole game.

The game is played again, and a land is traced only in the turns in which it decided something.
"""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from realpolitik.errors import GameWarning
from realpolitik.game import Game
from realpolitik.game.timeline import Timeline, Unrepeatable
from realpolitik.lab.explain.rolls import Roll, read_notes
from realpolitik.lab.explain.turn import sourced
from realpolitik.scripting.bridge.services import Note
from realpolitik.scripting.mods.settings import Setting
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

#: A roll or a note, and the `file:line` that made it.
Step = tuple[Roll | Note, str | None]


class Decision(Struct, frozen=True):
    land: str
    #: Toward whom.
    other: str
    steps: list[Step]
    #: The order that carried it out. A change of plan has none.
    order: Note | None


def decisions(game: Game) -> Iterator[tuple[Event, Decision]]:
    """Each event that an AI decided on, and the steps to it. `game` itself is left as it is."""
    history, line = game.world.events, Timeline(game)
    by_turn = _wanted([event for event in history if line.earliest < event.turn <= game.turn])
    if not by_turn:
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
    event = line.game.world.events[id - 1]
    if not _parties(event) or not line.game.scenario.first_turn <= event.turn <= line.game.turn:
        return None
    return next((found for _, found in _decided(line, line.at(event.turn - 1), [event])), None)


def _decided(line: Timeline, again: Game, events: list[Event]) -> Iterator[tuple[Event, Decision]]:
    """Plays the coming turn of `again`, in which those events happen."""
    again.trace(filter(again.may_exist, {_parties(event)[0] for event in events}))
    line.repeat(again, again.turn + 1)
    steps: dict[str, list[Step]] = defaultdict(list)
    for step, note in zip(read_notes(again.notes), again.notes, strict=True):
        steps[note.land].append((step, note.place))
    again.notes.clear()
    settings, history = again.settings if events else {}, line.game.world.events
    for event in events:
        if found := _decision(event, history, settings, steps[_parties(event)[0]]):
            yield event, found


def _wanted(history: Sequence[Event]) -> dict[int, list[Event]]:
    """By turn. Most offers and plans come to nothing, and tracing them all would be slow."""
    by_turn: dict[int, list[Event]] = defaultdict(list)
    causes: set[int | None] = set()
    for event in reversed(history):
        is_step = event.type in ("offer_made", "strategy_changed")
        if event.id in causes or (_parties(event) and not is_step):
            causes.add(event.cause)
            if _parties(event):
                by_turn[event.turn].insert(0, event)
    return by_turn


def _parties(event: Event) -> tuple[str, ...]:
    """Who decided it, and toward whom."""
    if not (event.land and event.other) or event.kind in ("following", "notice", "edit", "idle"):
        return ()
    if event.type in _BY_OTHER:
        return event.other, event.land
    if event.type in _BY_LAND:
        return event.land, event.ally or event.other
    return ()


def _decision(
    event: Event, history: Sequence[Event], settings: Mapping[str, Setting], steps: list[Step]
) -> Decision | None:
    land, other = _parties(event)
    before = [it for it in steps if it[0].after_event < event.id and _is_about(it[0], other)]
    order = None
    if event.type != "strategy_changed":
        last = before.pop()[0] if before else None
        if not (isinstance(last, Note) and _is_deed(last) and _led_to(last, event, history)):
            return None
        order = last
    # Orders in a row share their reasons. What came before an earlier one was a reason for that.
    while before and _is_order(before[-1][0]):
        before.pop()
    since = max((at + 1 for at, it in enumerate(before) if _is_deed(it[0])), default=0)
    thoughts = [it for it in before[since:] if not _is_order(it[0])]
    telling = [it for it in thoughts if _tells(it[0], other, event, it is thoughts[-1])]
    kept = [(sourced(step, settings), place) for step, place in telling[-_MOST_STEPS:]]
    return Decision(land, other, kept, order) if kept or order else None


def _led_to(order: Note, event: Event, history: Sequence[Event]) -> bool:
    """An offer's terms are carried out before its treaty is signed."""
    first = history[order.after_event]
    return first.id == event.id or (first.type, first.cause) == ("deal_made", event.cause)


def _is_order(step: Roll | Note) -> bool:
    return isinstance(step, Note) and bool(step.order)


def _is_deed(step: Roll | Note) -> bool:
    return isinstance(step, Note) and bool(step.order) and not step.refusal


def _options(step: Roll | Note, other: str) -> list[dict[str, Any]]:
    details = step.details if isinstance(step, Note) else None
    rows = details.get("options") if isinstance(details, dict) else None
    rows = rows if isinstance(rows, list) else []
    return [it for it in rows if isinstance(it, dict) and it.get("other") == other]


def _is_about(step: Roll | Note, other: str) -> bool:
    return step.other == other or bool(_options(step, other))


def _tells(step: Roll | Note, other: str, event: Event, is_last: bool) -> bool:
    """A roll that came to nothing explains only a refusal, and so do options left unchosen."""
    if isinstance(step, Roll):
        return bool(step.action) or (is_last and event.type.endswith("_refused"))
    options = _options(step, other)
    return is_last or not options or any(it.get("chosen") for it in options)
