"""Chronicles, tables and pages, for people."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from realpolitik.game import Game
    from realpolitik.lab.results import Study

__all__ = ["write_html"]


def write_html(subject: "Game | Study", path: str | PathLike[str]) -> None:
    """What `--html` writes: the replay of a game, or the report of a study."""
    # Here, so that a command that writes no page need not import them.
    from realpolitik.game import Game
    from realpolitik.lab.results import Study
    from realpolitik.report.pages import lab, replay

    if isinstance(subject, Game):
        replay.write(subject, path)
    elif isinstance(subject, Study):
        lab.write(subject, path)
    else:
        raise TypeError(f"there is no page for a {type(subject).__name__}")
