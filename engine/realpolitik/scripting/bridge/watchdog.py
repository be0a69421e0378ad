"""A clock on mods, for time spent inside one C call, where no instruction is counted.

Nothing can interrupt such a call, so the only remedy is to end the process. That is for a program
to decide, never a library: commands and batch workers start a watchdog, and `Game` does not.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from realpolitik.errors import ModError
from realpolitik.support.limits import Limits

TICK_SECONDS = 0.1
#: How long a callback may go on after Ctrl-C.
GRACE_SECONDS = 1

#: The callback under way in this process: its limits, then a function and the arguments with which
#: it makes the error. Each call makes a new tuple, so the same one means the same call.
current: tuple[Limits, Callable[..., ModError], Any, Any] | None = None


@contextmanager
def watching(
    on_hang: Callable[[Any], None], is_interrupted: Callable[[], bool] = lambda: False
) -> Iterator[None]:
    """Call `on_hang`, from another thread, if one callback outlasts its limit `seconds`.

    It gets a `ModError`; or None, if the callback has gone on in spite of an interruption.
    """
    done = threading.Event()

    def watch() -> None:
        # Ticks rather than a deadline, so that time spent suspended does not count.
        seen, ticks, unheeded = None, 0, 0
        while not done.wait(TICK_SECONDS):
            now = current
            if now is not seen:
                seen, ticks, unheeded = now, -1, 0
            ticks += 1
            unheeded += is_interrupted() or bool(unheeded)
            if now and unheeded * TICK_SECONDS > GRACE_SECONDS:
                on_hang(None)
                return
            if now and ticks * TICK_SECONDS >= now[0].seconds:
                _, describe, *arguments = now
                on_hang(describe(*arguments))
                return

    thread = threading.Thread(target=watch, name="watchdog", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        # Or it might yet read a descriptor that has been closed, and given to some file.
        thread.join()
