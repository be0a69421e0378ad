"""What pytest loads in every project. The engine is imported only once a test needs it."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from realpolitik.game import Game
    from realpolitik.testing.golden import GoldenChronicle


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("realpolitik").addoption(
        "--update-chronicles",
        action="store_true",
        help="write golden chronicles from the games, instead of comparing them",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix not in (".toml", ".lua"):
        return None
    is_named = parent.session.isinitpath(file_path)
    if not is_named and not file_path.name.startswith("test_"):
        return None
    from realpolitik.lab.suites import discovery

    if file_path.suffix == ".toml":
        is_ours = discovery.has_expectations(file_path)
    else:
        is_test = file_path.name.startswith("test_")
        is_ours = is_test and (is_named or not discovery.why_foreign(file_path))
    if not is_ours:
        return None
    from realpolitik.testing.collecting import GameFile

    return GameFile.from_parent(parent, path=file_path)


@pytest.fixture
def make_game(request: pytest.FixtureRequest) -> Callable[..., "Game"]:
    """`make_game("duel", seed=7)`: a `Game`, from paths beside the test or from TOML text."""
    from realpolitik.game import Game
    from realpolitik.game.blueprint import PathLike

    numbers = count(1)

    def beside(name: PathLike) -> PathLike:
        """So that a test passes from whichever folder pytest is run."""
        path = request.path.parent / name
        is_there = path.is_file() or (path / "init.lua").is_file() or Path(f"{path}.lua").is_file()
        return path if is_there else name

    def make(scenario: PathLike = "duel", *, mods: Any = (), **options: Any) -> Game:
        mods = [beside(mod) for mod in ([mods] if isinstance(mods, str | os.PathLike) else mods)]
        if isinstance(scenario, str) and "=" in scenario and not scenario.endswith(".toml"):
            path = request.getfixturevalue("tmp_path") / f"scenario_{next(numbers)}.toml"
            path.write_text(scenario, encoding="utf-8")
            return Game(path, mods=mods, **options)
        return Game(beside(scenario), mods=mods, **options)

    return make


@pytest.fixture
def golden_chronicle(request: pytest.FixtureRequest) -> "GoldenChronicle":
    """`golden_chronicle(game)` compares its history with a file; --update-chronicles writes it."""
    from realpolitik.testing.golden import GoldenChronicle

    folder = request.path.parent / "chronicles" / request.path.stem
    test = request.node.nodeid.partition("::")[2]
    return GoldenChronicle(folder, test, request.config.getoption("--update-chronicles"))
