"""How a part of the Lua API is declared. Types are written as LuaLS writes them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Function:
    parameters: dict[str, str]
    returns: tuple[str, ...]
    meaning: str


@dataclass(frozen=True)
class Class:
    meaning: str
    #: Name, then type and meaning.
    fields: dict[str, tuple[str, str]]
    functions: dict[str, Function] = field(default_factory=dict)


LAND, PROVINCE = "Land|string", "Province|string"
OUTCOME = ("boolean", "string?")
