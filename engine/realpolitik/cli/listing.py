"""`realpolitik list`."""

import json
from typing import Any, Unpack

import click

from realpolitik.cli.shared import options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.files import scenario as scenarios
from realpolitik.files.mods import ENTRY, Mod, bundled_mod
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.report import terminal
from realpolitik.report.lua_text import as_lua, nested
from realpolitik.scripting.mods.settings import setter
from realpolitik.support import bundled
from realpolitik.world.events import Declared
from realpolitik.world.ruleset import IDLE_AI


@click.command(epilog="With a SCENARIO, it lists what holds in that one.")
@click.argument("things", type=click.Choice(["scenarios", "mods", "ais", "settings", "mechanics"]))
@click.argument("scenario", required=False)
@options.flag("--lua", help="Print a plain Lua table.")
@options.as_json
@options.setup
@options.limits
def list_things(
    things: str, scenario: str | None, lua: bool, as_json: bool, **given: Unpack[GameOptions]
) -> None:
    """Show the bundled scenarios or mods, the AIs, the settings, or what mods add."""
    if things == "mechanics":
        game = Game(options.open_blueprint(scenario or options.STAND_IN, **given))
        _show_mechanics(_mechanics(game), lua, as_json)
        return
    if things in ("scenarios", "mods"):
        found = _scenarios() if things == "scenarios" else _mods()
    else:
        opened = options.open_blueprint(scenario or options.STAND_IN, **given)
        game = _with_bundled_ais(opened) if things == "ais" or not scenario else Game(opened)
        found = _ais(game) if things == "ais" else _settings(game)

    if as_json:
        options.print_json({things: found})
    elif lua:
        is_settings = things == "settings"
        table = (
            nested({key: setting["value"] for key, setting in found.items()})
            if is_settings
            else found
        )
        print(f"return {as_lua(table)}")
    elif things == "settings":
        rows = [
            (key, json.dumps(setting["value"]), _who(setting)) for key, setting in found.items()
        ]
        terminal.table(("Setting", "Value", "Set by"), rows)
    else:
        columns = [name.capitalize() for name in next(iter(found.values()))]
        terminal.table(("Name", *columns), [(name, *row.values()) for name, row in found.items()])


def _with_bundled_ais(blueprint: Blueprint) -> Game:
    return Game(blueprint, mods=[name for name in bundled.ais() if name not in blueprint.mods])


def _scenarios() -> dict[str, dict[str, Any]]:
    read = {name: scenarios.read(path)[0] for name, path in bundled.scenarios().items()}
    return {
        name: {
            "lands": len(scenario.lands),
            "provinces": len(scenario.provinces),
            "turns": scenario.turns,
            "description": scenario.description,
        }
        for name, scenario in read.items()
    }


def _mods() -> dict[str, dict[str, Any]]:
    mods = map(bundled_mod, sorted(bundled.mods().keys() - bundled.libraries().keys()))
    return {mod.name: {"description": mod.description or _first_comment(mod)} for mod in mods}


def _first_comment(mod: Mod) -> str:
    return mod.files[ENTRY].text.partition("\n")[0].removeprefix("-- ")


def _ais(game: Game) -> dict[str, dict[str, Any]]:
    found = {
        name: {"mod": ai.turn.mod, "description": ai.description}
        for name, ai in game.registry.ais.items()
    }
    return dict(sorted((found | {IDLE_AI: {"mod": "", "description": "Does nothing"}}).items()))


def _mechanics(game: Game) -> list[dict[str, Any]]:
    ruleset = game.ruleset
    found: list[tuple[str, Declared]] = [
        (mechanic.sort, mechanic) for mechanic in ruleset.mechanics()
    ]
    found += ((resource.sort, resource) for resource in ruleset.resources.values())
    for piece in ("land", "province"):
        found += ((f"{piece} field", field) for field in ruleset.fields(piece).values())
    found += ((event.sort, event) for event in ruleset.events.values() if event.mod)
    return [
        {
            "name": declared.name,
            "kind": kind,
            "mod": declared.mod,
            "place": declared.place,
            "description": declared.meaning or getattr(declared, "text", None) or "",
            "secret": getattr(declared, "secret", False),
        }
        for kind, declared in found
    ]


def _show_mechanics(found: list[dict[str, Any]], lua: bool, as_json: bool) -> None:
    if as_json:
        options.print_json({"mechanics": found})
    elif lua:
        print(f"return {as_lua(found)}")
    elif found:
        rows = [
            (
                row["name"],
                "secret " * row["secret"] + row["kind"],
                row["place"] or row["mod"],
                row["description"],
            )
            for row in found
        ]
        terminal.table(("Name", "Kind", "Declared at", "Description"), rows)
    else:
        terminal.say("No mod adds one. Name a scenario that has mods, or give --mod.")


def _settings(game: Game) -> dict[str, dict[str, Any]]:
    return {
        key: {
            "value": setting.value,
            "set_by": setting.set_by,
            "overrides": [
                {"value": assignment.value, "set_by": setter(assignment)}
                for assignment in setting.history[-2::-1]
            ],
        }
        for key, setting in game.settings.items()
    }


def _who(setting: dict[str, Any]) -> str:
    beaten = [
        f"{json.dumps(earlier['value'])} from {earlier['set_by']}"
        for earlier in setting["overrides"]
    ]
    return str(setting["set_by"]) + (f", over {' and '.join(beaten)}" if beaten else "")
