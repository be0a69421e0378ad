"""Reading text as people really save it."""

import re
import warnings
from pathlib import Path

from charset_normalizer import from_bytes

from realpolitik.errors import GameWarning, Problem, ScenarioError
from realpolitik.files.overwrite_guard import note_input
from realpolitik.support.limits import DEFAULT_LIMITS, MEGABYTE, Limits

#: With "ascii" among them, the library takes sound UTF-8 without weighing it against the rest.
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_WINDOWS = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}

_BINARY = {
    rb"PK\x03\x04": "a zip archive (as Word's and Excel's files are)",
    rb"\x1f\x8b": "compressed with gzip",
    rb"BZh|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!|.{257}ustar": "an archive",
    rb"\x89PNG|\xff\xd8\xff|GIF8|BM.{4}\0\0|RIFF.{4}WEBP|II\*\0|MM\0\*": "a picture",
    rb"%PDF": "a PDF document",
    rb"\xd0\xcf\x11\xe0": "an Office document",
    rb"SQLite format 3": "a database",
    rb"\x1bL[uJ]": "compiled Lua",
    rb"\x7fELF|MZ|\xcf\xfa\xed\xfe": "a program",
    rb".*[\0-\x08]": "binary data",
}


def read_bytes(path: Path, limits: Limits = DEFAULT_LIMITS, limit: str = "file_mb") -> bytes:
    most = getattr(limits, limit) * MEGABYTE
    try:
        note_input(path)
        if (size := path.stat().st_size) <= most:
            with path.open("rb") as file:
                # A pipe or a device reports no size, so count what arrives as well.
                chunks = [file.read(size or MEGABYTE)]
                size = len(chunks[0])
                while size <= most and (chunk := file.read(MEGABYTE)):
                    chunks.append(chunk)
                    size += len(chunk)
            if size <= most:
                return b"".join(chunks)
    except OSError as error:
        raise ScenarioError(Problem(f"cannot be read: {error.strerror}", str(path))) from None
    raise ScenarioError(Problem(f"its size is {limits.exceeded(limit)}", str(path)))


def read_text(path: Path, limits: Limits = DEFAULT_LIMITS) -> str:
    return decode(read_bytes(path, limits), str(path))


def decode(data: bytes, file: str) -> str:
    """As text with Unix line ends and no byte-order mark."""
    reading = from_bytes(data, cp_isolation=[*_UNICODE, *_WINDOWS]).best()
    if reading is None or "\0" in str(reading):
        raise ScenarioError(_why_unreadable(data, file))
    if reading.encoding in _WINDOWS:
        message = f"is not Unicode, and was read as {_WINDOWS[reading.encoding]}"
        warnings.warn(str(Problem(message, file)), GameWarning, stacklevel=2)
    return str(reading).lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _why_unreadable(data: bytes, file: str) -> Problem:
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")):
        return Problem("is UTF-16 or UTF-32 text that is damaged or cut short", file)
    for beginning, kind in _BINARY.items():
        if re.match(beginning, data, re.DOTALL):
            return Problem(f"is {kind}, not a text file", file)
    at = len(
        re.split("[\udc80-\udcff]", data.decode("utf-8", "surrogateescape"), maxsplit=1)[0].encode()
    )
    message = f"byte 0x{data[at]:02x} fits no encoding of the rest; save the file as UTF-8"
    return Problem(message, file, data.count(b"\n", 0, at) + 1)
