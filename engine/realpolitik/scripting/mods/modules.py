"""Which files a mod can `require`. Each public method is a host function."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from realpolitik.errors import ScenarioError
from realpolitik.files.mods import ENTRY, Mod, bundled_mod, load_order
from realpolitik.scripting.bridge.runtime import Mistake, Runtime, compiled
from realpolitik.support import bundled, suggestions

_COST = 2000


class Modules:
    def __init__(self, runtime: Runtime, given: Mapping[str, Mod]) -> None:
        self._given = given
        #: The same, with what `mod.depends` has added.
        self._mods = dict(given)
        #: In the order in which they finished loading.
        self.loaded: dict[str, Mod] = {}
        #: The mod of each file, by its label.
        self.owners: dict[str, str] = {}
        runtime.offer(_COST, self.find_module, self.read_module, self.mod_files, self.mod_loaded)
        runtime.offer(_COST, self.add_dependency)

    def mod(self, name: str) -> Mod:
        return self._mods.get(name) or bundled_mod(name)

    def add_dependency(self, owner: str, name: str) -> list[str]:
        """Gives the mods to load, in order, before `owner` goes on."""
        own = self.mod(owner)
        self._mods[owner] = replace(own, depends=(*own.depends, name))
        try:
            return [mod.name for mod in load_order([owner], self._mods)[:-1]]
        except ScenarioError as error:
            self._mods[owner] = own
            raise Mistake(error.problems[0].message) from None

    def find_module(self, owner: str, name: str, is_standard: bool) -> dict[str, str] | None:
        """None if it names one of Lua's own libraries, and no file."""
        own = self.mod(owner)
        module = name.replace("/", ".").removesuffix(".lua")
        reachable = dict.fromkeys([owner, *own.depends, *bundled.libraries()])
        head, _, rest = module.partition(".")
        candidates = [(owner, module), (owner, f"{module}.{ENTRY}")]
        if head in reachable:
            candidates += [(head, rest), (head, f"{rest}.{ENTRY}".lstrip("."))]
        for mod, file in candidates:
            if file in self.mod(mod).files:
                return {"mod": mod, "module": file, "name": module}
        if is_standard:
            return None
        if head in self._given and head not in reachable:
            raise Mistake(
                f"to require '{name}', add depends = [\"{head}\"] to {owner}'s mod.toml, "
                f'or first call mod.depends "{head}"'
            )
        if head != owner and head in bundled.libraries() and (path := self.mod(head).path):
            raise Mistake(
                f"there is no module '{name}', since {path} replaces the bundled mod {head}; "
                "rename that mod, or give it every file of the bundled one"
            )
        known = [*(file for file in own.files if file != ENTRY), *list(reachable)[1:]]
        if head in reachable:
            known += (f"{head}.{file}" for file in self.mod(head).files)
        where = "in this mod, the mods that it depends on, or the bundled ones"
        raise Mistake(f"there is no module '{name}' {where}{suggestions.hint(module, known)}")

    def read_module(self, owner: str, module: str) -> dict[str, Any]:
        file = self.mod(owner).files[module]
        self.owners[file.label] = owner
        # Anyone else's text is compiled in the game's own Lua, under its memory cap.
        bytecode = self.mod(owner).path is None and compiled(file.text, f"@{file.label}")
        source = {"bytecode": bytecode} if bytecode else {"text": file.text}
        sort = {"is_helper": owner == bundled.TOOLKIT, "is_library": owner in bundled.libraries()}
        return {"label": file.label, **sort, **source}

    def mod_files(self, owner: str) -> dict[str, bool]:
        return {file.label: True for file in self.mod(owner).files.values()}

    def mod_loaded(self, owner: str) -> None:
        self.loaded[owner] = self.mod(owner)
