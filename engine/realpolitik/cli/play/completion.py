"""What Tab offers. For orders, it follows from their declarations."""

from collections.abc import Iterable

from realpolitik.cli.play import words
from realpolitik.game import Game
from realpolitik.rules.orders import Order
from realpolitik.support.escaping import one_line


def starting(text: str, options: Iterable[str]) -> list[str]:
    """Each is ready for the next word. Those that cannot be typed are left out."""
    fitting = (word for word in options if word.casefold().startswith(text.casefold()))
    quoted = (f'"{word}"' if " " in word else word for word in fitting if one_line(word) == word)
    return [word if word.endswith("=") else f"{word} " for word in quoted]


def lands(game: Game) -> list[str]:
    return [key for key, land in game.lands.items() if land.alive]


def for_order(game: Game, player: str, order: Order, before: list[str], text: str) -> list[str]:
    """`before` is the words between the order's name and the one being typed."""
    key, equals, value = text.partition("=")
    if equals:
        values = _values(game, player, order, key, value) if key in order.parameters else []
        return [f"{key}={option}" for option in values]
    keyed = [word.partition("=")[0] for word in before if "=" in word]
    left = [name for name in order.arguments if name not in keyed][len(before) - len(keyed) :]
    keys = (f"{name}=" for name in (*left, *order.terms, "reason") if name not in keyed)
    return (left and _values(game, player, order, left[0], text)) or starting(text, keys)


def _values(game: Game, player: str, order: Order, parameter: str, text: str) -> list[str]:
    if order.parameters[parameter] == "land":
        return starting(text, (id for id in lands(game) if (parameter, id) != ("other", player)))
    if order.parameters[parameter] == "provinces":
        listed, comma, last = text.rpartition(",")
        return [listed + comma + id.strip() for id in starting(last, game.provinces)]
    if order.parameters[parameter] != "province":
        return starting(text, words.choices(game, order, parameter))
    own = game.lands[player].provinces
    beside = {id for key in own for id in game.graph[key] if not game.provinces[id].sea}
    # The nearest circle that has a match: an order that also names troops starts from our own.
    is_ours = next(iter(order.arguments)) == parameter and len(order.arguments) > 1
    circles = ([own] if is_ours else []) + [sorted({*own, *beside}), list(game.provinces)]
    return next(filter(None, (starting(text, circle) for circle in circles)), [])
