"""The commands that write files. None takes the place of something of another kind."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from realpolitik.cli.play import words
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell, tell_command
from realpolitik.errors import ScenarioError
from realpolitik.files.atomic_write import check_writable
from realpolitik.files.save import is_save
from realpolitik.game.inputs import saving
from realpolitik.report import terminal

_FORCE = "--force"
_FILE_AND_CONDITION = r"""((?:--force\s+)?(?:"[^"]*"|'[^']*'|\S*))(.*?)(\s--force)?"""


def save(session: Session, text: str) -> None:
    """Save the game."""
    source = session.game.source
    is_a_save = partial(is_save, limits=source.limits)
    with saving(source), _writing(session, text, "save my-game.json", is_a_save) as path:
        session.game.save(path)
        tell_command("Saved. To go on from here:", "play", str(path))


def scenario(session: Session, text: str) -> None:
    """Write the game as a scenario, to use as a test.

    Your orders become [[orders]]. It expects CONDITION to come true; without one, it expects your
    land to end as it has. Put a FILE that has spaces in quotes.
    """
    from realpolitik.lab import transcript

    found = re.fullmatch(_FILE_AND_CONDITION, text)
    assert found
    file, condition, force = found.groups("")
    # A scenario may have been edited since it was written.
    with _writing(session, file + force, "scenario my-game.toml", lambda _: False) as path:
        for doubt in transcript.write(session.game, session.player, path, condition.strip()):
            terminal.warn(doubt)
        tell_command(f"Wrote {path}. Try:", "test", str(path))


def replay(session: Session, text: str) -> None:
    """Write the game so far as a page with a map."""
    from realpolitik.report.pages.replay import write

    with _writing(session, text, "replay my-game.html", lambda old: old.suffix == ".html") as path:
        write(session.game, path)
        tell(f"Wrote {path}. Open it in a browser.")


@contextmanager
def _writing(
    session: Session, text: str, example: str, may_replace: Callable[[Path], bool]
) -> Iterator[Path]:
    given = words.split(text)
    try:
        name = " ".join(word for word in given if word != _FORCE)
        if not name:
            raise ScenarioError(f"name a file, as in: {example}")
        path = Path(name).expanduser() if name.startswith(("~/", "~\\")) else Path(name)
        check_writable(path)
        if path.is_file() and not may_replace(path) and _FORCE not in given:
            raise ScenarioError(f"{path} exists; choose another name, or add {_FORCE}")
        yield path
    except ScenarioError:
        session.has_failed = True
        raise
