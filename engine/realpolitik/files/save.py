"""Saves: one JSON object, compressed if the file's name ends in `.gz`."""

import gzip
import io
import re
import zlib
from contextvars import Context
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files import exact_json, migration, text
from realpolitik.files.assignments import Assignment
from realpolitik.files.atomic_write import replacing
from realpolitik.files.schema import Scenario, Seed
from realpolitik.files.system_names import encodable
from realpolitik.support import gc_pause
from realpolitik.support.limits import MEGABYTE, Limits
from realpolitik.support.version import VERSION
from realpolitik.world.events import Event
from realpolitik.world.records import Record
from realpolitik.world.rulebook import Rules
from realpolitik.world.snapshot import Count, Snapshot

FORMAT = 2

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
    defaults: dict[str, Any] = {}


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


class Checkpoint(Record, frozen=True):
    """A moment from which a game can be played again."""

    progress: Progress
    #: How many of the game's events and chapters had come by then.
    events: Count
    chapters: Count


class Past(Record, frozen=True):
    """The turns that cannot be played again, since what played them is no longer at hand."""

    #: As a sentence.
    reason: str
    end: Checkpoint

    @property
    def turn(self) -> int:
        """The last of them."""
        return self.end.progress.world.turn


class Save(Record, frozen=True, forbid_unknown_fields=False):
    #: Of the package that wrote it.
    version: str
    scenario: Scenario
    mods: tuple[ModRecord, ...]
    chapters: tuple[Chapter, ...]
    #: Every order from outside the scenario, past and to come.
    orders: tuple[dict[str, Any], ...]
    progress: Progress
    events: list[dict[str, Any]]
    #: All of them, as they were in force. Another version plays on with these numbers.
    rules: dict[str, int] = {}
    past: Past | None = None
    #: Up to this turn, what was taken by force was annexed at once.
    conquests_until: int = -1


class Opened(NamedTuple):
    save: Save
    events: list[Event]
    #: What it held that no longer applies.
    dropped: list[str]
    #: Whether its content differs from what was written.
    is_altered: bool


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


@gc_pause.paused()
def write(path: Path, save: Save, limits: Limits) -> None:
    content = msgspec.to_builtins(save)
    defaults, own = msgspec.to_builtins(Rules()), content["scenario"].get("rules", {})
    content["scenario"]["rules"] = {name: own[name] for name in own if own[name] != defaults[name]}
    content, checksum = exact_json.seal(encodable(content))
    data = msgspec.json.encode({"format": FORMAT, "checksum": checksum, **content}) + b"\n"
    if len(data) > limits.save_mb * MEGABYTE:
        raise ScenarioError(Problem(f"the save would be {limits.exceeded('save_mb')}", str(path)))
    with replacing(path) as file:
        file.write(gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)


def is_save(path: Path, limits: Limits) -> bool:
    """Whether there is one there, of any version. Looking does not make the file an input."""
    try:
        content = Context().run(_parse, path, limits)
    except ScenarioError:
        return False
    return isinstance(content, dict) and {"format", "progress"} <= content.keys()


def damaged(path: Path | str, cause: str, line: int | None = None) -> ScenarioError:
    message = f"this save is damaged ({cause}); use an earlier copy, or play its seed again"
    return ScenarioError(Problem(message, str(path), line))


@gc_pause.paused()
def read(path: Path, limits: Limits) -> Opened:
    content = _parse(path, limits)
    if not isinstance(content, dict) or not {"checksum", "progress", "format"} & content.keys():
        message = "is not a save; to play a map from elsewhere, use `realpolitik import`"
        raise ScenarioError(Problem(message, str(path)))
    number = content.pop("format", None)
    if isinstance(number, int) and number > FORMAT:
        message = f"save format {number} is newer than this version reads ({FORMAT}); upgrade it"
        raise ScenarioError(Problem(message, str(path)))
    if number not in (1, FORMAT):
        raise damaged(path, "it has no valid 'format'")
    try:
        content, is_intact = exact_json.unsealed(content, content.pop("checksum", None))
        dropped = migration.upgrade_save(content) if number == 1 else []
        if content["version"] != VERSION or not is_intact:
            scenario = content["scenario"]
            scenario["rules"] = content.get("rules", {}) | scenario.get("rules", {})
        save = msgspec.convert(content, Save)
        if not is_intact:
            msgspec.convert(save.events, list[Event])
        events = [Event.from_dict(event) for event in save.events]
    except KeyError as error:
        raise damaged(path, f"it lacks {error}") from None
    except (msgspec.ValidationError, AttributeError, TypeError, ValueError) as error:
        raise damaged(path, str(error)) from None
    except RecursionError:
        raise damaged(path, "it is nested too deeply") from None
    return Opened(save, events, dropped, not is_intact)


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


def _parse(path: Path, limits: Limits) -> Any:
    source = text.decode(_decompressed(path, limits), str(path))
    try:
        return msgspec.json.decode(source)
    except msgspec.DecodeError as error:
        at = re.search(r"byte (\d+)", str(error))
        line = source.encode().count(b"\n", 0, int(at[1]) if at else None) + 1
        raise damaged(path, str(error), line) from None
    except RecursionError:
        raise damaged(path, "it is nested too deeply") from None
