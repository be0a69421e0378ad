"""Opening a game in which some lands are played from outside."""

from collections.abc import Iterable
from typing import Any

from realpolitik.files.assignments import EVERY_LAND
from realpolitik.world.ruleset import IDLE_AI


def vacating(ai: Any, seats: Iterable[str]) -> dict[str, str]:
    """The option `ai`, with no AI in those seats, but for any that it names one for."""
    named = {EVERY_LAND: ai} if isinstance(ai, str) else dict(ai or {})
    return named | {land: IDLE_AI for land in seats if land not in named}
