"""How great wars are fought and ended, read from a game's events. For diplomacy.py."""

from collections import Counter
from dataclasses import dataclass, field

from realpolitik import Game

#: A war of so many lands is a great one, and a province that changes hands so often is churned.
GREAT, CHURNED = 4, 4


@dataclass
class War:
    #: By land, 1 for the attackers' side and -1 for the defenders'.
    sides: dict[str, int] = field(default_factory=dict)
    #: By province, how often it was taken by force.
    captures: Counter[str] = field(default_factory=Counter)
    is_settled: bool = False
    #: These are None while it lasts.
    turns: int | None = None
    loses_a_winner: bool | None = None


def great_wars(game: Game) -> list[War]:
    wars: dict[int, War] = {}
    falls = [event for event in game.events if event.type == "land_destroyed"]
    for event in game.events:
        if event.type == "war_declared":
            sides = wars.setdefault(event.war, War()).sides
            sides[event.land] = -sides.setdefault(event.other, -sides.get(event.land, 1))
        elif (war := wars.get(getattr(event, "war", None))) is None:
            continue
        elif event.type == "province_captured" and not event.kind:
            war.captures[event.province] += 1
        elif event.type == "peace_made" and not event.kind:
            war.is_settled = True
        elif event.type == "war_ended":
            war.turns, began = event.turns, event.turn - event.turns
            war.loses_a_winner = any(
                began <= fall.turn <= event.turn and war.sides.get(fall.land, 0) * event.score > 0
                for fall in falls
            )
    return [war for war in wars.values() if len(war.sides) >= GREAT]
