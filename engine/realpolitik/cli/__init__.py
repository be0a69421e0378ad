"""The command line. Commands are thin: each reads options, calls the engine, and prints."""

import importlib
import io
import os
import sys
import warnings
from typing import NoReturn

import typer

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


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"realpolitik {version('realpolitik')}")
        raise typer.Exit


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )

    @app.callback()
    def realpolitik(
        _: bool = typer.Option(False, "--version", callback=_version, help="Show the version."),
    ) -> None:
        """A diplomacy simulator whose AIs are Lua mods. Begin with: realpolitik run europe"""

    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module, function = COMMANDS[name].split(":")
        command = getattr(importlib.import_module(f"{__name__}.{module}"), function)
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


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
                _app(sys.argv[1:])(prog_name="realpolitik")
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
