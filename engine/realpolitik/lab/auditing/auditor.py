"""Adding the mod `audit` to a study's games, and reading what it declares and finds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct

from realpolitik.errors import Problem, ScenarioError
from realpolitik.files.mods import bundled_mod
from realpolitik.files.save import Chapter
from realpolitik.game import Game
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.workers.setups import Setup

NAME = "audit"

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


def with_auditor(setup: Setup, names: Mapping[str, str]) -> Setup:
    """`names` are those under which to report bots, by their lands."""
    own = setup.blueprint.mods.get(NAME)
    if own and _TELLTALE not in own.files:
        message = f"a mod named '{NAME}' hides the bundled one, which an audit needs; rename it"
        raise ScenarioError(Problem(message, str(own.path)))
    setup = setup if own else replace(setup, blueprint=_with_mod(setup.blueprint))
    if setup.bots:
        in_order = [names.get(land, "") for land in setup.bots]
        setup = setup.amend(settings={f"{NAME}.bots": [*setup.bots], f"{NAME}.bot_names": in_order})
    return setup


def catalogue(setup: Setup, seed: int) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The checks and the tricks, each in the order declared."""
    # What a save has stored would hide those that were declared since.
    unplayed = replace(setup.blueprint, progress=None, events=(), chapters_begun=0)
    declared = stored(Setup(unplayed).sample([seed]), "catalogue")

    def in_order(kind: str) -> dict[str, Entry]:
        entries = msgspec.convert(declared[kind] or {}, dict[str, Entry])
        return dict(sorted(entries.items(), key=lambda named: named[1].position))

    return in_order("check"), in_order("trick")


def _with_mod(blueprint: Blueprint) -> Blueprint:
    """Not by `amend`, which would prefer a folder of that name that happens to lie here."""
    progress = blueprint.progress
    turn, steps = (blueprint.turn, progress.steps) if progress else (None, 0)
    has_command = blueprint.words and turn == blueprint.words_turn
    return replace(
        blueprint,
        mods={**blueprint.mods, NAME: bundled_mod(NAME)},
        chapters=(*blueprint.chapters, Chapter(turn, steps, mods=(NAME,))),
        words=(*blueprint.words, "--mod", NAME) if has_command else (),
        resolved=[],
    )


def stored(game: Game, key: str) -> Any:
    """Lua has one empty table for both a list and a mapping, and it comes as either."""
    return game.evaluate(f'storage("{NAME}").{key}')


def watched(game: Game) -> Watched:
    tables = {
        key: {name: inner or {} for name, inner in (stored(game, key) or {}).items()}
        for key in ("found", "occasions", "played")
    }
    return msgspec.convert(tables | {"examples": stored(game, "examples") or []}, Watched)
