"""Hearing Ctrl-C from another thread. Python's own handler waits until Lua returns."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial


def _channel(stack: ExitStack) -> tuple[Callable[[int], bytes], int]:
    """A function that reads it, and the descriptor to write to. Windows takes only sockets."""
    if os.name == "nt":
        import socket

        ear, mouth = (stack.enter_context(end) for end in socket.socketpair())
        ear.setblocking(False)
        mouth.setblocking(False)
        return ear.recv, mouth.fileno()
    # `serve` promises to open no socket.
    ends = os.pipe()
    for end in ends:
        stack.callback(os.close, end)
        os.set_blocking(end, False)
    return partial(os.read, ends[0]), ends[1]


@contextmanager
def listening() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether Ctrl-C was pressed since it was last called."""
    hear: Callable[[int], bytes] | None = None

    def was_pressed() -> bool:
        try:
            return hear is not None and signal.SIGINT in hear(4096)
        except OSError:
            return False

    with ExitStack() as stack:
        # Without this, `seconds` still ends a hang.
        with suppress(OSError, ValueError):
            read, mouth = _channel(stack)
            earlier = signal.set_wakeup_fd(mouth, warn_on_full_buffer=False)
            stack.callback(signal.set_wakeup_fd, earlier)
            hear = read
        yield was_pressed
