"""Why a land did, or did not do, something in one turn.

A game is a pure function of its inputs, so nothing is recorded while it is played: it is played
again with tracing on.
"""

import json
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Unpack, overload

from msgspec import Struct
from msgspec.structs import replace

from realpolitik.errors import GameWarning, ScenarioError
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.brief import brief
from realpolitik.lab.explain.never import Funnel, funnel
from realpolitik.lab.explain.rolls import Roll, read_notes
from realpolitik.lab.unused_ais import warn_of_unused_ais
from realpolitik.lab.workers.setups import Setup, StudyOptions, Subject, open_study
from realpolitik.scripting.bridge.services import Note
from realpolitik.scripting.mods.settings import Setting
from realpolitik.support import suggestions
from realpolitik.world.events import Event

# Too many to list for a whole land, and rarely what the question is about.
_ROUTINE = ("offer_lapsed", "pact_expired", "truce_expired", "province_upgraded")
_DECISIONS = ("war_declared", "ultimatum_issued", "strategy_changed", "treaty_signed")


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


@brief
class Explanation(Struct, frozen=True):
    scenario: str
    seed: int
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
    #: The game at the end of that turn.
    game: Game
    #: As the turn began: the kinds of its treaties with the other land.
    treaties: list[str] = []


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
    return _explain(setup.blueprint, land, other, turn)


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


def _explain(blueprint: Blueprint, land: str, other: str | None, turn: int) -> Explanation:
    source = Game(blueprint, output=lambda _: None)
    game = source.rewound()
    if turn <= game.turn:
        raise ScenarioError(f"turn {turn} is never played: the first is {game.turn + 1}")
    game.run(turn - 1 - game.turn)
    if game.over:
        raise ScenarioError(f"turn {turn} is never played: the game is over after {game.turn}")
    before = game.lands.get(land)
    alive, relations = (before.alive, before.relations) if before else (False, {})
    enemies = [it for it, state in relations.items() if state == "war"]
    relation: Any = relations.get(other, "neutral") if other else None
    treaties = [it.kind for it in before.treaties if other in (it.land, it.other)] if before else []
    memory = game.evaluate(f"land({json.dumps(land, ensure_ascii=False)}).memory") if before else {}
    history = game.run(1).events
    for name in filter(None, (land, other)):
        _check_born(game, name)
    if history[: len(blueprint.events)] != list(blueprint.events)[: len(history)]:
        _warn("the replay differs from the saved history: has a mod changed?")

    ours = [event for event in history if _concerns(event, land, other)]
    latest = _latest_plan(history, land, turn)
    chains = _chains(history, ours, latest, land, [other] if other else enemies, turn, enemies)
    wanted: dict[int, set[str]] = defaultdict(set, {turn: {land}})
    for first in (chain[-1] for chain in chains):
        if first.land:
            wanted[first.turn].add(first.land)
    traced = _replay(source, wanted, turn)
    if traced.events != history:
        _warn("tracing changed the history: a mod acts on `me.traced`, which is only for notes")

    settings = game.settings
    steps = [sourced(step, settings) for step in read_notes(traced.notes)]
    now = [it for it in steps if (it.turn, it.land) == (turn, land) and _is_about(it, other)]
    return Explanation(
        game.scenario.name,
        game.seed,
        turn,
        land,
        other,
        game.lands[land].ai,
        alive,
        relation,
        memory,
        _plan(game, land, latest, memory),
        [step for step in now if isinstance(step, Roll)],
        [step for step in now if isinstance(step, Note) and not step.order],
        [step for step in now if isinstance(step, Note) and step.order],
        [it for it in ours if it.turn == turn and (other or it.type not in _ROUTINE)],
        [_with_origin(chain, steps) for chain in chains],
        game,
        treaties,
    )


def _check_born(game: Game, land: str) -> None:
    """If not, it plays on to say when."""
    if land in game.lands:
        return
    while land not in game.lands and game.turn < game.horizon and not game.over:
        game.run(1)
    if land in game.lands:
        raise ScenarioError(f"{land} is not founded until turn {game.turn} of seed {game.seed}")
    raise ScenarioError(f"in seed {game.seed}, {suggestions.unknown('land', land, game.lands)}")


def _warn(message: str) -> None:
    warnings.warn(message, GameWarning, stacklevel=4)


def _concerns(event: Event, land: str, other: str | None) -> bool:
    parties = (event.land, event.other)
    return land in parties and (other is None or other in parties)


def _is_about(step: Roll | Note, other: str | None) -> bool:
    return other is None or step.other in (other, None)


def _replay(source: Game, wanted: Mapping[int, set[str]], last: int) -> Game:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", GameWarning)
        game = source.rewound()
        while game.turn < last and not game.over:
            game.trace(wanted.get(game.turn + 1, ()))
            game.run(1)
    return game


def _latest_plan(history: list[Event], land: str, turn: int) -> Event | None:
    changes = (it for it in reversed(history) if it.type == "strategy_changed" and it.land == land)
    return next((event for event in changes if event.turn < turn), None)


def _back_from(history: list[Event], event: Event) -> list[Event]:
    chain = [event]
    while cause := chain[-1].cause:
        chain.append(history[cause - 1])
    return chain


def _plan(game: Game, land: str, latest: Event | None, memory: Any) -> Plan | None:
    first_turn, history = game.scenario.first_turn, game.events
    if latest is None:
        # A plan that the scenario began has no event yet.
        state = memory.get("strategy") if isinstance(memory, dict) else None
        if not isinstance(state, str) or state == "idle":
            return None
        return Plan(state, memory.get("target"), first_turn, game.turn - first_turn)
    if latest.kind == "idle":
        return None
    root = _back_from(history, latest)[-1]
    is_first = root is next(it for it in history if (it.type, it.land) == (latest.type, land))
    given = game.scenario.lands.get(land)
    was_given = is_first and given and given.memory.get("target") == root.other
    began = first_turn if was_given else root.turn
    return Plan(latest.kind or "", latest.other, latest.turn, game.turn - began)


def _chains(
    history: list[Event],
    ours: list[Event],
    latest: Event | None,
    land: str,
    asked: list[str],
    turn: int,
    enemies: list[str],
) -> list[list[Event]]:
    ends = [event for event in ours if event.turn == turn and event.type in _DECISIONS]
    for enemy in set(asked) & set(enemies):
        wars = [it for it in ours if it.type == "war_declared" and _concerns(it, land, enemy)]
        ends += wars[-1:]
    if latest and latest.kind != "idle" and latest in ours:
        ends.append(latest)
    chains: list[list[Event]] = []
    for end in sorted(ends, key=lambda event: (event.type == "strategy_changed", -event.id)):
        chain = _back_from(history, end)
        # One story is told once: up to its latest deed, or else its latest change of plan.
        if not any(chain[-1] is told[-1] for told in chains):
            chains.append(chain)
    return chains


def _with_origin(events: list[Event], steps: list[Roll | Note]) -> Chain:
    first = events[-1]
    then = [
        step
        for step in steps
        if (step.turn, step.land) == (first.turn, first.land) and step.after_event < first.id
    ]
    rolls = [it for it in then if isinstance(it, Roll) and it.other == first.other and it.action]
    notes = [it for it in then if isinstance(it, Note) and _leads_to(it, first)]
    return Chain(events, rolls[-1] if rolls else None, notes)


def _leads_to(note: Note, event: Event) -> bool:
    """Whether it is about the other land; or, for an offer, chooses that land from several."""
    options = note.details.get("options") if isinstance(note.details, dict) else None
    rows = (it for it in options if isinstance(it, dict)) if isinstance(options, list) else ()
    chosen = (it.get("other") for it in rows if it.get("chosen") and event.type == "offer_made")
    return not note.order and (note.other == event.other or event.other in chosen)


def sourced(step: Roll | Note, settings: Mapping[str, Setting]) -> Roll | Note:
    """Say who set each chance. The AI knows only the setting's key."""
    if isinstance(step, Note):
        return step

    def source(key: str | None) -> str | None:
        return settings[key].set_by if key and key in settings else None

    bands = tuple(
        replace(
            band,
            set_by=source(band.setting),
            multipliers=tuple(
                replace(it, place=it.place or source(it.setting)) for it in band.multipliers
            ),
        )
        for band in step.bands
    )
    return replace(step, bands=bands)
