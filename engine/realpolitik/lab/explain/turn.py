"""Why a land did, or did not do, something in one turn.

A game is a pure function of its inputs, so nothing is recorded while it is played: it is played
again with tracing on.
"""

import json
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple, Unpack, overload

from msgspec import Struct
from msgspec.structs import replace

from realpolitik.errors import GameWarning, ModError, ScenarioError, UnsavableData
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.game.past import held_turns
from realpolitik.game.timeline import Timeline, Unrepeatable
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
    #: Why those are not known, if the turn of the first cannot be played again.
    missing: str | None = None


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
    #: The game at the end of that turn; or, if its motives are missing, as it now stands.
    game: Game
    #: As the turn began: the kinds of its treaties with the other land.
    treaties: list[str] = []
    #: Why it has events and no motives, if the turn cannot be played again.
    missing: str | None = None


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
    steps: list[Roll | Note] = []
    try:
        before, missing = _standing(line.at(turn - 1), land, other), None
        game = line.traced(turn, [land])
        steps = _steps(game)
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
    now = [step for step in steps if _is_about(step, other)]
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
        [step for step in now if isinstance(step, Roll)],
        [step for step in now if isinstance(step, Note) and not step.order],
        [step for step in now if isinstance(step, Note) and step.order],
        [event for event in ours if event.turn == turn and (other or event.type not in _ROUTINE)],
        [told[chain[-1].id] for chain in chains],
        game,
        before.treaties,
        missing,
    )


class _Standing(NamedTuple):
    """Of a land as a turn begins."""

    alive: bool
    enemies: list[str]
    relation: str | None
    treaties: list[str]
    memory: Any


def _standing(game: Game, land: str, other: str | None) -> _Standing:
    if not (view := game.lands.get(land)):
        return _Standing(False, [], other and "neutral", [], {})
    return _Standing(
        view.alive,
        [enemy for enemy, state in view.relations.items() if state == "war"],
        other and view.relations.get(other, "neutral"),
        [treaty.kind for treaty in view.treaties if other in (treaty.land, treaty.other)],
        game.evaluate(f"land({json.dumps(land, ensure_ascii=False)}).memory"),
    )


def _held_standing(game: Game, land: str, other: str | None, turn: int) -> _Standing:
    """As far as the events tell."""
    held = held_turns(game)[turn - game.scenario.first_turn]
    enemies = [one if two == land else two for one, two in held.enemies if land in (one, two)]
    is_allied = tuple(sorted((land, other or ""))) in held.alliances
    relation = "war" if other in enemies else "alliance" if is_allied else None
    return _Standing(land in held.living, enemies, relation, [], None)


def _steps(traced: Game) -> list[Roll | Note]:
    settings = traced.settings
    return [sourced(step, settings) for step in read_notes(traced.notes)]


def _check_born(game: Game, land: str, turn: int) -> None:
    """If not, it plays on to say when."""
    while land not in game.lands and game.turn < game.horizon and not game.over:
        game.run(1)
    if land not in game.lands:
        raise ScenarioError(f"in seed {game.seed}, {suggestions.unknown('land', land, game.lands)}")
    if land not in game.scenario.lands:
        born = next(it.turn for it in game.events if (it.type, it.land) == ("land_founded", land))
        if born > turn:
            raise ScenarioError(f"{land} is not founded until turn {born} of seed {game.seed}")


def _concerns(event: Event, land: str, other: str | None) -> bool:
    parties = (event.land, event.other)
    return land in parties and (other is None or other in parties)


def _is_about(step: Roll | Note, other: str | None) -> bool:
    return other is None or step.other in (other, None)


def _latest_plan(history: list[Event], land: str, turn: int) -> Event | None:
    changes = (it for it in reversed(history) if it.type == "strategy_changed" and it.land == land)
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
    is_first = root is next(it for it in history if (it.type, it.land) == (latest.type, land))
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
    for enemy in enemies:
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


def _with_origin(line: Timeline, events: list[Event]) -> Chain:
    first = events[-1]
    if not first.land or first.turn < line.game.scenario.first_turn:
        return Chain(events)
    try:
        steps = _steps(line.traced(first.turn, [first.land]))
    except Unrepeatable as error:
        return Chain(events, missing=str(error))
    then = [step for step in steps if step.after_event < first.id]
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
