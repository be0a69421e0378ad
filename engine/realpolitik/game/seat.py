"""One land's place at the table."""

from typing import Any, Protocol, Self, Unpack

from realpolitik.files.schema import Scenario
from realpolitik.game import beliefs
from realpolitik.game.agenda import Item, agenda
from realpolitik.game.blueprint import Blueprint, Options
from realpolitik.game.briefing import briefing
from realpolitik.game.choices import legal_orders
from realpolitik.game.onlooker import Lookout, Onlooker
from realpolitik.game.simulation import Simulation
from realpolitik.game.state import Parts, state_of
from realpolitik.rules.knowledge import Sight


class _Game(Protocol):
    simulation: Simulation

    def blueprint(self) -> Blueprint: ...
    def evaluate(self, expression: str) -> Any: ...
    def going_on_from(self, blueprint: Blueprint, **options: Unpack[Options]) -> Any: ...


class Seat(Onlooker):
    """Sees what one land knows, and gives that land's orders. It cannot end a turn.

    An `open` one sees all that its game does.
    """

    def __init__(self, game: _Game, land: str, open: bool = False) -> None:
        self._game, self._land, self._is_open = game, land, open
        super().__init__(Lookout(game.simulation, land, open))
        self._believed: tuple[Sight, _Game] | None = None

    def __repr__(self) -> str:
        return f"<Seat of {self._land}, turn {self.turn}>"

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self._game, self._land, self._is_open)

    @property
    def land(self) -> str:
        return self._land

    @property
    def scenario(self) -> Scenario:
        """As it began, without its seed, its script and what it says of others' secrets."""
        scenario = self._game.simulation.scenario
        return scenario if self._is_open else beliefs.known_scenario(scenario, self._look())

    def state(self, parts: Parts = None) -> dict[str, Any]:
        """As plain JSON data. `parts` picks among its keys."""
        sight = self._look()
        land = sight.world.land_by_id[self._land]
        return state_of(self, sight, land, self._game.simulation.scenario.name, parts)

    def briefing(self) -> str:
        """All that a player needs for the coming turn, as prose."""
        names = [order["order"] for order in self.legal_orders()]
        names += ["say"] * self.can("say", message="Greetings")
        return briefing(self._look(), self._land, self.agenda(), names)

    def agenda(self) -> list[Item]:
        """Decisions, ultimatums, crises, offers and messages, with the orders that answer them."""
        return agenda(self._look(), self._land, lambda order: self.can(**order))

    def legal_orders(self, order: str | None = None) -> list[dict[str, Any]]:
        """All of them, or those of one name."""
        return legal_orders(self._game.simulation, self._land, order)

    def order(self, /, order: str, **arguments: Any) -> None:
        self._game.simulation.order(self._land, order, arguments)

    def can(self, /, order: str, **arguments: Any) -> bool:
        return self.refusal(order, **arguments) is None

    def refusal(self, /, order: str, **arguments: Any) -> str | None:
        return self._game.simulation.refusal(self._land, order, arguments)

    def fork(self, **options: Unpack[Options]) -> Any:
        """A `Game` that starts from what the land knows, and rolls other dice."""
        game = self._game
        return game.going_on_from(game.blueprint() if self._is_open else self._belief(), **options)

    def evaluate(self, expression: str) -> Any:
        if self._is_open:
            return self._game.evaluate(expression)
        sight = self._look()
        if not (self._believed and self._believed[0] is sight):
            self._believed = sight, self._game.going_on_from(self._belief(restarts_ais=False))
        return self._believed[1].evaluate(expression)

    def _belief(self, restarts_ais: bool = True) -> Blueprint:
        return beliefs.believed_game(self._game.simulation.opened(), self._look(), restarts_ais)
