"""Processes that play one game at a time, so that a game that hangs or crashes harms no other.

Whatever the executor, its task only hands the game to such a process and waits. A hang can be
ended only by ending a process, and that must not be a cluster's worker or the user's own pool.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import types
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess

from realpolitik.lab.workers.worker_main import IDLE_SECONDS, Reply, serve

_starting = threading.Lock()


@contextmanager
def _as_plain_parent() -> Iterator[None]:
    """Hide two things from `spawn` while it starts a process.

    It would run the main script again, which few scripts are ready for. And it refuses a daemon,
    such as a Dask worker, for fear of orphans; ours end with their parent.
    """
    with _starting:
        us = multiprocessing.current_process()
        main, is_daemon = sys.modules["__main__"], us.daemon
        stand_in = types.ModuleType("__main__")
        vars(stand_in).update(vars(main), __spec__=None, __file__=None)
        sys.modules["__main__"], us.daemon = stand_in, False
        try:
            yield
        finally:
            sys.modules["__main__"], us.daemon = main, is_daemon


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that this thread starts inherits the deafness, and so has it while it imports."""
    if sys.platform == "win32" or not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # It starts with the first worker otherwise, and lifts the mask as it does.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_plainly(process: BaseProcess) -> None:
    with _as_plain_parent(), _deaf_to_ctrl_c():
        process.start()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        # Two, since one that goes both ways is a socket, and `serve` promises to open none.
        requests, self._requests = context.Pipe(duplex=False)
        self._replies, replies = context.Pipe(duplex=False)
        self.process = context.Process(target=serve, args=(requests, replies), daemon=True)
        start_plainly(self.process)
        requests.close()
        replies.close()
        self.last_used = time.monotonic()

    def ask(self, request: bytes) -> Reply | None:
        """None if it died."""
        try:
            self._requests.send_bytes(request)
            reply: Reply = pickle.loads(self._replies.recv_bytes())
        except (EOFError, OSError):
            self.process.join(timeout=5)
            return None
        self.last_used = time.monotonic()
        return reply

    def is_fresh(self) -> bool:
        return time.monotonic() - self.last_used < IDLE_SECONDS / 2

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self._requests.close()
        self._replies.close()


class Crew:
    """As many processes as there are threads that use it at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def run(self, request: bytes) -> Reply:
        """A game whose process dies gets one more try: the cause may have lain outside it."""
        reply = self._attempt(request)
        if reply.trouble != "crash":
            return reply
        again = self._attempt(request)
        note = () if again.trouble else (f"{reply.message}, and it was played again",)
        return replace(again, warnings=(*again.warnings, *note))

    def _attempt(self, request: bytes) -> Reply:
        worker = self._take()
        reply = worker.ask(request)
        code = worker.process.exitcode
        with self._lock:
            self._busy.remove(worker)
            if reply and reply.trouble != "hang" and not self._closed:
                self._idle.append(worker)
                return reply
        worker.end()
        how = f"signal {-code}" if code and code < 0 else f"exit code {code}"
        return reply or Reply(trouble="crash", message=f"its worker died ({how})")

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise RuntimeError("the workers have been stopped")
            while self._idle and not self._idle[0].is_fresh():
                self._idle.pop(0).end()
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
            return worker

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
            while self._idle:
                self._idle.pop().end()


@cache
def _crew_of(pid: int) -> Crew:
    """By process id, because a forked process must not take over its parent's."""
    return Crew()


def run_here(request: bytes) -> Reply:
    """The task that is given to executors other than our own."""
    with _starting:
        crew = _crew_of(os.getpid())
    return crew.run(request)
