"""The odds of something, from where a played game stands."""

from realpolitik.cli.play.telling import tell
from realpolitik.cli.shared import lab_options
from realpolitik.game import Game
from realpolitik.game.sentences import counted
from realpolitik.lab.studies import odds as chances
from realpolitik.report import figures, terminal


def show_odds(game: Game, condition: str, turns: int, games: int) -> None:
    with lab_options.playing(f"1..{games}", turns, None, None) as options:
        odds = chances.odds(game.blueprint(), condition, **options)
    if odds.failures:
        terminal.say(*figures.failure_lines(odds.failures), style="yellow")
    if odds.runs:
        tell(
            f"{figures.percent(odds.chance)} by turn {odds.last_turn}, if you give no more orders: "
            f"{odds.hits} of {counted(odds.runs, 'game')} "
            f"(95% interval {figures.percent_span(odds.interval)})."
        )
    if odds.hits:
        tell(f"It comes around turn {odds.turn.mean:.0f}, and as early as {odds.turn.least:.0f}.")
