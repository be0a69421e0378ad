"""From a blueprint to a world with its mods loaded."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from realpolitik.errors import GameWarning, ModError, Problem, ScenarioError
from realpolitik.files import assignments, new_world, save
from realpolitik.files.assignments import Assignment
from realpolitik.files.mods import load_order
from realpolitik.files.new_world import IDLE_AI
from realpolitik.files.save import Chapter
from realpolitik.game.blueprint import Blueprint, Resolution
from realpolitik.scripting.bridge.faults import split_place
from realpolitik.scripting.mods.settings import Settings
from realpolitik.scripting.scripts import Scripts
from realpolitik.support import bundled, suggestions
from realpolitik.world import restoring
from realpolitik.world.pieces import Land

MOST_PASSES = 4

Output = Callable[[str], None]


def assemble(blueprint: Blueprint, output: Output) -> tuple[Scripts, Resolution]:
    """A game that is ready for its coming turn. `output` takes what mods print."""
    scripts, resolution = _load(blueprint, output)
    if blueprint.progress:
        _resume(blueprint, scripts, resolution)
    else:
        _begin(scripts, resolution)
    return scripts, resolution


def repeat_command(blueprint: Blueprint, seed: int, before: int, turn: int | None) -> str | None:
    """The command that plays up to `turn`. `before` is the turn before the scenario's first."""
    if turn is None:
        return None
    start = before if blueprint.words_turn is None else blueprint.words_turn
    return blueprint.command("run", "--seed", str(seed), "--turns", str(turn - start))


def _chapters(blueprint: Blueprint) -> list[Chapter]:
    """In order of precedence, the scenario's own mods and `[set]` first."""
    own = tuple(
        Assignment(key, value, _place_in_file(blueprint, key))
        for key, value in assignments.leaves(blueprint.scenario.set)
    )
    return [Chapter(mods=blueprint.scenario.mods, settings=own), *blueprint.chapters]


def _place_in_file(blueprint: Blueprint, key: str) -> str:
    paths = [("set", key), ("set", *key.split("."))]
    problems = [blueprint.origins.problem(path, "") for path in paths]
    found = max(problems, key=lambda problem: problem.line or 0)
    return f"{found.file}:{found.line}" if found.line else f"{found.file} [set]"


def _load(blueprint: Blueprint, output: Output) -> tuple[Scripts, Resolution]:
    """Load the mods, and again if they set anything, so that each reads only final values."""
    chapters = _chapters(blueprint)
    outside = [each for chapter in chapters for each in chapter.settings]
    resolution = blueprint.resolved[0] if blueprint.resolved else _resolve(blueprint, outside)
    for _ in range(MOST_PASSES):
        scenario = resolution.scenario
        seed = scenario.seed if blueprint.seed is None else blueprint.seed
        world = new_world.open_world(scenario, resolution.atlas, seed)
        scripts = Scripts(world, blueprint.mods, Settings(resolution.assignments), blueprint.limits)
        scripts.command = partial(repeat_command, blueprint, seed, world.turn)
        printed: list[str] = []
        scripts.services.output = printed.append
        made = resolution.assignments
        try:
            made = _load_mods(blueprint, chapters, scripts)
        finally:
            if made == resolution.assignments:
                scripts.services.output = output
                for line in printed:
                    output(line)
        with _blaming_mods(scripts):
            if made == resolution.assignments:
                _check(scripts, resolution)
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
        raise ModError(
            "\n".join(lines), scripts.registry.owners[file], file, line, "loading"
        ) from None


def _resolve(blueprint: Blueprint, made: list[Assignment]) -> Resolution:
    scenario, origins = assignments.apply(
        blueprint.scenario, blueprint.origins, made, blueprint.limits
    )
    return Resolution(made, scenario, origins, new_world.draw_atlas(scenario))


def _load_mods(blueprint: Blueprint, chapters: list[Chapter], scripts: Scripts) -> list[Assignment]:
    """Gives every assignment, the mods' and the others, in order of precedence."""

    def load(names: Iterable[str]) -> list[Assignment]:
        return [each for mod in load_order(names, blueprint.mods) for each in scripts.load(mod)]

    wanted = {land.ai for land in scripts.world.lands}
    made = load(sorted(wanted & bundled.libraries().keys()))
    for chapter in chapters:
        own = [*load(chapter.mods), *chapter.settings]
        if chapter.turn is not None:
            with _blaming_mods(scripts):
                assignments.check_open_in_play(own)
        made += own
    # Bundled mods need no listing: an AI's name, a setting or a save's stored data calls for them.
    named = {each.owner for each in made} & bundled.libraries().keys()
    named |= (wanted - scripts.registry.ais.keys()) & bundled.mods().keys()
    named |= blueprint.progress.scripts["storage"].keys() if blueprint.progress else set()
    return load(sorted(named)) + made


def _check(scripts: Scripts, resolution: Resolution) -> None:
    world, registry, origins = scripts.world, scripts.registry, resolution.origins
    problems = list(registry.problems())
    if world.difficulty not in registry.difficulties:
        message = suggestions.unknown("difficulty", world.difficulty, registry.difficulties)
        problems.append(origins.problem(("difficulty",), message))
    known = {IDLE_AI, *registry.ais, *bundled.ais()}
    strangers = {land.ai: land for land in world.lands if land.ai not in (IDLE_AI, *registry.ais)}
    for name, land in strangers.items():
        message = f"{suggestions.unknown('AI', name, known)} (a mod's AI needs its --mod too)"
        problems.append(origins.problem(("lands", land.id, "ai"), message))
    for path, message in new_world.unknown_learning(world):
        place = registry.learning.get(path[:2])
        problems.append(Problem(message, place) if place else origins.problem(path, message))
    if problems:
        raise ScenarioError(*problems)
    scripts.finish_loading()


def _begin(scripts: Scripts, resolution: Resolution) -> None:
    world = scripts.world
    for land in world.lands:
        if land.technologies or land.institution:
            world.update_modifiers(land)
        if memory := resolution.scenario.lands[land.id].memory:
            scripts.stored.remember(land, memory)
        if not land.provinces:
            problem = resolution.origins.problem(
                ("lands", land.id), "owns no province, so it falls"
            )
            warnings.warn(str(problem), GameWarning, stacklevel=4)
    _take_charge(scripts, resolution, world.lands, world.lands)
    scripts.announce("game_start")


def _take_charge(
    scripts: Scripts, resolution: Resolution, starting: Sequence[Land], granted: Sequence[Land]
) -> None:
    problems = [
        resolution.origins.problem(("lands", land.id, "memory"), complaint)
        for land in starting
        if (complaint := scripts.start(land))
    ]
    if problems:
        raise ScenarioError(*problems)
    for land in granted:
        scripts.grant_bonuses(land)
    scripts.playing = True


def _resume(blueprint: Blueprint, scripts: Scripts, resolution: Resolution) -> None:
    world, progress = scripts.world, blueprint.progress
    assert progress
    try:
        restoring.restore(world, progress.world)
    except KeyError as error:
        raise save.damaged(
            blueprint.origins.name, f"it names {error}, which is not in it"
        ) from None
    if problems := [
        resolution.origins.problem(*each) for each in new_world.unknown_learning(world)
    ]:
        raise ScenarioError(*problems)
    for land in world.lands:
        world.update_modifiers(land)
    world.events += blueprint.events
    scripts.delivered = progress.delivered
    scripts.mirror.show_everything()
    scripts.stored.restore(progress.scripts)

    changed = [land for land in world.living() if land.ai != progress.ais.get(land.id)]
    for land in changed:
        scripts.stored.remember(land, {})
        land.plan = None
    amended = any(it.mods or it.settings for it in blueprint.chapters[blueprint.chapters_begun :])
    _take_charge(scripts, resolution, changed, world.living() if amended else changed)
    if newcomers := scripts.registry.loaded.keys() - progress.scripts["storage"].keys():
        scripts.announce("game_start", newcomers)
