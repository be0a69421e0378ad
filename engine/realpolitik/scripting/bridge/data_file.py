"""Reading a Lua file that is only data, such as another game's scenario."""

from typing import Any

from realpolitik.errors import ModError, Problem, ScenarioError
from realpolitik.scripting.bridge import faults, watchdog
from realpolitik.scripting.bridge.runtime import Runtime, c_locale
from realpolitik.support.limits import DEFAULT_LIMITS, Limits


def read_lua_table(text: str, file: str, limits: Limits = DEFAULT_LIMITS) -> Any:
    """What the file returns, or else the globals that it sets, as dicts and lists.

    It runs under the budgets, with no globals. Keys become text, and an empty table is a dict.
    """
    runtime = Runtime(limits)
    reader = runtime.module("sandbox.data")
    too_long = f"reading it ran too long: {limits.exceeded('seconds')}"
    watchdog.current = (limits, lambda *_: ModError(too_long, file=file), None, None)
    try:
        with c_locale():
            mistake = reader.compile(text, "data")
            if not mistake and runtime.run(reader.run):
                return runtime.result()
    finally:
        watchdog.current = None
    fault = {"message": mistake, "frames": []} if mistake else runtime.fault()
    error = faults.explain(fault, {"data": ""}, limits)
    raise ScenarioError(Problem(error.message, file, error.line))
