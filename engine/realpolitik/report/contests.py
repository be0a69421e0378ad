"""The reports of tournaments and of tuning."""

from collections.abc import Mapping

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Entrant, Tournament, Tuning
from realpolitik.lab.studies.batch import as_typed
from realpolitik.report import figures
from realpolitik.report.figures import SPREAD_COLUMNS, number, percent, percent_span, share, spread
from realpolitik.report.sheet import Sheet, Whisker, rate_cells
from realpolitik.world.pieces import Bonuses

MOST_SEATS_SHOWN = 12
MOST_TRIALS_SHOWN = 5


def tell_tournament(sheet: Sheet, result: Tournament) -> None:
    sheet.begin(result, f"{counted(result.games, 'game')} on {counted(result.runs, 'seed')}")
    if result.failures:
        sheet.say("So that the seats stay even, they leave out those seeds' other games too.")
    if not result.runs:
        return
    ranked = dict(sorted(result.ais.items(), key=lambda entry: -entry[1].share))
    fair = 1 / len(ranked)
    rows = [
        (
            name,
            f"{round(entrant.wins, 1):,g}",
            percent(entrant.share),
            percent_span(entrant.interval),
            Whisker(entrant.share, entrant.interval, mark=fair),
            number(entrant.score.mean),
            f"{number(entrant.seconds_per_turn * 1000)} ms",
            _bonuses(entrant.bonuses),
        )
        for name, entrant in ranked.items()
    ]
    sheet.section("Who wins", f"The seats rotate. The line marks an equal share, {percent(fair)}.")
    sheet.table(
        ("AI", "Wins ", "Share ", "95% interval ", "", "Score ", "A turn ", "Bonuses"), rows
    )
    if len(ranked) > 1:
        duels = [(name, *(_duel(ranked[name], other) for other in ranked)) for name in ranked]
        title = "Head to head: how often the row's best land finishes above the column's"
        sheet.table(("", *(f"{name} " for name in ranked)), duels, title)
    for name, entrant in ranked.items():
        sheet.chart(f"The final score of {name}", entrant.score, "mean score")

    sheet.section("Seats", "A seat that mostly wins, whoever plays it, hides the AIs' merits.")
    best = sorted(result.seats.items(), key=lambda entry: -entry[1].share)[:MOST_SEATS_SHOWN]
    seats = [(result.names[land], *rate_cells(wins)) for land, wins in best]
    sheet.table(("Seat", "Wins (95% interval) ", ""), seats)
    if (theirs := 1 - sum(entrant.share for entrant in ranked.values())) > 1e-9:
        sheet.say(f"Lands that no entrant plays won {percent(theirs)}.", "dim")

    (leader, first), *rest = ranked.items()
    if result.best:
        after = counted(result.runs, "seed")
        sheet.headline(f"{result.best} is best:", f"that was clear after {after}.")
        sheet.say("Stopping at a lead flatters the leader's share a little.", "dim")
    elif result.sequential:
        sheet.headline("Inconclusive:", "the seeds ran out before one was clearly best.")
    elif rest:
        is_clear = all(first.interval.low > entrant.interval.high for _, entrant in rest)
        sheet.headline(f"{leader} wins most." if is_clear else "No clear winner.")


def _duel(entrant: Entrant, other: str) -> str:
    rate = entrant.against.get(other)
    return share(rate) if rate and rate.runs else "-"


def _bonuses(bonuses: Mapping[str, float]) -> str:
    plain = Bonuses().as_factors()
    given = (f"{name} {factor:g}" for name, factor in bonuses.items() if factor != plain[name])
    return ", ".join(given) or "none"


def tell_tuning(sheet: Sheet, result: Tuning) -> None:
    target, interval = result.target, result.tuned.interval
    sheet.begin(result, counted(len(result.trials), "trial"))
    aim = "as high as it goes" if target is None else f"at {number(target)}"
    sheet.say(f"Wanted: {result.goal}, {aim}")
    played = [(trial.value, trial.settings) for trial in result.trials if trial.value is not None]
    played.sort(key=lambda trial: -trial[0] if target is None else abs(trial[0] - target))
    rows = [(*map(as_typed, settings.values()), number(value)) for value, settings in played]
    columns = (*(f"{key} " for key in result.best.settings), "Mean ")
    sheet.table(columns, rows[:MOST_TRIALS_SHOWN], "The best trials")
    title = f"On seeds that the search never saw: {figures.seed_spans(result.fresh_seeds)}"
    checks = [("tuned", *spread(result.tuned)), ("untuned", *spread(result.untuned))]
    sheet.table(("", *SPREAD_COLUMNS), checks, title)
    if target is not None and interval and not interval.low <= target <= interval.high:
        sheet.say("That misses the target: try more seeds, more trials or other ranges.")
    if result.path:
        sheet.heading(f"Wrote {result.path}; use it with --mod.")
