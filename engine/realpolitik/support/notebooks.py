"""How games and results appear in a notebook."""

from importlib import import_module


def html_of(subject: object) -> str | None:
    # The one call upward: `report` draws the objects of the layers below it, and only a notebook
    # asks them for it.
    page: str | None = import_module("realpolitik.report.pages.notebook").page_of(subject)
    return page
