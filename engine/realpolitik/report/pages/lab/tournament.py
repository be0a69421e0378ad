"""The page of `tournament`."""

from collections.abc import Iterator

from realpolitik.lab.results import Entrant, Rate, Tournament
from realpolitik.report.figures import number, percent, percent_span
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.markup import (
    Markup,
    gallery,
    headline,
    note,
    section,
    table,
)
from realpolitik.report.sentences import counted

_MOST_SEATS = 12
_NO_BONUS = {"population_increase": 1, "money_increase": 1, "upgrade_province": 0}


def parts(result: Tournament) -> Iterator[Markup]:
    ranked = sorted(result.ais, key=lambda name: -result.ais[name].share)
    fair = 1 / len(ranked)
    rows = [
        (
            name,
            *charts.rate_cells(Rate(it.wins, result.games, it.share, it.interval), mark=fair),
            number(it.score.mean),
            _bonuses(it),
        )
        for name, it in ((name, result.ais[name]) for name in ranked)
    ]
    played = f"{counted(result.games, 'game')} on {counted(result.runs, 'seed')}, seats rotated."
    yield section(
        "Who wins",
        headline(_verdict(result, ranked), played),
        table(("AI", "Wins", "", "", "Mean score", "Bonuses"), rows),
        note(f"The line marks an equal share, {percent(fair)}."),
    )
    yield _head_to_head(result, ranked)
    scores = (charts.histogram(name, result.ais[name].score, "mean score") for name in ranked)
    yield section("Final scores", gallery(scores))
    seats = sorted(result.seats.items(), key=lambda entry: -entry[1].share)[:_MOST_SEATS]
    listed = [(result.names[key], *charts.rate_cells(rate)) for key, rate in seats]
    told = note("Wins by land, whoever plays it. A seat that mostly wins hides the AIs' merits.")
    yield section("Seats", told, table(("Land", "Wins", "", ""), listed))


def _verdict(result: Tournament, ranked: list[str]) -> str:
    if result.sequential:
        return f"{result.best} is best." if result.best else "The test found no best."
    first, *rest = (result.ais[name] for name in ranked)
    is_clear = all(first.interval.low > it.interval.high for it in rest)
    return f"{ranked[0]} wins most." if is_clear else "No clear winner."


def _bonuses(entrant: Entrant) -> str:
    given = {name: it for name, it in entrant.bonuses.items() if it != _NO_BONUS.get(name)}
    return ", ".join(f"{name} {value:g}" for name, value in given.items()) or "none"


def _head_to_head(result: Tournament, ranked: list[str]) -> Markup:
    def cell(one: str, other: str) -> Markup | None:
        if not (rate := result.ais[one].against.get(other)):
            return None
        hint = f"{one} above {other}: {percent_span(rate.interval)}"
        colour = "45 108 166" if rate.share >= 0.5 else "179 54 43"
        return charts.shaded(f"{100 * rate.share:.0f}", abs(rate.share - 0.5) * 1.8, hint, colour)

    told = note("Percent of games in which the AI of the row finishes above that of the column.")
    return section("Head to head", told, charts.grid({it: it for it in ranked}, ranked, cell))
