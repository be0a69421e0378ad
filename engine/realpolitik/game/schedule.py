"""The edits and orders that open a turn: the scenario's, then those given from outside."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from realpolitik.files.schema import EditSpec
from realpolitik.rules import edits, orders
from realpolitik.rules.orders import Verdict
from realpolitik.world.state import World

Step = EditSpec | Mapping[str, Any]


def judge_order(world: World, order: Mapping[str, Any]) -> Verdict:
    arguments = {key: it for key, it in order.items() if key not in ("turn", "land", "order")}
    return orders.judge_named(world, order["land"], order["order"], arguments)


class Schedule:
    def __init__(self, steps: Iterable[Step], done: int) -> None:
        self._by_turn: dict[int, list[Step]] = defaultdict(list)
        for step in steps:
            self.add(step)
        #: How many of the coming turn's steps have run. `Game.order` makes them run early.
        self.done = done

    def waiting(self, turn: int) -> list[Step]:
        return self._by_turn.get(turn, [])[self.done :]

    def add(self, step: Step) -> None:
        self._by_turn[step.turn if isinstance(step, EditSpec) else step["turn"]].append(step)


def perform(world: World, steps: Iterable[Step]) -> Iterator[str]:
    """Carry out each step that the rules allow, and yield a warning for each that they refuse."""
    for step in steps:
        verdict = (
            edits.judge(world, step) if isinstance(step, EditSpec) else judge_order(world, step)
        )
        if not isinstance(verdict, str):
            verdict()
        elif isinstance(step, EditSpec):
            yield f"turn {world.turn}: an edit was refused: {verdict}"
        else:
            land = world.land_by_id[step["land"]]
            other = world.land_by_id.get(step.get("other", ""))
            province = world.province_by_id.get(step.get("province", ""))
            world.record("order_refused", land, other, province, step["order"], verdict)
            yield f"turn {world.turn}: {land.id}'s order {step['order']} was refused: {verdict}"
