"""The environment. In a step each agent gives one order. Once all pass, the turn is played."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from realpolitik.env.actions import PASS, Actions
from realpolitik.env.flat import Observation, ObservationSpace
from realpolitik.env.observations import Observer
from realpolitik.env.places import Places
from realpolitik.env.rewards import CHANGE_IN_SCORE, Reward
from realpolitik.errors import OrderRefused, Problem, ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint, Options, PathLike
from realpolitik.game.seating import vacating
from realpolitik.rules import turn as phases
from realpolitik.rules.knowledge import Sight
from realpolitik.support import suggestions
from realpolitik.support.limits import Limits
from realpolitik.world.state import World

#: Places in the arrays for born lands: with any mod or edit, and with a mod that founds lands.
SPARE_LANDS, MANY_SPARE_LANDS = 4, 16

ByAgent = dict[str, Any]


class RealpolitikEnv(ParallelEnv):  # type: ignore[misc]
    """`seats` are the agents' lands, by default all. The rest keep their AIs."""

    metadata = {"name": "realpolitik_v0", "render_modes": ["ansi"]}

    def __init__(
        self,
        scenario: PathLike | Blueprint | Game,
        seats: Iterable[str] | None = None,
        *,
        reward: str = CHANGE_IN_SCORE,
        turns: int | None = None,
        orders_per_turn: int = 8,
        spare_lands: int | None = None,
        nested: bool = False,
        render_mode: str | None = None,
        limits: Limits | None = None,
        **options: Unpack[Options],
    ) -> None:
        for name, value in {"turns": turns, "orders_per_turn": orders_per_turn}.items():
            if value is not None and operator.index(value) < 1:
                raise ScenarioError(f"{name} must be 1 or more, not {value}")
        source = scenario.blueprint() if isinstance(scenario, Game) else scenario
        blueprint = Blueprint.open(source, limits, **options)
        sample = Game(blueprint, output=lambda _: None)
        self.possible_agents = _seats(sample, seats)
        vacated = vacating(options.get("ai"), self.possible_agents)
        self._ais = {land: vacated[land] for land in self.possible_agents}
        self._blueprint = blueprint.amend(
            ai={land: ai for land, ai in self._ais.items() if land in sample.lands}
        )
        self._last_turn = sample.horizon if turns is None else sample.turn + turns
        if sample.over or sample.turn >= self._last_turn:
            raise ScenarioError("this game has no turn left to play; turns=N plays on")
        self._orders_per_turn, self.render_mode = orders_per_turn, render_mode
        self._reward, self._is_nested = Reward(reward), nested
        self._first_seed = options.get("seed")
        self._dice: np.random.Generator | None = None
        if spare_lands is None:
            spare_lands = SPARE_LANDS * bool(blueprint.mods or sample.scenario.edits)
            spare_lands = MANY_SPARE_LANDS if sample.registry.founds_lands else spare_lands
        self._first_places = self._places = Places.of_world(
            sample.world, self.possible_agents, spare_lands
        )

        #: The episode, as an ordinary game.
        self.game = sample
        self.agents: list[str] = []
        #: Those who have not passed, in the order in which the turn's lands move.
        self._ordering: list[str] = []
        self._numbered: Actions | None = None
        self._observer = Observer(self._world, len(self._places.ids))
        #: The name of each column of the observation's tables.
        self.features = self._observer.features
        count = len(self._actions)
        self.action_spaces = {id: spaces.Discrete(count) for id in self.possible_agents}
        space: spaces.Space[Any] = spaces.Dict(
            observation=self._observer.space(), action_mask=spaces.MultiBinary(count)
        )
        space = space if nested else ObservationSpace(space)
        self.observation_spaces = dict.fromkeys(self.possible_agents, space)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_numbered": None}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def _world(self) -> World:
        return self.game.world

    @property
    def _actions(self) -> Actions:
        known, world = self._numbered, self._world
        places = [id if id in world.land_by_id else None for id in self._places.ids]
        if known is None or known.world is not world or known.places != places:
            known = self._numbered = Actions(world, places)
        return known

    @property
    def action_names(self) -> list[str]:
        return self._actions.names()

    def order_of(self, agent: str, action: int) -> dict[str, Any] | None:
        """What the action orders now, as in `legal_orders`. None if it passes, or is masked."""
        if not 0 <= (number := operator.index(action)) < len(self._actions):
            raise ValueError(f"an action is from 0 to {len(self._actions) - 1}, not {action}")
        with self.game.simulation.judging():
            return self._actions.order(self._world.land_by_id[agent], number)

    def save(self, path: PathLike) -> None:
        self.game.save(path)

    def render(self) -> str:
        return "\n\n".join(self.game.briefing(id) for id in self.agents)

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Without a seed, it draws one, by dice that the last seed given has set."""
        if self._dice is None and seed is None:
            seed = self._first_seed
        if self._dice is None or seed is not None:
            self._dice = np.random.default_rng(seed)
        drawn = self._dice.integers(2**63) if seed is None else seed
        self.game, self._places = Game(self._blueprint, seed=int(drawn)), self._first_places
        self.agents = []
        self._arrived: set[str] = set()
        self._open_turn()
        return self._observe(self.agents)

    def step(self, actions: Mapping[str, int]) -> tuple[ByAgent, ...]:
        """An agent with no action passes. One that has passed gives no more orders that turn."""
        if not self.agents:
            return {}, {}, {}, {}, {}
        if strangers := actions.keys() - set(self.possible_agents):
            raise ValueError(suggestions.unknown("agent", min(strangers), self.possible_agents))
        playing, refusals = self.agents, self._give_orders(actions)
        rewards: dict[str, float] = {}
        self._orders += 1
        if self._orders == self._orders_per_turn or not self._ordering:
            self.game.run(1)
            rewards = {id: self._reward.collect(self.game, id) for id in playing}
            self._open_turn()
        told = list(dict.fromkeys([*playing, *self.agents]))
        game = self.game
        is_decided = game.over or (game.turn >= game.horizon and not self.agents)
        ended = {id: is_decided or not game.lands[id].alive for id in told}
        seen, infos = self._observe(told)
        return (
            seen,
            {id: rewards.get(id, 0.0) for id in told},
            ended,
            {id: not ended[id] and id not in self.agents for id in told},
            {id: infos[id] | refusals.get(id, {}) for id in told},
        )

    def _give_orders(self, actions: Mapping[str, int]) -> dict[str, dict[str, str]]:
        """All are read before any is given, so that none means other than what its agent saw."""
        given = {id: self.order_of(id, actions.get(id, PASS)) for id in self._ordering}
        self._ordering = [id for id in self._ordering if actions.get(id, PASS) != PASS]
        refusals = {}
        for agent in self._ordering:
            try:
                if not (order := given[agent]):
                    raise OrderRefused("that action is masked")
                self.game.order(agent, **order)
            except OrderRefused as refusal:
                refusals[agent] = {"refusal": refusal.reason}
        return refusals

    def _open_turn(self) -> None:
        """Find who plays in it. While nobody does but a seat may yet be born, the AIs play on."""
        game, simulation = self.game, self.game.simulation
        playing, self.agents, self._orders = self.agents, [], 0
        while not game.over and game.turn < self._last_turn:
            simulation.open_turn()
            living = [
                id for id in self.possible_agents if id in game.lands and game.lands[id].alive
            ]
            self.agents = [id for id in living if id in playing or id not in self._arrived]
            if self.agents or len(self._arrived) == len(self.possible_agents):
                break
            game.run(1)
        for agent in (id for id in self.agents if id not in self._arrived):
            self._arrived.add(agent)
            self._reward.begin(game, agent)
            if game.lands[agent].ai != self._ais[agent]:
                simulation.edit({"land": agent, "ai": self._ais[agent]})
        with simulation.judging():
            self._ordering = [
                land.id for land in phases.movers(self._world) if land.id in self.agents
            ]

    def _observe(self, agents: list[str]) -> tuple[ByAgent, ByAgent]:
        """What each sees, and its info."""
        seen, infos, game = {}, {}, self.game
        with game.simulation.judging():
            world, observer = self._world, self._observer
            places = self._places = self._places.with_newcomers(world)
            common = observer.common(world, places, self._orders / self._orders_per_turn)
            for agent in agents:
                land = world.land_by_id[agent]
                mask = self._actions.mask(land if agent in self._ordering else None)
                tables = observer.seen_by(Sight(world, land), places, common)
                parts = {"observation": tables, "action_mask": mask}
                seen[agent] = parts if self._is_nested else Observation.of(parts)
                infos[agent] = {"turn": game.turn, "winner": game.winner, "action_mask": mask}
        return seen, infos


def _seats(game: Game, seats: Iterable[str] | None) -> list[str]:
    living = [id for id, land in game.lands.items() if land.alive]
    lands = living if seats is None else [seats] if isinstance(seats, str) else list(seats)
    if not lands or len(set(lands)) < len(lands):
        raise ScenarioError(Problem("name at least one land, each once", "seats"))
    for land in lands:
        if land in game.lands and land not in living:
            raise ScenarioError(Problem(f"{land} has fallen", "seats"))
        if not game.may_exist(land):
            raise ScenarioError(Problem(suggestions.unknown("land", land, living), "seats"))
    return lands


parallel_env = RealpolitikEnv
