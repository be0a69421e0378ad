"""The questions that mods put to lands, as they are declared and as they wait; and a mod's ending.

What waits is plain data that names ids, so a save holds it as it is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from realpolitik.world.events import Declared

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
