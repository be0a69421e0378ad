"""The edits and orders that open a turn: the scenario's, then those given from outside."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from realpolitik.files.schema import EditSpec
from realpolitik.rules import edits, orders, turn
from realpolitik.rules.edits.keys import Edit
from realpolitik.rules.orders import Verdict
from realpolitik.world.state import World

Step = EditSpec | Mapping[str, Any]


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


def as_edit(step: Step) -> Edit | None:
    """Among the orders from outside, an edit is kept as `{"turn": ..., "edit": {...}}`."""
    if isinstance(step, EditSpec):
        return step
    return None if "order" in step else msgspec.convert(step["edit"], Edit)


def judge(world: World, step: Step) -> Verdict:
    if edit := as_edit(step):
        return edits.judge(world, edit)
    assert isinstance(step, Mapping)
    arguments = {key: value for key, value in step.items() if key not in ("turn", "land", "order")}
    return orders.judge_named(world, step["land"], step["order"], arguments)


def perform(world: World, step: Step) -> str | None:
    """Carry it out if the rules allow, and otherwise give a warning."""
    verdict = judge(world, step)
    if not isinstance(verdict, str):
        turn.carry_out(world, verdict)
        return None
    if isinstance(step, EditSpec) or "order" not in step:
        return f"turn {world.turn}: an edit was refused: {verdict}"
    land, other = (world.land_by_id.get(str(step.get(key))) for key in ("land", "other"))
    province = world.province_by_id.get(str(step.get("province")))
    world.record("order_refused", land, other, province, step["order"], verdict)
    return f"turn {world.turn}: {step['land']}'s order {step['order']} was refused: {verdict}"
