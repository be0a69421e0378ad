"""The options that commands share."""

import json
from collections.abc import Callable, Iterable
from functools import partial, reduce
from pathlib import Path
from typing import Any, Unpack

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


#: Mods need some game to load in, and this is the smallest.
STAND_IN = "duel"
#: The last words of the help of a command that takes a scenario.
ABOUT_SCENARIO = "SCENARIO is a bundled name, a TOML file or a save."


class GameOptions(Options, total=False):
    limits: Limits


class AtLeast(click.IntRange):
    name = "integer"


def _text(word: str) -> str:
    return as_text(word, "surrogateescape")


flag = partial(click.option, is_flag=True)
number = partial(click.option, type=int, metavar="N", show_default=True)
file = partial(click.option, type=PATH, metavar="FILE", show_default=True)
text = partial(click.option, type=_text)


def repeatable(
    *names: str, help: str, read: Callable[[Iterable[str]], object] = tuple, **more: Any
) -> Decorator:
    """The command gets what `read` makes of all its values."""
    more["callback"] = lambda _context, _option, words: read(words)
    return text(*names, multiple=True, help=f"{help} Repeatable.", **more)


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda done, outer: outer(done), reversed(decorators), command)


def pairs(words: Iterable[str], flag: str, form: str = "KEY=VALUE") -> dict[str, str]:
    """In order of precedence: a key that is given again moves to the end."""
    found: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or not key.strip():
            raise ScenarioError(Problem(f"write {flag} {form}, with no spaces", f"{flag} {word}"))
        found.pop(key.strip(), None)
        found[key.strip()] = value.strip()
    return found


def _read_limits(words: Iterable[str]) -> Limits:
    known = vars(DEFAULT_LIMITS)
    given = {name: parse_value(text) for name, text in pairs(words, "--limit", "NAME=N").items()}
    for name, value in given.items():
        if name not in known:
            raise ScenarioError(Problem(suggestions.unknown("limit", name, known), "--limit"))
        if type(value) not in (int, float) or not 1 <= value < 2**40 or value % 1:
            raise ScenarioError(Problem("must be a whole number, 1 or more", "--limit", key=name))
    return Limits(**{name: int(value) for name, value in given.items()})


def read_ais(words: Iterable[str]) -> dict[str, str]:
    """A land that is named beats "all", whichever came first."""
    by_land = pairs((word if "=" in word else f"{EVERY_LAND}={word}" for word in words), "--ai")
    return dict(sorted(by_land.items(), key=lambda entry: entry[0] != EVERY_LAND))


def read_settings(words: Iterable[str]) -> dict[str, Any]:
    return {key: parse_value(text) for key, text in pairs(words, "--set").items()}


turns = number("--turns", type=AtLeast(0), help="Turns to play. Default: up to the horizon.")
seed = number("--seed", help="Default: the scenario's, else 1.")
seeds = text("--seeds", metavar="A..B", help="Such as 1..200, or 3,5,9.")
as_json = flag("--json", "as_json", help="Print one JSON object and nothing else.")
limits = repeatable(
    "--limit",
    "limits",
    metavar="NAME=N",
    read=_read_limits,
    help=f"Change one of: {', '.join(vars(DEFAULT_LIMITS))}.",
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
        read=read_ais,
        metavar="[LAND=]NAME",
        help="A land's AI; with no land, for all but the player.",
    ),
    repeatable(
        "--set",
        "settings",
        read=read_settings,
        metavar="KEY=VALUE",
        help="Change a key of the scenario, or a mod's setting.",
    ),
)
#: What every command that plays takes. It arrives as `GameOptions`.
game = together(setup, orders, limits)


def game_command(function: Function) -> Function:
    """A command that takes a scenario first, and the options of `game` last."""
    command = click.command(epilog=ABOUT_SCENARIO)(click.argument("scenario")(function))
    command.params += click.command()(game(lambda: None)).params
    return command


def open_blueprint(scenario: str, **given: Unpack[GameOptions]) -> Blueprint:
    blueprint = Blueprint.open(scenario, **given)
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
