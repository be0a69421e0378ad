"""Telling our test files from other programs'. pytest asks in every project: keep it light."""

import re
from pathlib import Path

from realpolitik.support import bundled

# Loosely, so that a file with [[expects]] or [expect] is reported rather than passed over.
_EXPECTS = re.compile(rb"^[^\w\n#]*(\[\W*exp|expect\W*=)", re.MULTILINE | re.IGNORECASE)
_SCENARIO_KEYS = re.compile(rb"^[^\w\n#]*(extends|lands|provinces)\b", re.MULTILINE)
_CALLS_MOD = re.compile(rb"(?<![\w.])mod\.(ai|on|set|settings|event|storage)\b")
_REQUIRES = re.compile(rb"""require\W+(\w+)""")


def _content(path: Path) -> bytes:
    try:
        # Without its zero bytes, UTF-16 can be searched as ASCII is.
        return path.read_bytes().replace(b"\0", b"") if path.is_file() else b""
    except OSError:
        return b""


def has_expectations(path: Path) -> bool:
    content = _content(path)
    return bool(_EXPECTS.search(content) and _SCENARIO_KEYS.search(content))


def mod_of(path: Path) -> Path | None:
    """For `test_hawk.lua`: the mod's folder that it lies in, or else `hawk.lua` beside it."""
    path = path.absolute()
    folders = [folder for folder in path.parents if (folder / "init.lua").is_file()]
    declared = [folder for folder in folders if (folder / "mod.toml").is_file()]
    beside = path.parent / (path.name.removeprefix("test_") or path.name)
    if declared or folders:
        return (declared or folders)[0]
    return beside if beside != path and beside.is_file() else None


def is_mod_test(path: Path) -> bool:
    """Other Lua projects have an `init.lua` and a `test_*.lua` too."""
    mod = mod_of(path)
    if mod and (mod / "mod.toml").is_file():
        return True
    code = _content(path) + (_content(mod / "init.lua") + _content(mod) if mod else b"")
    required = {name.decode() for name in _REQUIRES.findall(code)}
    return bool(_CALLS_MOD.search(code) or required & bundled.libraries().keys())
