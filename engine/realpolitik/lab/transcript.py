"""A played game as a scenario with `[[orders]]`, so that something seen once becomes a test."""

import os
import warnings
from pathlib import Path
from typing import Any

import tomli_w

from realpolitik.errors import GameWarning
from realpolitik.files import assignments
from realpolitik.files import scenario as scenarios
from realpolitik.files.atomic_write import replacing
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.support import bundled

_TOP_LEVEL = ("player", "difficulty")


def as_test(game: Game, folder: Path, expectation: dict[str, Any]) -> str:
    """The TOML of a scenario, to be kept in `folder`, with that entry of `[[expect]]`."""
    return as_scenario(game, folder) + array_table("expect", expectation)


def as_scenario(game: Game, folder: Path) -> str:
    """With all that its options and its players added to it."""
    blueprint = game.blueprint()
    document = _base(blueprint, folder)
    _add_options(document, game, blueprint, folder)
    edits = ({"turn": step["turn"], **step["edit"]} for step in blueprint.orders if "edit" in step)
    orders = (step for step in blueprint.orders if "order" in step)
    tables = [
        array_table(name, table)
        for name, played in (("edits", edits), ("orders", orders))
        for table in (*document.pop(name, ()), *played)
    ]
    return tomli_w.dumps(document) + "".join(tables)


def array_table(name: str, table: dict[str, Any]) -> str:
    """tomli-w would put a short one on one line."""
    return "\n" + tomli_w.dumps({name: table}).replace(f"[{name}]\n", f"[[{name}]]\n", 1)


def write(game: Game, player: str, path: Path, condition: str) -> list[str]:
    """Its one expectation is `condition`, or else that the player's land ends as it has.

    Gives what the player should be warned of.
    """
    # This turn's orders have been carried out, but a test looks only between turns.
    played = _play_until(game.rewound(), max(game.turn, game.scenario.first_turn))
    text = as_test(game, path.parent, _expectation(played, player, condition))
    with replacing(path) as file:
        file.write(text.encode())
    doubts = []
    if condition and not game.holds(condition):
        doubts.append("that condition does not hold now, so the test may fail")
    if any(order["turn"] > game.turn for order in game.blueprint().orders):
        doubts.append(f"it has your later orders too, but its test stops after turn {game.turn}")
    if not _repeats(played, path):
        doubts.append(
            f"{path} does not repeat this game: a scenario cannot change its seed, player, mods "
            "or settings half-way, as this game did; a save can"
        )
    return doubts


def _relative(target: Path, folder: Path) -> str:
    # Only its folder is resolved: a mod that is a link has the link's name.
    whole = target.parent.resolve() / target.name
    try:
        way = Path(os.path.relpath(whole, folder.resolve())).as_posix()
    except ValueError:  # On another drive.
        return whole.as_posix()
    return way if way.startswith("../") else f"./{way}"


def _base(blueprint: Blueprint, folder: Path) -> dict[str, Any]:
    """It extends the scenario that was played. If only a save has that, it is written in full."""
    source = Path(blueprint.origins.name)
    for name, path in bundled.scenarios().items():
        if blueprint.origins.files:
            is_played = path.resolve() == source.resolve()
        else:
            is_played = scenarios.read(path)[0] == blueprint.scenario
        if is_played:
            is_hidden = scenarios.find(name, folder) != path
            return {"extends": _relative(path, folder) if is_hidden else name}
    if blueprint.origins.files:
        return {"extends": _relative(source, folder)}
    whole = scenarios.to_table(blueprint.scenario)
    whole.pop("expect", None)
    whole["mods"] = [_mod(blueprint, name, folder) for name in blueprint.scenario.mods]
    if shapes := scenarios.shapes_path(blueprint.scenario):
        whole["shapes"] = _relative(shapes, folder)
    return whole


def _mod(blueprint: Blueprint, name: str, folder: Path) -> str:
    """A mod of the user's is named where it lies, so that mending it there mends the test."""
    if (mod := blueprint.mods.get(name)) and mod.path:
        return _relative(mod.path, folder)
    return _relative(bundled.mods()[name], folder) if (folder / name).exists() else name


def _add_options(document: dict[str, Any], game: Game, blueprint: Blueprint, folder: Path) -> None:
    settings = dict(assignments.leaves(document.pop("set", {})))
    final = game.settings
    # On the command line a mod outranks the scenario's [set]; in a scenario it does not.
    for key, value in assignments.leaves(blueprint.scenario.set):
        if key in final and final[key].value != value:
            settings[key] = final[key].value
    mods = document.pop("mods", [])
    for chapter in blueprint.chapters:
        mods += [_mod(blueprint, name, folder) for name in chapter.mods]
        for setting in chapter.settings:
            settings.pop(setting.key, None)
            is_top = setting.key in _TOP_LEVEL and setting.key not in blueprint.scenario.set
            (document if is_top else settings)[setting.key] = setting.value
    document |= {"name": f"{game.scenario.name}, as played", "seed": game.seed}
    lists = {"mods": list(dict.fromkeys(mods)), "set": settings}
    document |= {key: value for key, value in lists.items() if value}


def _expectation(played: Game, player: str, condition: str) -> dict[str, Any]:
    land, turns = played.lands[player], played.turn - played.scenario.first_turn + 1
    if condition:
        return {"eventually": condition, "turns": turns}
    quoted = "".join(
        char if char.isprintable() and char not in '"\\' else f"\\u{{{ord(char):x}}}"
        for char in land.id
    )
    ours = f'land("{quoted}")'
    claim = (
        f"#{ours}.provinces == {len(land.provinces)} "
        f"and {ours}.army == {land.army} and {ours}.gold == {land.gold}"
    )
    return {"name": f"{land.name} ends as it did in play", "finally": claim, "turns": turns}


def _play_until(game: Game, turn: int) -> Game:
    with warnings.catch_warnings(action="ignore", category=GameWarning):
        return game.run(max(0, turn - game.turn))


def _repeats(played: Game, path: Path) -> bool:
    again = Game(path, limits=played.blueprint().limits, output=lambda _: None)
    _play_until(again, played.turn)
    return (again.events, again.summary()["lands"]) == (played.events, played.summary()["lands"])
