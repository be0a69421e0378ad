"""The report of a game against its variant."""

import math
from collections.abc import Mapping

from realpolitik.game import sentences
from realpolitik.game.sentences import counted
from realpolitik.lab.results import Comparison, Difference, Parting, Story
from realpolitik.lab.studies.compare import side_by_side
from realpolitik.lab.workers.setups import Setup
from realpolitik.report.figures import number, span
from realpolitik.report.sheet import Row, Sheet, Whisker

#: Past this many, a table keeps to the rows that changed most.
MOST_ROWS = 12
COLUMNS = ("Base ", "Variant ", "Change ", "Interval ", "Against no change", "Verdict")
LEGEND = (
    "The upright line marks no change. The more rows a table has, the wider its intervals are, so "
    "that luck alone seldom moves any of them off the line. A verdict also needs enough seeds that "
    "differ: a few can all lean one way by luck, as coins can."
)


def tell_comparison(sheet: Sheet, comparison: Comparison) -> None:
    story = comparison.story
    is_single = comparison.runs + len(comparison.failures) == 1
    extent = f"seed {story.seed}" if story and is_single else counted(comparison.runs, "seed")
    sheet.begin(comparison, extent)
    sheet.command(comparison.changes or "the same game", label="Variant:")
    if story:
        (_tell_story if is_single else _tell_differences)(sheet, comparison, story)


def _tell_story(sheet: Sheet, comparison: Comparison, story: Story) -> None:
    if story.parting:
        _tell_parting(sheet, comparison, story.parting, story.seed)
        _tell_endings(sheet, comparison, story)
    else:
        sheet.headline("The two histories are identical.")
    rows = [_row(name, metric)[:4] for name, metric in comparison.metrics.items()]
    sheet.table(("Metric", *COLUMNS[:3]), rows)
    if story.parting:
        sheet.say("One seed is one story; --seeds 1..100 tells if it matters.", "dim")


def _tell_parting(sheet: Sheet, comparison: Comparison, parting: Parting, seed: int) -> None:
    blueprints = (comparison.blueprint, comparison.variant_blueprint)
    base, variant = (Setup(blueprint).sample([seed]) for blueprint in blueprints)
    sheet.heading(f"The histories part in turn {parting.turn}.")
    for land, changes in list(parting.standings.items())[:3]:
        said = (f"{name} {ours:,} -> {theirs:,}" for name, (ours, theirs) in changes.items())
        sheet.say(f"{comparison.names[land]}, base -> variant: {', '.join(said)}", depth=1)
    if not parting.base and not parting.variant:
        sheet.say("Their events are the same throughout.")
        return
    if parting.shared:
        sheet.say("The last events that they share:", "dim")
    for event in parting.shared:
        sheet.say(f"both     {sentences.line(base, event)}", "dim", depth=1)
    sheet.say("The first events that differ:")
    for side, game, first in (("base", base, parting.base), ("variant", variant, parting.variant)):
        told = sentences.line(game, first) if first else "Nothing that the other lacks."
        sheet.say(f"{side:<9}{told}", depth=1)


def _tell_endings(sheet: Sheet, comparison: Comparison, story: Story) -> None:
    ends = side_by_side(story.base["lands"], story.variant["lands"])
    changed = [land for land, (ours, theirs) in ends.items() if ours != theirs]
    changed.sort(key=lambda land: -abs(ends[land][0]["score"] - ends[land][1]["score"]))

    def cell(land: str, figure: str) -> str:
        ours, theirs = (end[figure] for end in ends[land])
        return f"{ours:,}" if ours == theirs else f"{ours:,} -> {theirs:,}"

    shown = ("score", "provinces", "army", "gold")
    rows = [(comparison.names[land], *(cell(land, figure) for figure in shown)) for land in changed]
    headings = ("Land", *(f"{figure.capitalize()} " for figure in shown))
    sheet.table(headings, rows, "How they end, base -> variant", MOST_ROWS)
    sides = zip(("The base", "The variant"), (story.base, story.variant), story.wars, strict=True)
    for side, end, wars in sides:
        winner = f"{comparison.names[end['winner']]} wins" if end["winner"] else "no winner"
        sheet.say(f"{side} ends in turn {end['turn']}, after {counted(wars, 'war')}: {winner}.")


def _tell_differences(sheet: Sheet, comparison: Comparison, story: Story) -> None:
    if story.parting:
        sheet.say(
            f"The histories part in {comparison.runs - comparison.identical:,} of them, on average "
            f"in turn {comparison.parting_turn.mean:,.0f}; --seed {story.seed} shows one."
        )
        sheet.chart("The turn in which they part", comparison.parting_turn, "turn")
        if folded := sheet.fold(f"Where they part in seed {story.seed}"):
            _tell_parting(folded, comparison, story.parting, story.seed)
    of_lands = {
        f"{comparison.names[land]} {figure}": difference
        for land, differences in comparison.lands.items()
        for figure, difference in differences.items()
    }
    sheet.section("Lands and events", LEGEND)
    for heading, table in (("Lands", of_lands), ("Events in a game", comparison.events)):
        changed = [name for name in table if sheet.everything or table[name].verdict != "same"]
        changed.sort(key=lambda name: -_clarity(table[name]))
        _tell_table(sheet, heading, {name: table[name] for name in changed}, MOST_ROWS)
    if comparison.metrics:
        sheet.section("Metrics")
    _tell_table(sheet, "Metric", comparison.metrics, None)
    for name, difference in comparison.metrics.items():
        sheet.chart(f"{name}: variant less base", difference.change, "change")
    sheet.headline(f"Verdict: {comparison.verdict}.", _meaning(comparison))


def _clarity(difference: Difference) -> float:
    change = difference.change
    return abs(change.mean or 0) / (change.deviation or 1e-9)


def _row(name: str, difference: Difference) -> Row:
    change, interval = difference.change.mean, difference.interval
    # Each row has a scale of its own, since rows differ in their units.
    reach = max(map(abs, (change or 0, *(interval or ())))) or 1
    return (
        name,
        number(difference.base.mean),
        number(difference.variant.mean),
        number(change, "+"),
        span(interval, "+"),
        Whisker(change, interval, (-reach, reach), mark=0),
        difference.verdict,
    )


def _tell_table(
    sheet: Sheet, heading: str, differences: Mapping[str, Difference], most: int | None
) -> None:
    sheet.table((heading, *COLUMNS), [_row(*entry) for entry in differences.items()], most=most)
    for name, difference in list(differences.items())[:most]:
        if doubt := _too_few_seeds(difference):
            sheet.say(f"{name}: {doubt}.", "dim")
        if difference.change.missing:
            left_out = counted(difference.change.missing, "seed")
            sheet.say(f"The change in {name} leaves out {left_out} that gave nil.")


def _too_few_seeds(difference: Difference) -> str | None:
    """Why a row whose interval is clear of 0 has no verdict, and what would give it one."""
    interval, differing, needed = difference.interval, difference.differing, difference.needed
    is_clear = interval and (interval.low > 0 or interval.high < 0)
    if difference.verdict != "inconclusive" or not is_clear or not differing:
        return None
    enough = math.ceil(needed * (difference.change.runs + difference.change.missing) / differing)
    differ = "1 seed differs" if differing == 1 else f"{differing:,} seeds differ"
    return f"{differ}, and {needed} must; about {enough:,} seeds would settle it"


def _meaning(comparison: Comparison) -> str:
    judged = "a metric" if comparison.metrics else "a figure"
    if comparison.verdict == "identical":
        return "The variant changes nothing in any seed."
    if comparison.verdict == "different":
        return f"The variant moves {judged} by more than luck explains."
    sharper = "more seeds" if comparison.metrics else "more seeds, or one --metric,"
    return f"Luck could explain every change seen; {sharper} may tell."
