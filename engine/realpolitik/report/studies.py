"""The reports of batches and of odds."""

from realpolitik.game.sentences import counted
from realpolitik.lab.results import Batch, Distribution, Group, Odds
from realpolitik.lab.studies.batch import as_typed, label
from realpolitik.report import figures
from realpolitik.report.figures import SPREAD_COLUMNS, number, percent, percent_span, spread
from realpolitik.report.sheet import Sheet, rate_cells

#: A sweep's table has a column for each land's wins, up to this many.
MOST_LANDS_IN_A_SWEEP = 6
#: Each seed may found lands of its own.
MOST_BORN_LANDS = 12


def tell_batch(sheet: Sheet, batch: Batch) -> None:
    resumed = f" ({batch.resumed:,} from the earlier run)" if batch.resumed else ""
    sheet.begin(batch, counted(batch.runs, "game") + resumed)
    if not batch.runs:
        return
    if batch.sweep:
        _tell_sweep(sheet, batch)
    else:
        _tell_group(sheet, batch, batch.groups[0])
    if batch.never:
        sheet.section("What is missing")
        sheet.heading("Never occurred")
    for kind, names in batch.never.items():
        sheet.say(f"{kind}: {', '.join(names)}", depth=1)
    if not sheet.everything:
        more = "each value's lands and events" if batch.sweep else "every figure of each land"
        sheet.say(f"(--all shows {more})", "dim")


def _tell_group(sheet: Sheet, batch: Batch, group: Group) -> None:
    _tell_lands(sheet, batch, group)
    sheet.draw_group(batch, group)
    rows = [(name, *spread(values)) for name, values in group.events.items()]
    sheet.table(("Events in a game", *SPREAD_COLUMNS), rows)
    if group.metrics:
        sheet.section("Metrics")
    for name, values in group.metrics.items():
        sheet.histogram(name, values)


def _tell_lands(sheet: Sheet, batch: Batch, group: Group) -> None:
    records = group.lands
    oftenest = sorted(records, key=lambda land: -records[land].founded.hits)
    rare = [land for land in oftenest if land not in batch.blueprint.scenario.lands]
    rare = rare[MOST_BORN_LANDS:]
    ranked = sorted(
        records, key=lambda land: (land in rare, -(records[land].standings["score"].mean or 0))
    )
    most = len(ranked) - len(rare)

    has_wins = any(record.wins.hits for record in records.values())
    rates = {"wins": "Wins"} if has_wins else {}
    rates["survival"] = "Survives"
    if any(record.founded.hits for record in records.values()):
        rates["founded"] = "Founded"
    sheet.section("Who wins" if has_wins else "How the lands end")
    columns, rows = ["Land"], {land: list[object]([batch.names[land]]) for land in ranked}
    for rate, heading in rates.items():
        columns += (f"{heading} (95% interval) ", "")
        for land, row in rows.items():
            row += rate_cells(getattr(records[land], rate))
    sheet.table(columns, rows.values(), most=most)
    if not has_wins:
        sheet.say("No game has a winner: each was tied, or stopped before the horizon.", "dim")
    if any(record.standings["score"].missing for record in records.values()):
        sheet.say("A land's figures below leave out the games without it.", "dim")
    for figure in sorted(records[ranked[0]].standings, key=lambda figure: figure != "score"):
        if place := sheet if figure == "score" else sheet.fold(figure.capitalize()):
            ends = [
                (batch.names[land], *spread(records[land].standings[figure])) for land in ranked
            ]
            place.table((figure.capitalize(), *SPREAD_COLUMNS), ends, most=most)


def _tell_sweep(sheet: Sheet, batch: Batch) -> None:
    sheet.draw_sweep(batch)
    keys = [f"{key} " for key in batch.sweep]
    played = [group for group in batch.groups if group.runs]
    points = [([*map(as_typed, group.settings.values())], group) for group in played]
    for name in batch.groups[0].metrics:
        found = [(values, group.metrics[name]) for values, group in points]
        columns = (*keys, *SPREAD_COLUMNS) if any(metric.runs for _, metric in found) else (*keys,)
        rows = [(*values, *spread(metric))[: len(columns)] for values, metric in found]
        if any(metric.texts or metric.missing for _, metric in found):
            columns += ("Games that gave no number",)
            rows = [(*row, _others(metric)) for row, (_, metric) in zip(rows, found, strict=True)]
        sheet.table(columns, rows, title=name)
    winners = oftenest_winners(batch)[:MOST_LANDS_IN_A_SWEEP]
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
    sheet.table(columns, overview, title="In a game")
    sheet.section("Each setting by itself")
    for group in played:
        if folded := sheet.fold(label(group.settings)):
            folded.heading(f"With {label(group.settings)}")
            _tell_group(folded, batch, group)


def oftenest_winners(batch: Batch) -> list[str]:
    wins = {
        land: sum(group.lands[land].wins.hits for group in batch.groups) for land in batch.names
    }
    return sorted(filter(wins.get, wins), key=lambda land: -wins[land])


def _others(values: Distribution) -> str:
    counts = [*values.texts.items(), ("nil", values.missing)]
    return ", ".join(f"{text} {games:,}" for text, games in counts if games)


def tell_odds(sheet: Sheet, odds: Odds) -> None:
    sheet.begin(odds, counted(odds.runs, "game"))
    if not odds.runs:
        return
    sheet.section("The chance that this comes true")
    sheet.say(odds.when)
    seen = f"{odds.hits:,} of {odds.runs:,}; 95% interval {percent_span(odds.interval)}"
    sheet.headline(f"{percent(odds.chance)}:", seen)
    if odds.within:
        sheet.say("The interval allows for having looked after every game.", "dim")
    elif odds.stopped_early:
        sheet.say("It stopped at a hit, so that chance errs on the high side.", "dim")
    if odds.seeds:
        sheet.say(f"True in seeds {figures.some_seeds(odds.seeds)}")
    if odds.misses:
        sheet.say(f"Not in seeds {figures.some_seeds(odds.misses, odds.runs - odds.hits)}")
    sheet.draw_odds(odds)
    if odds.hits:
        sheet.histogram("The turn in which it came true", odds.turn, "turn")
        turns = ("--turns", str(odds.last_turn - odds.first_turn + 1))
        more = ("--seed", str(odds.seeds[0]), *turns, "--until", odds.when)
        sheet.command(odds.blueprint.command("run", *more), label="To see one:")
