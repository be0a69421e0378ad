"""The command line. Commands are thin: each reads options, calls the engine, and prints."""

import errno
import gc
import io
import os
import sys
import warnings
from contextlib import suppress
from typing import NoReturn

from realpolitik.cli.shared.exits import BAD_INPUT, FAILED, INTERRUPTED, MOD_FAILED, complain
from realpolitik.errors import GameWarning, ModError, OrderRefused, ScenarioError


def exit_code(error: Exception) -> int:
    return MOD_FAILED if isinstance(error, ModError) and error.turn is not None else BAD_INPUT


def _abandon(error: ModError | None) -> NoReturn:
    """After a hang, or (None) a Ctrl-C that Lua does not heed."""
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        if error:
            complain(error)
    # The main thread is inside Lua and cannot be told to stop.
    os._exit(exit_code(error) if error else INTERRUPTED)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper) and mode == "w":
            stream.reconfigure(errors="replace")
        elif isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")


def _run() -> int:
    # Imported late, so that an early Ctrl-C is as quiet as any.
    from realpolitik.cli.shared import dispatch, interrupts
    from realpolitik.scripting.bridge import watchdog

    with (
        warnings.catch_warnings(),
        interrupts.listening() as was_pressed,
        watchdog.watching(_abandon, was_pressed),
    ):
        warnings.simplefilter("default", GameWarning)
        warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
        try:
            try:
                return dispatch.obey(sys.argv[1:])
            finally:
                sys.stdout.flush()
        except (ScenarioError, ModError, OrderRefused) as error:
            complain(error)
            return exit_code(error)
        except UnicodeError as error:
            complain(f"some name or text is not in this system's encoding; use UTF-8 ({error})")
            return BAD_INPUT


def _give_up(error: OSError) -> int:
    """Files that we name are dealt with where they are opened, so this is mostly our output."""
    # Windows has no word of its own for a closed pipe.
    is_closed = isinstance(error, BrokenPipeError) or (
        error.errno == errno.EINVAL and not error.filename
    )
    if not is_closed:
        with suppress(OSError):
            complain(f"{error.filename or 'realpolitik'}: {error.strerror or error}")
    # Or Python would fail once more, flushing at exit.
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return FAILED if is_closed else BAD_INPUT


def main() -> None:
    try:
        _prepare_streams()
        code = _run()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        code = _give_up(error)
    # Or Python would take a whole game apart, piece by piece, on its way out.
    gc.freeze()
    sys.exit(code)
