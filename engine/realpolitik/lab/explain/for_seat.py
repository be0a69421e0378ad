"""`why`, as a player may ask it: about their own land, and with nothing that it does not know."""

from msgspec.structs import replace

from realpolitik.errors import OrderRefused
from realpolitik.lab.explain.causes import Chain
from realpolitik.lab.explain.turn import Explanation
from realpolitik.rules.knowledge import Sight
from realpolitik.world.events import Event


def check_own(land: str, ours: list[str]) -> None:
    if land not in ours:
        raise OrderRefused(f"{land}'s reasons are its own secret; the option --open shows them")


def as_known(explained: Explanation, sight: Sight) -> Explanation:
    def known(events: list[Event]) -> list[Event]:
        return [sight.event(event) for event in events if sight.knows(event)]

    # A chain's notes are those of whoever began it.
    causes = [
        chain if chain.events[-1].land == explained.land else Chain(chain.events)
        for chain in explained.causes
    ]
    causes = [replace(chain, events=known(chain.events), belief=None) for chain in causes]
    # Without fog, beliefs are listed only where they are wrong, which would tell of a secret.
    beliefs = explained.beliefs if sight.fog else {}
    return replace(
        explained,
        seed=None,
        events=known(explained.events),
        causes=[chain for chain in causes if chain.events],
        beliefs={land: replace(belief, true=None) for land, belief in beliefs.items()},
    )
