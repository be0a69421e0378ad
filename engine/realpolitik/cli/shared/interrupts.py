"""Hearing Ctrl-C from another thread. Python's own handler waits until Lua returns."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def listening() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether Ctrl-C was pressed since it was last called."""
    ear = None

    def was_pressed() -> bool:
        try:
            return ear is not None and signal.SIGINT in ear.recv(4096)
        except OSError:
            return False

    with ExitStack() as stack:
        # Sockets, since Windows takes nothing else. Without them, `seconds` still ends a hang.
        with suppress(OSError, ValueError):
            ends = [stack.enter_context(end) for end in socket.socketpair()]
            for end in ends:
                end.setblocking(False)
            earlier = signal.set_wakeup_fd(ends[1].fileno(), warn_on_full_buffer=False)
            stack.callback(signal.set_wakeup_fd, earlier)
            ear = ends[0]
        yield was_pressed
