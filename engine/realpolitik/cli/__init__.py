"""The command line. Commands are thin: each reads options, calls the engine, and prints."""

import gc
import importlib
import io
import os
import sys
import warnings
from typing import NoReturn

import click

from realpolitik import collector
from realpolitik.cli.parameters import Command, Exit
from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError
from realpolitik.printable import printable

FAILED, BAD_INPUT, MOD_FAILED, INTERRUPTED = 1, 2, 3, 130

#: Each command's module and function. Only the one that is asked for is imported.
COMMANDS = {
    "run": "run:run",
    "list": "listing:list_things",
    "new": "new:new",
    "check": "check:check",
    "why": "why:why",
    "console": "console:console",
    "test": "test:test",
    "batch": "batch:batch",
    "odds": "odds:odds",
    "compare": "compare:compare",
    "tournament": "tournament:tournament",
    "tune": "tune:tune",
    "play": "play:play",
    "import": "maps:import_map",
    "generate": "maps:generate",
}


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _commands(arguments: list[str]) -> click.Group:
    group = _InOrder(
        help="A diplomacy simulator whose AIs are Lua mods. Begin with: realpolitik run europe",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    click.version_option(
        package_name="realpolitik", message="%(prog)s %(version)s", help="Show the version."
    )(group)
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module, function = COMMANDS[name].split(":")
        found = getattr(importlib.import_module(f"{__name__}.{module}"), function)
        group.add_command(Command(name, found))
    return group


def _obey(arguments: list[str]) -> int:
    # Not click's `main`: it is loud on Ctrl-C, and on Windows it expands the * in `lands.*.gold`.
    with collector.paused():
        commands = _commands(arguments)
        # What is imported stays, so no collection need look at it again.
        gc.freeze()
    try:
        with commands.make_context("realpolitik", arguments) as context:
            commands.invoke(context)
    except Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except RuntimeError as stop:
        if type(stop).__name__ != "Exit":
            raise
        return int(stop.exit_code)  # type: ignore[attr-defined]
    return 0


def complain(error: object) -> None:
    print(printable(str(error)), file=sys.stderr, flush=True)


def exit_code(error: Exception) -> int:
    return MOD_FAILED if isinstance(error, ModError) and error.turn is not None else BAD_INPUT


def _abandon(error: ModError) -> NoReturn:
    complain(error)
    # The main thread is inside Lua and cannot be told to stop.
    os._exit(exit_code(error))


def main() -> None:
    from realpolitik.scripting import watchdog

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with warnings.catch_warnings(), watchdog.watching(_abandon):
            warnings.simplefilter("default", GameWarning)
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            try:
                sys.exit(_obey(sys.argv[1:]))
            finally:
                sys.stdout.flush()
    except (ScenarioError, ModError, OrderRefused) as error:
        complain(error)
        sys.exit(exit_code(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Or Python would fail once more, flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(FAILED)
    finally:
        # Or Python would take a whole game apart, piece by piece, on its way out.
        gc.freeze()
