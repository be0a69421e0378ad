"""What the console's `require` finds: any module of any mod in the game, and the bundled ones."""

from realpolitik.files.mods import ENTRY, ModFile, bundled_mod
from realpolitik.scripting.bridge.runtime import Mistake
from realpolitik.scripting.mods.registry import Registry
from realpolitik.support import bundled, suggestions


class ConsoleModules:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        #: Whether the console has got hold of a module that the game is using.
        self.has_shared = False

    def find_for_console(self, name: str, asker: str) -> dict[str, str]:
        """A host function. `MOD.MODULE`, or a module's own name in the `asker` or another mod.

        For a file that the game has not loaded, it gives the text too.
        """
        mods = {
            library: bundled_mod(library) for library in bundled.libraries()
        } | self._registry.loaded
        module = name.replace("/", ".").removesuffix(".lua")
        head, _, rest = module.partition(".")
        places = [(asker, module), (head, rest)]
        places += ((owner, module) for owner in reversed(self._registry.loaded))
        for owner, stem in places:
            for each in (stem, f"{stem}.{ENTRY}".lstrip(".")):
                if file := owner in mods and mods[owner].files.get(each):
                    return self._described(owner, each, file)
        known = [
            f"{owner}.{stem}".removesuffix(f".{ENTRY}")
            for owner in mods
            for stem in mods[owner].files
        ]
        raise Mistake(f"no mod of this game has a module '{name}'{suggestions.hint(module, known)}")

    def _described(self, owner: str, module: str, file: ModFile) -> dict[str, str]:
        found = {"mod": owner, "module": module, "label": file.label}
        if file.label in self._registry.owners:
            self.has_shared = True
            return found
        if module == ENTRY:
            raise Mistake(f"{owner} is not in this game; open the console with --mod {owner}")
        return found | {"text": file.text}
