"""The options that commands share."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any, TypedDict, Unpack

import click

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.assignments import EVERY_LAND, parse_value
from realpolitik.files.atomic_write import check_writable
from realpolitik.files.overwrite_guard import note_input, note_output
from realpolitik.files.system_names import as_text
from realpolitik.game.blueprint import Blueprint, Options
from realpolitik.game.inputs import inputs_of
from realpolitik.support import suggestions
from realpolitik.support.limits import DEFAULT_LIMITS, Limits

Function = Callable[..., None]
Decorator = Callable[[Function], Function]

#: Whoever opens it says what is wrong with it.
PATH = click.Path(path_type=Path, readable=False)


class AtLeast(click.IntRange):
    name = "integer"


def _text(word: str) -> str:
    return as_text(word, "surrogateescape")


flag = partial(click.option, is_flag=True)
number = partial(click.option, type=int, metavar="N", show_default=True)
file = partial(click.option, type=PATH, metavar="FILE", show_default=True)
text = partial(click.option, type=_text)


def repeatable(*names: str, help: str, **more: Any) -> Decorator:
    return text(*names, multiple=True, help=f"{help} Repeatable.", **more)


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda done, each: each(done), reversed(decorators), command)


turns = number("--turns", type=AtLeast(0), help="Turns to play. Default: up to the horizon.")
seed = number("--seed", help="Default: the scenario's, else 1.")
seeds = text("--seeds", metavar="A..B", help="Such as 1..200, or 3,5,9.")
as_json = flag("--json", "as_json", help="Print one JSON object and nothing else.")
limits = repeatable(
    "--limit", "limits", metavar="NAME=N", help=f"Change one of: {', '.join(vars(DEFAULT_LIMITS))}."
)
orders = repeatable(
    "--order", "orders", metavar="'TURN LAND ORDER key=value...'", help="Script an order."
)
mods = repeatable("--mod", "mods", metavar="PATH_OR_NAME", help="Load a mod.")
setup = together(
    text("--difficulty", metavar="D", help="easy, standard, hard, impossible, or a mod's."),
    text("--player", metavar="ID", help="The player's land."),
    mods,
    repeatable(
        "--ai",
        "ais",
        metavar="[LAND=]NAME",
        help="A land's AI; with no land, for all but the player.",
    ),
    repeatable(
        "--set",
        "sets",
        metavar="KEY=VALUE",
        help="Change a key of the scenario, or a mod's setting.",
    ),
)
#: What every command that plays takes. It arrives as `GameOptions`.
game = together(setup, orders, limits)
#: Mods need some game to load in, and this is the smallest.
STAND_IN = "duel"
#: The last words of the help of a command that takes a scenario.
ABOUT_SCENARIO = "SCENARIO is a bundled name, a TOML file or a save."


class GameOptions(TypedDict, total=False):
    difficulty: str | None
    player: str | None
    mods: Iterable[str]
    ais: Iterable[str]
    sets: Iterable[str]
    orders: Iterable[str]
    limits: Iterable[str]


def pairs(words: Iterable[str] | None, flag: str, form: str = "KEY=VALUE") -> dict[str, str]:
    """In order of precedence: a key that is given again moves to the end."""
    found: dict[str, str] = {}
    for word in words or ():
        key, equals, value = word.partition("=")
        if not equals or not key.strip():
            raise ScenarioError(Problem(f"write {flag} {form}, with no spaces", f"{flag} {word}"))
        found.pop(key.strip(), None)
        found[key.strip()] = value.strip()
    return found


def read_limits(words: Iterable[str] | None) -> Limits:
    known = [each.name for each in fields(Limits)]
    given = {name: parse_value(text) for name, text in pairs(words, "--limit", "NAME=N").items()}
    for name, value in given.items():
        if name not in known:
            raise ScenarioError(Problem(suggestions.unknown("limit", name, known), "--limit"))
        if type(value) not in (int, float) or not 1 <= value < 2**40 or value % 1:
            raise ScenarioError(Problem("must be a whole number, 1 or more", "--limit", key=name))
    return replace(DEFAULT_LIMITS, **{name: int(value) for name, value in given.items()})


def read_options(**given: Unpack[GameOptions]) -> Options:
    """All but the limits, as `Blueprint` takes them."""
    by_land = pairs(
        (word if "=" in word else f"{EVERY_LAND}={word}" for word in given.get("ais", ())), "--ai"
    )
    return {
        "difficulty": given.get("difficulty"),
        "player": given.get("player"),
        "mods": given.get("mods", ()),
        # A land that is named beats "all", whichever came first.
        "ai": dict(sorted(by_land.items(), key=lambda entry: entry[0] != EVERY_LAND)),
        "settings": {
            key: parse_value(text) for key, text in pairs(given.get("sets"), "--set").items()
        },
        "orders": given.get("orders", ()),
    }


def open_blueprint(scenario: str, **given: Unpack[GameOptions]) -> Blueprint:
    blueprint = Blueprint.open(scenario, read_limits(given.get("limits")), **read_options(**given))
    for path, what in inputs_of(blueprint).items():
        note_input(path, what)
    return blueprint


def check_outputs(*paths: Path | None) -> None:
    """Before the work, and not after it: each can be written, and replaces no input or output."""
    for path in filter(None, paths):
        check_writable(path)
        note_output(path)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
