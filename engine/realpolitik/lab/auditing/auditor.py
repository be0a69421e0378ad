"""Adding the mod `audit` to a study's games, and reading what it declares and finds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import Struct

from realpolitik.files.mods import Mod, bundled_mod
from realpolitik.files.save import Chapter
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.workers.setups import Setup

NAME = "audit"
#: Its name in a game that has a mod of someone else's by the usual one.
SPARE_NAME = "realpolitik_audit"

# Only this mod has that file, or a copy of it that someone has changed.
_TELLTALE = "checks.war_without_battle"


class Entry(Struct, frozen=True):
    """A check or a trick, as it was declared."""

    position: int
    description: str
    per: str | None = None
    #: The rule without which a trick cannot be played.
    rule: str | None = None


class Sighting(Struct, frozen=True):
    check: str
    ai: str
    land: str
    by: str
    turn: int
    text: str
    size: float
    other: str | None = None


class Watched(Struct, frozen=True):
    """All that the checks kept of one game."""

    #: By check, then by AI.
    found: dict[str, dict[str, int]]
    occasions: dict[str, dict[str, int]]
    #: By AI, the lands that it played.
    played: dict[str, dict[str, bool]]
    examples: list[Sighting]


@dataclass(frozen=True)
class Auditor:
    """The mod, and the games with it."""

    mod: Mod
    setup: Setup

    @staticmethod
    def join(plain: Setup, names: Mapping[str, str]) -> "Auditor":
        """`names` are those under which to report bots, by their lands."""
        blueprint = plain.blueprint
        mod = blueprint.mods.get(NAME, bundled_mod(NAME))
        if _TELLTALE not in mod.files:
            mod = replace(bundled_mod(NAME), name=SPARE_NAME)
        setup = (
            plain if mod.name in blueprint.mods else replace(plain, blueprint=_with(blueprint, mod))
        )
        if setup.bots:
            setup = setup.amend(settings={f"{mod.name}.bots": list(setup.bots)})
        if names:
            in_order = [names.get(land, "") for land in setup.bots]
            setup = setup.amend(settings={f"{mod.name}.bot_names": in_order})
        return Auditor(mod, setup)

    def catalogue(self, seed: int) -> tuple[dict[str, Entry], dict[str, Entry]]:
        """The checks and the tricks, each in the order declared."""
        # What a save has stored would hide those that were declared since.
        unplayed = replace(self.setup.blueprint, progress=None, events=(), chapters_begun=0)
        declared = _stored(Setup(unplayed).sample([seed]), self.mod.name, "catalogue")["catalogue"]
        checks, tricks = (
            msgspec.convert(declared[kind] or {}, dict[str, Entry]) for kind in ("check", "trick")
        )
        return _in_order(checks), _in_order(tricks)


def _with(blueprint: Blueprint, mod: Mod) -> Blueprint:
    """Not by `amend`, which would prefer a folder of that name that happens to lie here."""
    progress = blueprint.progress
    turn, steps = (blueprint.turn, progress.steps) if progress else (None, 0)
    has_command = blueprint.words and mod.name == NAME and turn == blueprint.words_turn
    return replace(
        blueprint,
        mods={**blueprint.mods, mod.name: mod},
        chapters=(*blueprint.chapters, Chapter(turn, steps, mods=(mod.name,))),
        words=(*blueprint.words, "--mod", NAME) if has_command else (),
        resolved=[],
    )


def _in_order(entries: dict[str, Entry]) -> dict[str, Entry]:
    return dict(sorted(entries.items(), key=lambda each: each[1].position))


def _stored(game: Game, mod: str, *keys: str) -> dict[str, Any]:
    fields = ", ".join(f'{key} = storage("{mod}").{key}' for key in keys)
    stored: dict[str, Any] = game.evaluate(f"{{ {fields} }}")
    return stored


def watched(game: Game, mod: str) -> Watched:
    stored = _stored(game, mod, *Watched.__struct_fields__)
    # Lua has one empty table for both a list and a mapping.
    examples = stored.pop("examples") or []
    tables = {
        key: {name: inner or {} for name, inner in (table or {}).items()}
        for key, table in stored.items()
    }
    return msgspec.convert(tables | {"examples": examples}, Watched)
