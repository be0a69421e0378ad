"""The history of a game, and how a type of event is declared."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import asdict

ModFieldType = Literal["land", "province", "integer", "number", "string", "boolean"]
FieldType = ModFieldType | Literal["provinces", "goods", "amounts"]
Value = str | int | float | bool | list[str] | dict[str, int] | None

LEAST_IMPORTANT = 7

COMMON_FIELDS: dict[str, FieldType] = {
    "id": "integer",
    "turn": "integer",
    "type": "string",
    "land": "land",
    "other": "land",
    "province": "province",
    "kind": "string",
    "reason": "string",
    "cause": "integer",
}

FURTHER_FIELDS: dict[str, FieldType] = {
    "ally": "land",
    "enemy": "land",
    "winner": "land",
    "payer": "land",
    "vassal": "land",
    "provinces": "provinces",
    "asked": "provinces",
    "message": "string",
    "war": "integer",
    "score": "integer",
    "attackers": "integer",
    "defenders": "integer",
    "losses": "integer",
    "deadline": "integer",
    "gold": "integer",
    "gives": "goods",
    "asks": "goods",
    "goods": "goods",
    "troops": "integer",
    "turns": "integer",
    "decision": "string",
    "option": "string",
    "question": "string",
    "answer": "string",
    "tally": "amounts",
}


class Event(Struct, frozen=True, gc=False, repr_omit_defaults=True):
    """Something that happened. Lands and provinces are named by id; an absent field is None."""

    id: int
    turn: int
    type: str
    land: str | None = None
    other: str | None = None
    province: str | None = None
    kind: str | None = None
    reason: str | None = None
    cause: int | None = None
    #: The fields of this type of event alone. They can be read as attributes too.
    further: dict[str, Value] | None = None

    def __getattr__(self, name: str) -> Any:
        if self.further and name in self.further:
            return self.further[name]
        if name in FURTHER_FIELDS:
            return None
        raise AttributeError(f"a {self.type} event has no field {name!r}")

    def as_dict(self) -> dict[str, Any]:
        """The event as `--events` writes it."""
        fields = asdict(self)
        fields |= fields.pop("further") or {}
        return {name: value for name, value in fields.items() if value is not None}

    @staticmethod
    def from_dict(fields: dict[str, Any]) -> "Event":
        common = {name: fields[name] for name in COMMON_FIELDS if name in fields}
        further = {name: value for name, value in fields.items() if name not in COMMON_FIELDS}
        return Event(**common, further=further or None)


@dataclass(frozen=True)
class Declared:
    """Any entry of a ruleset."""

    #: What it is, in a word.
    sort: ClassVar[str]
    name: str
    meaning: str
    #: For a mod's: the mod, and `file:line`.
    mod: str | None = field(default=None, kw_only=True)
    place: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class EventType(Declared):
    sort = "event"
    #: What each field that it carries stands for.
    roles: dict[str, str]
    #: The type of every field that may be asked of it.
    fields: dict[str, FieldType]
    #: Its sentence, and by kind those that differ. `game/sentences.py` fills them in.
    text: str | None = None
    text_by_kind: dict[str, str] = field(default_factory=dict)
    #: From 1, which a chronicle always tells, to 7, which it tells last. A mod's may have none.
    importance: int | None = None
    #: How it is coloured: `war`, `fall`, `peace`, `treaty` or `threat`.
    tone: str | None = None
    #: Whether only its `land` and `other` know of it.
    secret: bool = False
