"""From a function with annotated parameters to a click command.

typer does the same, but it imports pydantic, which takes as long as 50 turns of Europe.
"""

import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import click
from click.exceptions import Exit

from realpolitik.files.system_names import as_text

__all__ = ["Argument", "Command", "Exit", "Option"]


class Argument:
    def __init__(self, *, metavar: str, help: str = "") -> None:
        self.metavar, self.help = metavar, help


class Option:
    """With no flags, it is named after its parameter. A `list` makes it repeatable."""

    def __init__(
        self,
        *flags: str,
        metavar: str | None = None,
        help: str,
        min: int | None = None,
        show_default: bool = True,
    ) -> None:
        self.flags, self.metavar, self.help = flags, metavar, help
        self.min, self.show_default = min, show_default


class Command(click.Command):
    """Each parameter of `function` is `Annotated` with an `Argument` or an `Option`."""

    def __init__(self, name: str, function: Callable[..., None]) -> None:
        self._arguments: list[tuple[str, str]] = []
        about = inspect.getdoc(function) or ""
        super().__init__(
            name,
            callback=function,
            params=[self._read(it) for it in inspect.signature(function).parameters.values()],
            help=about,
            short_help=about.partition("\n")[0],
        )

    def _read(self, parameter: inspect.Parameter) -> click.Parameter:
        kind, about = get_args(parameter.annotation)
        if isinstance(kind, UnionType):
            [kind] = (each for each in get_args(kind) if each is not NoneType)
        if is_list := get_origin(kind) is list:
            [kind] = get_args(kind)
        shared: dict[str, Any] = {
            "metavar": about.metavar,
            "type": _click_type(kind, getattr(about, "min", None)),
            "required": parameter.default is parameter.empty,
        }
        if parameter.default not in (parameter.empty, None):
            shared["default"] = parameter.default
        if is_list:
            shared["callback"] = lambda _, __, given: list(given) or None
        elif issubclass(kind, StrEnum):
            shared["callback"] = lambda _, __, given: given and kind(given)
        if isinstance(about, Argument):
            self._arguments += [(about.metavar, about.help)] if about.help else []
            return click.Argument([parameter.name], nargs=-1 if is_list else 1, **shared)
        if kind is str:
            shared["type"] = _text
        return click.Option(
            [*(about.flags or [f"--{parameter.name.replace('_', '-')}"]), parameter.name],
            help=about.help,
            is_flag=kind is bool or None,  # False would make the value optional.
            multiple=is_list,
            show_default=about.show_default and bool(shared.get("default")),
            **shared,
        )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self._arguments:
            with formatter.section("Arguments"):
                formatter.write_dl(self._arguments)
        super().format_options(ctx, formatter)


def _click_type(kind: type, least: int | None) -> Any:
    if issubclass(kind, StrEnum):
        return click.Choice([each.value for each in kind])
    if kind is Path:
        # Whoever opens it says what is wrong with it.
        return click.Path(path_type=Path, readable=False)
    return kind if least is None else _AtLeast(least)


def _text(word: str) -> str:
    return as_text(word, "surrogateescape")


class _AtLeast(click.IntRange):
    name = "integer"
