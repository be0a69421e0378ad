"""The page of `compare`."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from realpolitik.game import Game
from realpolitik.game.sentences import counted, sentence
from realpolitik.lab.results import Comparison, Difference, Interval, Parting, Story
from realpolitik.report.comparisons import too_few_seeds
from realpolitik.report.figures import number
from realpolitik.report.pages.lab import charts
from realpolitik.report.pages.lab.axes import Scale
from realpolitik.report.pages.lab.markup import gallery, headline, note, section, table, tag
from realpolitik.world.events import Event

_MOST_LANDS = 12
_VERDICTS = {
    "identical": "The variant changes nothing.",
    "different": "The variant makes a difference.",
    "inconclusive": "These seeds cannot tell the two apart.",
}


def parts(result: Comparison) -> Iterator[Markup]:
    same = f"{counted(result.runs, 'seed')} played both ways, {result.identical:,} of them alike."
    yield section(
        "The variant",
        tag("pre", result.changes, class_="command"),
        headline(_VERDICTS[result.verdict], same),
        note(
            "The upright line marks no change. The more rows a table has, the wider its intervals "
            "are, so that luck alone seldom moves any of them off the line."
        ),
        note(
            "A verdict needs an interval that is clear of the line, and also enough seeds that "
            "differ: a few can all lean one way by luck, as coins can."
        ),
    )
    if result.metrics:
        changes = (
            charts.histogram(f"{name}: variant less base", difference.change, "change")
            for name, difference in result.metrics.items()
        )
        yield section("Metrics", _differences("Metric", result.metrics.items()), gallery(changes))
    yield _lands(result)
    yield section("Events in a game", _differences("Event", result.events.items()))
    if result.story and result.story.parting:
        when = charts.histogram("The turn in which they part", result.parting_turn, "turn")
        story = _story(result, result.story, result.story.parting)
        yield section("Where the histories part", gallery([when, story]))


def _differences(
    heading: str, entries: Iterable[tuple[str, Difference]], is_share: bool = False
) -> Markup:
    def shown(value: float | None, sign: str = "") -> str:
        return f"{number(100 * value, sign)}%" if is_share and value else number(value, sign)

    rows = []
    for name, difference in entries:
        interval = difference.interval
        if interval and is_share:
            interval = Interval(max(-1, interval.low), min(1, interval.high))
        # Each row has a scale of its own, since rows differ in their units.
        reach = max(map(abs, (difference.change.mean or 0, *(interval or ())))) or 1
        is_clear = difference.verdict in ("higher", "lower")
        verdict = (
            tag("b", difference.verdict)
            if is_clear
            else tag("span", difference.verdict, class_="faint")
        )
        doubt = too_few_seeds(difference)
        rows.append(
            (
                name,
                shown(difference.base.mean),
                shown(difference.variant.mean),
                shown(difference.change.mean, "+"),
                tag("span", " to ".join(shown(end, "+") for end in interval or ()), class_="faint"),
                charts.whisker(difference.change.mean, interval, Scale(-reach, reach, ()), mark=0),
                tag("span", verdict, doubt and tag("small", doubt, class_="faint")),
            )
        )
    columns = (heading, "Base", "Variant", "Change", "Interval", "Against no change", "Verdict")
    return table(columns, rows, "changes")


def _lands(result: Comparison) -> Markup:
    def weight(entry: tuple[str, Difference]) -> tuple[bool, float]:
        return entry[1].verdict not in ("higher", "lower"), -abs(entry[1].change.mean or 0)

    tables: list[Markup] = []
    for figure in ("score", "wins", "survival"):
        entries = [(result.names[key], figures[figure]) for key, figures in result.lands.items()]
        moved = sorted((entry for entry in entries if entry[1].verdict != "same"), key=weight)
        if moved:
            listed = _differences(figure.capitalize(), moved[:_MOST_LANDS], figure != "score")
            is_folded = tables and not any(
                difference.verdict in ("higher", "lower") for _, difference in moved
            )
            label = tag("summary", f"{figure.capitalize()}: no clear change")
            tables.append(tag("details", label, listed) if is_folded else listed)
    which = f"The {_MOST_LANDS} that change most." if len(result.lands) > _MOST_LANDS else ""
    return section("Lands", note(which if tables else "No land fares differently."), *tables)


def _line(game: Game, event: Event) -> str:
    return f"{sentence(game, event)} (turn {event.turn})"


def _story(result: Comparison, story: Story, parting: Parting) -> Markup:
    base, variant = (
        Game(blueprint, output=lambda _: None)
        for blueprint in (result.blueprint, result.variant_blueprint)
    )
    lines = [note(_line(base, event)) for event in parting.shared]
    for side, game, event in (("Base", base, parting.base), ("Variant", variant, parting.variant)):
        if parting.base or parting.variant:
            told = _line(game, event) if event else "nothing more happens."
            lines.append(tag("p", tag("b", f"{side}: "), told))
    for land, figures in list(parting.standings.items())[:3]:
        changes = (f"{name} {one:,} against {other:,}" for name, (one, other) in figures.items())
        lines.append(tag("p", tag("b", f"{result.names[land]}: "), ", ".join(changes)))
    caption = tag("figcaption", f"Seed {story.seed} parts in turn {parting.turn}")
    both = note(f"With --seed {story.seed} in place of --seeds, this page shows both maps.")
    return tag("figure", caption, *lines, both if result.runs > 1 else None)
