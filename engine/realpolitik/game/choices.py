"""What a land may do in the coming turn, as `Game.order` would judge it."""

from collections.abc import Mapping
from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.game.simulation import Simulation
from realpolitik.rules import legal
from realpolitik.rules import turn as phases
from realpolitik.scripting.scripts import Scripts
from realpolitik.support import gc_pause, suggestions
from realpolitik.support.limits import LARGEST_AMOUNT
from realpolitik.world.pieces import Land
from realpolitik.world.ruleset import Order
from realpolitik.world.state import World


def check_land(world: World, land: str) -> None:
    if not isinstance(land, str) or land not in world.land_by_id:
        raise ScenarioError(suggestions.unknown("land", str(land), world.land_by_id))


def legal_orders(simulation: Simulation, id: str, name: str | None = None) -> list[legal.Draft]:
    """All of them, or those of one name."""
    with simulation.judging() as (scripts, world), gc_pause.paused():
        check_land(world, id)
        land, orders = world.land_by_id[id], world.ruleset.orders
        if name is not None and name not in orders:
            raise ScenarioError(suggestions.unknown("order", str(name), orders))
        if phases.is_over(simulation.world) or not land.alive:
            return []
        return [
            draft
            for order in ([orders[name]] if name else map(orders.__getitem__, sorted(orders)))
            for draft in legal.legal_orders(world, land, order, _candidates(scripts, land, order))
        ]


def largest_amount(
    simulation: Simulation, id: str, name: str, arguments: Mapping[str, Any], key: str
) -> int:
    """The most that the argument `key` can be, beside the others.

    If no amount is allowed it is the least, so that the order's refusal says why.
    """
    for listed in legal_orders(simulation, id, name):
        if key in listed and listed == {"order": name, **arguments, key: listed[key]}:
            return int(listed[key])
    with simulation.judging() as (_, world):
        order = world.ruleset.orders[name]
        search = legal.Search(world, world.land_by_id[id], order)
        most = search.most(_with_pieces(world, order, arguments), key)
    if most == LARGEST_AMOUNT:
        raise ScenarioError(f"the rules set no most for '{key}' here; give a number")
    return (world.rules.troop_unit if key == "troops" else 1) if most is None else most


def _candidates(scripts: Scripts, land: Land, order: Order) -> list[legal.Draft]:
    """A mod's own, for an order with an argument whose values cannot all be tried."""
    open_ended = (key for key, kind in order.arguments.items() if kind not in ("land", "province"))
    if not order.mod or all(key in order.choices for key in open_ended):
        return []
    return [
        _with_pieces(scripts.world, order, dict(zip(order.arguments, values, strict=True)))
        for values in scripts.candidates(order.name, land)
    ]


def _with_pieces(world: World, order: Order, arguments: Mapping[str, Any]) -> legal.Draft:
    def piece(kind: str, value: Any) -> Any:
        if kind == "provinces":
            return [world.province_by_id[id] for id in value]
        return world.ids()[kind][value] if kind in world.ids() else value

    return {key: piece(order.parameters[key], value) for key, value in arguments.items()}
