"""Hearing Ctrl-C from another thread. Python's own handler waits until Lua returns."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def listening() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether Ctrl-C was pressed since it was last called."""
    ear: socket.socket | None = None

    def was_pressed() -> bool:
        try:
            return ear is not None and signal.SIGINT in ear.recv(4096)
        except OSError:
            return False

    with ExitStack() as stack:
        # Without this, `seconds` still ends a hang.
        with suppress(OSError, ValueError):
            # Windows takes no pipe here.
            ear, mouth = (stack.enter_context(end) for end in socket.socketpair())
            ear.setblocking(False)
            mouth.setblocking(False)
            earlier = signal.set_wakeup_fd(mouth.fileno(), warn_on_full_buffer=False)
            stack.callback(signal.set_wakeup_fd, earlier)
        yield was_pressed
