"""The lab's results as pages. The reports hold no script: their charts are plain SVG."""

from os import PathLike

from markupsafe import Markup

from realpolitik.files.overwrite_guard import guarding
from realpolitik.game.inputs import inputs_of
from realpolitik.game.sentences import counted
from realpolitik.lab.auditing.results import Audit
from realpolitik.lab.results import Batch, Comparison, Odds, Study, Tournament
from realpolitik.report.pages import document
from realpolitik.report.pages.lab import audit, batch, comparison, odds, tournament
from realpolitik.report.pages.lab.markup import note, section, table, tag
from realpolitik.report.pages.replay import side_by_side

Result = Audit | Batch | Odds | Comparison | Tournament

_MOST_FAILURES = 20


def write(result: Result, path: str | PathLike[str], command: str | None = None) -> None:
    """`command` is the command line that gave the result, and is shown on the page."""
    inputs = inputs_of(result.blueprint)
    if isinstance(result, Comparison):
        inputs = {**inputs_of(result.variant_blueprint), **inputs}
    with guarding(inputs):
        if not (isinstance(result, Comparison) and side_by_side.write(result, path, command)):
            document.write(path, page(result, command))


def page(result: Result, command: str | None = None) -> str:
    if isinstance(result, Batch):
        subject, parts = counted(result.runs, "game"), batch.parts(result)
    elif isinstance(result, Audit):
        subject, parts = "an audit", audit.parts(result)
    elif isinstance(result, Odds):
        subject, parts = "the odds", odds.parts(result)
    elif isinstance(result, Comparison):
        subject, parts = "a comparison", comparison.parts(result)
    else:
        subject, parts = "a tournament", tournament.parts(result)
    title = f"{result.scenario}: {subject}"
    head = tag(
        "header",
        tag("h1", title),
        note(f"Turns {result.first_turn:,} to {result.last_turn:,}. Intervals are 95% ones."),
        tag("pre", command, id="command") if command else None,
    )
    body = tag("main", head, _failures(result), *(parts if result.runs else ()))
    return document.page(title, body, ["lab.css"])


def _failures(result: Study) -> Markup | None:
    if not result.failures:
        return None
    rows = [
        (
            f"{failure.seed} {failure.variant}",
            tag("pre", *(tag("div", line) for line in failure.message.split("\n"))),
        )
        for failure in result.failures[:_MOST_FAILURES]
    ]
    told = f"{counted(len(result.failures), 'game')} failed, and the figures leave them out."
    return section(
        "Failures", tag("p", told, class_="bad"), table(("Seed", "What went wrong"), rows)
    )
