"""How games and results appear in a notebook.

Pages are drawn by `report`, which lies above the layers whose objects they show. So those objects
ask here, and the package says who draws when it is imported.
"""

from collections.abc import Callable

_drawers: list[Callable[[object], str | None]] = []


def draw_with(drawer: Callable[[object], str | None]) -> None:
    _drawers[:] = [drawer]


def html_of(subject: object) -> str | None:
    return _drawers[0](subject) if _drawers else None
