"""A game against its variant, in a terminal."""

import math
from collections.abc import Mapping

from realpolitik.game import sentences
from realpolitik.game.sentences import counted
from realpolitik.lab.results import Comparison, Difference, Parting, Story
from realpolitik.lab.studies.compare import side_by_side
from realpolitik.lab.workers.setups import Setup
from realpolitik.report import terminal
from realpolitik.report.figures import number, span
from realpolitik.report.studies import show_heading, show_table
from realpolitik.support.escaping import one_line

#: Past this many, a table keeps to the rows that changed most.
MOST_ROWS = 12


def show_comparison(comparison: Comparison, everything: bool = False) -> None:
    story = comparison.story
    is_single = comparison.runs + len(comparison.failures) == 1
    extent = f"seed {story.seed}" if story and is_single else counted(comparison.runs, "seed")
    show_heading(comparison, extent)
    terminal.say(one_line(f"Variant: {comparison.changes or 'the same game'}"))
    if not story:
        return
    if is_single:
        _show_story(comparison, story, everything)
    else:
        _show_differences(comparison, story, everything)


def _show_story(comparison: Comparison, story: Story, everything: bool) -> None:
    if story.parting:
        _show_parting(comparison, story.parting, story.seed)
        _show_endings(comparison, story, everything)
    else:
        terminal.say("", "The two histories are identical.", style="bold")
    if comparison.metrics:
        rows = [
            (
                name,
                number(metric.base.mean),
                number(metric.variant.mean),
                number(metric.change.mean, "+"),
            )
            for name, metric in comparison.metrics.items()
        ]
        show_table(("Metric", "Base ", "Variant ", "Change "), rows)
    if story.parting:
        terminal.say("", "One seed is one story; --seeds 1..100 tells if it matters.", style="dim")


def _show_parting(comparison: Comparison, parting: Parting, seed: int) -> None:
    blueprints = (comparison.blueprint, comparison.variant_blueprint)
    base, variant = (Setup(blueprint).sample([seed]) for blueprint in blueprints)
    terminal.say("", f"The histories part in turn {parting.turn}.", style="bold")
    for land, changes in list(parting.standings.items())[:3]:
        said = (f"{name} {ours:,} -> {theirs:,}" for name, (ours, theirs) in changes.items())
        terminal.say(one_line(f"  {comparison.names[land]}, base -> variant: {', '.join(said)}"))
    if not parting.base and not parting.variant:
        terminal.say("Their events are the same throughout.")
        return
    if parting.shared:
        terminal.say("The last events that they share:", style="dim")
    for event in parting.shared:
        terminal.say(f"  both     {sentences.line(base, event)}", style="dim")
    terminal.say("The first events that differ:")
    for side, game, first in (("base", base, parting.base), ("variant", variant, parting.variant)):
        told = sentences.line(game, first) if first else "Nothing that the other lacks."
        terminal.say(f"  {side:<9}{told}")


def _show_endings(comparison: Comparison, story: Story, everything: bool) -> None:
    ends = side_by_side(story.base["lands"], story.variant["lands"])
    changed = [land for land, (ours, theirs) in ends.items() if ours != theirs]
    changed.sort(key=lambda land: -abs(ends[land][0]["score"] - ends[land][1]["score"]))
    shown = changed if everything else changed[:MOST_ROWS]

    def cell(land: str, figure: str) -> str:
        ours, theirs = (end[figure] for end in ends[land])
        return f"{ours:,}" if ours == theirs else f"{ours:,} -> {theirs:,}"

    columns = ("score", "provinces", "army", "gold")
    if shown:
        rows = [(comparison.names[land], *(cell(land, each) for each in columns)) for land in shown]
        headings = ("Land", *(f"{each.capitalize()} " for each in columns))
        show_table(headings, rows, title="How they end, base -> variant")
    _say_left_out(len(changed) - len(shown), "land")
    sides = zip(("The base", "The variant"), (story.base, story.variant), story.wars, strict=True)
    for side, end, count in sides:
        winner = f"{comparison.names[end['winner']]} wins" if end["winner"] else "no winner"
        wars = counted(count, "war")
        terminal.say(one_line(f"{side} ends in turn {end['turn']}, after {wars}: {winner}."))


def _show_differences(comparison: Comparison, story: Story, everything: bool) -> None:
    if story.parting:
        terminal.say(
            f"The histories part in {comparison.runs - comparison.identical:,} of them, on average "
            f"in turn {comparison.parting_turn.mean:,.0f}; --seed {story.seed} shows one."
        )
    of_lands = {
        f"{comparison.names[land]} {figure}": difference
        for land, differences in comparison.lands.items()
        for figure, difference in differences.items()
    }
    for heading, table in (("Lands", of_lands), ("Events in a game", comparison.events)):
        changed = {
            name: figure for name, figure in table.items() if everything or figure.verdict != "same"
        }
        clearest = sorted(changed, key=lambda name: -_clarity(changed[name]))
        shown = clearest if everything else clearest[:MOST_ROWS]
        _show_table(heading, {name: figure for name, figure in changed.items() if name in shown})
        _say_left_out(len(changed) - len(shown), "row")
    _show_table("Metric", comparison.metrics)
    terminal.say("", f"Verdict: {comparison.verdict}. {_meaning(comparison)}", style="bold")


def _clarity(difference: Difference) -> float:
    change = difference.change
    return abs(change.mean or 0) / (change.deviation or 1e-9)


def too_few_seeds(difference: Difference) -> str | None:
    """Why a row whose interval is clear of 0 has no verdict, and what would give it one."""
    is_clear = difference.interval and (difference.interval.low > 0 or difference.interval.high < 0)
    if difference.verdict != "inconclusive" or not is_clear or not difference.differing:
        return None
    enough = math.ceil(
        difference.needed
        * (difference.change.runs + difference.change.missing)
        / difference.differing
    )
    differ = (
        f"{counted(difference.differing, 'seed')} differ{'s' if difference.differing == 1 else ''}"
    )
    return f"{differ}, and {difference.needed} must; about {enough:,} seeds would settle it"


def _show_table(heading: str, differences: Mapping[str, Difference]) -> None:
    rows = [
        (
            name,
            *(number(side.mean) for side in (difference.base, difference.variant)),
            number(difference.change.mean, "+"),
            span(difference.interval, "+"),
            difference.verdict,
        )
        for name, difference in differences.items()
    ]
    if rows:
        show_table((heading, "Base ", "Variant ", "Change ", "Interval ", "Verdict"), rows)
    for name, difference in differences.items():
        if doubt := too_few_seeds(difference):
            terminal.say(one_line(f"{name}: {doubt}."), style="dim")
        if difference.change.missing:
            left_out = counted(difference.change.missing, "seed")
            terminal.say(one_line(f"The change in {name} leaves out {left_out} that gave nil."))


def _say_left_out(count: int, thing: str) -> None:
    if count:
        terminal.say(f"({counted(count, f'further {thing}')}; --all shows them)", style="dim")


def _meaning(comparison: Comparison) -> str:
    judged = "a metric" if comparison.metrics else "a figure"
    if comparison.verdict == "identical":
        return "The variant changes nothing in any seed."
    if comparison.verdict == "different":
        return f"The variant moves {judged} by more than luck explains."
    sharper = "more seeds" if comparison.metrics else "more seeds, or one --metric,"
    return f"Luck could explain every change seen; {sharper} may tell."
