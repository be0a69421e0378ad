"""Python functions as players."""

import inspect
import pickle
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

import cloudpickle

from realpolitik.errors import ModError, ScenarioError
from realpolitik.game import Game
from realpolitik.lab.workers.worker_main import describe
from realpolitik.scripting.bridge import watchdog
from realpolitik.support.limits import Limits

#: Called before each turn while its land lives. A second parameter is given the land's id.
Bot = Callable[[Game], object] | Callable[[Game, str], object]


def pack_bots(bots: Mapping[str, Bot]) -> dict[str, bytes]:
    return {land: _pack(land, bot) for land, bot in sorted(bots.items())}


def _pack(land: str, bot: Bot) -> bytes:
    """With its code: a worker may have no way to import the module that it was written in."""
    if not callable(bot):
        raise ScenarioError(f"the bot for {land} must be a function, not {bot!r}")
    module = inspect.getmodule(getattr(bot, "func", bot))
    if module and module.__name__ not in {
        *sys.stdlib_module_names,
        *cloudpickle.list_registry_pickle_by_value(),
    }:
        with suppress(Exception):
            cloudpickle.register_pickle_by_value(module)
            try:
                return bytes(cloudpickle.dumps(bot))
            finally:
                cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(bot))
    except Exception as error:
        raise ScenarioError(f"the bot for {land} cannot be sent to a worker: {error}") from error


class Player:
    """A fresh copy of a bot, so that what it remembers stays within one game."""

    def __init__(self, land: str, packed: bytes, limits: Limits) -> None:
        self.land, self._bot, self._limits = land, pickle.loads(packed), limits
        parameters = list(inspect.signature(self._bot).parameters.values())[1:2]
        wants_land = any(
            it.default is it.empty and it.kind in (it.POSITIONAL_ONLY, it.POSITIONAL_OR_KEYWORD)
            for it in parameters
        )
        self._further = (land,) if wants_land else ()

    def move(self, game: Game) -> None:
        if not game.lands[self.land].alive:
            return
        watchdog.current = (self._limits, self._error, "", game)
        try:
            self._bot(game, *self._further)
        except (Exception, SystemExit) as error:
            raise self._error(describe(error), game) from error
        finally:
            watchdog.current = None

    def _error(self, message: str, game: Game) -> ModError:
        doing = f"the bot for {self.land} was deciding"
        return ModError(message, doing=doing, land=self.land, turn=game.turn + 1, seed=game.seed)
