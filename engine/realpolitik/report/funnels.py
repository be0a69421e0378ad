"""What `why` prints about whole games."""

from collections import Counter

from realpolitik.game.sentences import counted
from realpolitik.lab.explain.never import NO_ROLL, Funnel, Outcomes
from realpolitik.report.figures import rounded, some_seeds
from realpolitik.report.sheet import Sheet

MOST_NOTES, MOST_OUTCOMES, MOST_REASONS = 24, 36, 4


def tell_funnel(sheet: Sheet, funnel: Funnel) -> None:
    toward = f" toward {funnel.names.get(funnel.other, funnel.other)}" if funnel.other else ""
    seeds = f"seed {funnel.seeds[0]}" if len(funnel.seeds) == 1 else f"{len(funnel.seeds):,} seeds"
    land, turns = funnel.names.get(funnel.land, funnel.land), counted(funnel.turns, "turn")
    sheet.say(f"{land}{toward}, in {turns} of {funnel.scenario}, {seeds}", "bold")
    if funnel.missing:
        sheet.say(f"Earlier turns are not counted. {funnel.missing}", "yellow")
    if funnel.unborn:
        unborn = f"{counted(len(funnel.unborn), 'seed')}: {some_seeds(funnel.unborn)}"
        sheet.say(f"It is never founded in {unborn}.")
    if not (funnel.actions or funnel.options or funnel.orders or funnel.notes):
        sheet.say(f"Its AI, {funnel.ai}, rolled, noted and ordered nothing{toward}.")
    _tell_actions(sheet, funnel)
    _tell_outcomes(sheet, ("Option", "Scored", "Chosen", "Vetoed by"), funnel.options)
    _tell_outcomes(sheet, ("Order", "Given", "Carried out", "Refused because"), funnel.orders)
    rows = [
        (name, uses.weighed, uses.seen, uses.taken, _reasons(uses.stopped))
        for name, uses in funnel.mechanics.items()
    ]
    sheet.table(("What mods add", "Scored", "Given", "Carried out", "Stopped by"), rows)
    sheet.table(("Note", "Times"), funnel.notes.most_common(MOST_NOTES))


def _tell_actions(sheet: Sheet, funnel: Funnel) -> None:
    rows = [
        (
            *(name, stages.rolls, rounded(stages.expected), stages.hits, stages.acted),
            *(stages.plans, stages.wars, _reasons(stages.failed)),
        )
        for name, stages in funnel.actions.items()
    ]
    columns = ("Action", "Rolls", "Expected ", "Hits", "Acted", "Plans", "Wars", "Stopped by")
    sheet.table(columns, rows)
    if NO_ROLL in funnel.actions:
        sheet.say(f"{NO_ROLL}: begun by the scenario, or by an AI without dice.", "dim")
    dropped = {name: stages.dropped for name, stages in funnel.actions.items() if stages.dropped}
    if dropped:
        sheet.heading("Plans dropped before war")
    for name, reasons in dropped.items():
        sheet.say(f"{name}: {_reasons(reasons, most=None)}", depth=1)


def _tell_outcomes(sheet: Sheet, columns: tuple[str, ...], outcomes: dict[str, Outcomes]) -> None:
    commonest = sorted(outcomes.items(), key=lambda entry: -entry[1].seen)[:MOST_OUTCOMES]
    rows = [
        (name, counts.seen, counts.taken, _reasons(counts.stopped)) for name, counts in commonest
    ]
    sheet.table(columns, rows)
    if len(commonest) < len(outcomes):
        sheet.say(f"and {len(outcomes) - len(commonest):,} more; --json has them all", "dim")


def _reasons(counts: Counter[str], most: int | None = MOST_REASONS) -> str:
    return "; ".join(f"{reason} ({count:,})" for reason, count in counts.most_common(most))
