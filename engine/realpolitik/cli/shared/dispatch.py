"""Finding the command that was asked for, and running it."""

import gc
import importlib

import click
from click.exceptions import Exit

from realpolitik.cli.shared.exits import BAD_INPUT
from realpolitik.files.overwrite_guard import guarding
from realpolitik.support import gc_pause
from realpolitik.support.version import VERSION

#: Each command's module and its name there. Only the one that is asked for is imported.
COMMANDS = {
    "run": "run:run",
    "studio": "studio:studio",
    "list": "listing:list_things",
    "new": "new:new",
    "check": "check:check",
    "why": "why:why",
    "console": "console.command:console",
    "test": "test:test",
    "batch": "studies:batch",
    "odds": "studies:odds",
    "compare": "studies:compare",
    "tournament": "studies:tournament",
    "tune": "studies:tune",
    "audit": "audit:audit",
    "play": "play.command:play",
    "serve": "serve:serve",
    "import": "maps:import_map",
    "generate": "maps:generate",
}


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def load(arguments: list[str]) -> click.Group:
    group = _InOrder(
        help="A diplomacy simulator whose AIs are Lua mods. Begin with: realpolitik run europe",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    click.version_option(VERSION, message="%(prog)s %(version)s", help="Show the version.")(group)
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module, command = COMMANDS[name].split(":")
        found = getattr(importlib.import_module(f"realpolitik.cli.{module}"), command)
        # click would cut it off at the edge of the screen.
        found.short_help = found.help.partition("\n")[0]
        group.add_command(found, name)
    return group


def obey(arguments: list[str]) -> int:
    """Gives the exit code."""
    with gc_pause.paused():
        commands = load(arguments)
        # What is imported stays, so no collection need look at it again.
        gc.freeze()
    # Not click's `main`: it is loud on Ctrl-C, and on Windows it expands the * in `lands.*.gold`.
    try:
        with guarding(), commands.make_context("realpolitik", arguments) as context:
            commands.invoke(context)
    except Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    return 0
