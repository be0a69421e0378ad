"""Which events a land would want to hear of."""

from collections.abc import Iterable

from realpolitik.world.decisions import VOTE
from realpolitik.world.events import Event
from realpolitik.world.state import World

#: The least importance at which a mod's event is news abroad. The engine's must have the highest.
_GREAT = 3
_ROUTINE = ("strategy_changed", "offer_lapsed", "province_upgraded", "war_widened")


def concerns(world: World, event: Event, land: str) -> bool:
    if event.type in _ROUTINE:
        return (event.type, event.land) == ("offer_lapsed", land)
    declared = world.ruleset.events.get(event.type)
    types = declared.fields if declared else {}
    return any(value == land for key, value in event.as_dict().items() if types.get(key) == "land")


def is_great(world: World, event: Event) -> bool:
    """Whether it is told wherever it happens."""
    declared = world.ruleset.events.get(event.type)
    if not (declared and declared.text) or event.kind == VOTE:
        return False
    if event.type == "message_sent":
        return event.other is None
    return (declared.importance or 1) <= (_GREAT if declared.mod else 1)


def sorted_out(world: World, events: Iterable[Event], land: str) -> tuple[list[Event], list[Event]]:
    """Those that concern the land; and the great ones abroad, with wars and their ends last."""
    ours, foreign = [], []
    for event in events:
        if concerns(world, event, land):
            ours.append(event)
        elif is_great(world, event):
            foreign.append(event)
    types = world.ruleset.events
    return ours, sorted(
        foreign, key=lambda event: types[event.type].tone in ("war", "peace", "fall")
    )
