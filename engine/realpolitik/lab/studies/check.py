"""Proving that a scenario or a mod gives the same history every time."""

import os
import pickle
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, Unpack

import msgspec

from realpolitik.errors import GameWarning, ModError, UnsavableData
from realpolitik.files.mods import find_mod
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint, Options, PathLike
from realpolitik.scripting.api import MOMENTS
from realpolitik.support import bundled
from realpolitik.support.escaping import printable
from realpolitik.support.limits import DEFAULT_LIMITS, Limits
from realpolitik.world.events import Declared

#: Big enough that wars, treaties and ultimatums all reach a mod's handlers within `TURNS`.
PROVING_GROUND = "europe"
TURNS = 40

_ADVICE = {
    "second process": "Something that differs between processes has reached the game.",
    "save and reload": "State that a save does not hold has reached the game: look for a local at "
    "the top of a file that changes during play, a table kept in a global, or # on a table with "
    "holes. Keep lasting state in mod.storage or me.memory.",
}


@dataclass(frozen=True)
class Flaw:
    #: `saving`, `second process` or `save and reload`.
    trial: str
    turn: int
    difference: str
    advice: str


@dataclass(frozen=True)
class Checked:
    subject: str
    scenario: str
    seed: int
    #: How many turns were compared.
    turns: int
    #: The mod's own AIs, each of which was given lands to play.
    ais: list[str] = field(default_factory=list)
    failure: Flaw | None = None
    #: Handlers whose event never came, so that the check says nothing of them.
    untried: list[str] = field(default_factory=list)
    #: What the mods add, such as orders, treaties and bans, that never came into play.
    unused: list[str] = field(default_factory=list)
    #: What the game warned of. That does not make the check fail.
    warnings: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return self.failure is None


@dataclass(frozen=True)
class _Moment:
    turn: int
    events: list[dict[str, Any]]
    state: bytes


def is_mod(path: PathLike) -> bool:
    name = os.fspath(path)
    if name in bundled.scenarios() and not os.path.isfile(Path(name) / "init.lua"):  # noqa: PTH113
        return False
    is_bundled = name in bundled.mods() and not Path(name).is_file()
    return is_bundled or name.lower().endswith((".lua", "mod.toml")) or os.path.isdir(name)  # noqa: PTH112


def check(
    path: PathLike,
    *,
    scenario: PathLike | None = None,
    turns: int = TURNS,
    limits: Limits | None = None,
    **options: Unpack[Options],
) -> Checked:
    """Play a short game, then again in another process, then with a reload at every turn.

    A mod is tried in `scenario`. Input that does not load, or a mod that fails, raises as usual.
    """
    limits = limits or DEFAULT_LIMITS
    ais: list[str] = []
    if is_mod(path):
        options["mods"] = [*options.get("mods", ()), path]
        blueprint = Blueprint.open(scenario or PROVING_GROUND, limits, **options)
        blueprint, ais = _seat_own_ais(blueprint, find_mod(os.fspath(path), limits).name)
    else:
        blueprint = Blueprint.open(path, limits, **options)

    moments: list[_Moment] = []
    with _noting_warnings() as said:
        game, failure = Game(blueprint), None
        first = game.turn
        try:
            moments += _play(game, turns)
        except UnsavableData as error:
            owners = (f"mod {error.mod}", error.land and f"land {error.land}")
            cause = f"{error.message} ({', '.join(filter(None, owners))})"
            failure = Flaw("saving", game.turn, cause, "")
    with warnings.catch_warnings(action="ignore", category=GameWarning):
        if not failure:
            _give_unused_orders(Game(blueprint, output=lambda _: None), _unused(game))
            reloading = _play(Game(blueprint, output=lambda _: None), turns, _reloaded)
            failure = _compare(
                "second process", moments, iter(_in_another_process(blueprint, turns))
            )
            failure = failure or _compare("save and reload", moments, reloading)
    unused = [
        f"the {'ban on' if idle.sort == 'ban' else idle.sort} {idle.name} ({idle.place})"
        for idle in _unused(game)
    ]
    played = (game.scenario.name, game.seed, game.turn - first)
    return Checked(os.fspath(path), *played, ais, failure, _untried(game), unused, said)


@contextmanager
def _noting_warnings() -> Iterator[list[str]]:
    """They are passed on afterwards, each once, even if the game has failed."""
    said: list[str] = []
    try:
        with warnings.catch_warnings(record=True, action="always", category=GameWarning) as caught:
            yield said
    finally:
        for text, warning in {str(warning.message): warning for warning in caught}.items():
            if issubclass(warning.category, GameWarning):
                said.append(text)
            warnings.warn(warning.message, stacklevel=4)


def _unused(game: Game) -> list[Declared]:
    counts = game.counters
    mechanics = game.ruleset.mechanics()
    return [added for added in mechanics if not counts[added.mod or "", added.sort, added.name]]


def _give_unused_orders(game: Game, unused: list[Declared]) -> None:
    """A player may give an order that no AI does. The richest and the poorest land try it."""
    for name in (declared.name for declared in unused if declared.sort == "order"):
        lands = sorted(game.world.living(), key=lambda land: land.gold)
        for land in (lands[-1], lands[0]):
            for order in game.legal_orders(land.id, order=name)[:1]:
                game.order(land.id, **order)


def _untried(game: Game) -> list[str]:
    occurred = {*MOMENTS, *(event.type for event in game.events)}
    return [
        f"{name} ({handler.place})"
        for name, handlers in (game.registry.handlers | game.registry.moments).items()
        for handler in handlers
        if name not in occurred and handler.mod not in bundled.libraries()
    ]


def _seat_own_ais(blueprint: Blueprint, mod: str) -> tuple[Blueprint, list[str]]:
    with warnings.catch_warnings(action="ignore", category=GameWarning):
        game = Game(blueprint, output=lambda _: None)
    own = [name for name, ai in game.registry.ais.items() if ai.turn.mod == mod]
    unseated = [name for name in own if all(land.ai != name for land in game.lands.values())]
    lands = [land for land in game.lands if land != game.scenario.player]
    # Every other land, so that they have opponents who fight back.
    seats = {land: unseated[at % len(unseated)] for at, land in enumerate(lands[::2]) if unseated}
    return blueprint.amend(ai=seats), own


def _moment(game: Game, seen: int) -> _Moment:
    now = game.blueprint()
    assert now.progress
    state = {**msgspec.structs.asdict(now.progress.world), **now.progress.scripts}
    events = [event.as_dict() for event in now.events[seen:]]
    return _Moment(game.turn, events, msgspec.json.encode(state, order="sorted"))


def _play(
    game: Game, turns: int, reload: Callable[[Game], Game] | None = None
) -> Iterator[_Moment]:
    yield _moment(game, 0)
    for _ in range(turns):
        if not game.over:
            game = reload(game) if reload else game
            seen = len(game.events)
            yield _moment(game.run(1), seen)


def _reloaded(game: Game) -> Game:
    with tempfile.TemporaryDirectory() as folder:
        game.save(path := Path(folder) / "check.json")
        return Game(path, limits=game.source.limits, output=lambda _: None)


def _in_another_process(blueprint: Blueprint, turns: int) -> list[_Moment]:
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as check; check.play_for_parent()"],
        input=pickle.dumps((blueprint, turns)),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        check=False,
        # Out of reach of Ctrl-C, which would make it print a traceback; `run` kills it instead.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    # A child that failed where its parent did not shows as a history that ends early.
    moments: list[_Moment] = pickle.loads(child.stdout) if child.stdout else []
    return moments


def play_for_parent() -> None:
    blueprint, turns = pickle.load(sys.stdin.buffer)
    warnings.simplefilter("ignore", GameWarning)
    moments: list[_Moment] = []
    try:
        moments += _play(Game(blueprint, output=lambda _: None), turns)
    except ModError as error:
        print(printable(str(error)), file=sys.stderr)
    pickle.dump(moments, sys.stdout.buffer)


def _compare(trial: str, expected: list[_Moment], found: Iterator[_Moment]) -> Flaw | None:
    for ours in expected:
        try:
            theirs = next(found, None)
            difference = _difference(ours, theirs) if theirs else "the game ended there"
        except ModError as error:
            difference = f"a mod failed, though it did not the first time: {error}"
        if difference:
            return Flaw(trial, ours.turn, difference, _ADVICE[trial])
    return None


def _difference(ours: _Moment, theirs: _Moment) -> str | None:
    for one, other in zip_longest(ours.events, theirs.events):
        if one != other:
            return f"the first event that differs was {_shown(one)}, and is now {_shown(other)}"
    if ours.state == theirs.state:
        return None
    states = (msgspec.json.decode(moment.state) for moment in (ours, theirs))
    path, one, other = _first_value("", *states)
    change = f"it was {_shown(one)}, and is now {_shown(other)}"
    return f"the first value that differs is {path}: {change}"


def _shown(value: object) -> str:
    return "absent" if value is None else msgspec.json.encode(value).decode()[:300]


def _first_value(path: str, one: Any, other: Any) -> tuple[str, Any, Any]:
    parts: list[tuple[str, Any, Any]] = []
    if isinstance(one, dict) and isinstance(other, dict):
        # Stored data first: when both differ, it is more often the cause than the effect.
        keys = sorted(
            one.keys() | other.keys(), key=lambda key: (key not in ("memory", "storage"), key)
        )
        parts = [(f"{path}.{key}".lstrip("."), one.get(key), other.get(key)) for key in keys]
    elif isinstance(one, list) and isinstance(other, list):
        parts = [(f"{path}[{at}]", *pair) for at, pair in enumerate(zip_longest(one, other), 1)]
    for part in parts:
        # By their text, since 1 and 1.0 are equal in Python and distinct in Lua.
        if msgspec.json.encode(part[1]) != msgspec.json.encode(part[2]):
            return _first_value(*part)
    return path, one, other
