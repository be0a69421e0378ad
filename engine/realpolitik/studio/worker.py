"""An object that lives in another process, so that a mod that hangs there harms nothing here."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from realpolitik.errors import ModError, OrderRefused, ScenarioError
from realpolitik.lab.workers.process import start_plainly
from realpolitik.lab.workers.worker_main import describe, end_with_parent
from realpolitik.scripting.bridge import watchdog

_SECONDS_OF_A_PAUSE = 0.1


class Lost(Exception):
    """The process has ended. `error` names the mod that hung, if one did."""

    def __init__(self, error: ModError | None = None) -> None:
        self.error = error or ModError("the process that played the game has ended")
        super().__init__(str(self.error))


class Worker:
    """It takes one call at a time."""

    def __init__(self, make: Callable[[], object]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(make, theirs), daemon=True)
        start_plainly(self._process)
        theirs.close()

    async def call(
        self, method: str, *arguments: Any, tell: Callable[[Any], None] | None = None
    ) -> Any:
        """With `tell`, the method gets one more argument: a function to report its progress by."""
        try:
            await asyncio.to_thread(self._pipe.send, (method, arguments, bool(tell)))
            while (reply := await asyncio.to_thread(self._pipe.recv))[0] == "told" and tell:
                tell(reply[1])
        except (EOFError, OSError):
            raise Lost from None
        match reply:
            case "hung", error:
                raise Lost(error)
            case "raised", error:
                raise error
        return reply[1]

    def end(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(make: Callable[[], object], pipe: Connection) -> None:
    def abandon(error: ModError) -> NoReturn:
        pipe.send(("hung", error))
        # The main thread is inside Lua, and cannot be told to stop.
        os._exit(1)

    # Ctrl-C reaches every process of a terminal, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    served = make()
    # What is imported stays, so no collection need look at it again.
    gc.freeze()
    # A full collection takes as long as several turns, so it waits for a pause if it can.
    gc.set_threshold(700, 10, 100)
    with suppress(EOFError, OSError), watchdog.watching(abandon):
        while True:
            if gc.get_count()[2] > 1 and not pipe.poll(_SECONDS_OF_A_PAUSE):
                gc.collect()
            method, arguments, tells = pipe.recv()
            if tells:
                arguments += (lambda news: pipe.send(("told", news)),)
            try:
                reply = "gave", getattr(served, method)(*arguments)
            except (ScenarioError, ModError, OrderRefused) as error:
                reply = "raised", error
            except Exception as error:
                reply = "raised", ScenarioError(describe(error))
            pipe.send(reply)
