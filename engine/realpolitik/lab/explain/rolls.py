"""Reading a traced land's notes: which of them are rolls against a table of chances."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from realpolitik.scripting.bridge.services import Note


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
            yield msgspec.structs.replace(roll, bands=tables.get(roll.table, ()))


def _as_roll(note: Note) -> Roll | None:
    details = note.details
    if note.order or not isinstance(details, dict) or not {"roll", "table"} <= details.keys():
        return None
    where = {"turn": note.turn, "land": note.land, "other": note.other}
    try:
        # An empty Lua table arrives as a dict, whatever it was meant for.
        bands = [
            {key: it for key, it in band.items() if it != {}} for band in details.get("bands", ())
        ]
        return msgspec.convert(
            details | where | {"bands": bands, "after_event": note.after_event}, Roll
        )
    except (msgspec.ValidationError, AttributeError, TypeError):
        return None
