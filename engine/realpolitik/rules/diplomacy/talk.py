"""Free text between lands. It binds nobody."""

from realpolitik.rules.diplomacy import validity
from realpolitik.rules.diplomacy.offers import LONGEST_MESSAGE
from realpolitik.rules.orders import Verdict, order
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


@order(message="string", terms={"other": "land"})
def say(world: World, land: Land, message: str, other: Land | None, reason: str | None) -> Verdict:
    """Say something to the `other` land in private, or without one to all."""
    if other is land:
        return f"{land.name} cannot do that to itself"
    if not message.strip():
        return "the message is empty"
    if len(message) > LONGEST_MESSAGE:
        return f"a message has at most {LONGEST_MESSAGE:,} characters, not {len(message):,}"
    return validity.fallen(other) or (
        lambda: world.record("message_sent", land, other, reason=reason, message=message)
    )
