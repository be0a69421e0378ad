"""`realpolitik list`."""

import json
from typing import Any, Unpack

import click

from realpolitik.cli.shared import options
from realpolitik.cli.shared.options import GameOptions
from realpolitik.files import scenario as scenarios
from realpolitik.files.mods import ENTRY, Mod, bundled_mod
from realpolitik.game import Game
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
    found: Any
    if things in ("scenarios", "mods"):
        found = _scenarios() if things == "scenarios" else _mods()
    else:
        opened = options.open_blueprint(scenario or options.STAND_IN, **given)
        needs_all_ais = things == "ais" or (things == "settings" and not scenario)
        unlisted = [name for name in bundled.ais() if needs_all_ais and name not in opened.mods]
        read = {"ais": _ais, "settings": _settings, "mechanics": _mechanics}[things]
        found = read(Game(opened, mods=unlisted))

    if as_json:
        options.print_json({things: found})
    elif lua:
        if things == "settings":
            found = nested({key: setting["value"] for key, setting in found.items()})
        print(f"return {as_lua(found)}")
    elif things == "mechanics":
        _show_mechanics(found)
    elif things == "settings":
        rows = [
            (key, json.dumps(setting["value"]), _who(setting)) for key, setting in found.items()
        ]
        terminal.table(("Setting", "Value", "Set by"), rows)
    else:
        columns = [name.capitalize() for name in next(iter(found.values()))]
        terminal.table(("Name", *columns), [(name, *row.values()) for name, row in found.items()])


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


def _show_mechanics(found: list[dict[str, Any]]) -> None:
    rows = []
    for row in found:
        kind = f"secret {row['kind']}" if row["secret"] else row["kind"]
        rows.append((row["name"], kind, row["place"] or row["mod"], row["description"]))
    if rows:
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
