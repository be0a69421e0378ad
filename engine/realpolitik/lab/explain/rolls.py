"""Reading a traced land's notes: which of them are rolls against a table of chances."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from realpolitik.scripting.bridge.services import Note
from realpolitik.scripting.mods.settings import Setting


class Multiplier(Struct, frozen=True):
    label: str
    factor: float
    #: The mod and line that added it, or that set `setting`.
    place: str | None = None
    setting: str | None = None


class Band(Struct, frozen=True):
    action: str
    #: After multipliers and scaling.
    chance: float
    base: float
    setting: str | None = None
    set_by: str | None = None
    multipliers: tuple[Multiplier, ...] = ()
    #: The rolls that give it, as [from, to).
    ranges: tuple[tuple[float, float], ...] = ()


class Roll(Struct, frozen=True):
    turn: int
    land: str
    other: str | None
    table: str
    roll: float
    bands: tuple[Band, ...] = ()
    #: Below 1 if the chances came to over 1 and were scaled down.
    scale: float = 1
    #: What came up, and the condition that then stopped it.
    action: str | None = None
    failed: str | None = None
    after_event: int = 0


def read_notes(notes: Iterable[Note]) -> Iterator[Roll | Note]:
    """A roll that lists no bands has those last listed for its table."""
    tables: dict[str, tuple[Band, ...]] = {}
    for note in notes:
        roll = _as_roll(note)
        if roll is None:
            yield note
        elif roll.bands:
            tables[roll.table] = roll.bands
            yield roll
        else:
            yield replace(roll, bands=tables.get(roll.table, ()))


def _as_roll(note: Note) -> Roll | None:
    details = note.details
    if note.order or not isinstance(details, dict) or not {"roll", "table"} <= details.keys():
        return None
    where = {"turn": note.turn, "land": note.land, "other": note.other}
    try:
        # An empty Lua table arrives as a dict, whatever it was meant for.
        bands = [
            {key: value for key, value in band.items() if value != {}}
            for band in details.get("bands", ())
        ]
        return msgspec.convert(
            details | where | {"bands": bands, "after_event": note.after_event}, Roll
        )
    except (msgspec.ValidationError, AttributeError, TypeError):
        return None


def sourced(step: Roll | Note, settings: Mapping[str, Setting]) -> Roll | Note:
    """Say who set each chance. The AI knows only the setting's key."""
    if isinstance(step, Note):
        return step

    def source(key: str | None) -> str | None:
        return settings[key].set_by if key and key in settings else None

    bands = tuple(
        replace(
            band,
            set_by=source(band.setting),
            multipliers=tuple(
                replace(multiplier, place=source(multiplier.setting) or multiplier.place)
                for multiplier in band.multipliers
            ),
        )
        for band in step.bands
    )
    return replace(step, bands=bands)


def options_of(step: Roll | Note) -> list[dict[str, Any]]:
    """The scored options that a note lists."""
    details = step.details if isinstance(step, Note) else None
    rows = details.get("options") if isinstance(details, dict) else None
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def toward(step: Roll | Note, other: str) -> Roll | Note | None:
    """The part of it that is about that land, if any is."""
    options = options_of(step)
    ours = [option for option in options if option.get("other", step.other) == other]
    if isinstance(step, Note) and ours:
        return replace(step, details=step.details | {"options": ours})
    return step if step.other == other else None
