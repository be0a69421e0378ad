"""The commands `why`, which the console has too, and `odds`."""

import re
from collections.abc import Callable

from realpolitik.cli.play import words
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell
from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.game.sentences import counted
from realpolitik.report import terminal
from realpolitik.rules.knowledge import Sight

WHY_USAGE = "why LAND [OTHER] [TURN]"
ODDS_TURNS, ODDS_GAMES = 20, 100


def why(session: Session, text: str) -> None:
    """What a land did and did not do, and why.

    It explains the last turn, unless you name another. OTHER narrows it to one other land. Only
    with `--open` does it tell another land's reasons.
    """
    explain(session.game, text, "end", lambda _: session.game.blueprint(), session.sight)


def explain(
    game: Game,
    text: str,
    advance: str,
    as_played: Callable[[int], Blueprint],
    sight: Sight | None = None,
) -> None:
    """`advance` is the command that plays a turn. `as_played` gives the game that played one."""
    from realpolitik import lab
    from realpolitik.lab.explain import for_seat
    from realpolitik.report import reasons

    given = words.split(text)
    turn = words.take_number(given, game.turn)
    land, *other = words.take_lands(game, given, 1, 2, WHY_USAGE)
    if game.turn < game.scenario.first_turn:
        raise ScenarioError(f"no turn has been played yet; `{advance}` plays one")
    if turn > game.turn:
        raise ScenarioError(f"turn {turn} has not been played yet; the last was {game.turn}")
    if sight and sight.viewer:
        for_seat.check_own(land, [sight.viewer.id])
    told = lab.why(as_played(turn), land, other[0] if other else None, turn=turn)
    reasons.show(for_seat.as_known(told, sight) if sight and sight.viewer else told)


def odds(session: Session, text: str) -> None:
    """The chance of something, if you do nothing more.

    It plays the next 20 turns, or TURNS, 100 times with other dice, from what you know.
    CONDITION is Lua, as in:

      odds 30 relation("spain", "portugal") == "war"
    """
    from realpolitik import lab
    from realpolitik.cli.shared import lab_options
    from realpolitik.report import figures

    # A number is TURNS unless an operator follows it.
    leading = re.match(r"([0-9]{1,9})\s+(?=[\w(#])", text)
    turns, condition = (int(leading[1]), text[leading.end() :]) if leading else (ODDS_TURNS, text)
    if not condition:
        example = f'odds #land("{session.player}").provinces < 3'
        raise ScenarioError(f"give a condition, as in: {example}")
    with lab_options.playing(f"1..{ODDS_GAMES}", turns, None, None) as options:
        found = lab.odds(session.seat.fork().blueprint(), condition, **options)
    if found.failures:
        terminal.say(*figures.failure_lines(found.failures), style="yellow")
    if found.runs:
        tell(
            f"{figures.percent(found.chance)} by turn {found.last_turn}, "
            f"if you give no more orders: {found.hits} of {counted(found.runs, 'game')} "
            f"(95% interval {figures.percent_span(found.interval)})."
        )
    if found.hits:
        tell(f"It comes around turn {found.turn.mean:.0f}, and as early as {found.turn.least:.0f}.")
