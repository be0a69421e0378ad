"""Reading text as people really save it."""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.overwrite_guard import note_input
from realpolitik.support.limits import DEFAULT_LIMITS, MEGABYTE, Limits

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

#: Where several fit, the first wins. A guess by language could change a name, and so a history.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "utf_16_le", "utf_16_be"]
#: Text in these has no zero byte; and text in these, with no byte-order mark, always has some.
_NARROW, _UNMARKED = ["utf_8", "cp1252"], ["utf_16_le", "utf_16_be"]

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
    """UTF-8, UTF-16, UTF-32 or Windows-1252, as text with Unix line ends and no byte-order mark."""
    text = _as_written(data, file)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _as_written(data: bytes, file: str) -> str:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8")
    # Few files get this far, and the import would slow every command.
    from charset_normalizer import from_bytes

    # Odd text is still text, so no reading is dropped for its looks, and a short sample will do.
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        cp_exclusion=_NARROW if b"\0" in data else _UNMARKED,
        threshold=math.inf,
        steps=1,
        chunk_size=4,
        preemptive_behaviour=False,
    )
    sound = [reading for reading in readings if _is_sound(reading)]
    if not sound:
        raise ScenarioError(_why_unreadable(data, file))
    return str(min(sound, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def _is_sound(reading: "CharsetMatch") -> bool:
    """Nearly any bytes can be read as Windows-1252 or as UTF-16, and give nonsense."""
    text = str(reading)
    if reading.encoding == "cp1252" and not reading.raw.decode("utf-8", "ignore").isascii():
        # Whole UTF-8 letters: the file is UTF-8, or a mixture that no reading gets right.
        return False
    # Every format of ours begins in Latin letters or signs.
    return "\0" not in text and not (reading.encoding in _UNMARKED and text[:1] > "\xff")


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
