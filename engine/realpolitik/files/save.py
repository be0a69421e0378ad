"""Saves: one JSON object, compressed if the file's name ends in `.gz`."""

import gzip
import io
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files import exact_json, migration, text
from realpolitik.files.assignments import Assignment
from realpolitik.files.atomic_write import replacing
from realpolitik.files.schema import Scenario, Seed
from realpolitik.files.system_names import encodable
from realpolitik.support import gc_pause
from realpolitik.support.limits import MEGABYTE, Limits
from realpolitik.world.records import Record
from realpolitik.world.snapshot import Count, Snapshot

FORMAT = 1

_GZIP = b"\x1f\x8b"
# An opening brace, after any byte-order mark, spaces or the zero bytes of UTF-16.
_JSON_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*\{")


class Chapter(Record, frozen=True):
    """Options given at one point of a game: at its start, or on resuming it."""

    #: The last turn played by then (None at the start), and how many of the coming turn's edits
    #: and orders had run.
    turn: Count | None = None
    steps: Count = 0
    seed: Seed | None = None
    mods: tuple[str, ...] = ()
    settings: tuple[Assignment, ...] = ()


class ModRecord(Record, frozen=True):
    name: str
    digest: str
    version: str = ""
    #: Where to look for it, in order: relative to the save, then as it was. None if bundled.
    paths: tuple[str, ...] = ()


class Progress(Record, frozen=True):
    """How far a game has got."""

    steps: Count
    #: How many events the mods have been told of.
    delivered: Count
    #: The AI that each memory belongs to.
    ais: dict[str, str]
    world: Snapshot
    #: `{"storage": {MOD: ...}, "memory": {LAND: ...}}`, as `sandbox/codec.lua` writes it.
    scripts: dict[str, Any]


class Save(Record, frozen=True):
    scenario: Scenario
    mods: tuple[ModRecord, ...]
    chapters: tuple[Chapter, ...]
    #: Every order from outside the scenario, past and to come.
    orders: tuple[dict[str, Any], ...]
    progress: Progress
    events: list[dict[str, Any]]


def looks_like_save(path: Path) -> bool:
    if path.suffix.lower() in (".json", ".gz"):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(256)
    except OSError:
        return False
    return start.startswith(_GZIP) or bool(_JSON_START.match(start))


_checksum = exact_json.checksum


@gc_pause.paused()
def write(path: Path, save: Save, limits: Limits) -> None:
    content = msgspec.to_builtins(save)
    try:
        content, checksum = exact_json.seal(content)
    except UnicodeEncodeError:
        content, checksum = exact_json.seal(encodable(content))
    data = bytearray()
    msgspec.json.Encoder().encode_into({"format": FORMAT, "checksum": checksum, **content}, data)
    data += b"\n"
    if len(data) > limits.save_mb * MEGABYTE:
        raise ScenarioError(Problem(f"the save would be {limits.exceeded('save_mb')}", str(path)))
    with replacing(path) as file:
        file.write(gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)


def damaged(path: Path | str, cause: str, line: int | None = None) -> ScenarioError:
    message = f"this save is damaged ({cause}); use an earlier copy, or play its seed again"
    return ScenarioError(Problem(message, str(path), line))


@gc_pause.paused()
def read(path: Path, limits: Limits) -> Save:
    content = _parse(path, _decompressed(path, limits))
    if not isinstance(content, dict) or not {"checksum", "progress", "format"} & content.keys():
        message = "is not a save; to play a map from elsewhere, use `realpolitik import`"
        raise ScenarioError(Problem(message, str(path)))
    number = content.pop("format", None)
    if isinstance(number, int) and number > FORMAT:
        message = f"save format {number} is newer than this version reads ({FORMAT}); upgrade it"
        raise ScenarioError(Problem(message, str(path)))
    if number != FORMAT:
        raise damaged(path, "it has no valid 'format'")
    checksum = content.pop("checksum", None)
    as_written = _as_written(content, checksum)
    content = as_written or content
    if as_written:
        migration.upgrade_save(content)
    try:
        # What is wrong with its form says more than a checksum does, so that comes first.
        save = msgspec.convert({k: v for k, v in content.items() if k != exact_json.RECORD}, Save)
    except msgspec.ValidationError as error:
        raise damaged(path, str(error)) from None
    if not as_written:
        raise damaged(path, "its content does not match its 'checksum', so it has been altered")
    if "tables_from_loading" not in save.progress.scripts:
        save.progress.scripts["digests"] = {mod.name: mod.digest for mod in save.mods}
    return save


def _as_written(content: dict[str, Any], checksum: object) -> dict[str, Any] | None:
    """Undoes what a tool has done to its numbers and its order. None if more has changed."""
    has_record = exact_json.RECORD in content
    # It may be damaged in any way at all.
    with suppress(
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
        msgspec.MsgspecError,
    ):
        if _checksum(content) != checksum:
            if not has_record:
                return None
            content = exact_json.respell(content)
            if _checksum(content) != checksum:
                return None
        if has_record:
            exact_json.unseal(content)
        return content
    return None


def _decompressed(path: Path, limits: Limits) -> bytes:
    data = text.read_bytes(path, limits, "save_mb")
    if not data.startswith(_GZIP):
        return data
    try:
        # Count before keeping anything: a small file can expand without bound.
        with gzip.open(io.BytesIO(data)) as stream:
            while stream.read(MEGABYTE):
                if stream.tell() > limits.save_mb * MEGABYTE:
                    message = f"decompressed, it is {limits.exceeded('save_mb')}"
                    raise ScenarioError(Problem(message, str(path)))
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise damaged(path, str(error)) from None


def _parse(path: Path, data: bytes) -> Any:
    # As we wrote it, it needs no copy as text.
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(data)
    source = text.decode(data, str(path))
    try:
        return msgspec.json.decode(source)
    except msgspec.DecodeError as error:
        at = re.search(r"byte (\d+)", str(error))
        line = source.encode().count(b"\n", 0, int(at[1]) if at else None) + 1
        raise damaged(path, str(error), line) from None
    except RecursionError:
        raise damaged(path, "it is nested too deeply") from None
