"""A game that goes on with its mods' code read again."""

from dataclasses import replace

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.mods import Mod, find_mod
from realpolitik.game.blueprint import Blueprint
from realpolitik.support.limits import Limits


def reloaded(blueprint: Blueprint) -> Blueprint:
    """As a save would open now: the world and the stored data stay, and all else is loaded anew."""
    mods = {name: _read_again(mod, blueprint.limits) for name, mod in blueprint.mods.items()}
    changed = [name for name, mod in mods.items() if mod != blueprint.mods[name]]
    if not changed:
        return blueprint
    # No command plays a game whose code changed half-way.
    return replace(
        blueprint,
        mods=mods,
        words=(),
        resolved=[],
        orders_saved=len(blueprint.orders),
        break_with_past=f"were played before the mod '{changed[0]}' changed",
        notices=(),
    )


def _read_again(mod: Mod, limits: Limits) -> Mod:
    found = find_mod(mod.path, limits) if mod.path else mod
    if found.name != mod.name:
        message = f"the mod '{mod.name}' cannot be renamed '{found.name}' while a game is using it"
        raise ScenarioError(Problem(message, str(mod.path)))
    return found
