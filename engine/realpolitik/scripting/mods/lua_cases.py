"""A mod's own unit tests. They run as part of the mod, so they can require any of its files."""

from dataclasses import replace

from realpolitik.files.mods import Mod, ModFile
from realpolitik.scripting.bridge.runtime import c_locale
from realpolitik.scripting.mods.registry import Callback
from realpolitik.scripting.scripts import Scripts

# No file can have this name.
_GLOBALS = "test_/globals"


def with_test_file(mod: Mod, module: str, file: ModFile) -> Mod:
    return replace(mod, files=mod.files | {module: file, _GLOBALS: ModFile(_GLOBALS, "return _G")})


class Cases:
    """Loads a test file into a game that has its mod, as `with_test_file` gave it."""

    def __init__(self, scripts: Scripts, mod: Mod, module: str) -> None:
        self._scripts, self._mod, self._label = scripts, mod.name, mod.files[module].label
        self._lua = scripts.runtime.module("api.cases")
        self._lua.stage(mod.name, module, _GLOBALS)
        scripts.playing = False
        with c_locale():
            scripts.call(Callback(self._lua.load, mod.name, self._label, "loading its tests"))
        #: The name and the line of each, in the order of the file.
        self.listed = [(case["name"], case["line"]) for case in scripts.runtime.result() or ()]

    def run(self, index: int) -> None:
        """Raises `ModError` if the case fails."""
        place = f"{self._label}:{self.listed[index][1]}"
        with c_locale():
            self._scripts.call(Callback(self._lua.run, self._mod, place, ""), None, index + 1)
