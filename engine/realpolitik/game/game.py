"""`Game`: one game, as Python programs see it. Its workings are in `simulation`."""

import hashlib
import operator
import sys
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path
from typing import Any, Self, Unpack

import msgspec

from realpolitik.files import save
from realpolitik.files.save import Checkpoint
from realpolitik.files.schema import Scenario
from realpolitik.game import seating
from realpolitik.game.assembly import Output
from realpolitik.game.blueprint import Blueprint, Options, PathLike
from realpolitik.game.choices import check_land, legal_orders
from realpolitik.game.inputs import saving
from realpolitik.game.onlooker import Lookout, Onlooker
from realpolitik.game.seat import Seat
from realpolitik.game.simulation import Simulation
from realpolitik.game.state import Parts, state_of
from realpolitik.rules.knowledge import Sight
from realpolitik.scripting.bridge.runtime import c_locale
from realpolitik.scripting.bridge.services import Note
from realpolitik.scripting.mods.registry import Registry
from realpolitik.scripting.mods.settings import Setting, scenario_settings
from realpolitik.support import gc_pause, notebooks, option_names
from realpolitik.support.escaping import printable
from realpolitik.support.limits import Limits
from realpolitik.world.ruleset import Ruleset
from realpolitik.world.state import World


def _to_stderr(line: str) -> None:
    print(printable(line), file=sys.stderr)


class Game(Onlooker):
    """One game. `scenario` is a bundled name, a TOML file, a save, or another's `blueprint()`."""

    def __init__(
        self,
        scenario: PathLike | Blueprint,
        *,
        limits: Limits | None = None,
        output: Output = _to_stderr,
        **options: Unpack[Options],
    ) -> None:
        with option_names.as_keywords(options):
            self.simulation = Simulation(Blueprint.open(scenario, limits, **options), output)
        super().__init__(Lookout(self.simulation, None, sees_all=True))

    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        limits: Limits | None = None,
        output: Output = _to_stderr,
        **options: Unpack[Options],
    ) -> Self:
        """Resume a save. Options apply from the coming turn; a seed re-rolls only the future."""
        return cls(Path(path), limits=limits, output=output, **options)

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name}, seed {self.seed}, turn {self.turn}>"

    def _repr_svg_(self) -> str | None:
        return notebooks.html_of(self)

    _repr_html_ = _repr_svg_

    def __getstate__(self) -> dict[str, Any]:
        """Lua's state cannot be pickled, so a copy is made as a fork is."""
        state = vars(self) | dict.fromkeys(("_look", "_views"))
        return state | {"simulation": (self.blueprint(), self.simulation.chapters_ahead)}

    def __setstate__(self, state: dict[str, Any], output: Output = _to_stderr) -> None:
        vars(self).update(state)
        blueprint, ahead = state["simulation"]
        Game.__init__(self, blueprint, output=output)
        self.simulation.chapters_ahead = ahead

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        state = self.__getstate__()
        shared = {"simulation": state.pop("simulation")}
        twin.__setstate__(deepcopy(state, memo) | shared, self.simulation.output)
        return twin

    # For the engine's upper layers. Programs are promised none of these.

    @property
    def world(self) -> World:
        """To be read, and never kept: a rewound game gets a new one where its options changed."""
        return self.simulation.world

    @property
    def ruleset(self) -> Ruleset:
        """Its orders, events, treaties, buildings and fields, with those of its mods."""
        return self.world.ruleset

    @property
    def registry(self) -> Registry:
        """Its mods, with their AIs and handlers."""
        return self.simulation.scripts.registry

    @property
    def source(self) -> Blueprint:
        """What it was opened from. `blueprint()` adds all that has happened since."""
        return self.simulation.source

    def may_exist(self, land: str) -> bool:
        """Whether that is a land's id, or may become one."""
        return self.simulation.may_exist(land)

    def sight_of(self, land: str, open: bool = False) -> Sight:
        """What the land knows, until the game next changes."""
        return Lookout(self.simulation, land, open)()

    def going_on_from(self, blueprint: Blueprint, **options: Unpack[Options]) -> "Game":
        """Another game, whose mods print where this one's do."""
        return Game(blueprint, output=self.simulation.output, **options)

    # Playing

    def run(self, turns: int | None = None) -> Self:
        """Play so many turns, by default up to the horizon. Stops early if the game is over."""
        if turns is not None and operator.index(turns) < 0:
            raise ValueError(f"turns must be 0 or more, not {turns}")
        self.simulation.play_until(self.horizon if turns is None else self.turn + turns)
        return self

    def order(self, land: str, /, order: str, **arguments: Any) -> None:
        """Give an order at once, as part of the coming turn. Raises `OrderRefused`."""
        self.simulation.order(land, order, arguments)

    def can(self, land: str, /, order: str, **arguments: Any) -> bool:
        """Whether the rules allow the order. A misspelt one raises `ScenarioError`."""
        return self.refusal(land, order, **arguments) is None

    def refusal(self, land: str, /, order: str, **arguments: Any) -> str | None:
        """Why the rules would refuse the order, or None. A misspelt one raises `ScenarioError`."""
        return self.simulation.refusal(land, order, arguments)

    def legal_orders(self, land: str, order: str | None = None) -> list[dict[str, Any]]:
        """Each has `order` and its arguments. Amounts are at their most, and marches one step."""
        return legal_orders(self.simulation, land, order)

    def seat(self, land: str, delegate: Iterable[str] | None = None, *, open: bool = False) -> Seat:
        """A handle that sees what this land knows, and gives its orders alone.

        The land keeps its AI. With `delegate`, that gives only those kinds of order from now on:
        `armies`, `economy` or `diplomacy`. An `open` seat sees everything.
        """
        check_land(self.world, land)
        if delegate is not None:
            seating.delegate(self.simulation, land, delegate)
        return Seat(self, land, open)

    # Looking

    def state(self, land: str | None = None, parts: Parts = None) -> dict[str, Any]:
        """The game as plain JSON data, or what that land knows of it. `parts` picks its keys."""
        if land is not None:
            return self.seat(land).state(parts)
        return state_of(self, self._look(), None, self.scenario.name, parts)

    def briefing(self, land: str) -> str:
        """All that the land's player needs for the coming turn, as prose."""
        return self.seat(land).briefing()

    @property
    def scenario(self) -> Scenario:
        """The scenario as it began, with every setting applied."""
        return self.simulation.scenario

    @property
    def seed(self) -> int:
        return self.world.seed

    @property
    def settings(self) -> dict[str, Setting]:
        """The rules, the keys of the scenario that were set, and the mods' settings."""
        simulation = self.simulation
        ours = scenario_settings(simulation.source.scenario, simulation.resolution.assignments)
        return ours | dict(sorted(simulation.scripts.registry.settings.declared.items()))

    @property
    def counters(self) -> dict[tuple[str, str, str], int]:
        """Each `mod.counter`, by mod, group and name. They count from the last load."""
        return self.simulation.scripts.counters()

    @property
    def hash(self) -> str:
        """A digest of the world and all script state. Comparable within one version."""
        progress = self.simulation.progress()
        state = msgspec.json.encode((progress.world, progress.scripts), order="sorted")
        return hashlib.sha256(state).hexdigest()[:32]

    def summary(self) -> dict[str, Any]:
        """What `run --json` prints."""
        return {
            "scenario": self.scenario.name,
            "seed": self.seed,
            "turn": self.turn,
            "hash": self.hash,
            "winner": self.winner,
            "events": dict(sorted(Counter(event.type for event in self.world.events).items())),
            "lands": {land.id: land.standing() for land in self.lands.values()},
        }

    def evaluate(self, expression: str) -> Any:
        with c_locale():
            return self.simulation.questions.evaluate(expression)

    def trace(self, lands: Iterable[str]) -> None:
        """From now on, keep in `notes` the reasoning and the orders of these lands alone."""
        self.simulation.trace([lands] if isinstance(lands, str) else lands)

    @property
    def notes(self) -> list[Note]:
        """What the lands named in `trace` have noted and ordered. Clear it to save memory."""
        return self.simulation.notes

    # Keeping

    def blueprint(self) -> Blueprint:
        """The game as it stands, from which any number of games can go on, in any process."""
        return self.simulation.blueprint()

    def save(self, path: PathLike) -> None:
        """An earlier file at `path` is replaced only once the new one is whole."""
        now = self.blueprint()
        saved = now.to_save(self.simulation.scripts.registry.loaded.values(), Path(path))
        with saving(now):
            save.write(Path(path), saved, now.limits)

    @gc_pause.paused()
    def fork(self, **options: Unpack[Options]) -> "Game":
        """An independent copy. Options apply from the coming turn."""
        return self.going_on_from(self.blueprint(), **options)

    def rewound(self, since: Checkpoint | None = None) -> "Game":
        """The same game before its first turn. It repeats every order and change of options.

        `since` is for the engine's upper layers: a later moment to begin from.
        """
        start, later = self.simulation.beginning(since)
        game = Game(start, output=lambda _: None)
        game.simulation.chapters_ahead = later
        return game
