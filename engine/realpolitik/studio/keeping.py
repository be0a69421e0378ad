"""The files that the studio writes. Each is new, and in the folder where it was started."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.atomic_write import writing
from realpolitik.game import Game
from realpolitik.lab.transcript import as_test
from realpolitik.report.lua_text import as_lua

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,59}")


@contextmanager
def _new_file(path: Path, text: str) -> Iterator[None]:
    """It is kept only if the block succeeds."""
    with writing(path):
        try:
            file = path.open("x", encoding="utf-8")
        except FileExistsError:
            raise ScenarioError(Problem("exists; choose another name", path.name)) from None
        try:
            with file:
                file.write(text)
            yield
        except BaseException:
            path.unlink()
            raise


def _named(name: str, prefix: str, suffix: str) -> Path:
    stem = name.strip().removesuffix(suffix).removeprefix(prefix)
    if not _NAME.fullmatch(stem):
        raise ScenarioError("a name begins with a letter, and has only letters, digits and _")
    return Path(f"{prefix}{stem}{suffix}")


def keep_mod(name: str, settings: Mapping[str, Any]) -> Path:
    if not settings:
        raise ScenarioError("no setting has been changed")
    path = _named(name, "", ".lua")
    lines = [f"mod.set({as_lua(key)}, {as_lua(value)})\n" for key, value in settings.items()]
    with _new_file(path, "".join(lines)):
        return path


def keep_test(name: str, game: Game, expectation: dict[str, Any]) -> Path:
    """`game` stands at the turn up to which the test must repeat it."""
    path = _named(name, "test_", ".toml")
    with _new_file(path, as_test(game, path.parent, expectation)):
        again = Game(path, limits=game.source.limits, output=lambda _: None)
        history = [event for event in game.events if event.turn <= game.turn]
        if again.run(game.turn - again.turn).events != history:
            raise ScenarioError(
                "no scenario repeats this game, since its dice, settings or mods changed half-way"
            )
    return path


def new_autosave(game: Game, land: str) -> Path:
    """Claims a name that no file has."""
    words = re.findall(r"\w+", f"{game.scenario.name[:30]} {land[:30]}".lower())
    for number in count(1):
        path = Path("-".join([*words, str(number)] if number > 1 else words) + ".autosave.json")
        with writing(path):
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
        return path
    raise AssertionError
