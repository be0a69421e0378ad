"""`why LAND [OTHER] [TURN]`, as it is typed in `play` and in the console."""

from collections.abc import Callable

from realpolitik.cli.play import words
from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.rules.knowledge import Sight

ARGUMENTS = "LAND [OTHER] [TURN]"


def show(
    game: Game,
    given: list[str],
    advance: str,
    as_played: Callable[[int], Blueprint],
    sight: Sight | None = None,
) -> None:
    """`advance` is the command that plays a turn. `as_played` gives the game that played one."""
    from realpolitik import lab
    from realpolitik.lab.explain import for_seat
    from realpolitik.report import reasons

    turn = words.take_number(given, game.turn)
    land, *other = words.take_lands(game, given, 1, 2, f"why {ARGUMENTS}")
    if game.turn < game.scenario.first_turn:
        raise ScenarioError(f"no turn has been played yet; `{advance}` plays one")
    if turn > game.turn:
        raise ScenarioError(f"turn {turn} has not been played yet; `odds` looks ahead")
    if sight and sight.viewer:
        for_seat.check_own(land, [sight.viewer.id])
    told = lab.why(as_played(turn), land, other[0] if other else None, turn=turn)
    reasons.show(for_seat.as_known(told, sight) if sight and sight.viewer else told)
