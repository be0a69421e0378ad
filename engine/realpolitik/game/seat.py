"""One land's place at the table."""

from typing import Any, Protocol

#: What a seat shares with its game. None of these can change it.
_LOOKING = frozenset(
    {
        *("turn", "horizon", "over", "winner", "lands", "provinces", "graph", "relation"),
        *("has_treaty", "events", "offers", "ultimatums", "wars", "marches", "technologies"),
        *("institutions", "evaluate", "holds", "fork"),
    }
)


class _Game(Protocol):
    def state(self, land: str) -> dict[str, Any]: ...
    def legal_orders(self, land: str) -> list[dict[str, Any]]: ...
    def briefing(self, land: str) -> str: ...
    def order(self, land: str, /, order: str, **arguments: Any) -> None: ...
    def refusal(self, land: str, /, order: str, **arguments: Any) -> str | None: ...


class Seat:
    """Sees a game as `Game` does, and gives the orders of one land alone. It cannot end a turn."""

    __slots__ = ("_game", "_land")

    def __init__(self, game: _Game, land: str) -> None:
        self._game, self._land = game, land

    def __repr__(self) -> str:
        return f"<Seat of {self._land}, turn {self.turn}>"

    def __getattr__(self, name: str) -> Any:
        if name not in _LOOKING:
            raise AttributeError(f"a seat has no {name!r}")
        return getattr(self._game, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_LOOKING]

    @property
    def land(self) -> str:
        return self._land

    def legal_orders(self) -> list[dict[str, Any]]:
        return self._game.legal_orders(self._land)

    def state(self) -> dict[str, Any]:
        return self._game.state(self._land)

    def briefing(self) -> str:
        return self._game.briefing(self._land)

    def order(self, /, order: str, **arguments: Any) -> None:
        self._game.order(self._land, order, **arguments)

    def can(self, /, order: str, **arguments: Any) -> bool:
        return self.refusal(order, **arguments) is None

    def refusal(self, /, order: str, **arguments: Any) -> str | None:
        return self._game.refusal(self._land, order, **arguments)
