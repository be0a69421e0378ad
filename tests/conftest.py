import gc
import itertools

import pytest
import tomli_w
from hypothesis import HealthCheck, settings

from realpolitik import Game

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Or every full collection of garbage walks all the tests and libraries again.
    gc.freeze()


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder: text as it is, a dict as TOML."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = tomli_w.dumps(content) if isinstance(content, dict) else content
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def link():
    """Makes a symbolic link, or skips the test: Windows lets few users make one."""

    def link(path, target):
        try:
            path.symlink_to(target)
        except OSError:
            pytest.skip("symbolic links are not allowed here")
        return path

    return link


@pytest.fixture
def start(write):
    """Starts a game of a scenario, given by name or as a dict, with `lua` as the mod `probe`."""
    numbers = itertools.count()

    def start(scenario="duel", lua=None, **options):
        folder = f"game{next(numbers)}"
        if isinstance(scenario, dict):
            scenario = write(f"{folder}/scenario.toml", scenario)
        if lua is not None:
            options["mods"] = [*options.get("mods", ()), write(f"{folder}/probe.lua", lua)]
        return Game(scenario, **options)

    return start
