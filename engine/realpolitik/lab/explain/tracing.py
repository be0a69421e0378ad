"""Playing one turn again, with some lands traced."""

from collections.abc import Iterable
from typing import NamedTuple

from realpolitik.game import Game
from realpolitik.game.timeline import Timeline
from realpolitik.lab.explain import beliefs
from realpolitik.lab.explain.beliefs import Belief, Beliefs
from realpolitik.lab.explain.rolls import Roll, read_notes, sourced
from realpolitik.scripting.bridge.services import Note

#: A roll or a note, and the `file:line` that made it.
Step = tuple[Roll | Note, str | None]


class Trace(NamedTuple):
    steps: list[Step]
    beliefs: Beliefs

    def of(self, land: str | None) -> list[Step]:
        return [(step, place) for step, place in self.steps if step.land == land]

    def belief(self, land: str | None, other: str | None) -> Belief | None:
        return self.beliefs.get(land or "", {}).get(other or "")


def trace_turn(line: Timeline, again: Game, lands: Iterable[str]) -> Trace:
    """Plays the coming turn of a game that `line.at` gave. Raises `Unrepeatable`."""
    traced = set(filter(again.may_exist, lands))
    again.trace(traced)
    believed = beliefs.watch(again, traced)
    line.repeat(again, again.turn + 1)
    again.simulation.before_mover = None
    notes = list(again.notes)
    again.notes.clear()
    steps = list(read_notes(notes))
    if any(isinstance(step, Roll) for step in steps):
        settings = again.settings
        steps = [sourced(step, settings) for step in steps]
    return Trace([(step, note.place) for step, note in zip(steps, notes, strict=True)], believed)
