"""The ordinary game of a seed: what the checks saw, and where each trick would first have acted."""

from collections.abc import Sequence
from dataclasses import dataclass

from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.auditing.auditor import Watched, stored, watched
from realpolitik.lab.auditing.exploits import Ending, Side, ending
from realpolitik.lab.workers.setups import Setup

#: Turns between the checkpoints from which a trick's game may go on.
STRIDE = 10


@dataclass(frozen=True)
class Ordinary:
    watched: Watched
    ending: Ending
    #: For each trick and side that would have acted, the game at some turn before that; None is
    #: its start. For the others, the game with the trick is this game.
    partings: dict[tuple[str, Side], Blueprint | None]


def watch(setup: Setup, tricks: Sequence[str], seed: int, sides: list[Side]) -> Ordinary:
    waiting = [(trick, side) for trick in tricks for side in sides]
    partings: dict[tuple[str, Side], Blueprint | None] = {}
    if setup.bots:
        # A checkpoint does not hold what a bot remembers.
        partings, waiting = dict.fromkeys(waiting), []
    game, checkpoint = setup.start(seed), None

    def note_partings() -> None:
        acted = stored(game, "acted") or {}
        for trick, side in [*waiting]:
            if any(land in acted.get(trick, ()) for land in side):
                waiting.remove((trick, side))
                partings[trick, side] = checkpoint

    for _ in setup.play(game):
        if waiting and game.turn % STRIDE == 0:
            note_partings()
            checkpoint = game.blueprint()
    note_partings()
    return Ordinary(watched(game), ending(game), partings)
