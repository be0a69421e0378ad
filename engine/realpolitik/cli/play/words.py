"""Reading what a player types: lands and provinces by id or by name, and orders."""

import re
import shlex
import unicodedata
from collections.abc import Mapping
from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.files.order_text import parse_order
from realpolitik.game import Game
from realpolitik.game.choices import largest_amount
from realpolitik.game.views import LandView, ProvinceView
from realpolitik.rules.orders import Order
from realpolitik.support import suggestions

# Unlike a shell, this leaves the apostrophe of a name and the backslashes of a path alone.
_WORD = re.compile(r"""(\w+=)?(?:"([^"]*)"|'([^']*)')(?!\S)|(\S+)""")
_MOST_WORDS_IN_A_NAME = 8


def split(line: str) -> list[str]:
    return ["".join(parts) for parts in _WORD.findall(line)]


def plain(name: str) -> str:
    """Without capitals, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def named(game: Game, kind: str) -> Mapping[str, LandView | ProvinceView]:
    return game.lands if kind == "land" else game.provinces


def find(game: Game, kind: str, typed: str) -> str | None:
    """The id of the one land or province that is meant."""
    known = named(game, kind)
    if found := suggestions.same_name(typed, known):
        return found
    wanted = plain(typed)
    matches = [key for key, piece in known.items() if wanted in (plain(key), plain(piece.name))]
    if wanted and len(matches) > 1:
        raise ScenarioError(f"'{typed}' could be {' or '.join(matches[:10])}")
    return matches[0] if wanted and matches else None


def take(game: Game, kind: str, words: list[str]) -> str:
    """Remove a land or a province from the front of `words`. Its name may be several of them."""
    for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        # "lisbon 2" is a province and a number, even where there is a lisbon_2.
        if length > 1 and words[length - 1].isdigit() and words[0] in named(game, kind):
            continue
        if found := find(game, kind, " ".join(words[:length])):
            del words[:length]
            return found
    raise ScenarioError(suggestions.unknown(kind, words[0], named(game, kind)))


def take_lands(game: Game, words: list[str], least: int, most: int, usage: str) -> list[str]:
    found: list[str] = []
    while words and len(found) < most:
        found.append(take(game, "land", words))
    if words or len(found) < least:
        raise ScenarioError(f"write: {usage}")
    return found


def take_number(words: list[str], default: int) -> int:
    """From the end."""
    return int(words.pop()) if words and re.fullmatch("[0-9]{1,9}", words[-1]) else default


def find_order(game: Game, typed: str) -> Order | None:
    orders = game.ruleset.orders
    return orders.get(suggestions.same_name(typed, orders) or "")


def choices(game: Game, order: Order, parameter: str) -> list[str]:
    """The values that an argument other than a land or a province can take, if they are few."""
    of_the_game = {"technology": game.technologies, "institution": game.institutions}
    return list(game.ruleset.choices(order).get(parameter) or of_the_game.get(parameter, ()))


def usage(order: Order) -> str:
    terms = (f"[{name}=]" for name in order.terms)
    return " ".join([order.name, *map(str.upper, order.arguments), *terms])


def read_order(game: Game, land: str, order: Order, words: list[str]) -> dict[str, Any]:
    """Arguments come in their declared order, or as `key=value`. An amount may be `max`."""
    given: dict[str, str] = {}
    words = list(words)
    while words:
        key, equals, value = words[0].partition("=")
        if equals and key.isidentifier():
            key, words[0] = suggestions.same_name(key, order.parameters) or key, value
            if key in given:
                raise ScenarioError(f"'{key}' is given twice")
            if key not in order.parameters:
                hint = suggestions.hint(key, order.parameters)
                raise ScenarioError(f"{order.name} takes no '{key}'{hint}")
        elif not (key := next((name for name in order.arguments if name not in given), "")):
            raise ScenarioError(f"'{words[0]}' is one word too many; write: {usage(order)}")
        given[key] = _take_value(game, order, key, words)
    if missing := [name for name in order.arguments if name not in given]:
        options = ", ".join(choices(game, order, missing[0]))
        needs = f"{missing[0].upper()} ({options})" if options else missing[0].upper()
        raise ScenarioError(f"{order.name} needs {needs}; write: {usage(order)}")
    # Numbers are read just as `--order` reads them.
    typed = [f"{key}={word}" for key, word in given.items() if not _is_max(order, key, word)]
    entry = parse_order(shlex.join(["1", "-", order.name, *typed]), order)
    arguments = {key: entry[key] for key in given if key in entry}
    for key in (key for key in given if key not in entry):
        arguments[key] = largest_amount(game.simulation, land, order.name, arguments, key)
    return {key: arguments[key] for key in given}


def _is_max(order: Order, key: str, word: str) -> bool:
    return order.parameters[key] == "integer" and word.casefold() == "max"


def _take_value(game: Game, order: Order, key: str, words: list[str]) -> str:
    if order.parameters[key] in ("land", "province"):
        return take(game, order.parameters[key], words)
    word = words.pop(0)
    keys = tuple(f"{name}=" for name in order.parameters)
    while key == "message" and words and not words[0].startswith(keys):
        word += f" {words.pop(0)}"
    if order.parameters[key] == "provinces":
        while word.endswith(",") and words:
            word += words.pop(0)
        return ",".join(take(game, "province", [name]) for name in word.split(",") if name)
    return suggestions.same_name(word, choices(game, order, key)) or word
