"""The history of a game, and the one declaration of every kind of event."""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

ModFieldType = Literal["land", "province", "integer", "number", "string", "boolean"]
FieldType = ModFieldType | Literal["provinces"]
Value = str | int | float | bool | list[str] | None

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
    "war": "integer",
    "score": "integer",
    "attackers": "integer",
    "defenders": "integer",
    "losses": "integer",
    "deadline": "integer",
    "gold": "integer",
    "troops": "integer",
    "turns": "integer",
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
        fields = {name: getattr(self, name) for name in COMMON_FIELDS} | (self.further or {})
        return {name: value for name, value in fields.items() if value is not None}

    @staticmethod
    def from_dict(fields: dict[str, Any]) -> "Event":
        common = {name: fields[name] for name in COMMON_FIELDS if name in fields}
        further = {name: value for name, value in fields.items() if name not in COMMON_FIELDS}
        return Event(**common, further=further or None)


@dataclass(frozen=True)
class EventType:
    name: str
    meaning: str
    #: What each field that it carries stands for.
    roles: dict[str, str]
    #: The type of every field that may be asked of it.
    fields: dict[str, FieldType]
    #: For a mod's event, the mod and its sentence for the chronicle.
    mod: str | None = None
    text: str | None = None


EVENT_TYPES: dict[str, EventType] = {}


def _declare(name: str, meaning: str, **roles: str) -> None:
    further = {role: FURTHER_FIELDS[role] for role in roles if role not in COMMON_FIELDS}
    EVENT_TYPES[name] = EventType(name, meaning, roles, COMMON_FIELDS | further)


_TREATY = {"land": "who offered", "other": "who accepted"}
_PEACE_TERMS = {
    "provinces": "a list of those to be ceded",
    "gold": "the sum to be paid",
    "payer": "by whom",
    "vassal": "who is to submit",
}
_OFFER = {
    "land": "who offered",
    "other": "to whom",
    "kind": "what was offered",
    "enemy": "against whom, for `join_war`",
    **_PEACE_TERMS,
}
_ULTIMATUM = {
    "land": "the issuer",
    "other": "its target",
    "kind": "what is demanded",
    "province": "the province named",
    "troops": "the most allowed there",
    "gold": "the sum demanded",
    "deadline": "the last turn to comply",
}

_declare(
    "war_declared",
    "A land enters a war",
    land="who declares",
    other="on whom",
    kind="its ground (`ultimatum`, `coalition`, `revolt`), `join_war` for an ally, or absent",
    ally="whom it joins, for `join_war`",
    war="the war's number",
)
_declare(
    "peace_made",
    "Two lands' war ends in a truce",
    **_TREATY,
    kind="`separate` if others fight on, `following` if their leaders' peace ended it",
    turns="how long they fought",
    war="the war's number",
    **_PEACE_TERMS,
)
_declare(
    "goal_stated",
    "An attacker says what its war is for",
    land="the attacker",
    other="the defender",
    kind="the goal",
    province="the one fought for",
    war="the war's number",
)
_declare(
    "war_ended",
    "The last pair of a war stops fighting",
    land="who began it",
    other="on whom",
    kind="its goal",
    war="its number",
    turns="how long it lasted",
    losses="troops lost by all sides",
    score="from -100 to 100, for the attackers",
)
_declare("truce_expired", "A truce runs out", land="who offered it, or demanded", other="the other")
_declare("pact_signed", "A pact begins", **_TREATY)
_declare("pact_expired", "A pact runs out", **_TREATY)
_declare(
    "pact_broken",
    "Notice is given on a pact",
    land="who breaks it",
    other="its partner",
    deadline="the pact's last turn",
)
_declare("alliance_formed", "An alliance begins", **_TREATY, kind="`vassal` if `land` is one")
_declare("alliance_ended", "An alliance ends", land="who ended it", other="its former ally")
_declare("vassal_submitted", "A land becomes a vassal", land="the vassal", other="its overlord")
_declare("vassal_freed", "A vassal is one no more", land="the vassal", other="its old overlord")
_declare("guarantee_given", "A guarantee begins", land="the guarantor", other="the small land")
_declare("guarantee_ended", "A guarantee ends", land="the guarantor", other="the small land")
_declare("coalition_joined", "A land joins a coalition", land="the member", other="its target")
_declare("coalition_left", "A land leaves a coalition", land="the member", other="its target")
_declare("offer_made", "An offer is put", **_OFFER)
_declare("offer_refused", "An offer is turned down", **_OFFER)
_declare("offer_lapsed", "An offer runs out, or is overtaken by events", **_OFFER)
_declare("gift_sent", "Gold changes hands", land="the giver", other="the receiver", gold="the sum")
_declare("ultimatum_issued", "A demand is made", **_ULTIMATUM)
_declare("ultimatum_met", "A demand is met, and a truce begins", **_ULTIMATUM)
_declare("ultimatum_refused", "A demand is refused, or its deadline passes", **_ULTIMATUM)
_declare("ultimatum_void", "A demand loses its meaning", **_ULTIMATUM)
_declare(
    "strategy_changed",
    "An AI's plan enters a state. Any AI may emit it",
    land="whose plan",
    other="its target",
    kind="the new state",
)
_declare(
    "battle",
    "Troops fight",
    land="the strongest attacker",
    other="the owner, absent for natives; on a border, the other march's land",
    province="where; on a border, where `land` was going",
    kind="`border` when two marches meet head on, else absent",
    winner="who holds the field, absent for natives or a tie",
    attackers="the attackers' troops",
    defenders="the defenders' troops",
    losses="troops lost by all sides",
)
_declare(
    "province_captured",
    "A province changes hands",
    land="the new owner",
    other="the old owner",
    province="which",
    kind="`ceded` or `edit`; absent when taken by force",
)
_declare("province_settled", "Undeveloped land is bought", land="the buyer", province="which")
_declare("province_upgraded", "A bonus adds 1 to richness", land="the owner", province="which")
_declare(
    "land_destroyed",
    "A land with no province falls, and all its treaties and wars end",
    land="the land that fell",
    other="who took its last province",
)
_declare("order_refused", "The rules refuse a scripted order", land="whose", kind="the order")
_declare("technology_learned", "Research is complete", land="whose", kind="the technology")
_declare("institution_adopted", "A government changes", land="whose", kind="the institution")
_declare("troops_deserted", "Unpaid troops leave", land="whose", troops="how many")
