"""What a person can tell an import."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from realpolitik.importers.pipeline.draft import Draft
from realpolitik.support.suggestions import same_name, unknown


@dataclass(frozen=True)
class Options:
    """For the four properties, None means guess, and "" means use none."""

    id: str | None = None
    name: str | None = None
    owner: str | None = None
    population: str | None = None
    adjacency: Path | None = None
    part: str | None = None

    def choose_part(self, draft: Draft, noun: str, names: Sequence[str]) -> str:
        """Of the maps that one file holds, the one that was asked for, or else the first."""
        chosen = names[0] if self.part is None else same_name(self.part, names)
        if chosen is None:
            draft.refuse(unknown(noun, self.part or "", names), key="--part")
        if len(names) > 1:
            draft.notes.read.append(f"the {noun} '{chosen[:60]}'")
        if self.part is None:
            draft.left_out(f"other {noun}", names[1:], "choose one with --part NAME")
        return chosen
