"""Building markup. Anything that is not already `Markup` is escaped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from realpolitik.report.pages.document import text


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """In an attribute's name, `_` stands for `-`, and is dropped at the end. None is left out."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{text(_short(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(text(child) for child in children if child is not None)
    return Markup(f"<{name}{listed}>{inside}</{name}>")


def _short(value: object) -> object:
    return round(value, 2) if isinstance(value, float) else value


@dataclass
class Element:
    """One that is still being filled."""

    name: str
    children: list[object] = field(default_factory=list)
    kind: str | None = None

    def markup(self) -> Markup:
        inside = (
            child.markup() if isinstance(child, Element) else child for child in self.children
        )
        return tag(self.name, *inside, class_=self.kind)


def note(words: str) -> Markup:
    return tag("p", words, class_="faint")


def figure(caption: str, *children: object) -> Markup:
    return tag("figure", tag("figcaption", caption), *children)


def table(columns: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "") -> Markup:
    head = tag("thead", tag("tr", *(tag("th", column) for column in columns)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=kind or None), class_="scrolls")
