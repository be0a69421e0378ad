"""Why never? Over whole games, how far each action of a land's got before it came to nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from realpolitik.errors import ScenarioError
from realpolitik.game import Game
from realpolitik.game.timeline import Timeline, Unrepeatable
from realpolitik.lab.brief import brief
from realpolitik.lab.explain.rolls import Roll, options_of, read_notes, toward
from realpolitik.lab.results import Failure
from realpolitik.lab.workers.in_order import Runner
from realpolitik.lab.workers.setups import Setup
from realpolitik.scripting.bridge.services import Note
from realpolitik.support import suggestions
from realpolitik.world.events import Event

#: Stands for the action, for a plan or a war that no roll began.
NO_ROLL = "(no roll)"

#: The orders by which each sort of mechanic is used.
_VERBS = {
    "order": ("",),
    "treaty": ("offer", "accept", "refuse"),
    "building": ("build",),
    "unit": ("recruit",),
    "decision": ("decide",),
}


@dataclass
class Stages:
    rolls: int = 0
    expected: float = 0
    hits: int = 0
    failed: Counter[str] = field(default_factory=Counter)
    acted: int = 0
    plans: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    wars: int = 0


@dataclass
class Outcomes:
    """Of an order, or of an option that an AI scored."""

    seen: int = 0
    taken: int = 0
    #: Refusals of the rules, or vetoes.
    stopped: Counter[str] = field(default_factory=Counter)


@dataclass
class Uses(Outcomes):
    """Of a mod's order, treaty or building. `stopped` has the vetoes of its options too."""

    #: The options for it that an AI scored.
    weighed: int = 0


@brief
@dataclass
class Funnel:
    scenario: str
    land: str
    other: str | None
    ai: str
    #: Each land's name.
    names: dict[str, str] = field(repr=False)
    seeds: list[int] = field(default_factory=list)
    #: In all the games, those that the land lived to play.
    turns: int = 0
    actions: dict[str, Stages] = field(default_factory=dict)
    options: dict[str, Outcomes] = field(default_factory=dict)
    orders: dict[str, Outcomes] = field(default_factory=dict)
    notes: Counter[str] = field(default_factory=Counter)
    #: Games that failed, and so are in none of the counts.
    failures: tuple[Failure, ...] = ()
    #: Every use that the mods' orders, treaties and buildings have, such as `offer marriage`.
    mechanics: dict[str, Uses] = field(default_factory=dict)
    #: The seeds in which the land was never born.
    unborn: list[int] = field(default_factory=list)
    #: Why the first turns of a save are in none of the counts, if they cannot be played again.
    missing: str | None = None


def _empty(game: Game, land: str, other: str | None) -> Funnel:
    found = Funnel(game.scenario.name, land, other, "", {})
    _meet_lands(found, game)
    for mechanic in game.ruleset.mechanics():
        for verb in _VERBS.get(mechanic.sort, ()):
            found.mechanics[f"{verb} {mechanic.name}".strip()] = Uses()
    return found


def _meet_lands(found: Funnel, game: Game) -> None:
    found.names = {land.id: land.name for land in game.lands.values()} | found.names
    if not found.ai and found.land in game.lands:
        found.ai = game.lands[found.land].ai


def _merge(total: Funnel, part: Funnel) -> None:
    total.seeds += part.seeds
    total.unborn += part.unborn
    total.ai, total.names = total.ai or part.ai, part.names | total.names
    total.turns += part.turns
    total.missing = total.missing or part.missing
    total.notes.update(part.notes)
    for section in ("actions", "options", "orders", "mechanics"):
        sums = getattr(total, section)
        for name, counts in getattr(part, section).items():
            ours = sums.setdefault(name, type(counts)())
            for figure, count in vars(counts).items():
                setattr(ours, figure, getattr(ours, figure) + count)


def funnel(
    setup: Setup, land: str, other: str | None, seeds: Sequence[int] | None, runner: Runner
) -> Funnel:
    if seeds is None:
        return _grouped(_play(setup, land, other, None))
    sample = setup.sample(seeds)
    total = _empty(sample, land, other)
    with runner:
        runner.expect(len(seeds))
        for _, found in runner.play(map(setup.tasks(_play, land, other), seeds)):
            if found:
                _merge(total, found)
    total.failures = tuple(runner.failures)
    return _grouped(total)


def _grouped(found: Funnel) -> Funnel:
    """Refusals that differ only in their numbers count under the commonest of them."""
    for land in (found.land, found.other):
        if land and land not in found.names and found.seeds:
            raise ScenarioError(f"in these games, {suggestions.unknown('land', land, found.names)}")
    for outcomes in (*found.orders.values(), *found.mechanics.values()):
        examples: dict[str, str] = {}
        counts, outcomes.stopped = outcomes.stopped, Counter()
        for text, count in counts.most_common():
            outcomes.stopped[examples.setdefault(_alike(text), text)] += count
    return found


def _play(setup: Setup, land: str, other: str | None, seed: int | None) -> Funnel:
    source = Game(setup.blueprint, seed=seed, output=lambda _: None)
    last = setup.last_turn(source)
    found = _empty(source, land, other)
    game, line = source, Timeline(source)
    try:
        if setup.blueprint.progress and line.at(source.turn):
            game = source.rewound()
            if (past := source.source.past) and past.turn >= source.scenario.first_turn:
                found.missing = past.reason
    except Unrepeatable as error:
        found.missing = str(error)
    untraced = len(game.world.events) if found.missing else 0
    found.seeds.append(source.seed)
    began: dict[int, str] = {}
    game.trace([land])
    scripts = source.simulation.scripts
    may_rise = scripts.registry.founds_lands or land in scripts.foretold
    while game.turn < last and not game.over:
        is_alive = land in game.lands and game.lands[land].alive
        if not is_alive and not may_rise:
            break
        notes = game.run(1).notes
        # One that is founded as a turn begins moves in it.
        found.turns += is_alive or bool(notes)
        for step in read_notes(notes):
            if isinstance(step, Roll) and other in (None, step.other):
                _count_roll(found, step, began)
            elif isinstance(step, Note) and (not (other and step.other) or toward(step, other)):
                _count_note(found, step)
        game.notes.clear()
    _meet_lands(found, game)
    if land not in game.lands:
        found.unborn.append(source.seed)
    _follow_plans(found, game.events[untraced:], began)
    return found


def _count_roll(found: Funnel, roll: Roll, began: dict[int, str]) -> None:
    for band in roll.bands:
        stages = found.actions.setdefault(band.action, Stages())
        stages.rolls += 1
        stages.expected += band.chance
    if roll.action:
        stages = found.actions.setdefault(roll.action, Stages())
        stages.hits += 1
        if roll.failed:
            stages.failed[roll.failed] += 1
        else:
            stages.acted += 1
            began[roll.after_event + 1] = roll.action


def _alike(text: str) -> str:
    """Texts that differ only in their numbers count as one."""
    return re.sub(r"\b\d+([,.]\d+)*\b", "N", text)


def _count_note(found: Funnel, note: Note) -> None:
    if note.order:
        if found.other is None or note.other:
            outcomes = found.orders.setdefault(note.order, Outcomes())
            _count(outcomes, taken=not note.refusal, stopped=note.refusal)
            thing = next(filter(None, map(note.details.get, ("kind", "building", "decision"))), "")
            for use in {note.order, f"{note.order} {thing}"} & found.mechanics.keys():
                _count(found.mechanics[use], taken=not note.refusal, stopped=note.refusal)
    elif options := options_of(note):
        for option in options:
            if found.other in (None, option.get("other", note.other)):
                outcomes = found.options.setdefault(_alike(str(option.get("label"))), Outcomes())
                _count(outcomes, taken=bool(option.get("chosen")), stopped=option.get("veto"))
                for use, uses in found.mechanics.items():
                    if f"{option.get('label')} ".startswith(f"{use} "):
                        uses.weighed += 1
                        uses.stopped.update([str(option["veto"])] if option.get("veto") else ())
    else:
        found.notes[f"{_alike(note.text)} ({note.place})"] += 1


def _count(outcomes: Outcomes, taken: bool, stopped: object) -> None:
    outcomes.seen += 1
    outcomes.taken += taken
    if stopped:
        outcomes.stopped[str(stopped)] += 1


def _follow_plans(found: Funnel, events: list[Event], began: dict[int, str]) -> None:
    """`began` gives the action whose roll came just before an event."""
    # By target: the action behind the plan, and whether it has come to war.
    plans: dict[str | None, tuple[Stages, bool]] = {}
    for event in events:
        if event.land != found.land or found.other not in (None, event.other):
            continue
        if event.type not in ("strategy_changed", "war_declared") or event.kind == "join_war":
            continue
        is_planned = event.other in plans
        if is_planned:
            stages, at_war = plans[event.other]
        else:
            stages, at_war = found.actions.setdefault(began.get(event.id, NO_ROLL), Stages()), False
            stages.plans += event.type == "strategy_changed"
        if event.type == "war_declared":
            stages.wars += 1
            if is_planned:
                plans[event.other] = (stages, True)
        elif event.kind != "idle":
            plans[event.other] = (stages, at_war)
        else:
            plans.pop(event.other, None)
            if not at_war:
                stages.dropped[event.reason or "no reason given"] += 1
