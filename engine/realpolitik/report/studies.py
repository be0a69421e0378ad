"""The results of batches and odds, in a terminal."""

from collections.abc import Iterable, Mapping, Sequence

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Batch, Distribution, Group, Odds, Study
from realpolitik.lab.studies.batch import as_typed, label
from realpolitik.report import figures, terminal
from realpolitik.report.figures import SPREAD_COLUMNS, number, percent, percent_span, share, spread
from realpolitik.support.escaping import one_line

#: A sweep's table has a column for each land's wins, up to this many.
MOST_LANDS_IN_A_SWEEP = 6
#: Each seed may found lands of its own.
MOST_BORN_LANDS = 12


def show_heading(study: Study, extent: str) -> None:
    turns = f"turns {study.first_turn} to {study.last_turn}"
    turns = turns if study.last_turn >= study.first_turn else "no turns"
    terminal.say(one_line(f"{study.scenario}: {extent}, {turns}"), style="bold")
    if study.failures:
        seeds = figures.some_seeds(sorted({each.seed for each in study.failures}))
        left_out = counted(len(study.failures), "game")
        terminal.say(f"The figures leave out {left_out} that failed (seeds: {seeds}).", style="red")


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    terminal.say("")
    terminal.table(columns, rows, title)


def show_batch(batch: Batch, everything: bool = False) -> None:
    resumed = f" ({batch.resumed:,} from the earlier run)" if batch.resumed else ""
    show_heading(batch, counted(batch.runs, "game") + resumed)
    if not batch.runs:
        return
    for group in batch.groups if everything or not batch.sweep else ():
        if batch.sweep:
            terminal.say("", one_line(f"With {label(group.settings)}"), style="bold underline")
        _show_group(batch, group, everything)
    if batch.sweep:
        _show_sweep(batch)
    _show_never(batch.never)
    if not everything:
        more = "each value's lands and events" if batch.sweep else "every figure of each land"
        terminal.say("", f"(--all shows {more})", style="dim")


def _show_group(batch: Batch, group: Group, everything: bool) -> None:
    ranked = sorted(group.lands.items(), key=lambda entry: -(entry[1].standings["score"].mean or 0))
    oftenest = sorted(group.lands, key=lambda land: -group.lands[land].founded.hits)
    born = [land for land in oftenest if land not in batch.blueprint.scenario.lands]
    left_out = set(() if everything else born[MOST_BORN_LANDS:])
    lands = [(batch.names[land], record) for land, record in ranked if land not in left_out]
    columns = {
        "Wins": [share(record.wins) for _, record in lands],
        "Survives": [share(record.survival) for _, record in lands],
        "Founded": [share(record.founded) if record.founded.hits else "-" for _, record in lands],
    }
    if not any(record.founded.hits for record in group.lands.values()):
        del columns["Founded"]
    if not any(record.wins.hits for record in group.lands.values()):
        del columns["Wins"]
    rates = zip((name for name, _ in lands), *columns.values(), strict=True)
    show_table(("Land", *(f"{heading} (95% interval) " for heading in columns)), rates)
    if "Wins" not in columns:
        terminal.say(
            "No game has a winner: each was tied, or stopped before the horizon.", style="dim"
        )
    if left_out:
        terminal.say(f"(and {counted(len(left_out), 'land')} founded more seldom)", style="dim")
    if any(record.standings["score"].missing for _, record in lands):
        terminal.say("A land's figures below leave out the games without it.", style="dim")
    for figure in lands[0][1].standings if everything else ["score"]:
        rows = [(name, *spread(record.standings[figure])) for name, record in lands]
        show_table((figure.capitalize(), *SPREAD_COLUMNS), rows)
    if group.events:
        rows = [(name, *spread(values)) for name, values in group.events.items()]
        show_table(("Events in a game", *SPREAD_COLUMNS), rows)
    for name, values in group.metrics.items():
        terminal.say("", one_line(f"{name}: {figures.in_words(values)}".rstrip(": ")), style="bold")
        figures.show_histogram(values)


def _show_sweep(batch: Batch) -> None:
    keys = [f"{key} " for key in batch.sweep]
    points = [
        ([as_typed(value) for value in g.settings.values()], g) for g in batch.groups if g.runs
    ]
    for name in batch.groups[0].metrics:
        found = [(values, group.metrics[name]) for values, group in points]
        columns = (*keys, *SPREAD_COLUMNS) if any(metric.runs for _, metric in found) else (*keys,)
        rows = [(*values, *spread(metric))[: len(columns)] for values, metric in found]
        if any(metric.texts or metric.missing for _, metric in found):
            columns += ("Games that gave no number",)
            rows = [(*row, _others(metric)) for row, (_, metric) in zip(rows, found, strict=True)]
        show_table(columns, rows, title=name)
    by_wins = sorted(batch.names, key=lambda land: -sum(g.lands[land].wins.hits for _, g in points))
    winners = [land for land in by_wins if any(g.lands[land].wins.hits for _, g in points)]
    winners = winners[:MOST_LANDS_IN_A_SWEEP]
    overview = [
        (
            *values,
            number(group.wars.mean),
            number(sum(record.survival.share for record in group.lands.values())),
            *(percent(group.lands[land].wins.share) for land in winners),
        )
        for values, group in points
    ]
    columns = (*keys, "Wars ", "Lands left ", *(f"{batch.names[land]} wins " for land in winners))
    show_table(columns, overview, title="In a game")


def _others(values: Distribution) -> str:
    counts = [*values.texts.items(), ("nil", values.missing)]
    return ", ".join(f"{text} {games:,}" for text, games in counts if games)


def _show_never(never: Mapping[str, tuple[str, ...]]) -> None:
    if never:
        terminal.say("", "Never occurred", style="bold")
    for group, names in never.items():
        terminal.say(one_line(f"  {group}: {', '.join(names)}"))


def show_odds(odds: Odds) -> None:
    show_heading(odds, counted(odds.runs, "game"))
    if not odds.runs:
        return
    terminal.say(one_line(odds.when))
    seen = f"{percent(odds.chance)}: {odds.hits:,} of {odds.runs:,}"
    terminal.say("", f"{seen}; 95% interval {percent_span(odds.interval)}", style="bold")
    if odds.within:
        terminal.say("The interval allows for having looked after every game.", style="dim")
    elif odds.stopped_early:
        terminal.say("It stopped at a hit, so that chance errs on the high side.", style="dim")
    if odds.seeds:
        terminal.say(f"True in seeds {figures.some_seeds(odds.seeds)}")
    if odds.misses:
        terminal.say(f"Not in seeds {figures.some_seeds(odds.misses, odds.runs - odds.hits)}")
    if odds.hits:
        terminal.say("", f"The turn in which it came true: {figures.in_words(odds.turn)}")
        if odds.turn.least != odds.turn.most:
            figures.show_histogram(odds.turn)
        turns = ("--turns", str(odds.last_turn - odds.first_turn + 1))
        more = ("--seed", str(odds.seeds[0]), *turns, "--until", odds.when)
        if command := odds.blueprint.command("run", *more):
            terminal.say("", f"To see one: {command}")
