"""A game whose mods are being worked on, and which outlives their mistakes."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from realpolitik.errors import GameWarning, ModError, UnsavableData
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.game.reloading import reloaded
from realpolitik.report import terminal


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game
        # The game as it was left at each reload, with the code of that time.
        self._earlier: list[Blueprint] = []
        # If a mod has failed in mid-turn: where those turns were begun from.
        self._before_failure: Blueprint | None = None

    @contextmanager
    def playing(self) -> Iterator[None]:
        """If a mod fails in here, a reload can still go on from the last whole turn."""
        before = self._before_failure
        with suppress(UnsavableData):
            before = before or self.game.blueprint()
        try:
            yield
        except ModError:
            self._before_failure = before
            raise

    def run_lua(self, text: str) -> str:
        """Gives its results as readable text."""
        simulation = self.game.simulation
        # Only a mod's own functions can reach its storage, and reading all of that takes time.
        may_store = "require" in text or simulation.questions.modules.has_shared
        before = self._stored() if may_store else None
        try:
            return simulation.inspect(text)
        finally:
            if may_store and self._stored() != before:
                terminal.warn(
                    "that changed a mod's storage: a save keeps it, but `why` replays without it"
                )

    def _stored(self) -> object:
        try:
            return self.game.simulation.scripts.stored.capture()["storage"]
        except UnsavableData:
            return None

    def reload(self) -> list[str]:
        """Gives the mods that have changed. If one fails to load, the game stays as it was."""
        now = self._last_whole_turn()
        fresh = reloaded(now)
        self.game, self._before_failure = Game(fresh, output=terminal.say), None
        if changed := [name for name, mod in fresh.mods.items() if mod != now.mods[name]]:
            self._earlier.append(now)
        return changed

    def _last_whole_turn(self) -> Blueprint:
        if not self._before_failure:
            return self.game.blueprint()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", GameWarning)
            again = Game(self._before_failure, output=lambda _: None)
            return again.run(self.game.turn - again.turn).blueprint()

    def as_played(self, turn: int) -> Blueprint:
        """The game with the code that played this turn."""
        return (
            next((earlier for earlier in self._earlier if turn <= earlier.turn), None)
            or self._last_whole_turn()
        )
