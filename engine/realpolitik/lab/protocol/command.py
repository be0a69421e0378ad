"""A program as a bot: it writes requests to its output, and reads the replies from its input."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from realpolitik.errors import Problem, ScenarioError
from realpolitik.game import Game
from realpolitik.lab.protocol.messages import lines_of
from realpolitik.lab.protocol.table import Table
from realpolitik.lab.workers.bots import Foul, Program

# Not `cmd:KEY=VALUE`, which is a setting of an AI of that name.
_COMMAND = re.compile(r"cmd:(?!\s*[\w.]+\s*=)(.*)", re.DOTALL)
#: Of the limit `seconds`. A little less, so that the program is ended before its worker is.
_SHARE_OF_LIMIT = 0.9
_SECONDS_TO_LEAVE = 1


def read_command(given: object) -> "Command | None":
    """If that is `cmd:PROGRAM ARGUMENTS`. No shell runs it."""
    if not (isinstance(given, str) and (match := _COMMAND.fullmatch(given))):
        return None
    try:
        words = (
            [word.strip('"') for word in shlex.split(match[1], posix=False)]
            if os.name == "nt"
            else shlex.split(match[1])
        )
    except ValueError as error:
        raise ScenarioError(Problem(str(error).lower(), given)) from None
    if not words or not shutil.which(words[0]):
        problem = f"there is no program '{words[0]}'" if words else "name a program after cmd:"
        raise ScenarioError(Problem(problem, given))
    return Command(words, Path.cwd())


@dataclass
class Command(Program):
    """One process for each land in each game, from its first move until `close`."""

    words: list[str]
    folder: Path
    _client: "_Client | None" = None

    def __call__(self, game: Game, land: str) -> None:
        self._client = self._client or _Client(game, land, self.words, self.folder)
        self._client.move()

    def close(self) -> None:
        if self._client:
            self._client.dismiss()


class _Client(Table):
    def __init__(self, game: Game, land: str, words: list[str], folder: Path) -> None:
        super().__init__(game, [land])
        self._name, self._is_dismissed, self._was_killed = shlex.join(words), False, False
        self._limits = game.source.limits
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, cwd=folder, start_new_session=True
        )
        self._talk = self.converse(self._lines(), self._send)

    @property
    def is_done(self) -> bool:
        return self._is_dismissed or super().is_done

    def _lines(self) -> Iterator[bytes]:
        assert self._process.stdout
        for line in lines_of(self._process.stdout):
            yield line
            if self._is_dismissed:
                return

    def _send(self, reply: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(reply)
            self._process.stdin.flush()

    def move(self) -> None:
        """Answer its last `end_turn`, and all that it asks up to its next."""
        is_released = self.game.turn >= self.game.horizon
        with self._within(self._limits.seconds * _SHARE_OF_LIMIT):
            for _ in self._talk:
                return
            code = self._process.wait()
        if self._was_killed:
            raise Foul(f"{self._name} sent no end_turn: {self._limits.exceeded('seconds')}")
        # Past the horizon it has been told that it is done.
        if code or not is_released:
            raise Foul(f"{self._name} ended before the game did, with exit code {code}")

    def dismiss(self) -> None:
        self._is_dismissed, process = True, self._process
        assert process.stdin and process.stdout
        with self._within(_SECONDS_TO_LEAVE):
            next(self._talk, None)
            with suppress(OSError):
                process.stdin.close()
            process.wait()
        process.stdout.close()

    @contextmanager
    def _within(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self._kill)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _kill(self) -> None:
        self._was_killed = True
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                # With its children, which may hold the pipes open.
                os.killpg(self._process.pid, signal.SIGKILL)
