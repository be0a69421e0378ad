"""Each event as a sentence."""

from collections.abc import Iterable, Mapping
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


def _words(game: Game, event: Event) -> Mapping[str, Any]:
    declared = game.world.ruleset.events.get(event.type)
    types = declared.fields if declared else {}
    fields = event.as_dict().items()
    return {name: _word(game.world, name, types.get(name), value) for name, value in fields}


def sentence(game: Game, event: Event) -> str:
    words = _Words(_words(game, event))
    declared = game.world.ruleset.events.get(event.type)
    if declared is None or declared.mod:
        template = declared.text if declared else None
        if template:
            return one_line(template.format_map(words))
        about = [words[name] for name in ("land", "other", "province", "kind") if name in words]
        text = f"{event.type}{' (' + ', '.join(map(str, about)) + ')' if about else ''}"
    else:
        words.update(_phrases(game, event, words), terms=_terms(game, event, words))
        template = declared.text_by_kind.get(event.kind or "") or declared.text or ""
        text = template.format_map(words)
    text = text.replace("s's ", "s' ")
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
    return phrases if event.other or kind == "edit" else phrases | {"other": "the natives"}


def _terms(game: Game, event: Event, words: Mapping[str, Any]) -> str:
    def named(ids: Iterable[str]) -> str:
        *names, last = (game.world.province_by_id[province].name for province in ids)
        if len(names) > MOST_NAMED:
            names, last = names[:MOST_NAMED], f"{len(names) + 1 - MOST_NAMED} more"
        return f"{', '.join(names)} and {last}" if names else last

    ceded, asked = event.provinces or (), event.asked
    given = [it for it in ceded if it not in (asked or ())]
    terms = [
        asked and f"{words['other']} to cede {named(asked)}",
        given
        and (
            f"{named(given)} to change hands"
            if asked is None
            else f"{words['land']} to cede {named(given)}"
        ),
        event.gives and f"{words['land']} to give {words['gives']}",
        event.asks and f"{words['other']} to give {words['asks']}",
        event.payer and f"{words['payer']} to pay {words['gold']} gold",
        event.vassal and f"{words['vassal']} to submit",
        event.message and f'"{event.message}"',
    ]
    return f" ({'; '.join(str(it) for it in terms if it)})" if any(terms) else ""


def line(game: Game, event: Event) -> str:
    return f"Turn {event.turn}  {sentence(game, event)}"
