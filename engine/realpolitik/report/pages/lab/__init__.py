"""The lab's results as pages. The reports hold no script: their charts are plain SVG."""

from os import PathLike

from realpolitik.files.overwrite_guard import guarding
from realpolitik.game.inputs import inputs_of
from realpolitik.lab.results import Comparison, Study
from realpolitik.report import results
from realpolitik.report.pages import document
from realpolitik.report.pages.lab.sheet import Page
from realpolitik.report.pages.replay import side_by_side


def write(result: Study, path: str | PathLike[str], command: str | None = None) -> None:
    """`command` is the command line that gave the result, and is shown on the page."""
    inputs = inputs_of(result.blueprint)
    if isinstance(result, Comparison):
        inputs = {**inputs_of(result.variant_blueprint), **inputs}
    with guarding(inputs):
        if not (isinstance(result, Comparison) and side_by_side.write(result, path, command)):
            document.write(path, page(result, command))


def page(result: Study, command: str | None = None) -> str:
    results.tell(sheet := Page(command), result)
    return document.page(sheet.title, sheet.root.markup(), ["lab.css"])
