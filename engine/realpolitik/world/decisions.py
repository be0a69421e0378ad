"""The questions that mods put to lands, as they are declared and as they wait; and a mod's ending.

What waits is plain data that names ids, so a save holds it as it is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from realpolitik.world.events import COMMON_FIELDS, FURTHER_FIELDS, Declared, EventType

#: The `kind` of the events of a decision that is put to several lands.
VOTE = "vote"


class Decision(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One that has been put, and waits until the end of turn `deadline`."""

    #: That of its first `decision_asked`.
    id: int
    name: str
    #: Its question, in words.
    text: str
    deadline: int
    #: Each land that was asked, with the id of its `decision_asked`.
    asked: tuple[tuple[str, int], ...]
    is_vote: bool = False
    #: Whether its `other` had fallen already, so that it does not lapse for that.
    is_about_the_fallen: bool = False
    #: What the mod said that it is about, and the same tree with the type of each id in it.
    about: dict[str, Any] = {}
    types: dict[str, Any] = {}
    #: By option, the labels that name something which it is about, in words.
    labels: dict[str, str] = {}
    #: By land, its option and its reason. Nobody may see them until the vote ends.
    answers: dict[str, tuple[str, str | None]] = {}


class Ending(Struct, frozen=True, forbid_unknown_fields=True):
    """What `world.finish` said. With no winner it is a draw."""

    winner: str | None
    reason: str | None


class Option(NamedTuple):
    id: str
    label: str


@dataclass(frozen=True)
class DecisionType(Declared):
    sort = "decision"
    #: It and the labels can name `{land}`, and any key of what it is about.
    text: str
    turns: int
    default: str
    options: tuple[Option, ...]
    #: These run the mod's Lua. A string is an option's id, and an integer the event that tells it.
    refusal: Callable[[Any, Decision, str], str | None]
    act: Callable[[Any, Decision, str, int], object]
    weight: Callable[[Any, Decision], float]
    resolve: Callable[[Decision, str, dict[str, float], int], object]

    def worded(self, decision: Decision) -> tuple[Option, ...]:
        return tuple(Option(id, decision.labels.get(id, label)) for id, label in self.options)


def _event(name: str, meaning: str, text: str, importance: int | None, **roles: str) -> EventType:
    further = {role: FURTHER_FIELDS[role] for role in roles if role not in COMMON_FIELDS}
    return EventType(name, meaning, roles, COMMON_FIELDS | further, text, {}, importance)


_QUESTION = {
    "other": "the `other` that it is about",
    "province": "the `province` that it is about",
    "decision": "its name",
    "question": "its text",
}
_ASKED = {"land": "who is asked", "kind": f"`{VOTE}` if others are asked too", **_QUESTION}
_ANSWER = {"option": "the id of the option", "answer": "its label"}

DECISION_EVENTS = {
    event.name: event
    for event in (
        _event(
            "decision_asked",
            "A mod puts a decision to a land",
            "{question} {land} is to decide by turn {deadline}",
            7,
            **_ASKED,
            deadline="the last turn to answer",
        ),
        _event(
            "decision_made",
            "A land's answer takes effect. Those of a vote all do so as it ends",
            '{question} {land} answers "{answer}"',
            None,
            **_ASKED,
            **_ANSWER,
        ),
        _event(
            "vote_ended",
            "All have answered, or the time is up",
            '{question} The vote goes to "{answer}" ({tally})',
            1,
            **_QUESTION,
            **_ANSWER,
            tally="the weight of each option, by its id",
        ),
        _event(
            "decision_lapsed",
            "Nothing comes of a decision, since its `other` or all who were asked have fallen",
            "{question} The question lapses",
            7,
            **_QUESTION,
        ),
        _event(
            "game_finished",
            "A mod ends the game",
            "The game ends in a draw",
            1,
            land="the winner",
            kind="`victory` or `draw`",
        ),
    )
}
DECISION_EVENTS["game_finished"].text_by_kind["victory"] = "{land} wins the game"
