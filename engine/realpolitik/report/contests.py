"""The results of tournaments and of tuning, in a terminal."""

from collections.abc import Mapping

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Tournament, Tuning
from realpolitik.lab.studies.batch import as_typed
from realpolitik.report import figures, terminal
from realpolitik.report.figures import SPREAD_COLUMNS, number, percent, percent_span, share, spread
from realpolitik.report.studies import show_heading, show_table
from realpolitik.support.escaping import one_line
from realpolitik.world.pieces import Bonuses

MOST_SEATS_SHOWN = 12
MOST_TRIALS_SHOWN = 5


def show_tournament(result: Tournament) -> None:
    show_heading(result, f"{counted(result.games, 'game')} on {counted(result.runs, 'seed')}")
    if result.failures:
        terminal.say("So that the seats stay even, they leave out those seeds' other games too.")
    if not result.runs:
        return
    ranked = dict(sorted(result.ais.items(), key=lambda entry: -entry[1].share))
    rows = [
        (
            name,
            f"{round(entrant.wins, 1):,g}",
            percent(entrant.share),
            percent_span(entrant.interval),
            number(entrant.score.mean),
            f"{number(entrant.seconds_per_turn * 1000)} ms",
            _bonuses(entrant.bonuses),
        )
        for name, entrant in ranked.items()
    ]
    show_table(("AI", "Wins ", "Share ", "95% interval ", "Score ", "A turn ", "Bonuses"), rows)
    if len(ranked) > 1:
        duels = [
            (
                name,
                *(
                    share(entrant.against[to]) if to != name and entrant.against[to].runs else "-"
                    for to in ranked
                ),
            )
            for name, entrant in ranked.items()
        ]
        title = "Head to head: how often the row's best land finishes above the column's"
        show_table(("", *(f"{name} " for name in ranked)), duels, title)
    seats = sorted(result.seats.items(), key=lambda entry: -entry[1].share)[:MOST_SEATS_SHOWN]
    show_table(
        ("Seat", "Wins (95% interval) "), [(result.names[land], share(n)) for land, n in seats]
    )
    if (theirs := 1 - sum(entrant.share for entrant in ranked.values())) > 1e-9:
        terminal.say(f"Lands that no entrant plays won {percent(theirs)}.", style="dim")
    if result.best:
        clear = f"{result.best} is best: that was clear after {counted(result.runs, 'seed')}."
        terminal.say("", one_line(clear), style="bold")
        terminal.say("Stopping at a lead flatters the leader's share a little.", style="dim")
    elif result.sequential:
        terminal.say(
            "", "Inconclusive: the seeds ran out before one was clearly best.", style="bold"
        )


def _bonuses(bonuses: Mapping[str, float]) -> str:
    plain = Bonuses().as_factors()
    return (
        ", ".join(f"{name} {factor:g}" for name, factor in bonuses.items() if factor != plain[name])
        or "none"
    )


def show_tuning(result: Tuning) -> None:
    show_heading(result, counted(len(result.trials), "trial"))
    aim = "as high as it goes" if result.target is None else f"at {number(result.target)}"
    terminal.say(one_line(f"Wanted: {result.goal}, {aim}"))
    played = [(trial.value, trial.settings) for trial in result.trials if trial.value is not None]
    played.sort(
        key=lambda trial: -trial[0] if result.target is None else abs(trial[0] - result.target)
    )
    rows = [(*map(as_typed, settings.values()), number(value)) for value, settings in played]
    columns = (*(f"{key} " for key in result.best.settings), "Mean ")
    show_table(columns, rows[:MOST_TRIALS_SHOWN], "The best trials")
    title = f"On seeds that the search never saw: {figures.seed_spans(result.fresh_seeds)}"
    checks = [("tuned", *spread(result.tuned)), ("untuned", *spread(result.untuned))]
    show_table(("", *SPREAD_COLUMNS), checks, title)
    interval = result.tuned.interval
    if (
        result.target is not None
        and interval
        and not interval.low <= result.target <= interval.high
    ):
        terminal.say("That misses the target: try more seeds, more trials or other ranges.")
    if result.path:
        terminal.say("", one_line(f"Wrote {result.path}; use it with --mod."), style="bold")
