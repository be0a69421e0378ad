"""What a land may do in the coming turn, as `Game.order` would judge it."""

from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.game.simulation import Simulation
from realpolitik.rules import legal
from realpolitik.rules import turn as phases
from realpolitik.scripting.expressions.questions import Questions
from realpolitik.support import gc_pause, suggestions
from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import Order
from realpolitik.world.state import World

_CANDIDATES = """(function(me)
  for _, it in ipairs(world.mechanics) do
    if it.kind == "order" and it.name == "%s" then return it.candidates(me) end
  end
end)(world.living[%d])"""


def check_land(world: World, land: str) -> None:
    if not isinstance(land, str) or land not in world.land_by_id:
        raise ScenarioError(suggestions.unknown("land", str(land), world.land_by_id))


def legal_orders(simulation: Simulation, land: str) -> list[dict[str, Any]]:
    with simulation.judging() as (scripts, world):
        check_land(world, land)
        piece = world.land_by_id[land]
        if phases.is_over(simulation.world) or not piece.alive:
            return []
        vague = [it for it in world.ruleset.orders.values() if _is_vague(it)]
        # A rehearsal of the turn's opening has scripts of its own.
        asked = simulation.questions if vague and scripts is simulation.scripts else None
        suggested = {
            it.name: _candidates(asked or Questions(scripts), world, piece, it) for it in vague
        }
        with gc_pause.paused():
            return legal.legal_orders(world, piece, suggested)


def open_turn(simulation: Simulation) -> None:
    """Run the coming turn's scripted steps now, as the first order from outside does."""
    with simulation._playing():
        simulation._open_turn()


def _is_vague(order: Order) -> bool:
    """Whether it is a mod's, with an argument whose values cannot all be tried."""
    open_ended = (
        name for name, kind in order.arguments.items() if kind not in ("land", "province")
    )
    return bool(order.mod) and any(name not in order.choices for name in open_ended)


def _candidates(questions: Questions, world: World, land: Land, order: Order) -> list[legal.Draft]:
    def piece(kind: str, value: Any) -> Any:
        if kind == "provinces":
            return [world.province_by_id[it] for it in value]
        return world.ids()[kind][value] if kind in world.ids() else value

    place = world.living().index(land) + 1
    return [
        {
            name: piece(kind, it)
            for (name, kind), it in zip(order.arguments.items(), each, strict=True)
        }
        for each in questions.evaluate(_CANDIDATES % (order.name, place)) or ()
    ]
