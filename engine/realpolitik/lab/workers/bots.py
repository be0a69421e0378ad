"""Python functions and other programs as players."""

import inspect
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NoReturn

from realpolitik.errors import ModError
from realpolitik.game import Game, Seat
from realpolitik.game.state import Parts
from realpolitik.lab.workers.worker_main import describe
from realpolitik.scripting.bridge import watchdog
from realpolitik.support.limits import Limits

#: Called before each turn while its land lives. A second parameter is given the land's id.
#: A parameter that is named `seat`, or annotated so, is given a `Seat`. Any other is given the
#: same under the names of `Game`. Text is `cmd:PROGRAM`.
Bot = Callable[[Game], object] | Callable[[Game, str], object] | Callable[[Seat], object] | str


class Program(ABC):
    """A bot that runs outside the worker. It is given the whole game, and keeps its secrets."""

    @abstractmethod
    def __call__(self, game: Game, land: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class Foul(Exception):
    """A bot or a program has broken the rules of play."""


class _SeatAsGame:
    """For a bot that takes the game: its seat, under the names and arguments that `Game` has."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        #: Kept, since the bot may catch the error.
        self.foul: Foul | None = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(Seat, name) or not hasattr(Game, name):
            return getattr(self._seat, name)
        raise AttributeError(f"a bot is not given the game's {name}, only what its land knows")

    def _blow(self, deed: str) -> NoReturn:
        self.foul = Foul(f"it {deed}, which no bot may do")
        raise self.foul

    def _own(self, land: str, deed: str) -> Seat:
        if land != self._seat.land:
            self._blow(deed.format(land))
        return self._seat

    def run(self, turns: int | None = None) -> NoReturn:
        self._blow("ran the game (a fork can be run)")

    def seat(self, land: str) -> Seat:
        return self._own(land, "took the seat of {}")

    def order(self, land: str, /, order: str, **arguments: Any) -> None:
        self._own(land, "gave an order as {}").order(order, **arguments)

    def can(self, land: str, /, order: str, **arguments: Any) -> bool:
        return self.refusal(land, order, **arguments) is None

    def refusal(self, land: str, /, order: str, **arguments: Any) -> str | None:
        return self._own(land, "tried an order as {}").refusal(order, **arguments)

    def legal_orders(self, land: str, order: str | None = None) -> list[dict[str, Any]]:
        return self._own(land, "asked for the orders of {}").legal_orders(order)

    def state(self, land: str | None = None, parts: Parts = None) -> dict[str, Any]:
        return self._own(land or self._seat.land, "asked what {} knows").state(parts)

    def briefing(self, land: str) -> str:
        return self._own(land, "asked what {} knows").briefing()


class Player:
    """A fresh copy of a bot, so that what it remembers stays within one game."""

    def __init__(self, land: str, packed: bytes, limits: Limits) -> None:
        self.land, self._limits = land, limits
        self._bot, knows_its_land = pickle.loads(packed)
        parameters = list(inspect.signature(self._bot).parameters.values())
        wants_land = any(
            given.default is given.empty
            and given.kind in (given.POSITIONAL_ONLY, given.POSITIONAL_OR_KEYWORD)
            for given in parameters[1:2]
        )
        self._further = (land,) if wants_land else ()
        self._wants_seat = not (knows_its_land or wants_land) or any(
            given.name == "seat" or given.annotation in (Seat, "Seat") for given in parameters[:1]
        )

    def move(self, game: Game) -> None:
        if not game.lands[self.land].alive:
            return
        too_long = f"it ran too long: {self._limits.exceeded('seconds')}"
        watchdog.current = (self._limits, self._error, too_long, game)
        try:
            self._call(game)
        except Foul as error:
            raise self._error(str(error), game) from None
        except (Exception, SystemExit) as error:
            raise self._error(describe(error), game) from error
        finally:
            watchdog.current = None

    def _call(self, game: Game) -> None:
        if isinstance(self._bot, Program):
            self._bot(game, self.land)
        elif self._wants_seat:
            self._bot(game.seat(self.land), *self._further)
        else:
            as_game = _SeatAsGame(game.seat(self.land))
            try:
                self._bot(as_game, *self._further)
            finally:
                if as_game.foul:
                    raise as_game.foul

    def leave(self) -> None:
        if isinstance(self._bot, Program):
            self._bot.close()

    def _error(self, message: str, game: Game) -> ModError:
        doing = f"the bot for {self.land} was deciding"
        return ModError(message, doing=doing, land=self.land, turn=game.turn + 1, seed=game.seed)
