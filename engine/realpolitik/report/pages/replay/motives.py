"""The reasons behind events, worded as `why` words them. `assets/replay/motives.js` shows them."""

from collections.abc import Iterator
from typing import Any

from realpolitik.game import Game
from realpolitik.lab.explain.decisions import decisions
from realpolitik.lab.explain.rolls import Roll
from realpolitik.report import reasons
from realpolitik.report.pages.replay.recording import Numbering
from realpolitik.report.reasons import rounded, worded
from realpolitik.scripting.bridge.services import Note

#: An option: its label, its score, a remark, whether it was chosen, and for each of its terms a
#: label, a value and a place.
Option = tuple[str, str, str, bool, list[tuple[str, str, str | None]]]

_MOST_OPTIONS = 4


def motives(game: Game, lands: Numbering, words: Numbering) -> dict[int, Any]:
    """By event: who decided, the order and its place, and for each step its words and options."""
    found = {}
    for event, it in decisions(game):
        steps = []
        for step, place in it.steps:
            text, options = _roll(step) if isinstance(step, Roll) else _note(step, it.other)
            packed = [
                (words[label], score, words[remark], int(is_chosen), [*_packed(terms, words)])
                for label, score, remark, is_chosen, terms in options
            ]
            steps.append((words[text], words[place], packed))
        order = (it.order.order, it.order.place) if it.order else (None, None)
        found[event.id] = (lands[it.land], *(words[each] for each in order), steps)
    return found


def _packed(terms: list[tuple[str, str, str | None]], words: Numbering) -> Iterator[int]:
    return (words[each] for term in terms for each in term)


def _roll(roll: Roll) -> tuple[str, list[Option]]:
    decimals = reasons.decimals_for(roll.bands)
    options: list[Option] = []
    for band in roll.bands:
        if roll.action in (None, band.action):
            terms = [("base chance", rounded(band.base), band.set_by)]
            telling = (it for it in band.multipliers if it.factor != 1)
            terms += ((it.label, f"x {rounded(it.factor)}", it.place) for it in telling)
            if roll.scale < 1:
                terms.append(("scaled down to fit 1", f"x {rounded(roll.scale)}", None))
            spans = [f"{low:.{decimals}f} to {high:.{decimals}f}" for low, high in band.ranges]
            remark = f"on rolls of {' or '.join(spans)}" if spans else "on no roll"
            options.append((band.action, rounded(band.chance), remark, bool(roll.action), terms))
    return f"rolls {roll.roll:.{decimals}f}: {reasons.verdict(roll)}", options


def _note(note: Note, other: str) -> tuple[str, list[Option]]:
    text, options, _ = reasons.read_note(note)
    ours = reasons.best_first([it for it in options if it.get("other", other) == other])
    ours.sort(key=lambda it: not it.get("chosen"))
    if more := max(0, len(ours) - _MOST_OPTIONS):
        text += f" ({more:,} lesser left out)"
    return text, [_option(it) for it in ours[:_MOST_OPTIONS]]


def _option(option: dict[str, Any]) -> Option:
    terms = [
        (str(it.get("label")), worded(it.get("value")), str(it.get("place") or "") or None)
        for it in reasons.pop_rows(dict(option), "terms")
    ]
    veto = f"vetoed by {option['veto']}" if option.get("veto") else ""
    label, score = str(option.get("label")), worded(option.get("score"))
    return label, score, veto, bool(option.get("chosen")), terms
