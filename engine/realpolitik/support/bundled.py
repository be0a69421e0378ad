"""Where the bundled mods and scenarios are."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a checkout keeps them at its top.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

TOOLKIT = "toolkit"
SCRIPTS = _ROOT / "scripts"
SCENARIOS = _ROOT / "scenarios"


def scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}


@cache
def libraries() -> dict[str, Path]:
    """The AIs and the parts that they share: loaded whenever something names them."""
    return {path.parent.name: path.parent for path in sorted(SCRIPTS.glob("*/mod.toml"))}


@cache
def mods() -> dict[str, Path]:
    """Everything that `--mod NAME` can name."""
    folders = {path.parent.name: path.parent for path in sorted(SCRIPTS.glob("mods/*/mod.toml"))}
    examples = {path.stem: path for path in sorted(SCRIPTS.glob("examples/*.lua"))}
    return libraries() | folders | examples


def ais() -> list[str]:
    """The libraries that declare an AI, which has the library's name."""
    return [name for name in libraries() if name != TOOLKIT]
