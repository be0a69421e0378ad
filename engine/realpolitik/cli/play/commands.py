"""Everything that can be typed, other than an order. A function's docstring is its help."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from realpolitik.cli.play import asking, keeping, looking, moving

#: By usage. Each takes the session; and if it has arguments, the text that followed its name.
_GROUPS: dict[str, dict[str, Any]] = {
    "Look": {
        "status": looking.status,
        "briefing": looking.whole_briefing,
        "provinces": looking.provinces,
        "borders": looking.borders,
        "lands": looking.lands,
        "look NAME": looking.look,
        "offers": looking.offers,
        "wars": looking.wars,
        "marches": looking.marches,
        "prices": looking.price_list,
        "chronicle [LAND] [N]": looking.latest_events,
    },
    "Move on": {
        "end [N]": moving.end,
        "wait": moving.wait,
        "undo": moving.undo,
        "delegate [KINDS]": moving.delegate,
    },
    "Ask": {asking.WHY_USAGE: asking.why, "odds [TURNS] CONDITION": asking.odds},
    "Keep": {
        "save FILE": keeping.save,
        "scenario FILE [CONDITION]": keeping.scenario,
        "replay FILE": keeping.replay,
    },
}


class Command(NamedTuple):
    group: str
    usage: str
    meaning: str
    action: Callable[..., None]


COMMANDS = {
    usage.split()[0]: Command(group, usage, inspect.getdoc(action) or "", action)
    for group, actions in _GROUPS.items()
    for usage, action in actions.items()
}
