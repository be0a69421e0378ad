"""Conditions and metrics, which only read a game; and console lines, which may also edit it."""

from collections.abc import Callable, Mapping
from typing import Any

from realpolitik.errors import ModError, OrderRefused, Problem, ScenarioError
from realpolitik.scripting.bridge.event_search import History
from realpolitik.scripting.bridge.runtime import Mistake, to_python
from realpolitik.scripting.bridge.vocabulary import Vocabulary
from realpolitik.scripting.expressions.console_modules import ConsoleModules
from realpolitik.scripting.expressions.name_check import Proofreader, keeping_nils
from realpolitik.scripting.mods.registry import Callback
from realpolitik.scripting.scripts import Scripts

#: Carries out an edit and records it, so that a replay repeats it.
Edit = Callable[[Mapping[str, Any]], None]

# What Lua's syntax error was near, and what was probably meant.
_LIKELY_FIXES = {
    "'!'": "Lua writes != as ~=, and ! as not",
    "'&'": "Lua writes && as and",
    "'|'": "Lua writes || as or",
    "'='": "compare with ==",
}


class Unfinished(ScenarioError):
    """A console line that more text could complete."""


class Questions:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts = scripts
        self._vocabulary = Vocabulary(scripts)
        self._history = History(scripts.world, self._vocabulary)
        self._compiled: dict[str, Callback] = {}
        scripts.runtime.offer(1000, self._history.search, takes_tables=True)
        self.modules = ConsoleModules(scripts.registry)
        scripts.runtime.offer(1000, self.modules.find_for_console)
        self._edit: Edit | None = None
        scripts.runtime.offer(1000, self.edit_from_console, takes_tables=True)
        self._lua = scripts.runtime.module("api.questions")

    def evaluate(self, expression: str) -> Any:
        return (self._ask(self.prepare(expression), expression) or {}).get("value")

    def prepare(self, expression: str) -> Callback:
        """Check its syntax and every name in it, without running it."""
        if expression not in self._compiled:
            source = expression.encode(errors="replace").decode()
            try:
                self._compile(source)
                Proofreader(source, self._vocabulary, to_python(self._lua.globals)).read()
                number = self._compile(keeping_nils(source, self._vocabulary))
            except Mistake as mistake:
                raise ScenarioError(Problem(str(mistake), key=expression)) from None
            self._compiled[expression] = Callback(number, None, None, f"evaluating {expression}")
        return self._compiled[expression]

    def _compile(self, source: str) -> int:
        outcome: int | str = self._lua.compile(source, "expression")
        if isinstance(outcome, int):
            return outcome
        message = outcome.partition(": ")[2] or outcome
        fix = _LIKELY_FIXES.get(message.rpartition(" near ")[2])
        raise Mistake(f"{message}; {fix}" if fix else message)

    def answer(self, line: str, edit: Edit) -> str:
        """Run a console line, and give what it returns as readable text."""
        if mistake := self._lua.type(line) or self._lua.type(keeping_nils(line, self._vocabulary)):
            kind = Unfinished if mistake.endswith("<eof>") else ScenarioError
            raise kind(mistake.partition(": ")[2])
        self._edit = edit
        try:
            return self._ask(Callback(self._lua.run_typed, None, None, "running a line"), "") or ""
        finally:
            self._edit = None

    def edit_from_console(self, keys: dict[str, Any]) -> str | None:
        """A host function. Gives why the edit is refused."""
        assert self._edit
        try:
            self._edit(keys)
        except ScenarioError as mistake:
            raise Mistake(str(mistake)) from None
        except OrderRefused as refusal:
            return refusal.reason
        self._scripts.mirror.update()
        return None

    def _ask(self, callback: Callback, expression: str) -> Any:
        try:
            self._scripts.call(callback)
        except ModError as error:
            message = error.message
            if "attempt to index a nil value" in message and "happened" in expression:
                message += "; happened gives nil until then, so write happened(...) and ..."
            raise ScenarioError(Problem(message, key=expression)) from None
        return self._scripts.runtime.result()
