"""Each event as a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any, Protocol

from realpolitik.support.escaping import one_line
from realpolitik.world.events import Event
from realpolitik.world.pieces import display_name
from realpolitik.world.state import World

MOST_NAMED = 3

_DEMANDS = {
    "reduce_army": "cut its army in {province} to {troops}",
    "pay_gold": "pay {gold} gold",
    "cede_province": "cede {province}",
    "pay_goods": "hand over {goods}",
    "submit": "become its vassal",
}
_SURRENDER = "{other} surrenders to {land} after {turns} of war{terms}"
_GENERAL = "{land} and {other} make a general peace after {turns} of war{terms}"


class Game(Protocol):
    """Whatever has a world in which to look up names."""

    @property
    def world(self) -> World: ...


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def amounts(by_name: Mapping[str, int]) -> str:
    """Such as `5 iron, 20 grain`."""
    return ", ".join(f"{amount:,} {name.replace('_', ' ')}" for name, amount in by_name.items())


class _Words(dict[str, Any]):
    def __missing__(self, _: str) -> str:
        return "nobody"


def _word(world: World, name: str, type: str | None, value: Any) -> Any:
    """An old event's field may have changed its type since, so the value has the last word."""
    if type in ("land", "province") and isinstance(value, str):
        # A game may word the events of another, in which more lands were born.
        piece = world.ids()[type].get(value)
        return piece.name if piece else display_name(value, None)
    if isinstance(value, dict):
        return amounts(value)
    if isinstance(value, int) and not isinstance(value, bool) and name not in ("turn", "deadline"):
        return f"{value:,}"
    return f"{value:g}" if isinstance(value, float) else value


def sentence(game: Game, event: Event) -> str:
    world = game.world
    declared = world.ruleset.events.get(event.type)
    types, fields = declared.fields if declared else {}, event.as_dict().items()
    words = _Words({name: _word(world, name, types.get(name), value) for name, value in fields})
    if declared is None or declared.mod:
        if declared and declared.text:
            return one_line(declared.text.format_map(words))
        about = [words[name] for name in ("land", "other", "province", "kind") if name in words]
        text = f"{event.type} ({', '.join(map(str, about))})" if about else event.type
    else:
        words.update(_phrases(game, event, words), terms=_terms(game, event, words))
        template = declared.text_by_kind.get(event.kind or "") or declared.text or ""
        if event.type == "peace_made" and not event.kind:
            words["land"], words["other"], is_wide = _sides(world, event, words)
            template = _SURRENDER if event.winner else _GENERAL if is_wide else template
        for name in re.findall(r"\{(\w+)\}'s", template):
            if words[name].endswith("s"):
                template = template.replace(f"{{{name}}}'s", f"{{{name}}}'")
        text = template.format_map(words)
    return one_line(f"{text}: {event.reason.rstrip('.')}." if event.reason else f"{text}.")


def _phrases(game: Game, event: Event, words: Mapping[str, Any]) -> dict[str, str]:
    kind = event.kind or ""
    treaty = game.world.ruleset.treaties.get(kind)
    phrases = {
        "offer": treaty.noun if treaty else kind,
        "treaty": kind.replace("_", " "),
        "demand": _DEMANDS.get(kind, "").format_map(words),
        "against": f" against {words['other']}" if event.other else "",
        "to": f" to {words['other']}" if event.other else "",
        "result": "wins" if event.winner == event.land else "loses" if event.winner else "fails",
        "goal": words["province"] if kind == "province" else kind,
        "turns": counted(event.turns, "turn") if event.turns else "less than a turn",
    }
    if event.type == "vote_ended":
        phrases["tally"] = _tally(game.world, event)
    return phrases if event.other or kind == "edit" else phrases | {"other": "the natives"}


def _tally(world: World, vote: Event) -> str:
    """By the options' labels. One that names something has its words only in a land's answer."""
    declared = world.ruleset.decisions.get(vote.decision)
    labels = {id: label for id, label in (declared.options if declared else ()) if "{" not in label}
    earlier = takewhile(lambda event: event.turn == vote.turn, reversed(world.events[: vote.id]))
    answers = (event for event in earlier if event.answer and event.question == vote.question)
    labels |= {answer.option: answer.answer for answer in answers}
    return ", ".join(f"{labels.get(id, id)}: {weight:,}" for id, weight in vote.tally.items())


def listed(names: Iterable[str]) -> str:
    """Such as `Aria, Borea and Cale`."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def _named(world: World, provinces: list[str]) -> str:
    names = [_word(world, "province", "province", province) for province in provinces]
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    return listed(names)


def _sequels(world: World, peace: Event) -> list[Event]:
    """What a peace has caused. One that is not of this world has caused nothing in it."""
    if peace.type != "peace_made" or world.events[peace.id - 1 : peace.id] != [peace]:
        return []
    later = map(world.events.__getitem__, range(peace.id, len(world.events)))
    same_turn = takewhile(lambda event: event.turn == peace.turn, later)
    return [event for event in same_turn if event.cause == peace.id]


def _sides(world: World, peace: Event, words: Mapping[str, Any]) -> tuple[str, str, bool]:
    """Each signer, with the lands that it signs for, and whether there are any."""
    sequels = _sequels(world, peace)
    pairs = [(event.land, event.other) for event in sequels if event.type == "peace_made"]
    sides = [dict.fromkeys(side) for side in zip(*pairs, strict=True)] or [{}, {}]
    if peace.land in sides[1] or peace.other in sides[0]:
        sides.reverse()

    def named(role: str, side: Iterable[str]) -> str:
        rest = [world.land_by_id[land].name for land in side if land != getattr(peace, role)]
        return f"{words[role]} (with {listed(rest)})" if rest else words[role]

    return named("land", sides[0]), named("other", sides[1]), bool(pairs)


def _settlement(world: World, peace: Event) -> list[str]:
    """What a peace brought about, if that reached beyond its two signers or annexed a land."""
    shares: dict[tuple[str, str], dict[str, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in _sequels(world, peace):
        if event.land and event.other:
            if event.kind in ("ceded", "annexed"):
                shares[event.kind, event.other][event.land].append(event)
            elif event.type in ("indemnity_paid", "vassal_submitted"):
                shares[event.type, event.land][event.other].append(event)
    lands = {land for (_, giver), takers in shares.items() for land in (giver, *takers)}
    if lands <= {peace.land, peace.other} and all(kind != "annexed" for kind, _ in shares):
        return []
    return [_share(world, kind, giver, takers) for (kind, giver), takers in shares.items()]


def _share(world: World, kind: str, giver_id: str, takers: Mapping[str, list[Event]]) -> str:
    giver = world.land_by_id[giver_id].name
    names = listed(world.land_by_id[taker].name for taker in takers)
    if kind == "annexed":
        return f"{names} to {'annex' if len(takers) == 1 else 'divide'} {giver}"
    if kind == "vassal_submitted":
        return f"{giver} to submit to {names}"
    if kind == "indemnity_paid":
        gold = sum(event.gold for paid in takers.values() for event in paid)
        return f"{giver} to pay {gold:,} gold to {names}"
    lots = []
    for taker, cessions in takers.items():
        provinces = [event.province or "" for event in cessions]
        is_few = len(provinces) < MOST_NAMED
        lot = _named(world, provinces) if is_few else counted(len(provinces), "province")
        lots.append(f"{lot} to {world.land_by_id[taker].name}")
    return f"{giver} to cede {', '.join(lots)}"


def _terms(game: Game, event: Event, words: Mapping[str, Any]) -> str:
    world, asked = game.world, event.asked
    given = [province for province in event.provinces or () if province not in (asked or ())]
    giving = "{} to change hands" if asked is None else "{land} to cede {}"
    terms: list[Any] = _settlement(world, event) or [
        asked and f"{words['other']} to cede {_named(world, asked)}",
        given and giving.format(_named(world, given), land=words["land"]),
        event.payer and f"{words['payer']} to pay {words['gold']} gold",
        event.vassal and f"{words['vassal']} to submit",
    ]
    terms += (
        event.gives and f"{words['land']} to give {words['gives']}",
        event.asks and f"{words['other']} to give {words['asks']}",
        event.message and f'"{event.message}"',
    )
    return f" ({'; '.join(filter(None, terms))})" if any(terms) else ""


def line(game: Game, event: Event) -> str:
    return f"Turn {event.turn}  {sentence(game, event)}"
