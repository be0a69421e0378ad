"""Reading text as people really save it."""

import io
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

# The first that fits holds.
_BINARY = {
    rb"PK\x03\x04.{26}(\[Content_Types|mimetype|_rels/|docProps/|xl/|word/)|\xd0\xcf\x11\xe0": (
        "a spreadsheet or another office document"
    ),
    rb"PK(\x03\x04|\x05\x06)": "a zip archive",
    rb"7z\xbc\xaf": "a 7z archive",
    rb"Rar!\x1a|.{257}ustar( {2})?\0": "an archive",
    rb"\x1f\x8b": "compressed with gzip",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x78[\x01\x9c\xda]": "compressed",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0|RIFF.{4}WEBP|II\*\0|MM\0\*|8BPS\0": "a picture",
    rb"%PDF-": "a PDF document",
    rb"SQLite format 3": "a database",
    rb"\x1bL[uJ]": "compiled Lua",
    rb"\x7fELF|MZ.[\0\1]|\xcf\xfa\xed\xfe": "a program",
}


def read_bytes(path: Path, limits: Limits = DEFAULT_LIMITS, limit: str = "file_mb") -> bytes:
    most = getattr(limits, limit) * MEGABYTE
    try:
        note_input(path)
        if path.stat().st_size <= most:
            with path.open("rb") as file:
                # A pipe or a device reports no size, so count what arrives as well.
                data = io.BytesIO()
                while data.tell() <= most and (chunk := file.read(MEGABYTE)):
                    data.write(chunk)
            if data.tell() <= most:
                return data.getvalue()
    except OSError as error:
        raise ScenarioError(Problem(f"cannot be read: {error.strerror}", str(path))) from None
    raise ScenarioError(Problem(f"its size is {limits.exceeded(limit)}", str(path)))


def read_text(path: Path, limits: Limits = DEFAULT_LIMITS) -> str:
    return decode(read_bytes(path, limits), str(path))


def binary_kind(data: bytes) -> str | None:
    """What it is, if it begins as a well-known binary format does."""
    return next((kind for start, kind in _BINARY.items() if re.match(start, data, re.S)), None)


def decode(data: bytes, file: str) -> str:
    """As text with Unix line ends and no byte-order mark."""
    # A comment that names an encoding may be out of date, so only the bytes count.
    reading = from_bytes(
        data, cp_isolation=[*_UNICODE, *_WINDOWS], preemptive_behaviour=False
    ).best()
    if reading is None or "\0" in str(reading):
        raise ScenarioError(_why_unreadable(data, file))
    if reading.encoding in _WINDOWS:
        message = f"is not Unicode, and was read as {_WINDOWS[reading.encoding]}"
        warnings.warn(str(Problem(message, file)), GameWarning, stacklevel=2)
    return str(reading).lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _why_unreadable(data: bytes, file: str) -> Problem:
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")):
        return Problem("is UTF-16 or UTF-32 text that is damaged or cut short", file)
    if (kind := binary_kind(data)) or re.search(rb"[\0-\x08]", data):
        return Problem(f"is {kind or 'binary data'}, not a text file", file)
    sound = re.split("[\udc80-\udcff]", data.decode(errors="surrogateescape"), maxsplit=1)[0]
    message = f"byte 0x{data[len(sound.encode())]:02x} fits no encoding of the rest"
    return Problem(f"{message}; save the file as UTF-8", file, sound.count("\n") + 1)
