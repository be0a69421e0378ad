"""One Lua state, its budgets, and the calls across the border.

Only numbers, strings, booleans and Lua tables cross. A Python object handed to Lua can come back
as another one after a garbage collection, so the few host functions are anchored for good.
"""

import locale
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

# By name: plain `lupa` may be another Lua, and LuaJIT's compiled code would not be metered.
from lupa import lua54

from realpolitik.scripting.bridge import declarations
from realpolitik.support.limits import MEGABYTE, Limits

LuaTable = Any

_LUA = Path(__file__).parent.parent / "lua"
_MOST_INSTRUCTIONS = 2**31 - 1
_PLAIN = {str, int, float, bool}
_CATEGORIES = (locale.LC_COLLATE, locale.LC_CTYPE, locale.LC_NUMERIC)

_PRELOAD = """
local name, bytecode = ...
package.preload[name] = function() return assert(load(bytecode, name, "b"))() end
"""


class Mistake(Exception):
    """Raised by a host function: becomes an ordinary Lua error at the calling line."""


@cache
def _compiler() -> Callable[[bytes, bytes], bytes | None]:
    compile: Callable[[bytes, bytes], bytes | None] = lua54.LuaRuntime(encoding=None).eval(
        "function(text, name) local f = load(text, name, 't') return f and string.dump(f) end"
    )
    return compile


@cache
def compiled(text: str, name: str) -> bytes | None:
    """Lua of our own, compiled once for all the games of a process. None if it has a mistake."""
    return _compiler()(text.encode(), name.encode())


@cache
def _bytecode() -> dict[str, bytes | None]:
    files = {f"{path.parent.name}.{path.stem}": path for path in sorted(_LUA.glob("*/*.lua"))}
    texts = {name: path.read_text("utf-8") for name, path in files.items()}
    texts["declared"] = f"return {_as_lua(declarations.for_lua())}"
    return {name: compiled(text, "=engine") for name, text in texts.items()}


def _as_lua(data: Any) -> str:
    """Names and numbers as a constructor, which Lua runs in a quarter of the time of `table`."""
    if isinstance(data, dict):
        return "{" + ",".join([f"[{key!r}]={_as_lua(item)}" for key, item in data.items()]) + "}"
    if isinstance(data, list):
        return "{" + ",".join(map(_as_lua, data)) + "}"
    return "true" if data is True else repr(data)


def _no_attributes(_: object, name: object, __: bool) -> None:
    raise AttributeError(name)


def to_python(value: Any) -> Any:
    """A plain Lua value as Python data. A table is a list if its keys are 1 to n, n > 0."""
    if lua54.lua_type(value) != "table":
        return value
    items = {key: item if type(item) in _PLAIN else to_python(item) for key, item in value.items()}
    if 1 in items and all(type(key) is int and 0 < key <= len(items) for key in items):
        return [items[at + 1] for at in range(len(items))]
    return {str(key): items[key] for key in sorted(items, key=str)}


def as_lists(data: Any) -> Any:
    """Ready for `table`. Through JSON, since lupa would turn two equal tuples into one table."""
    return msgspec.json.decode(msgspec.json.encode(data))


@contextmanager
def c_locale() -> Iterator[None]:
    """Lua compares strings, knows letters and writes numbers by the process's locale."""
    before = {category: locale.setlocale(category) for category in _CATEGORIES}
    changed = {category: name for category, name in before.items() if name != "C"}
    for category in changed:
        locale.setlocale(category, "C")
    try:
        yield
    finally:
        for category, name in changed.items():
            locale.setlocale(category, name)


class Runtime:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._lua = lua54.LuaRuntime(
            register_eval=False,
            register_builtins=False,
            attribute_filter=_no_attributes,
            max_memory=0,
        )
        self._set_cap = self._lua.set_max_memory
        self._cap = 0
        #: The cap while mods run, and otherwise none.
        self._cap_in_force = 0
        self._host_error: BaseException | None = None
        preload = self._lua.compile(_PRELOAD)
        for name, bytecode in _bytecode().items():
            preload(name, bytecode)
        self._require = self._lua.eval("function(name) return (require(name)) end")
        self._guard = self.module("sandbox.guard")
        self._guard.set_budget(min(limits.instructions, _MOST_INSTRUCTIONS))
        self._reply = self._guard.reply
        #: From a host function: add so many instructions to what its caller has spent.
        self.owe: Callable[[int], None] = self._guard.owe
        self.cap_memory()

    def module(self, name: str) -> LuaTable:
        return self._require(name)

    def table(self, data: Any) -> LuaTable:
        return self._lua.table_from(data, recursive=True)

    def flat_table(self, items: list[Any]) -> LuaTable:
        return self._lua.table_from(items)

    def cap_memory(self) -> None:
        """Allow mods their budget on top of whatever is in use now."""
        self._cap = self._lua.get_memory_used() + self.limits.memory_mb * MEGABYTE

    def offer(self, cost: int, *methods: Callable[..., Any], takes_tables: bool = False) -> None:
        """Make methods callable as `host.NAME`, at `cost` instructions of the caller's budget."""
        set_cap, offer = self._set_cap, self._guard.offer
        lift = (lambda: set_cap(0)) if takes_tables else None
        for method in methods:
            offer(method.__name__, self._hosted(method, takes_tables), cost, lift)

    def _hosted(self, method: Callable[..., Any], takes_tables: bool) -> Callable[..., bool | None]:
        # Weak, so that a dropped game frees its Lua state at once rather than at some collection.
        ours, owner = weakref.proxy(self), weakref.ref(method.__self__)  # type: ignore[attr-defined]
        function = method.__func__  # type: ignore[attr-defined]
        set_cap, reply, from_python = self._set_cap, self._reply, self._lua.table_from

        def host(*arguments: Any) -> bool | None:
            # Passing the cap while Python builds a table would abort the process.
            set_cap(0)
            try:
                result = function(
                    owner(), *(map(to_python, arguments) if takes_tables else arguments)
                )
                if result is None:
                    return None
                if type(result) in (dict, list):
                    result = from_python(result, recursive=True)
                reply["value"] = result
                return True
            except Mistake as mistake:
                reply["mistake"] = str(mistake)
                return False
            except BaseException as error:
                ours._host_error = error
                return False
            finally:
                set_cap(ours._cap_in_force)

        return host

    def run(self, entry: Callable[..., bool], *arguments: int | None) -> bool:
        """Call a Lua entry that runs mods' code. False if that failed.

        It takes no strings: pushing one allocates, under the cap and outside any protected call.
        """
        outer = self._cap_in_force
        try:
            self._cap_in_force = self._cap
            self._set_cap(self._cap)
            finished = entry(*arguments)
        except lua54.LuaMemoryError:
            finished = False
        finally:
            # Inside a host function, which puts the cap back as it returns.
            self._cap_in_force = outer
            self._set_cap(0)
        if not finished and isinstance(escaped := self._reply["escaped"], BaseException):
            self._reply["escaped"], self._host_error = False, escaped
        if error := self._host_error:
            self._host_error = None
            raise error
        return finished

    def fault(self) -> dict[str, Any]:
        """Why the last entry failed: `stopped_by`, `message` and `frames`."""
        fault: dict[str, Any] = to_python(self._guard.fault())
        return fault

    def result(self) -> Any:
        """What the last finished entry gave."""
        return to_python(self._reply["value"])
