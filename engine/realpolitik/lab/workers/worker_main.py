"""Inside a worker: unpack a request, play it under the watchdog, and reply."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Literal, NoReturn

from realpolitik.errors import GameWarning, ModError, ScenarioError
from realpolitik.scripting.bridge import watchdog
from realpolitik.support.version import VERSION

#: A process that is given nothing for this long ends by itself.
IDLE_SECONDS = 60
MOST_PARCELS_KEPT = 32
MOST_WARNINGS = 10

_ENGINE = Path(__file__).parents[2]


@dataclass(frozen=True)
class Reply:
    value: Any = None
    trouble: Literal["input", "mod", "hang", "crash"] | None = None
    message: str = ""
    command: str | None = None
    warnings: tuple[str, ...] = ()


def pack(function: Callable[..., Any]) -> bytes:
    """A function with all that its games share. A worker unpacks it once."""
    return pickle.dumps((VERSION, pickle.dumps(function)))


@lru_cache(maxsize=MOST_PARCELS_KEPT)
def _unpack(parcel: bytes) -> Callable[..., Any]:
    theirs, packed = pickle.loads(parcel)
    if theirs != VERSION:
        raise ScenarioError(f"a worker has realpolitik {VERSION}; install {theirs} there")
    function: Callable[..., Any] = pickle.loads(packed)
    return function


def serve(requests: Connection, replies: Connection) -> None:
    def abandon(error: ModError) -> NoReturn:
        replies.send_bytes(pickle.dumps(replace(_from_mod(error), trouble="hang")))
        # The main thread is inside Lua or a bot, and cannot be told to stop.
        os._exit(1)

    # Ctrl-C reaches every process of a terminal, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError), watchdog.watching(abandon):
        while requests.poll(IDLE_SECONDS):
            parcel, arguments = pickle.loads(requests.recv_bytes())
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", GameWarning)
                reply = _attempt(parcel, arguments)
            said = tuple(dict.fromkeys(str(warning.message) for warning in caught))
            if sys.stdout:
                sys.stdout.flush()
            replies.send_bytes(pickle.dumps(replace(reply, warnings=said[:MOST_WARNINGS])))


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _attempt(parcel: bytes, arguments: tuple[Any, ...]) -> Reply:
    try:
        return Reply(_unpack(parcel)(*arguments))
    except ModError as error:
        return _from_mod(error)
    except ScenarioError as error:
        return Reply(trouble="input", message=str(error))
    except (Exception, SystemExit) as error:
        return Reply(trouble="mod", message=describe(error))


def _from_mod(error: ModError) -> Reply:
    return Reply(None, "mod", str(replace(error, command=None)), error.command)


def describe(error: BaseException) -> str:
    """A Python error on one line, placed in the user's own code if it passed through any."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(_ENGINE)]
    frame = (theirs or frames)[-1]
    # A function that came pickled has lost the name of its file.
    file = f"in {frame.name}, line " if frame.filename.startswith("<") else f"{frame.filename}:"
    return f"{file}{frame.lineno}: {type(error).__name__}: {error}"
