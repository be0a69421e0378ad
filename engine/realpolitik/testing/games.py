"""The `make_game` fixture."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from realpolitik.game import Game
from realpolitik.game.blueprint import PathLike


class GameMaker:
    def __init__(self, folder: Path, scratch: Callable[[], Path]) -> None:
        self._folder, self._scratch, self._written = folder, scratch, 0

    def __call__(self, scenario: PathLike = "duel", **options: Any) -> Game:
        mods = options.get("mods", ())
        mods = [mods] if isinstance(mods, str | os.PathLike) else mods
        options["mods"] = [self._beside(mod) for mod in mods]
        if isinstance(scenario, str) and "=" in scenario and not scenario.endswith(".toml"):
            self._written += 1
            path = self._scratch() / f"scenario_{self._written}.toml"
            path.write_text(scenario, encoding="utf-8")
            return Game(path, **options)
        return Game(self._beside(scenario), **options)

    def _beside(self, name: PathLike) -> PathLike:
        """So that a test passes from whichever folder pytest is run."""
        path = self._folder / name
        is_there = path.is_file() or (path / "init.lua").is_file() or Path(f"{path}.lua").is_file()
        return path if is_there else name
