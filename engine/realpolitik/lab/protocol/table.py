"""The protocol's methods: a game, and the lands that one client plays in it."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from realpolitik.errors import ModError, OrderRefused, Problem, ScenarioError
from realpolitik.game import Game, Seat
from realpolitik.game.choices import check_land
from realpolitik.game.inputs import check_save_path
from realpolitik.game.sitting import Move, Sitting
from realpolitik.lab.protocol import messages
from realpolitik.lab.protocol.messages import Fault, Work
from realpolitik.support import suggestions

METHODS = (
    *("state", "legal_orders", "order", "end_turn", "events", "why", "odds", "save"),
    *("seats", "briefing"),
)

_signature = cache(inspect.signature)


class Table:
    """Its client learns what its lands know, or if it `is_open`, everything."""

    def __init__(self, game: Game, seats: Sequence[str], is_open: bool = False) -> None:
        self._game, self._seats, self._is_open = game, list(seats), is_open

    @property
    def game(self) -> Game:
        return self._game

    def converse(self, lines: Iterable[bytes], send: Callable[[bytes], object]) -> Iterator[None]:
        """Pauses wherever `play_turn` does."""
        for line in lines:
            if reply := (yield from messages.answer(line, self._call)):
                send(reply)

    def play_turn(self) -> Iterable[None]:
        """Pauses once, for whoever runs the game to play the turn."""
        return [None]

    @property
    def is_done(self) -> bool:
        game = self.game
        has_fallen = not any(game.lands[id].alive for id in self._seats)
        return game.over or game.turn >= game.horizon or has_fallen

    def _call(self, name: str, params: list[Any] | dict[str, Any]) -> Work:
        if name not in METHODS:
            raise Fault(messages.UNKNOWN_METHOD, suggestions.unknown("method", name, METHODS))
        signature = _signature(getattr(Table, name))
        listed, named = (params, {}) if isinstance(params, list) else ([], params)
        try:
            bound = signature.bind(self, *listed, **named)
        except TypeError as error:
            takes = ", ".join(list(signature.parameters)[1:]) or "nothing"
            raise ScenarioError(f"{name}: {error}; it takes {takes}") from None
        for key, value in list(bound.arguments.items())[1:]:
            try:
                # Not strict, since some languages write 3 as 3.0.
                hint = signature.parameters[key].annotation
                bound.arguments[key] = msgspec.convert(value, hint, strict=False)
            except msgspec.ValidationError as error:
                raise ScenarioError(Problem(str(error), key=key)) from None
        try:
            result = getattr(self, name)(*bound.args[1:], **bound.kwargs)
            return (yield from result) if inspect.isgenerator(result) else result
        except ModError as error:
            # With a turn it would tell the seed, and its command has that too.
            raise (error if self._is_open else replace(error, turn=None, command=None)) from None

    def _land(self, land: str | None) -> str:
        if land is None and len(self._seats) > 1:
            raise ScenarioError(f"say which 'land': {', '.join(self._seats)}")
        land = self._seats[0] if land is None else land
        check_land(self.game.world, land)
        return land

    def _seat(self, land: str | None) -> Seat:
        land = self._land(land)
        return self.game.seat(land, open=True) if self._is_open else self._own_seat(land)

    def _own_seat(self, land: str) -> Seat:
        if land not in self._seats:
            raise OrderRefused(f"{land} is not yours: you play {', '.join(self._seats)}")
        return self.game.seat(land)

    # The methods

    def seats(self) -> list[str]:
        return self._seats

    def state(self, land: str | None = None, parts: str | list[str] | None = None) -> Any:
        if self._is_open and land is None and len(self._seats) > 1:
            return self.game.state(parts=parts)
        return self._seat(land).state(parts)

    def briefing(self, land: str | None = None) -> str:
        return self._seat(land).briefing()

    def legal_orders(self, land: str | None = None, order: str | None = None) -> Any:
        return self._seat(land).legal_orders(order)

    def order(self, /, land: str | None = None, order: str = "", **arguments: Any) -> Any:
        own, before = self._own_seat(self._land(land)).land, self._told
        self.give(lambda game: game.order(own, order, **arguments))
        return {"events": self.events(before, own)}

    def give(self, move: Move) -> None:
        move(self.game)

    def end_turn(self) -> Work:
        if self.game.over:
            raise OrderRefused("the game is over")
        before = self._told
        yield from self.play_turn()
        told = {name: getattr(self.game, name) for name in ("turn", "over", "winner")}
        return told | {"done": self.is_done, "events": self.events(before)}

    @property
    def _told(self) -> int:
        return len(self.game.simulation.opened().world.events)

    def events(self, after: int = 0, land: str | None = None) -> list[dict[str, Any]]:
        """Without a `land`, those that any of the client's lands knows."""
        lands = self._seats if land is None else [self._seat(land).land]
        sights = [self.game.sight_of(id, self._is_open) for id in lands]
        known = {event.id: event for sight in sights for event in sight.events(max(0, after))}
        return [known[id].as_dict() for id in sorted(known)]

    def why(
        self, land: str | None = None, other: str | None = None, turn: int | None = None
    ) -> Any:
        # Here and in `odds`, so that a client that asks neither does not wait for them to load.
        from realpolitik.lab.explain import for_seat
        from realpolitik.lab.explain.as_json import as_json
        from realpolitik.lab.explain.turn import why

        game, land = self.game, self._land(land)
        if not self._is_open:
            for_seat.check_own(land, self._seats)
        turn = game.turn if turn is None else turn
        if turn > game.turn or game.turn < game.scenario.first_turn:
            raise ScenarioError("that turn has not been played yet; odds looks ahead")
        told = why(game, land, other, turn=turn)
        return as_json(told if self._is_open else for_seat.as_known(told, game.sight_of(land)))

    def odds(
        self,
        when: str,
        seeds: str | int | list[int] | None = None,
        turns: int | None = None,
        first: int | None = None,
        jobs: int | None = None,
        land: str | None = None,
    ) -> Any:
        """From what the `land` knows, by default the first of the client's."""
        from realpolitik.lab.studies.chances import find_odds
        from realpolitik.lab.workers.setups import open_without_bots

        start = self.game if self._is_open else self._seat(land or self._seats[0]).fork()
        study = open_without_bots(start, {"seeds": seeds, "turns": turns, "jobs": jobs})
        found = find_odds(*study, when, first)
        told = ("runs", "hits", "chance", "interval", "seeds", "failures")
        return {name: getattr(found, name) for name in told}

    def save(self, path: str) -> dict[str, Any]:
        raise OrderRefused("an entrant writes no file")


class OwnTable(Table):
    """One that plays the turns itself. If a mod fails, the game is put back as it was."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[str],
        after_turn: Callable[[], object],
        is_open: bool = False,
    ) -> None:
        super().__init__(game, seats, is_open)
        self._after_turn = after_turn
        self._sitting = Sitting(game)

    @property
    def game(self) -> Game:
        return self._sitting.game

    def give(self, move: Move) -> None:
        self._sitting.make(move)

    def play_turn(self) -> Iterable[None]:
        self._sitting.play_turn()
        self._after_turn()
        return ()

    def save(self, path: str) -> dict[str, Any]:
        try:
            check_save_path(Path(path), self.game.source)
            self.game.save(path)
        except (OSError, ValueError) as error:
            raise ScenarioError(str(error)) from None
        return {"path": str(Path(path).absolute()), "turn": self.game.turn}
