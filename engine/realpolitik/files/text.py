"""Reading text as people really save it."""

import codecs
from pathlib import Path

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.overwrite_guard import note_input
from realpolitik.support.limits import DEFAULT_LIMITS, MEGABYTE, Limits

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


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
    encoding = _declared_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        text = _decode_legacy(data, file, error, declared=encoding is not None)
    if "\0" in text:
        raise ScenarioError(Problem("is not a text file", file))
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Our formats begin in ASCII, so UTF-16 without a mark shows in every other byte.
    if len(data) >= 4 and data[0] and not data[1] and not data[3]:
        return "utf-16-le"
    if len(data) >= 4 and data[1] and not data[0] and not data[2]:
        return "utf-16-be"
    return None


def _decode_legacy(data: bytes, file: str, error: UnicodeDecodeError, declared: bool) -> str:
    # Whole UTF-8 letters beside the bad byte mean a mixed or cut file: any reading would be wrong.
    if not declared and data.decode("utf-8", "ignore").isascii():
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            pass
    line = data.count(b"\n", 0, error.start) + 1
    message = f"byte 0x{data[error.start]:02x} fits no encoding of the rest; save the file as UTF-8"
    raise ScenarioError(Problem(message, file, line))
