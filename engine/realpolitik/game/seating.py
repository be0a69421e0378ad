"""Lands that are played from outside, wholly or with their AI's help."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.assignments import EVERY_LAND
from realpolitik.game.simulation import Simulation
from realpolitik.rules.delegation import KINDS
from realpolitik.support import suggestions
from realpolitik.world.ruleset import DEFAULT_AI, IDLE_AI


def vacating(ai: Any, seats: Iterable[str]) -> dict[str, str]:
    """The option `ai`, with no AI in those seats, but for any that it names one for."""
    named = {EVERY_LAND: ai} if isinstance(ai, str) else dict(ai or {})
    return named | {land: IDLE_AI for land in seats if land not in named}


def delegate(simulation: Simulation, id: str, given: Iterable[str]) -> None:
    """Leave those kinds of order to the land's AI, by an edit, which saves and replays keep.

    They come as a list, or as text such as `armies,economy`.
    """
    kinds = given.replace(",", " ").split() if isinstance(given, str) else list(given)
    for kind in kinds:
        if kind not in KINDS:
            message = suggestions.unknown("kind of order", str(kind), KINDS)
            raise ScenarioError(Problem(message, key="delegate"))
    land = simulation.world.land_by_id[id]
    edit: dict[str, Any] = {}
    if any(land.withheld.get(kind, False) == (kind in kinds) for kind in KINDS):
        edit["withheld"] = {kind: kind not in kinds for kind in KINDS}
    if kinds and land.ai == IDLE_AI:
        edit["ai"] = _stand_in(simulation, id)
    if edit:
        simulation.edit({"land": id, **edit})


def _stand_in(simulation: Simulation, id: str) -> str:
    """The AI that the scenario's file gives the land, or else the one that most lands have."""
    written = simulation.source.scenario.lands.get(id)
    if written and written.ai and written.ai != IDLE_AI:
        return written.ai
    in_play = Counter(land.ai for land in simulation.world.living() if land.ai != IDLE_AI)
    return max(in_play, key=in_play.__getitem__, default=DEFAULT_AI)
