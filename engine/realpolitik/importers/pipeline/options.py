"""What a person can tell an import."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    """For the four properties, None means guess, and "" means use none."""

    id: str | None = None
    name: str | None = None
    owner: str | None = None
    population: str | None = None
    adjacency: Path | None = None
