"""Playing a trick: half of the lands play it, and then the other half, beside the ordinary game."""

from collections.abc import Container, Sequence

from msgspec import Struct

from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.auditing.auditor import NAME, Watched, stored, watched
from realpolitik.lab.workers.setups import LabGame, Setup, digest
from realpolitik.world.ruleset import IDLE_AI

Side = tuple[str, ...]

#: Turns between the checkpoints from which a trick's game may go on.
STRIDE = 10


class Ending(Struct, frozen=True):
    #: If a mod has ended the game, those who won it have all the score.
    scores: dict[str, int]
    #: Several if they tie.
    winners: list[str]
    #: Equal for two games of one seed that went alike.
    course: str

    def share(self, side: Side) -> float:
        return sum(self.scores[land] for land in side) / max(1, sum(self.scores.values()))

    def win(self, side: Side) -> float:
        return sum(land in side for land in self.winners) / len(self.winners)


def ending(game: LabGame) -> Ending:
    lands = game.lands.values()
    ranks = game.ranks()
    top = max(ranks.values())
    winners = [land for land, rank in ranks.items() if rank == top]
    return Ending(
        {
            land.id: int(land.id in winners) if game.world.ending else max(0, land.score)
            for land in lands
        },
        winners,
        digest((len(game.world.events), [land.standing() for land in lands])),
    )


def seats(game: Game, entrants: Container[str]) -> list[str]:
    """A trick is added to an AI, so only a land that has one, or an entrant, can play it."""
    return [
        land.id
        for land in game.lands.values()
        if land.alive and (land.ai != IDLE_AI or land.id in entrants)
    ]


def sides(lands: Sequence[str], seed: int) -> list[Side]:
    """Dealt afresh for each seed. Each land is on one side, so no seat is favoured."""
    dealt = sorted(lands, key=lambda land: digest((seed, land)))
    return [tuple(sorted(half)) for half in (dealt[::2], dealt[1::2]) if half]


def cheating(setup: Setup, trick: str, side: Side) -> Setup:
    return setup.amend(settings={f"{NAME}.trick": trick, f"{NAME}.tricksters": list(side)})


class Ordinary(Struct, frozen=True):
    watched: Watched
    ending: Ending
    #: For each trick and side that would have acted, the game at some turn before that; None is
    #: its start. For the others, the game with the trick is this game.
    partings: dict[tuple[str, Side], Blueprint | None]


def watch(setup: Setup, tricks: Sequence[str], seed: int, sides: list[Side]) -> Ordinary:
    """The game without a trick: what the checks saw, and when each trick would first have acted."""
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


def play(setup: Setup, seed: int, trick: str, side: Side, shared: Blueprint | None) -> Ending:
    """`shared` is the ordinary game, at a turn before the trick would first have acted in it."""
    if shared:
        setup = Setup(shared, setup.turns and setup.turns - shared.turn + setup.blueprint.turn)
    idle = {f"{NAME}.rehearsed": [], f"{NAME}.watching": False}
    setup = cheating(setup, trick, side).amend(settings=idle)
    return ending(setup.finish(LabGame(setup.blueprint, seed=None if shared else seed)))
