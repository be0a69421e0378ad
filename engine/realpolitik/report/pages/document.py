"""One HTML file, with its styles and scripts inside it."""

from collections.abc import Iterable
from importlib import resources
from os import PathLike
from pathlib import Path

from markupsafe import Markup, escape

from realpolitik.files.atomic_write import replacing
from realpolitik.support.escaping import one_line


def text(words: object) -> Markup:
    """Anyone's words, safe between tags and inside a quoted attribute. Markup stays as it is."""
    return words if isinstance(words, Markup) else escape(one_line(str(words)))


def asset(name: str) -> str:
    return resources.files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


def write(path: str | PathLike[str], page: str) -> None:
    with replacing(Path(path)) as file:
        file.write(page.encode())


def page(
    title: str,
    body: str,
    styles: Iterable[str],
    scripts: Iterable[str] = (),
) -> str:
    """`body` is markup. The scripts are joined into one module, so they share their names."""
    code = "\n".join(map(asset, scripts))
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        # Or the browser asks the server, if there is one, for an icon.
        '<link rel="icon" href="data:,">',
        f"<title>{text(title)}</title>",
        "<style>",
        *map(asset, ("page.css", *styles)),
        "</style>",
        body,
        *(['<script type="module">', code, "</script>"] if code else []),
        "</html>\n",
    ]
    return "\n".join(lines)
