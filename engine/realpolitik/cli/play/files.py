"""The files that a player writes. None takes the place of something of another kind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from realpolitik.cli.play import words
from realpolitik.cli.play.session import Session
from realpolitik.cli.play.telling import tell, tell_command
from realpolitik.errors import ScenarioError
from realpolitik.files.atomic_write import check_writable
from realpolitik.files.save import is_save
from realpolitik.game.inputs import check_save_path, saving
from realpolitik.report import terminal

_AUTOSAVE = ".autosave.json"
_FORCE = "--force"


class Files:
    def __init__(self, session: Session, autosave: Path | None) -> None:
        self._session = session
        self.has_failed = False
        self._has_warned = False
        self._source = session.game.source
        if autosave:
            check_save_path(autosave, self._source)
        self.autosave_path = autosave or self._default_autosave()
        #: Whether the autosave holds the game as it stands.
        self.is_autosaved = False
        self._saved_at = session.game.simulation.stamp

    def _default_autosave(self) -> Path:
        """The autosave that is being resumed, else a new file: never another game's."""
        game = self._session.game
        source = Path(self._source.origins.name)
        if source.name.endswith(_AUTOSAVE):
            return source
        stem = "-".join(
            words.plain(name)[:30] for name in (game.scenario.name, self._session.player)
        )
        paths = (Path(f"{stem}{f'-{n}' if n > 1 else ''}{_AUTOSAVE}") for n in count(1))
        return next(path for path in paths if not path.exists())

    def autosave(self) -> None:
        if (now := self._session.game.simulation.stamp) == self._saved_at:
            return
        try:
            self._session.game.save(self.autosave_path)
        except ScenarioError as error:
            if not self._has_warned:
                terminal.warn(f"no autosave: {error}; `save FILE` keeps the game elsewhere")
            self._has_warned, self.is_autosaved = True, False
        else:
            self._has_warned, self.is_autosaved, self._saved_at = False, True, now

    def save(self, given: list[str]) -> None:
        is_a_save = partial(is_save, limits=self._source.limits)
        with saving(self._source), self._writing(given, "save", ".json", is_a_save) as path:
            self._session.game.save(path)
            tell_command("Saved. To go on from here:", "play", str(path))

    def replay(self, given: list[str]) -> None:
        from realpolitik.report.pages import replay

        with self._writing(given, "replay", ".html", lambda file: file.suffix == ".html") as path:
            replay.write(self._session.game, path)
            tell(f"Wrote {path}. Open it in a browser.")

    def scenario(self, given: list[str], condition: str) -> None:
        from realpolitik.lab import transcript

        # It may have been edited since it was written.
        with self._writing(given, "scenario", ".toml", lambda _: False) as path:
            session = self._session
            for doubt in transcript.write(session.game, session.player, path, condition):
                terminal.warn(doubt)
            tell_command(f"Wrote {path}. Try:", "test", str(path))

    @contextmanager
    def _writing(
        self, given: list[str], command: str, suffix: str, may_replace: Callable[[Path], bool]
    ) -> Iterator[Path]:
        try:
            name = " ".join(word for word in given if word != _FORCE)
            if not name:
                raise ScenarioError(f"name a file, as in: {command} my-game{suffix}")
            path = Path(name).expanduser() if name.startswith(("~/", "~\\")) else Path(name)
            check_writable(path)
            if path.is_file() and not may_replace(path) and _FORCE not in given:
                raise ScenarioError(f"{path} exists; choose another name, or add {_FORCE}")
            yield path
        except ScenarioError:
            self.has_failed = True
            raise
