"""How much input and how much script work we accept."""

from dataclasses import dataclass

from realpolitik.errors import ScenarioError

MEGABYTE = 1024 * 1024

# Sums over the largest map still fit Lua's 64-bit integers.
LARGEST_AMOUNT = 10**12

# Lua's hook counts in 32 bits, and deeper data could be saved that Python cannot read back.
_CEILINGS = {"instructions": 2**31 - 1, "nesting": 100}


@dataclass(frozen=True)
class Limits:
    """A limit only ever stops a run; it never alters one. Raise one with `--limit NAME=VALUE`."""

    file_mb: int = 64
    save_mb: int = 2048
    provinces: int = 200_000
    lands: int = 5_000
    instructions: int = 100_000_000
    memory_mb: int = 512
    nesting: int = 32
    seconds: int = 10

    def __post_init__(self) -> None:
        for name, most in _CEILINGS.items():
            if getattr(self, name) > most:
                raise ScenarioError(f"the limit {name} can be raised to {most:,}, and no further")

    def exceeded(self, name: str) -> str:
        """The end of a refusal: the limit's name, its value and how to raise it."""
        value = getattr(self, name)
        remedy = "" if value == _CEILINGS.get(name) else f"; raise it with --limit {name}=N"
        return f"over the limit {name} = {value:,}{remedy}"


DEFAULT_LIMITS = Limits()
