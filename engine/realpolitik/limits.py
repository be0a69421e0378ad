"""How much input and how much script work we accept."""

from dataclasses import dataclass

MEGABYTE = 1024 * 1024

# Sums over the largest map still fit Lua's 64-bit integers.
LARGEST_AMOUNT = 10**12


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

    def exceeded(self, name: str) -> str:
        """The end of a refusal: the limit's name, its value and how to raise it."""
        return f"over the limit {name} = {getattr(self, name):,}; raise it with --limit {name}=N"


DEFAULT_LIMITS = Limits()
