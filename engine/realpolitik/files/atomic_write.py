"""Writing files so that a crash or a full disk never harms what was there."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.overwrite_guard import check_output, note_written

_OPEN_FILES = Path("/proc/self/fd")
_SECONDS_BETWEEN_TRIES = (0.01, 0.1, 0.5)


def _unwritable(path: Path, cause: str | None) -> ScenarioError:
    return ScenarioError(Problem(f"cannot be written: {cause}", str(path)))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's refusal into bad input that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def check_writable(path: Path) -> None:
    """Fail now, rather than after the work whose result goes there."""
    with writing(path):
        found = _examine(path)
        if not (found and _is_stream(found)):
            with _draft(path.resolve().parent) as (file, _):
                file.write(b"Is there room?")
        elif not os.access(path, os.W_OK):
            raise _unwritable(path, os.strerror(errno.EACCES))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    with writing(path):
        found = _examine(path)
        if found and _is_stream(found):
            ours = _standard_stream(found)
            with open(os.dup(ours) if ours else path, "wb") as stream:  # noqa: PTH123
                yield stream
            return
        target = path.resolve()
        with _draft(target.parent) as (file, name):
            if found:
                # Some file systems have no modes.
                with suppress(OSError):
                    _where(file, name).chmod(stat.S_IMODE(found.st_mode))
            yield file
            _sync(file)
            if not name.exists():
                # Only with a `src_dir_fd` is the link followed. The path is absolute, so any does.
                os.link(_where(file, name), name, src_dir_fd=file.fileno())
            file.close()
            _replace(name, target)
            note_written(path)


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Files that belong together: none is replaced until all are on disk."""
    with ExitStack() as stack:
        for path, content in contents.items():
            file = stack.enter_context(replacing(path))
            file.write(content)
            _sync(file)


def _examine(path: Path) -> os.stat_result | None:
    """What is there now, if anything. Raises unless that may be written over."""
    check_output(path)
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        if not path.parent.is_dir():
            raise _unwritable(path, f"there is no folder {path.parent}") from None
        return None
    except ValueError:
        raise _unwritable(path, "no file can have that name here") from None
    if stat.S_ISDIR(found.st_mode):
        raise _unwritable(path, "it is a folder")
    if not _is_stream(found):
        # It may be read-only, or on Windows held by another program.
        os.close(os.open(path, os.O_WRONLY))
    return found


def _is_stream(found: os.stat_result) -> bool:
    return not stat.S_ISREG(found.st_mode) or bool(_standard_stream(found))


def _standard_stream(found: os.stat_result) -> int | None:
    """/dev/stdout can lead to a file, which must then be added to, and not replaced."""
    for number in (1, 2):
        with suppress(OSError):
            if found.st_ino and os.path.samestat(found, os.fstat(number)):
                return number
    return None


@contextmanager
def _draft(folder: Path) -> Iterator[tuple[IO[bytes], Path]]:
    """A new file and a name for it. Linux can keep it nameless, so that a kill leaves no litter."""
    name = folder / f".realpolitik-{os.urandom(6).hex()}.tmp"
    try:
        with _nameless(folder) or name.open("xb") as file:
            yield file, name
    finally:
        with suppress(OSError):
            name.unlink()


def _nameless(folder: Path) -> IO[bytes] | None:
    if sys.platform == "linux" and hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _where(file: IO[bytes], name: Path) -> Path:
    return name if name.exists() else _OPEN_FILES / str(file.fileno())


def _sync(file: IO[bytes]) -> None:
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


def _replace(draft: Path, target: Path) -> None:
    # On Windows, a virus scanner holds a new file for a moment.
    for pause in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
