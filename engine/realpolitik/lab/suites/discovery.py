"""Telling our test files from other programs'. pytest asks in every project: keep it light."""

import re
from pathlib import Path

from realpolitik.support import bundled

# Loosely, so that a file with [[expects]] or [expect] is reported rather than passed over.
_EXPECTS = re.compile(rb"^[^\w\n#]*(\[\W*exp|expect\W*=)", re.MULTILINE | re.IGNORECASE)
_SCENARIO_KEYS = re.compile(rb"^[^\w\n#]*(extends|lands|provinces)\b", re.MULTILINE)
_OUR_API = re.compile(
    rb"(?<![\w.])(mod\.(ai|on|set|settings|event|storage|technology|institution|counter|field"
    rb"|building|order|treaty|depends)|world\.(lands?|provinces?|edit))\b|^--\s*scenario:",
    re.MULTILINE,
)
_REQUIRES = re.compile(rb"""\brequire\W+([\w-]+)""")
_COMMENTS = re.compile(rb"--\[(=*)\[.*?\]\1\]|--[^\n]*", re.DOTALL)
_CALLS_TEST = re.compile(rb"(?<![\w.:])test\s*\(")
_DEFINES_TEST = re.compile(rb"\b(local|function)\s+test\b|(?<![\w.])test\s*=")
_CHECKS = re.compile(rb"assert|test_|\bfunction\b")
_OTHER_HARNESS = re.compile(rb"""^\s*(describe|context|it)\s*\(\s*["']""", re.MULTILINE)
# What the sandbox lacks, and the globals of other programs that run Lua.
_OTHER_HOST = re.compile(
    rb"(?<![\w.])((?:io|os|package|debug|jit|vim|love|ngx|minetest|core|hs)\.\w+|dofile|loadfile)\b"
)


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


def why_foreign(path: Path) -> str | None:
    """What marks a `test_*.lua` as another project's, or None if it is taken for a mod's.

    A mod need not mention our API, so a file is ours unless something speaks against it.
    """
    mod = mod_of(path)
    if mod and (mod / "mod.toml").is_file():
        return None
    test = _content(path)
    code = b"\n".join([test, _content(mod / "init.lua"), _content(mod)]) if mod else test
    if _OUR_API.search(code) or _required(code) & bundled.libraries().keys():
        return None
    test, code = _COMMENTS.sub(b"", test), _COMMENTS.sub(b"", code)
    if found := _OTHER_HARNESS.search(test):
        return f"it calls {found[1].decode()}"
    if _CALLS_TEST.search(test) and not _DEFINES_TEST.search(test):
        return None
    if found := _OTHER_HOST.search(code):
        return f"it uses {found[1].decode()}"
    own = {file.stem for file in (mod, *mod.glob("*"))} if mod else set()
    if strangers := _required(code) - own - bundled.mods().keys():
        return f"it requires {min(strangers)}"
    return None if _CHECKS.search(test) else "it checks nothing"


def _required(code: bytes) -> set[str]:
    return {name.decode() for name in _REQUIRES.findall(code)}
