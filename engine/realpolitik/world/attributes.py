"""The state of lands and provinces, declared once.

A field of `Land` or `Province` that is annotated with `State` is saved, mirrored to Lua, shown by
the views and listed in the reference. If its declaration says so, a scenario can give it and an
edit can change it.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from realpolitik.support.limits import LARGEST_AMOUNT

Keys = TypeVar("Keys", bound=type[msgspec.Struct])


@dataclass(frozen=True)
class State:
    #: Without one it is the engine's own: saved, and not shown.
    meaning: str = ""
    #: Whether it is a key of a scenario's entry, and of an edit.
    given: bool = False
    edited: bool = False
    #: The most that either can make a number.
    most: int = LARGEST_AMOUNT
    #: It follows the scenario and its settings, so it is saved only once an edit has changed it.
    is_setting: bool = False
    #: It changes so often that the mirror has a faster way for it.
    is_hot: bool = False
    #: Its name and type in Lua, where they are not the obvious ones.
    lua_name: str = ""
    lua_type: str = ""


@dataclass(frozen=True)
class Attribute:
    name: str
    hint: Any
    #: A save leaves it out, so it can never change.
    default: Any
    state: State

    @property
    def is_table(self) -> bool:
        return isinstance(self.default, dict | list | tuple)

    @property
    def lua_name(self) -> str:
        return self.state.lua_name or self.name

    def as_input(self) -> Any:
        """Its type in a scenario or an edit."""
        amount = Annotated[int, Meta(ge=0, le=self.state.most)]
        if self.hint == dict[str, int]:
            return dict[str, amount]
        return amount if self.hint is int else self.hint


@cache
def attributes_of(piece: type) -> tuple[Attribute, ...]:
    hints, found = get_type_hints(piece, include_extras=True), []
    for declared in fields(piece):
        if get_origin(hints[declared.name]) is Annotated:
            hint, state = get_args(hints[declared.name])
            default = (
                declared.default
                if declared.default_factory is MISSING
                else declared.default_factory()
            )
            found.append(Attribute(declared.name, hint, default, state))
    return tuple(found)


def shown(piece: type) -> list[Attribute]:
    return [attribute for attribute in attributes_of(piece) if attribute.state.meaning]


def given(piece: type) -> list[Attribute]:
    return [attribute for attribute in attributes_of(piece) if attribute.state.given]


def edited(piece: type) -> list[Attribute]:
    return [attribute for attribute in attributes_of(piece) if attribute.state.edited]


def with_keys(attributes: list[Attribute], optional: bool = False) -> Callable[[Keys], Keys]:
    """Add a key to a struct for each attribute. An `optional` one is None if it is left out."""

    def key(attribute: Attribute) -> tuple[str, Any, Any]:
        may_be_none = optional and not attribute.is_table
        hint = attribute.as_input() | None if may_be_none else attribute.as_input()
        described = Annotated[hint, Meta(description=attribute.state.meaning)]  # type: ignore[valid-type]
        return attribute.name, described, None if may_be_none else attribute.default

    def extend(struct: Keys) -> Keys:
        extended: Any = msgspec.defstruct(
            struct.__name__,
            {attribute.name: key(attribute) for attribute in attributes}.values(),
            bases=(struct,),
            module=struct.__module__,
            namespace={"__doc__": struct.__doc__},
        )
        return extended  # type: ignore[no-any-return]

    return extend
