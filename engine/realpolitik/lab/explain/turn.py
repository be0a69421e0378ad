"""Why a land did, or did not do, something in one turn.

A game is a pure function of its inputs, so nothing is recorded while it is played: it is played
again with tracing on.
"""

import json
import warnings
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple, Unpack, overload

from msgspec import Struct

from realpolitik.errors import GameWarning, ModError, ScenarioError, UnsavableData
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.game.past import held_turns
from realpolitik.game.timeline import Timeline, Unrepeatable
from realpolitik.lab.brief import brief
from realpolitik.lab.explain.beliefs import Belief
from realpolitik.lab.explain.causes import Chain, Plan, chains, concerns, plan_of
from realpolitik.lab.explain.never import Funnel, funnel
from realpolitik.lab.explain.rolls import Roll, options_of, toward
from realpolitik.lab.explain.settlements import Settlement, settlements
from realpolitik.lab.explain.tracing import Trace, trace_turn
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.setups import Setup, StudyOptions, Subject, open_without_bots
from realpolitik.scripting.bridge.services import Note
from realpolitik.support import suggestions
from realpolitik.world.events import Event

# Too many to list for a whole land, and rarely what the question is about.
_ROUTINE = ("offer_lapsed", "pact_expired", "truce_expired", "province_upgraded", "war_widened")


@brief
class Explanation(Struct, frozen=True):
    scenario: str
    #: None for a seat, which may not know it.
    seed: int | None
    turn: int
    land: str
    other: str | None
    ai: str
    alive: bool
    #: These three are as the turn began.
    relation: str | None
    memory: Any
    plan: Plan | None
    rolls: list[Roll]
    notes: list[Note]
    orders: list[Note]
    events: list[Event]
    #: Behind this turn's decisions, the plan, and the wars that are going on.
    causes: list[Chain]
    #: The game at the end of that turn; or, if its motives are missing, as it now stands.
    game: Game
    #: As the turn began: the kinds of its treaties with the other land.
    treaties: list[str] = []
    #: Why it has events and no motives, if the turn cannot be played again.
    missing: str | None = None
    #: The peaces of this turn that bind it.
    settlements: list[Settlement] = []
    #: By land, if there is fog or a secret: what it believed as it began to give its orders.
    beliefs: dict[str, Belief] = {}
    #: Whether all its provinces were occupied as the turn began.
    is_overrun: bool = False


@overload
def why(
    scenario: Subject,
    land: str,
    other: str | None = None,
    *,
    turn: int,
    **options: Unpack[StudyOptions],
) -> Explanation: ...
@overload
def why(
    scenario: Subject,
    land: str,
    other: str | None = None,
    *,
    turn: None = None,
    **options: Unpack[StudyOptions],
) -> Funnel: ...
def why(
    scenario: Subject,
    land: str,
    other: str | None = None,
    *,
    turn: int | None = None,
    **options: Unpack[StudyOptions],
) -> Explanation | Funnel:
    """Explain one `turn`, or else whole games: where each action of the land's came to nothing."""
    if options.get("bots"):
        raise ScenarioError("why replays a game: play it with the bots, and ask about that Game")
    setup, seeds, runner = open_without_bots(scenario, options)
    if seeds is not None and len(seeds) == 1:
        setup, seeds = setup.amend(seed=seeds[0]), None
    land, other = _check_lands(setup, seeds, land, other)
    if any(chapter.mods for chapter in setup.blueprint.chapters):
        warn_of_unused_ais(setup.sample(seeds or [None]))
    if turn is None:
        return funnel(setup, land, other, seeds, runner)
    if seeds is not None:
        raise ScenarioError("one turn is explained for one seed; leave out the turn or the seeds")
    line = _play_to(setup.blueprint, turn)
    for name in filter(None, (land, other)):
        _check_born(line.game, name, turn)
    return explain(line, land, other, turn)


def _check_lands(
    setup: Setup, seeds: Sequence[int] | None, land: str, other: str | None
) -> tuple[str, str | None]:
    def found(name: str) -> str:
        if match := suggestions.same_name(name, setup.blueprint.scenario.lands):
            return match
        game = setup.sample(seeds or [None])
        if match := suggestions.same_name(name, game.lands):
            return match
        if game.may_exist(name):
            return name
        raise ScenarioError(suggestions.unknown("land", name, game.lands))

    land, other = found(land), found(other) if other is not None else None
    if land == other:
        raise ScenarioError(f"the other land must not be {land} itself")
    return land, other


def _play_to(blueprint: Blueprint, turn: int) -> Timeline:
    line = Timeline(game := Game(blueprint, output=lambda _: None))
    if turn < game.scenario.first_turn:
        raise ScenarioError(f"turn {turn} is never played: the first is {game.scenario.first_turn}")
    if turn > game.turn:
        game.run(turn - 1 - game.turn)
        if game.over:
            raise ScenarioError(f"turn {turn} is never played: the game is over after {game.turn}")
        with suppress(UnsavableData):
            line.keep()
        game.run(1)
    return line


def explain(line: Timeline, land: str, other: str | None, turn: int) -> Explanation:
    """A turn that has been played. Only it is traced, and those in which its stories began."""
    source = line.game
    history = list(takewhile(lambda event: event.turn <= turn, source.world.events))
    trace = Trace([], {})
    try:
        game = line.at(turn - 1)
        before, missing = _standing(game, land, other), None
        trace = trace_turn(line, game, [land])
    except Unrepeatable as error:
        if isinstance(error.__cause__, ModError):
            raise error.__cause__ from None
        if turn > line.earliest:
            warnings.warn(str(error), GameWarning, stacklevel=3)
        before, missing, game = _held_standing(source, land, other, turn), str(error), source

    enemies = [enemy for enemy in before.enemies if other in (None, enemy)]
    steps = [kept for step, _ in trace.steps if (kept := _bearing_on(step, other))]
    events = [event for event in history if event.turn == turn]
    peaces = settlements(source, events, {land, other or land})
    beliefs = trace.beliefs.get(land, {})
    # Under fog it has a belief about every land, and few of them bear on what it did.
    mentioned = {other} if other else _mentioned(steps) | set(before.enemies)
    is_few = not (other or game.scenario.rules.fog)
    return Explanation(
        source.scenario.name,
        game.seed,
        turn,
        land,
        other,
        game.lands[land].ai,
        before.alive,
        before.relation,
        before.memory,
        plan_of(source, history, land, before.memory, turn),
        [step for step in steps if isinstance(step, Roll)],
        [step for step in steps if isinstance(step, Note) and not step.order],
        [step for step in steps if isinstance(step, Note) and step.order],
        _happened(events, land, other, peaces),
        chains(line, history, land, other, enemies, turn),
        game,
        before.treaties,
        missing,
        peaces,
        {id: belief for id, belief in beliefs.items() if is_few or id in mentioned},
        before.is_overrun,
    )


def _mentioned(steps: list[Roll | Note]) -> set[str | None]:
    weighed = (option.get("other") for step in steps for option in options_of(step))
    return {*(step.other for step in steps), *(id for id in weighed if isinstance(id, str))}


class _Standing(NamedTuple):
    """Of a land as a turn begins."""

    alive: bool
    enemies: list[str]
    relation: str | None
    treaties: list[str]
    memory: Any
    is_overrun: bool = False


def _standing(game: Game, land: str, other: str | None) -> _Standing:
    if not (view := game.lands.get(land)):
        return _Standing(False, [], other and "neutral", [], {})
    return _Standing(
        view.alive,
        [enemy for enemy, state in view.relations.items() if state == "war"],
        other and view.relations.get(other, "neutral"),
        [treaty.kind for treaty in view.treaties if other in (treaty.land, treaty.other)],
        game.evaluate(f"land({json.dumps(land, ensure_ascii=False)}).memory"),
        view.alive and not view.provinces,
    )


def _held_standing(game: Game, land: str, other: str | None, turn: int) -> _Standing:
    """As far as the events tell."""
    held = held_turns(game)[turn - game.scenario.first_turn]
    enemies = [one if two == land else two for one, two in held.enemies if land in (one, two)]
    is_allied = tuple(sorted((land, other or ""))) in held.alliances
    relation = "war" if other in enemies else "alliance" if is_allied else None
    return _Standing(land in held.living, enemies, relation, [], None)


def _check_born(game: Game, land: str, turn: int) -> None:
    """If not, it plays on to say when."""
    while land not in game.lands and game.turn < game.horizon and not game.over:
        game.run(1)
    if land not in game.lands:
        raise ScenarioError(f"in seed {game.seed}, {suggestions.unknown('land', land, game.lands)}")
    if land not in game.scenario.lands:
        births = (event for event in game.events if event.type == "land_founded")
        born = next(event.turn for event in births if event.land == land)
        if born > turn:
            raise ScenarioError(f"{land} is not founded until turn {born} of seed {game.seed}")


def _bearing_on(step: Roll | Note, other: str | None) -> Roll | Note | None:
    """What concerns no land at all stays, unless it is a choice among other things."""
    return step if other is None or not (step.other or options_of(step)) else toward(step, other)


def _happened(
    now: list[Event], land: str, other: str | None, told: list[Settlement]
) -> list[Event]:
    """The land's events of this turn, with the peaces that bind it and the votes that it is in."""
    peaces = {settlement.peace.id for settlement in told}
    asked = {event.question for event in now if (event.type, event.land) == ("decision_made", land)}
    return [
        event
        for event in now
        if (concerns(event, land, other) and (other or event.type not in _ROUTINE))
        or (event.type == "vote_ended" and event.question in asked and other in (None, event.other))
        or event.id in peaces
    ]
