"""What can go wrong, each said as where, what, and what to do."""

from dataclasses import dataclass, field

MOST_PROBLEMS_SHOWN = 50


@dataclass(frozen=True)
class Problem:
    """One mistake in a file or an option."""

    message: str
    file: str = ""
    line: int | None = None
    key: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.key, self.message) if part)


class ScenarioError(ValueError):
    """Bad input: a scenario, a save, a map, a setting or an option."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = [Problem(said) if isinstance(said, str) else said for said in problems]

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if len(self.problems) > MOST_PROBLEMS_SHOWN:
            lines.append(f"... and {len(self.problems) - MOST_PROBLEMS_SHOWN:,} more")
        return "\n".join(lines)


@dataclass(eq=False)
class ModError(Exception):
    """A mod failed: during play if `turn` is set, else while it was being loaded."""

    message: str
    mod: str | None = None
    file: str | None = None
    line: int | None = None
    doing: str | None = None
    land: str | None = None
    turn: int | None = None
    seed: int | None = None
    traceback: list[str] = field(default_factory=list)
    command: str | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message,), self.__dict__

    def __str__(self) -> str:
        lines = [str(Problem(self.message, self.file or "", self.line))]
        circumstances = [
            self.doing and f"while {self.doing}",
            self.mod and f"mod {self.mod}",
            self.turn is not None and f"turn {self.turn}, seed {self.seed}",
        ]
        if any(circumstances):
            lines.append("  " + ", ".join(part for part in circumstances if part))
        if len(self.traceback) > 1:
            lines.append("  traceback:")
            lines.extend(f"    {frame}" for frame in self.traceback)
        if self.command:
            lines.append(f"  to see it again: {self.command}")
        return "\n".join(lines)


class UnsavableData(ModError):
    """A mod's storage or a land's memory holds something that no save can."""


class OrderRefused(Exception):
    """The rules do not allow an order. Nothing has changed."""

    @property
    def reason(self) -> str:
        return str(self)


class GameWarning(UserWarning):
    """Something worth knowing that does not stop the game."""
