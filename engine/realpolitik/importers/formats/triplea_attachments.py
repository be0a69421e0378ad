"""A TripleA game's attachments: the options on its territories, units and relationships."""

import math
import re
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from realpolitik.importers.formats.documents import each
from realpolitik.importers.pipeline.draft import Draft
from realpolitik.importers.pipeline.ids import LONGEST_NAME, folded, tidy

KINDS = ("territory", "unit", "relationshiptype")
#: The one option whose values add up.
EFFECTS = "territoryeffect"
# Variables can double one another, and loops multiply them, so a small file can mean a huge one.
MOST_EXPANDED = 1_000_000

_PLACEHOLDER = re.compile(r"@([^@]+)@")


def _lacks_a_value(template: str, bound: dict[str, str]) -> bool:
    """An empty element of a loop's list means that the option is not for this target."""
    return "" in bound.values() and "" in map(bound.get, _PLACEHOLDER.findall(template))


class Attachments:
    """`options[kind][target][option]`, with `foreach` templates expanded. The last value wins."""

    def __init__(self, draft: Draft, game: Element) -> None:
        self._draft = draft
        self._room = MOST_EXPANDED
        self._variables: dict[str, list[str]] = {}
        self.options: dict[str, dict[str, dict[str, str]]] = {kind: {} for kind in KINDS}
        for variable in each(game, "variable"):
            members = [self._values(tidy(element.get("name", ""))) for element in variable]
            self._spend(sum(map(len, members)))
            name = tidy(variable.get("name", ""))
            self._variables[f"${name}$"] = [value for values in members for value in values]
        # Older files spell it with one more t.
        for attachment in each(game, "attachment", "attatchment"):
            java_class = attachment.get("javaclass") or attachment.get("name", "")
            kind = re.sub(r"attat?chment$", "", folded(java_class.rpartition(".")[2]))
            if kind in KINDS:
                self._attach(attachment, self.options[kind])

    def _attach(self, attachment: Element, targets: dict[str, dict[str, str]]) -> None:
        target = attachment.get("attachto") or attachment.get("attatchto", "")
        for bound in self._bindings(tidy(attachment.get("foreach", "")), len(attachment)):
            if _lacks_a_value(target, bound):
                continue
            options = targets.setdefault(self._filled(target, bound), {})
            for option in attachment:
                if _lacks_a_value(option.get("value", ""), bound):
                    continue
                value = self._values(self._filled(option.get("value", ""), bound))
                name = folded(option.get("name", ""))
                if name == EFFECTS:
                    value = [":".join([options.get(name, ""), *value[:1]])[:LONGEST_NAME]]
                options[name] = value[0] if value else ""

    def _bindings(self, foreach: str, options: int) -> Iterator[dict[str, str]]:
        """`$a$:$b$` walks two lists in step; `$a$^$b$` takes every pair."""
        loops = []
        for loop in foreach.split("^") if foreach else ():
            names = [name.strip() for name in loop.split(":")]
            for name in names:
                if name not in self._variables:
                    self._draft.refuse(f"there is no variable '{name[:60]}'", key="foreach")
                self._spend(len(self._variables[name]))
            bare = [name.strip("$") for name in names]
            rows = zip(*(self._variables[name] for name in names), strict=False)
            loops.append([dict(zip(bare, row, strict=True)) for row in rows])
        if loops:
            self._spend(math.prod(map(len, loops)) * (options + len(loops)))
        for combination in product(*loops):
            yield {name: value for part in combination for name, value in part.items()}

    def _filled(self, template: str, bound: dict[str, str]) -> str:
        def fill(match: re.Match[str]) -> str:
            value = bound.get(match[1], match[0])
            self._spend(len(value) // 100)
            return value

        if bound:
            self._spend(len(template) // 100 + template.count("@") // 4)
        return tidy(_PLACEHOLDER.sub(fill, template))

    def _values(self, word: str) -> list[str]:
        return self._variables.get(word, [word])

    def _spend(self, count: int) -> None:
        self._room -= count
        if self._room < 0:
            self._draft.refuse(f"its variables expand to more than {MOST_EXPANDED:,} values")
