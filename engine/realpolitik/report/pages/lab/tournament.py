"""The page of `tournament`."""

from collections.abc import Iterator
from itertools import combinations

from markupsafe import Markup

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Entrant, Rate, Tournament
from realpolitik.report.figures import number, percent
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.markup import gallery, headline, note, section, table

_MOST_SEATS = 12
_NO_BONUS = {"population_increase": 1, "money_increase": 1, "upgrade_province": 0}


def parts(result: Tournament) -> Iterator[Markup]:
    ranked = sorted(result.ais, key=lambda name: -result.ais[name].share)
    fair = 1 / len(ranked)
    rows = [
        (
            name,
            *charts.rate_cells(
                Rate(entrant.wins, result.games, entrant.share, entrant.interval), mark=fair
            ),
            number(entrant.score.mean),
        )
        for name, entrant in ((name, result.ais[name]) for name in ranked)
    ]
    played = f"{counted(result.games, 'game')} on {counted(result.runs, 'seed')}, seats rotated."
    yield section(
        "Who wins",
        headline(_verdict(result, ranked), played),
        table(("AI", "Wins", "", "", "Mean score"), rows),
        note(f"The line marks an equal share, {percent(fair)}."),
        *(_bonuses(result.ais[name]) for name in ranked),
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
    is_clear = all(first.interval.low > entrant.interval.high for entrant in rest)
    return f"{ranked[0]} wins most." if is_clear else "No clear winner."


def _bonuses(entrant: Entrant) -> Markup | None:
    given = [
        f"{name} {bonus:g}"
        for name, bonus in entrant.bonuses.items()
        if bonus != _NO_BONUS.get(name)
    ]
    return note(f"{entrant.ai} plays with bonuses: {', '.join(given)}.") if given else None


def _head_to_head(result: Tournament, ranked: list[str]) -> Markup:
    rows = [
        (f"{one} above {other}", *charts.rate_cells(rate, mark=0.5))
        for one, other in combinations(ranked, 2)
        if (rate := result.ais[one].against.get(other))
    ]
    return section("Head to head", table(("Who finishes higher", "Games", "", ""), rows))
