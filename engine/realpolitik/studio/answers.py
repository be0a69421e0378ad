"""`why` and the settings, as the page lays them out."""

from collections.abc import Iterator
from typing import Any

from realpolitik.game import Game
from realpolitik.game.sentences import sentence
from realpolitik.lab.explain.rolls import Roll
from realpolitik.lab.explain.turn import Explanation
from realpolitik.report import reasons
from realpolitik.report.pages.replay.motives import Step, note_step, roll_step
from realpolitik.report.settlement_reasons import settlement_lines

_MOST_QUIET_ROLLS = 3

Section = tuple[str, list[Step]]


def why(explanation: Explanation) -> list[Section]:
    return [(heading, steps) for heading, steps in _sections(explanation) if steps]


def _sections(found: Explanation) -> Iterator[Section]:
    game = found.game

    def said(text: str, place: str | None = None) -> Step:
        return text, place, []

    def rolled(roll: Roll) -> Step:
        text, place, bands = roll_step(roll)
        toward = f" toward {game.lands[roll.other].name}" if roll.other else ""
        return f"On the table {roll.table}{toward}, it {text}", place, bands

    yield "", [said(reasons.standing(found))]
    beliefs = (reasons.belief_line(game, land, belief) for land, belief in found.beliefs.items())
    yield "What it believed", [*map(said, beliefs)]
    is_few = len(found.rolls) <= _MOST_QUIET_ROLLS
    rolls = [rolled(roll) for roll in found.rolls if roll.action or is_few]
    if quiet := len(found.rolls) - len(rolls):
        rolls.append(said(f"{quiet:,} rolls fell in no band. Choose a land to see one."))
    yield "Rolls", rolls
    yield "What it weighed", [note_step(note, found.other) for note in found.notes]
    orders = [
        said(order.text + (f": refused, {order.refusal}" if order.refusal else ""), order.place)
        for order in found.orders
    ]
    yield "Orders", orders
    yield "What happened", [said(sentence(game, event)) for event in found.events]
    for settlement in found.settlements:
        lines = settlement_lines(game, settlement, found.land, found.other)
        yield "The settlement", [said(text) for _, text in lines]
    for chain in found.causes:
        steps = [rolled(chain.roll)] if chain.roll else []
        steps += (note_step(note, chain.events[-1].other) for note in chain.notes)
        steps += (
            said(f"Turn {event.turn}: {sentence(game, event)}") for event in reversed(chain.events)
        )
        yield "How it came to this", steps


def settings(game: Game) -> dict[str, Any]:
    rows = [
        {"key": key, "value": setting.value, "setBy": setting.set_by}
        for key, setting in game.settings.items()
        if key != "difficulty"
    ]
    return {"difficulty": game.scenario.difficulty, "settings": rows}
