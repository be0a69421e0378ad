"""Playing many games on an executor, and taking their results in the order asked."""

import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from realpolitik.errors import GameWarning, ScenarioError
from realpolitik.lab.results import Failure
from realpolitik.lab.workers.pool import Pool, cores
from realpolitik.lab.workers.process import run_here
from realpolitik.lab.workers.worker_main import MOST_WARNINGS, Reply

#: Takes the games done and the games in all.
Progress = Callable[[int, int], None]

#: Games handed out ahead of the one awaited, for each job. It bounds memory.
AHEAD = 16
#: If this many games fail for bad input before any finishes, the input is at fault and not they.
PATIENCE = 10


@dataclass(frozen=True)
class Task:
    #: From `worker_main.pack`. Its function is called with the seed, then with `arguments`.
    parcel: bytes
    seed: int
    #: Gives the command that repeats the game, for when its worker cannot say.
    command: Callable[[int], str | None]
    variant: str = ""
    arguments: tuple[Any, ...] = ()


class Runner:
    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._owned = None if executor else Pool(jobs)
        self._executor = executor or self._owned
        self._jobs = (
            self._executor.jobs if isinstance(self._executor, Pool) else jobs or 4 * cores()
        )
        self._progress = progress or (lambda done, total: None)
        self._waiting: deque[tuple[Task, Future[Reply]]] = deque()
        self._warned: set[str] = set()
        self._done = self._total = 0
        #: Those of the latest `play`.
        self.failures: list[Failure] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cancel()
        if self._owned:
            self._owned.shutdown()

    def expect(self, games: int) -> None:
        """Start the count of progress afresh."""
        self._done, self._total = 0, games
        self._progress(0, games)

    def play(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Any]]:
        """Each task with its value, or with None if it failed. The caller may stop at any time."""
        self._cancel()
        self.failures = []
        is_suspect = True
        for task, reply in self._replies(iter(tasks)):
            self._warn(task, reply)
            is_suspect = is_suspect and reply.trouble == "input"
            if reply.trouble:
                command = reply.command or task.command(task.seed)
                self.failures.append(Failure(task.seed, reply.message, task.variant, command))
            if is_suspect and (len(self.failures) >= PATIENCE or not self._waiting):
                raise ScenarioError(self.failures[0].message)
            self._done += 1
            self._progress(self._done, self._total)
            yield task, reply.value

    def _replies(self, tasks: Iterator[Task]) -> Iterator[tuple[Task, Reply]]:
        while True:
            for task in islice(tasks, AHEAD * self._jobs - len(self._waiting)):
                self._waiting.append((task, self._submit(task)))
            if not self._waiting:
                return
            task, future = self._waiting[0]
            # In short waits, which Ctrl-C can end on every system.
            while not future.done():
                wait([future], timeout=0.5)
            self._waiting.popleft()
            try:
                reply = future.result()
            except CancelledError:
                raise ScenarioError("the executor has dropped the games; is it still up?") from None
            except Exception as error:
                reply = Reply(trouble="crash", message=f"{type(error).__name__}: {error}")
            yield task, reply

    def _submit(self, task: Task) -> Future[Reply]:
        assert self._executor
        run = self._executor.crew.run if isinstance(self._executor, Pool) else run_here
        request = pickle.dumps((task.parcel, (task.seed, *task.arguments)))
        try:
            return self._executor.submit(run, request)
        except Exception as error:
            raise ScenarioError(f"the executor takes no more games: {error}") from error

    def _cancel(self) -> None:
        while self._waiting:
            self._waiting.pop()[1].cancel()

    def _warn(self, task: Task, reply: Reply) -> None:
        for message in reply.warnings:
            if message not in self._warned and len(self._warned) < MOST_WARNINGS:
                self._warned.add(message)
                warnings.warn(f"seed {task.seed}: {message}", GameWarning, stacklevel=4)
