"""The page of `odds`."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Odds
from realpolitik.report.figures import percent, percent_span, some_seeds
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.charts import Point
from realpolitik.report.pages.lab.markup import gallery, headline, note, section, tag


def parts(result: Odds) -> Iterator[Markup]:
    interval = percent_span(result.interval)
    early = "It stopped once it had enough examples, which tends to overstate the chance."
    yield section(
        "The chance that this comes true",
        tag("pre", result.when),
        headline(
            percent(result.chance),
            f"({interval}), in {result.hits:,} of {counted(result.runs, 'game')}",
        ),
        charts.whisker(result.chance, result.interval, Scale(0, 1, ())),
        tag("div", tag("span", "0%"), tag("span", "100%"), class_="ends faint"),
        note(early) if result.stopped_early and not result.within else None,
    )
    if result.hits:
        first = charts.histogram("The turn in which it first comes true", result.turn, "turn")
        yield section("When", gallery([_by_turn(result), first]))
    yield section(
        "Seeds to look at",
        _seeds("It comes true in", result.seeds, result.hits),
        _seeds("It does not in", result.misses, result.runs - result.hits),
        _example(result),
    )


def _by_turn(result: Odds) -> Markup:
    start, so_far = result.first_turn - 1, 0
    points = [Point(start, 0)]
    for turn, games in sorted(result.hits_by_turn.items()):
        so_far += games
        points.append(Point(turn, so_far / result.runs))
    points.append(Point(result.last_turn, so_far / result.runs))
    turns = Scale.over((start, result.last_turn), whole=True)
    return charts.curves("The chance by each turn", [("", points)], turns, "turn", True, True)


def _seeds(words: str, seeds: Sequence[int], total: int) -> Markup | None:
    return tag("p", tag("b", words), f" {some_seeds(seeds, total)}.") if seeds else None


def _example(result: Odds) -> Markup | None:
    if not result.seeds:
        return None
    turns = str(result.last_turn - result.first_turn + 1)
    stop = ("--turns", turns, "--until", result.when, "--html", "replay.html")
    command = result.blueprint.command("run", "--seed", str(result.seeds[0]), *stop)
    return tag("pre", command, class_="command") if command else None
