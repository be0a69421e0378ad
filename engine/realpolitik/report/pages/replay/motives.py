"""The reasons behind events, worded as `why` words them. `assets/replay/motives.js` shows them."""

from typing import Any

from realpolitik.game import Game
from realpolitik.lab.explain.decisions import Decision
from realpolitik.lab.explain.rolls import Roll
from realpolitik.report import reasons
from realpolitik.report.figures import rounded
from realpolitik.report.reasons import worded
from realpolitik.scripting.bridge.services import Note

#: An option: its label, its score, a remark, whether it was chosen, and for each of its terms a
#: label, a value and a place.
Option = tuple[str, str, str, bool, list[tuple[str, str, str | None]]]
#: One thought: its words, its place in a mod, and the options that it weighed.
Step = tuple[str, str | None, list[Option]]

_MOST_OPTIONS = 4


def motives(game: Game, decision: Decision) -> tuple[Any, ...]:
    """Who decided, the order and its place, the steps that tell, and what the land believed."""
    steps: list[Step] = []
    for thought, place in decision.steps:
        if isinstance(thought, Roll):
            text, _, options = roll_step(thought)
            options = [option for option in options if option[3] or not thought.action]
        else:
            text, _, options = note_step(thought, decision.other or None)
            if more := len(options[_MOST_OPTIONS:]):
                text, options = f"{text} ({more:,} lesser left out)", options[:_MOST_OPTIONS]
        steps.append((text, place, options))
    order = decision.order
    belief = decision.belief and reasons.belief_line(game, decision.other, decision.belief)
    return decision.land, order and order.order, order and order.place, steps, belief


def roll_step(roll: Roll) -> Step:
    decimals = reasons.decimals_for(roll.bands)
    options: list[Option] = []
    for band in roll.bands:
        terms = [("base chance", rounded(band.base), band.set_by)]
        telling = (term for term in band.multipliers if term.factor != 1)
        terms += ((term.label, f"x {rounded(term.factor)}", term.place) for term in telling)
        if roll.scale < 1:
            terms.append(("scaled down to fit 1", f"x {rounded(roll.scale)}", None))
        spans = [f"{low:.{decimals}f} to {high:.{decimals}f}" for low, high in band.ranges]
        remark = f"on rolls of {' or '.join(spans)}" if spans else "on no roll"
        is_chosen = band.action == roll.action
        options.append((band.action, rounded(band.chance), remark, is_chosen, terms))
    options.sort(key=lambda option: not option[3])
    return f"rolls {roll.roll:.{decimals}f}: {reasons.verdict(roll)}", None, options


def note_step(note: Note, other: str | None) -> Step:
    """With `other`, only the options that are about that land. What was chosen comes first."""
    text, options, assignments = reasons.read_note(note)
    ours = reasons.best_first([row for row in options if other in (None, row.get("other", other))])
    ours.sort(key=lambda row: not row.get("chosen"))
    missions: list[Option] = [
        (f"{row.get('army')}: {row.get('mission')}", worded(row.get("value")), "", False, [])
        for row in assignments
    ]
    return text, note.place, [*map(_option, ours), *missions]


def _option(option: dict[str, Any]) -> Option:
    terms = [
        (str(term.get("label")), worded(term.get("value")), str(term.get("place") or "") or None)
        for term in reasons.pop_rows(dict(option), "terms")
    ]
    veto = f"vetoed by {option['veto']}" if option.get("veto") else ""
    label, score = str(option.get("label")), worded(option.get("score"))
    return label, score, veto, bool(option.get("chosen")), terms
