"""The options that commands share."""

import functools
import inspect
import json
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

from realpolitik.cli.shared.parameters import Argument, Option
from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.assignments import EVERY_LAND, parse_value
from realpolitik.files.atomic_write import check_writable
from realpolitik.files.overwrite_guard import note_input, note_output
from realpolitik.game.blueprint import Blueprint, Options
from realpolitik.game.inputs import inputs_of
from realpolitik.support import suggestions
from realpolitik.support.limits import DEFAULT_LIMITS, Limits


def _repeatable(flag: str, metavar: str, meaning: str) -> Any:
    return Option(flag, metavar=metavar, help=f"{meaning} Repeatable.", show_default=False)


ScenarioName = Annotated[
    str, Argument(metavar="SCENARIO", help="A bundled name, a TOML file or a save.")
]
Turns = Annotated[
    int | None, Option(min=0, metavar="N", help="Turns to play. Default: up to the horizon.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Default: the scenario's, else 1.")]
Seeds = Annotated[str | None, Option(metavar="A..B", help="Such as 1..200, or 3,5,9.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Difficulty = Annotated[
    str | None, Option(metavar="D", help="easy, standard, hard, impossible, or a mod's.")
]
Player = Annotated[str | None, Option(metavar="ID", help="The player's land.")]
Mods = Annotated[list[str] | None, _repeatable("--mod", "PATH_OR_NAME", "Load a mod.")]
Ais = Annotated[
    list[str] | None,
    _repeatable("--ai", "[LAND=]NAME", "A land's AI; with no land, for all but the player."),
]
Sets = Annotated[
    list[str] | None,
    _repeatable("--set", "KEY=VALUE", "Change a key of the scenario, or a mod's setting."),
]
Orders = Annotated[
    list[str] | None, _repeatable("--order", "'TURN LAND ORDER key=value...'", "Script an order.")
]
LimitOptions = Annotated[
    list[str] | None,
    _repeatable("--limit", "NAME=N", f"Change one of: {', '.join(vars(DEFAULT_LIMITS))}."),
]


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
    given = {name: parse_value(it) for name, it in pairs(words, "--limit", "NAME=N").items()}
    for name, value in given.items():
        if name not in known:
            raise ScenarioError(Problem(suggestions.unknown("limit", name, known), "--limit"))
        if type(value) not in (int, float) or not 1 <= value < 2**40 or value % 1:
            raise ScenarioError(Problem("must be a whole number, 1 or more", "--limit", key=name))
    return replace(DEFAULT_LIMITS, **{name: int(value) for name, value in given.items()})


def read_options(
    mods: list[str] | None, ais: list[str] | None, sets: list[str] | None, orders: list[str] | None
) -> Options:
    by_land = pairs((it if "=" in it else f"{EVERY_LAND}={it}" for it in ais or ()), "--ai")
    return {
        "mods": mods or (),
        # A land that is named beats "all", whichever came first.
        "ai": dict(sorted(by_land.items(), key=lambda entry: entry[0] != EVERY_LAND)),
        "settings": {key: parse_value(value) for key, value in pairs(sets, "--set").items()},
        "orders": orders or (),
    }


def open_blueprint(
    scenario: ScenarioName,
    difficulty: Difficulty = None,
    player: Player = None,
    mods: Mods = None,
    ais: Ais = None,
    sets: Sets = None,
    orders: Orders = None,
    limits: LimitOptions = None,
) -> Blueprint:
    options = read_options(mods, ais, sets, orders) | {"difficulty": difficulty, "player": player}
    blueprint = Blueprint.open(scenario, read_limits(limits), **options)
    for path, what in inputs_of(blueprint).items():
        note_input(path, what)
    return blueprint


def plays(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the scenario and the options of `open_blueprint`, as its first parameter."""
    shared = inspect.signature(open_blueprint).parameters
    scenario, *common = shared.values()
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def with_blueprint(**given: Any) -> None:
        blueprint = open_blueprint(**{name: given.pop(name) for name in shared})
        command(blueprint, **given)

    listed = [it.replace(kind=it.KEYWORD_ONLY) for it in (scenario, *own, *common)]
    vars(with_blueprint)["__signature__"] = inspect.Signature(listed)
    with_blueprint.__annotations__ = {it.name: it.annotation for it in listed}
    return with_blueprint


def check_outputs(*paths: Path | None) -> None:
    """Before the work, and not after it: each can be written, and replaces no input or output."""
    for path in filter(None, paths):
        check_writable(path)
        note_output(path)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
