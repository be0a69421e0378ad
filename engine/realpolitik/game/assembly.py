"""From a blueprint to a world with its mods loaded."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import msgspec

from realpolitik.errors import GameWarning, ModError, Problem, ScenarioError
from realpolitik.files import assignments, new_world
from realpolitik.files import scenario as scenarios
from realpolitik.files.assignments import Assignment
from realpolitik.files.cross_checks import Declared
from realpolitik.files.mods import load_order
from realpolitik.files.order_text import check_orders, order_as_text
from realpolitik.files.save import Chapter
from realpolitik.files.schema import LandSpec
from realpolitik.game import altered, outdated, schedule, starting
from realpolitik.game.blueprint import Blueprint, Resolution
from realpolitik.scripting.bridge.faults import split_place
from realpolitik.scripting.mods.settings import Settings
from realpolitik.scripting.scripts import Scripts
from realpolitik.support import bundled, gc_pause, suggestions
from realpolitik.world.state import World

MOST_PASSES = 4

Output = Callable[[str], None]


class Assembled(NamedTuple):
    scripts: Scripts
    resolution: Resolution
    #: Those from outside the scenario that are still to come.
    orders: list[dict[str, Any]]


@gc_pause.paused()
def assemble(blueprint: Blueprint, output: Output) -> Assembled:
    """A game that is ready for its coming turn. `output` takes what mods print."""
    # What a save holds that its mods no longer have.
    lost: set[str] = set()
    with altered.taking_the_blame(blueprint):
        scripts, resolution = _load(blueprint, output, lost)
        if blueprint.progress:
            lost |= starting.resume(blueprint, scripts, resolution)
        else:
            starting.begin(scripts, resolution)
        orders = _orders_to_come(blueprint, scripts, resolution, lost)
    if blueprint.notices is not None:
        notices = [*blueprint.notices, *outdated.of_settings(blueprint, resolution.assignments)]
        if lost:
            gone = f"its mods no longer have {', '.join(sorted(lost))}; the game goes on without"
            notices.append(f"{blueprint.origins.name}: {gone}")
        if notices:
            warnings.warn("\n  ".join(notices), GameWarning, stacklevel=1)
    return Assembled(scripts, resolution, orders)


def repeat_command(
    blueprint: Blueprint, given: Sequence[dict[str, Any]], world: World, turn: int | None
) -> str | None:
    """The command that plays up to `turn`, with the orders that have been given since."""
    if turn is None:
        return None
    start = world.first_turn - 1 if blueprint.words_turn is None else blueprint.words_turn
    words = ("--seed", str(world.seed), "--turns", str(turn - start))
    return blueprint.with_orders(given).command("run", *words)


def _chapters(blueprint: Blueprint) -> list[Chapter]:
    """In order of precedence, the scenario's own mods and `[set]` first."""
    own = tuple(_set_in_file(blueprint, blueprint.scenario.set, ()))
    return [Chapter(mods=blueprint.scenario.mods, settings=own), *blueprint.chapters]


def _set_in_file(
    blueprint: Blueprint, table: dict[str, Any], path: tuple[str, ...]
) -> Iterator[Assignment]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _set_in_file(blueprint, value, (*path, key))
        else:
            found = blueprint.origins.problem(("set", *path, key), "")
            place = f"{found.file}:{found.line}" if found.line else f"{found.file} [set]"
            yield Assignment(".".join((*path, key)), value, place)


def _load(blueprint: Blueprint, output: Output, lost: set[str]) -> tuple[Scripts, Resolution]:
    """Load the mods, and again if they set anything, so that each reads only final values."""
    chapters = _chapters(blueprint)
    outside = [setting for chapter in chapters for setting in chapter.settings]
    resolution = blueprint.resolved[0] if blueprint.resolved else _resolve(blueprint, outside)
    for _ in range(MOST_PASSES):
        scenario = resolution.scenario
        seed = scenario.seed if blueprint.seed is None else blueprint.seed
        world = new_world.open_world(scenario, resolution.atlas, seed)
        wanted = {land.ai for land in world.lands}
        if starting.may_skip_opening(blueprint):
            starting.restore_world(blueprint, world)
        settings = Settings(resolution.assignments)
        scripts = Scripts(world, blueprint.mods, settings, blueprint.limits)
        scripts.command = partial(repeat_command, blueprint, (), world)
        printed: list[str] = []
        scripts.services.output = printed.append
        made = resolution.assignments
        try:
            made = _load_mods(blueprint, chapters, scripts, wanted)
        finally:
            if made == resolution.assignments:
                scripts.services.output = output
                for line in printed:
                    output(line)
        with _blaming_mods(scripts):
            if made == resolution.assignments:
                _check(blueprint, scripts, resolution, lost)
                blueprint.resolved[:] = [resolution]
                return scripts, resolution
            resolution = _resolve(blueprint, made)
    raise ModError("the mods' settings never settle: a mod.set depends on a value that it changes")


@contextmanager
def _blaming_mods(scripts: Scripts) -> Iterator[None]:
    """A problem on a line of a mod is that mod's failure to load."""
    try:
        yield
    except ScenarioError as error:
        first = error.problems[0]
        file, line = split_place(first.file)
        if file not in scripts.registry.owners:
            raise
        lines = [str(Problem(first.message, key=first.key)), *map(str, error.problems[1:])]
        mod = scripts.registry.owners[file]
        raise ModError("\n".join(lines), mod, file, line, "loading") from None


def _resolve(blueprint: Blueprint, made: list[Assignment]) -> Resolution:
    # The scenario has no entry for a land born in play, so `starting` applies its settings.
    born = [id for id, _ in blueprint.progress.world.born] if blueprint.progress else ()
    ours = [setting for setting in made if not (born and assignments.is_about(setting, born))]
    scenario, origins = assignments.apply(
        blueprint.scenario, blueprint.origins, ours, blueprint.limits
    )
    return Resolution(made, scenario, origins, new_world.draw_atlas(scenario))


def _load_mods(
    blueprint: Blueprint, chapters: list[Chapter], scripts: Scripts, wanted: set[str]
) -> list[Assignment]:
    """`wanted` are the scenario's AIs. Gives every assignment, in order of precedence."""

    def load(names: Iterable[str]) -> list[Assignment]:
        return [made for mod in load_order(names, blueprint.mods) for made in scripts.load(mod)]

    made = load(sorted(wanted & bundled.libraries().keys()))
    for chapter in chapters:
        own = [*load(chapter.mods), *chapter.settings]
        if chapter.turn is not None:
            with _blaming_mods(scripts):
                assignments.check_open_in_play(own)
        made += own
    # Bundled mods need no listing: an AI's name, a setting or a save's stored data calls for them.
    named = {assignment.owner for assignment in made} & bundled.libraries().keys()
    named |= (wanted - scripts.registry.ais.keys()) & bundled.mods().keys()
    named |= blueprint.progress.scripts["storage"].keys() if blueprint.progress else set()
    listed = set(scripts.registry.loaded)
    made = load(sorted(named)) + made
    scripts.registry.unlisted = scripts.registry.loaded.keys() - listed
    return made


def _check(blueprint: Blueprint, scripts: Scripts, resolution: Resolution, lost: set[str]) -> None:
    world, registry, origins = scripts.world, scripts.registry, resolution.origins
    chapters = _chapters(blueprint)[: blueprint.chapters_saved]
    saved = [setting for chapter in chapters for setting in chapter.settings]
    problems = []
    for setting, message in registry.settings.problems():
        if setting in saved:
            lost.add(f"the setting {setting.key} ({message})")
        else:
            problems.append(setting.problem(message))
    problems += (*registry.problems(), *scripts.economy.finish())
    if world.difficulty not in registry.difficulties:
        message = suggestions.unknown("difficulty", world.difficulty, registry.difficulties)
        problems.append(origins.problem(("difficulty",), message))
    problems += starting.unknown_ais(scripts, resolution)
    if blueprint.chapters_saved or blueprint.past or blueprint.break_with_past:
        lost |= outdated.forget(world)
    for path, message in new_world.unknown_learning(world):
        place = registry.learning.get(path[:2])
        problems.append(Problem(message, place) if place else origins.problem(path, message))
    scripts.foretold = _foretold(blueprint, resolution)
    if origins.needs_mods:
        try:
            table, declared = scenarios.to_table(resolution.scenario), _declared(scripts)
            resolution.scenario = scenarios.validate(table, origins, blueprint.limits, declared)
        except ScenarioError as error:
            for problem in error.problems if blueprint.chapters_saved else ():
                lost.add(f"what its scenario names in {problem.key} ({problem.message})")
            problems += () if blueprint.chapters_saved else error.problems
    if problems:
        raise ScenarioError(*problems)
    scripts.finish_loading()


def _foretold(blueprint: Blueprint, resolution: Resolution) -> set[str]:
    steps: list[schedule.Step] = [*resolution.scenario.edits, *blueprint.orders]
    edits = map(schedule.as_edit, steps)
    return {edit.new_land.id for edit in edits if edit and edit.new_land}


def _declared(scripts: Scripts) -> Declared:
    return Declared(scripts.world.ruleset, scripts.registry.founds_lands)


def _orders_to_come(
    blueprint: Blueprint, scripts: Scripts, resolution: Resolution, lost: set[str]
) -> list[dict[str, Any]]:
    """Checked against what the mods declare. A saved one that is wrong now will be refused."""
    world = scripts.world
    coming = [(at, step) for at, step in enumerate(blueprint.orders) if step["turn"] > world.turn]
    if not coming:
        return []
    born = dict.fromkeys([*world.land_by_id, *scripts.foretold], LandSpec())
    scenario = msgspec.structs.replace(resolution.scenario, lands=born)
    declared, checked, problems = _declared(scripts), [], []
    for at, step in coming:
        try:
            if "order" in step:
                [step] = check_orders([step], scenario, world.turn + 1, blueprint.limits, declared)
        except ScenarioError as error:
            if at < blueprint.orders_saved:
                mistake = error.problems[0].message
                lost.add(f"what the order '{order_as_text(step)}' needs ({mistake})")
            else:
                problems += error.problems
        checked.append(step)
    if problems:
        raise ScenarioError(*problems)
    return checked
