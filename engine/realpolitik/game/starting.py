"""Once the mods have loaded: beginning a game, or resuming one."""

import warnings
from collections.abc import Sequence

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.files import assignments, save
from realpolitik.files.assignments import EVERY_LAND, Assignment
from realpolitik.game import altered, outdated
from realpolitik.game.blueprint import Blueprint, Resolution
from realpolitik.rules import goods
from realpolitik.rules.war import sides
from realpolitik.scripting.scripts import Scripts
from realpolitik.support import bundled, suggestions
from realpolitik.world import restoring
from realpolitik.world.pieces import Land
from realpolitik.world.state import World


def unknown_ais(scripts: Scripts, resolution: Resolution) -> list[Problem]:
    known = scripts.world.ruleset.ais
    strangers = {land.ai: land for land in scripts.world.lands if land.ai not in known}
    return [
        resolution.origins.problem(
            ("lands", land.id, "ai"),
            f"{suggestions.unknown('AI', name, known)} (a mod's AI needs its --mod too)",
        )
        for name, land in strangers.items()
    ]


def begin(scripts: Scripts, resolution: Resolution) -> None:
    world, origins = scripts.world, resolution.origins
    world.update_all_modifiers()
    goods.stock_up(world)
    for land in world.lands:
        if memory := resolution.scenario.lands[land.id].memory:
            scripts.stored.remember(land, memory)
        if not land.provinces:
            problem = origins.problem(("lands", land.id), "owns no province, so it falls")
            warnings.warn(str(problem), GameWarning, stacklevel=4)
    sides.close_ranks(world)
    _take_charge(scripts, resolution, world.lands, world.lands)
    scripts.announce("game_start")


def _take_charge(
    scripts: Scripts, resolution: Resolution, starting: Sequence[Land], granted: Sequence[Land]
) -> None:
    problems = [
        resolution.origins.problem(("lands", land.id, "memory"), complaint)
        for land in starting
        if (complaint := scripts.ais.start(land))
    ]
    if problems:
        raise ScenarioError(*problems)
    for land in granted:
        scripts.ais.grant_bonuses(land)
    scripts.playing = True


def may_skip_opening(blueprint: Blueprint) -> bool:
    """Whether a fork may restore its world before its mods load, and so be mirrored only once.

    While a mod loads it sees the scenario's opening, in a resumed game too. But the bundled AIs
    never look, since they may be loaded in any turn.
    """
    progress, chapters = blueprint.progress, blueprint.chapters[blueprint.chapters_begun :]
    if not progress or progress.world.born or blueprint.mods or blueprint.chapters_saved:
        return False
    is_amended = any(chapter.mods or chapter.settings for chapter in chapters)
    return not is_amended and progress.scripts["storage"].keys() <= bundled.libraries().keys()


def restore_world(blueprint: Blueprint, world: World) -> None:
    assert blueprint.progress
    try:
        restoring.restore(world, blueprint.progress.world)
    except KeyError as error:
        cause = f"it names {error}, which is not in it"
        raise save.damaged(blueprint.origins.name, cause) from None


def resume(blueprint: Blueprint, scripts: Scripts, resolution: Resolution) -> set[str]:
    """Gives what the game held that its mods no longer declare."""
    world, progress, is_restored = scripts.world, blueprint.progress, may_skip_opening(blueprint)
    assert progress
    if not is_restored:
        restore_world(blueprint, world)
    chapters = blueprint.chapters[blueprint.chapters_begun :]
    for chapter in chapters:
        for setting in chapter.settings:
            _overrule_edits(world, setting)
    if problems := unknown_ais(scripts, resolution):
        raise ScenarioError(*problems)
    is_settled = blueprint.notices is None
    lost = set() if is_settled else outdated.forget(world)
    world.update_all_modifiers()
    world.events += blueprint.events
    if blueprint.is_altered:
        altered.hold_to_the_laws(blueprint, world)
    scripts.delivered = progress.delivered
    if is_restored:
        scripts.mirror.update()
    else:
        scripts.mirror.show_everything()
    scripts.stored.restore(progress.scripts)

    changed = [land for land in world.living() if land.ai != progress.ais.get(land.id)]
    for land in changed:
        scripts.ais.dismiss(land)
    amended = any(chapter.mods or chapter.settings for chapter in chapters)
    _take_charge(scripts, resolution, changed, world.living() if amended else changed)
    scripts.migrate(blueprint.saved_versions)
    if newcomers := scripts.registry.loaded.keys() - progress.scripts["storage"].keys():
        scripts.announce("game_start", newcomers)
    return lost


def _overrule_edits(world: World, setting: Assignment) -> None:
    """A setting such as `--ai`, given on resuming, wins over what an edit did earlier."""
    key = setting.key.rpartition(".")[2]
    if assignments.is_about(setting, [EVERY_LAND]):
        meant = [land for land in world.lands if land is not world.player]
    else:
        meant = [land for land in world.lands if assignments.is_about(setting, [land.id])]
    for land in meant:
        if key in land.overrides or land in world.born:
            land.overrides[key] = str(setting.value)
            setattr(land, key, land.overrides[key])
