"""What the page may ask for: methods of the hub and the session, checked by their annotations."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

import msgspec

from realpolitik.errors import ScenarioError

Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(frozen=True)
class Command:
    parameters: type[msgspec.Struct]
    #: Whether it makes sense only for the history that the page shows.
    is_for_what_is_shown: bool

    def checked(self, arguments: Any) -> tuple[Any, ...]:
        try:
            return msgspec.structs.astuple(msgspec.convert(arguments, self.parameters))
        except msgspec.ValidationError as error:
            raise ScenarioError(f"{self.parameters.__name__}: {error}") from None


COMMANDS: dict[str, Command] = {}


def command(for_what_is_shown: bool = False) -> Callable[[Method], Method]:
    def declare(method: Method) -> Method:
        name, types = method.__name__, get_type_hints(method, include_extras=True)
        del types["return"]
        parameters = msgspec.defstruct(name, types.items(), forbid_unknown_fields=True)
        COMMANDS[name] = Command(parameters, for_what_is_shown)
        return method

    return declare
