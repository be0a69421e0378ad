"""A game that one person is playing, can take back, and finds saved after every turn."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from realpolitik.cli.play import words
from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.game.inputs import check_save_path
from realpolitik.game.onlooker import Lookout
from realpolitik.game.sitting import Sitting
from realpolitik.report import terminal
from realpolitik.rules.knowledge import Sight
from realpolitik.world.events import Event
from realpolitik.world.pieces import Land

MOST_TURNS_UNDONE = 50
_AUTOSAVE = ".autosave.json"


class Session(Sitting):
    def __init__(
        self, game: Game, player: str, turns: int | None, is_open: bool, autosave: Path | None
    ) -> None:
        super().__init__(game, MOST_TURNS_UNDONE)
        self.player, self.is_open = player, is_open
        self.last_turn = None if turns is None else game.turn + turns
        self._sit_down()
        #: Whether a file that the player asked for could not be written.
        self.has_failed = False
        if autosave:
            check_save_path(autosave, game.source)
        self.autosave_path = autosave or _usual_autosave(game, player)
        #: Whether the last autosave succeeded. None before the first.
        self.is_autosaved: bool | None = None
        self._saved_at = game.simulation.stamp

    def _sit_down(self) -> None:
        self.seat = self.game.seat(self.player, open=self.is_open)
        self._look = Lookout(self.game.simulation, self.player, self.is_open)

    def _put_back(self) -> None:
        super()._put_back()
        self._sit_down()

    @property
    def sight(self) -> Sight:
        return self._look()

    @property
    def land(self) -> Land:
        return self.sight.world.land_by_id[self.player]

    @property
    def is_time_up(self) -> bool:
        return self.last_turn is not None and self.game.turn >= self.last_turn

    def heard_after(self, deed: Callable[[], object]) -> list[Event]:
        """What the player learns of by it."""
        told = len(self.sight.world.events)
        deed()
        return self.sight.events(told)

    def autosave(self) -> None:
        if (now := self.game.simulation.stamp) == self._saved_at:
            return
        try:
            self.game.save(self.autosave_path)
        except ScenarioError as error:
            if self.is_autosaved is not False:
                terminal.warn(f"no autosave: {error}; `save FILE` keeps the game elsewhere")
            self.is_autosaved = False
        else:
            self.is_autosaved, self._saved_at = True, now


def _usual_autosave(game: Game, player: str) -> Path:
    """The autosave that is being resumed, else a new file: never another game's."""
    source = Path(game.source.origins.name)
    if source.name.endswith(_AUTOSAVE):
        return source
    stem = "-".join(words.plain(name)[:30] for name in (game.scenario.name, player))
    paths = (Path(f"{stem}{f'-{number}' * (number > 1)}{_AUTOSAVE}") for number in count(1))
    return next(path for path in paths if not path.exists())
