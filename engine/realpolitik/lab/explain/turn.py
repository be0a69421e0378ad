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
from realpolitik.lab.explain.decisions import explain_event
from realpolitik.lab.explain.never import Funnel, funnel
from realpolitik.lab.explain.rolls import Roll, options_of, toward
from realpolitik.lab.explain.settlements import Settlement, settlements
from realpolitik.lab.explain.tracing import Trace, trace_turn
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.setups import Setup, StudyOptions, Subject, open_study
from realpolitik.scripting.bridge.services import Note
from realpolitik.support import suggestions
from realpolitik.world.events import Event

# Too many to list for a whole land, and rarely what the question is about.
_ROUTINE = ("offer_lapsed", "pact_expired", "truce_expired", "province_upgraded", "war_widened")
_WAR_BEGINS = ("war_declared", "war_widened")
_DECISIONS = (
    *("war_declared", "ultimatum_issued", "strategy_changed", "treaty_signed", "decision_made"),
    "peace_made",
)


class Plan(Struct, frozen=True):
    state: str
    target: str | None
    #: The turn in which it entered this state, and the turns for which the whole plan has run.
    since: int
    turns: int


class Chain(Struct, frozen=True):
    """An event, then its cause, and so on back."""

    events: list[Event]
    #: What was rolled or noted about the other land when the first of them happened.
    roll: Roll | None = None
    notes: list[Note] = []
    #: Why those are not known, if the turn of the first cannot be played again.
    missing: str | None = None
    #: What it then believed of the other land, if something was hidden from it.
    belief: Belief | None = None

    @property
    def says_more(self) -> bool:
        """Than its one event does."""
        return bool(self.events[1:] or self.roll or self.notes or self.missing or self.belief)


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
    setup, seeds, runner = open_study(scenario, options)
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

    ours = [event for event in history if _concerns(event, land, other)]
    latest = _latest_plan(history, land, turn)
    enemies = [enemy for enemy in before.enemies if other in (None, enemy)]
    chains = _chains(history, ours, latest, land, enemies, turn)
    # The earliest first, so that each is played from where the last one stopped.
    by_age = sorted(chains, key=lambda chain: chain[-1].id)
    told = {chain[-1].id: _with_origin(line, chain) for chain in by_age}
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
        _plan(source, land, latest, before.memory, turn),
        [step for step in steps if isinstance(step, Roll)],
        [step for step in steps if isinstance(step, Note) and not step.order],
        [step for step in steps if isinstance(step, Note) and step.order],
        _happened(events, land, other, peaces),
        [chain for chain in (told[events[-1].id] for events in chains) if chain.says_more],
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
        born = next(
            event.turn
            for event in game.events
            if (event.type, event.land) == ("land_founded", land)
        )
        if born > turn:
            raise ScenarioError(f"{land} is not founded until turn {born} of seed {game.seed}")


def _concerns(event: Event, land: str, other: str | None) -> bool:
    parties = (event.land, event.other)
    return land in parties and (other is None or other in parties)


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
        if (_concerns(event, land, other) and (other or event.type not in _ROUTINE))
        or (event.type == "vote_ended" and event.question in asked and other in (None, event.other))
        or event.id in peaces
    ]


def _latest_plan(history: list[Event], land: str, turn: int) -> Event | None:
    changes = (
        event
        for event in reversed(history)
        if event.type == "strategy_changed" and event.land == land
    )
    return next((event for event in changes if event.turn < turn), None)


def _back_from(history: list[Event], event: Event) -> list[Event]:
    chain = [event]
    while cause := chain[-1].cause:
        chain.append(history[cause - 1])
    return chain


def _plan(game: Game, land: str, latest: Event | None, memory: Any, turn: int) -> Plan | None:
    first_turn, history = game.scenario.first_turn, game.events
    if latest is None:
        # A plan that the scenario began has no event yet.
        state = memory.get("strategy") if isinstance(memory, dict) else None
        if not isinstance(state, str) or state == "idle":
            return None
        return Plan(state, memory.get("target"), first_turn, turn - first_turn)
    if latest.kind == "idle":
        return None
    root = _back_from(history, latest)[-1]
    is_first = root is next(
        event for event in history if (event.type, event.land) == (latest.type, land)
    )
    given = game.scenario.lands.get(land)
    was_given = is_first and given and given.memory.get("target") == root.other
    began = first_turn if was_given else root.turn
    return Plan(latest.kind or "", latest.other, latest.turn, turn - began)


def _chains(
    history: list[Event],
    ours: list[Event],
    latest: Event | None,
    land: str,
    enemies: list[str],
    turn: int,
) -> list[list[Event]]:
    ends = [event for event in ours if event.turn == turn and event.type in _DECISIONS]
    ends = [
        end for end in ends if end.kind != "following" and (end.land == land or not end.decision)
    ]
    for enemy in enemies:
        wars = [
            event for event in ours if event.type in _WAR_BEGINS and _concerns(event, land, enemy)
        ]
        # Two lands that a third's war has set against each other have no story of their own.
        ends += [war for war in wars[-1:] if war.type == "war_declared" or len(enemies) == 1]
    if latest and latest.kind != "idle" and latest in ours:
        ends.append(latest)
    chains: list[list[Event]] = []
    for end in sorted(ends, key=lambda event: (event.type == "strategy_changed", -event.id)):
        chain = _back_from(history, end)
        # One story is told once: up to its latest deed, or else its latest change of plan.
        if not any(chain[-1] is told[-1] for told in chains):
            chains.append(chain)
    return chains


def _with_origin(line: Timeline, events: list[Event]) -> Chain:
    first = events[-1]
    if not first.land or first.turn < line.game.scenario.first_turn:
        return Chain(events)
    try:
        if answer := next((event for event in events if event.type == "decision_made"), None):
            found = explain_event(line, answer.id)
            notes = [step for step, _ in found.steps if isinstance(step, Note)] if found else []
            return Chain(events, None, notes, belief=found.belief if found else None)
        trace = trace_turn(line, line.at(first.turn - 1), [first.land])
    except Unrepeatable as error:
        return Chain(events, missing=str(error))
    then = [step for step, _ in trace.steps if step.after_event < first.id]
    rolls = [
        step
        for step in then
        if isinstance(step, Roll) and step.other == first.other and step.action
    ]
    reasons = (toward(step, first.other or "") for step in then if _leads_to(step, first))
    notes = [note for note in reasons if isinstance(note, Note)]
    belief = trace.belief(first.land, first.other)
    return Chain(events, rolls[-1] if rolls else None, notes, belief=belief)


def _leads_to(step: Roll | Note, event: Event) -> bool:
    """Whether it is a note about the other land, or chooses that land from several."""
    chosen = (option.get("other") for option in options_of(step) if option.get("chosen"))
    return isinstance(step, Note) and not step.order and event.other in (step.other, *chosen)
