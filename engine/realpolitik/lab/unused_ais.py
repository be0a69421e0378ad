"""Loading a mod does not seat its AI, which is an easy thing to forget."""

import warnings
from collections.abc import Iterable

from realpolitik.errors import GameWarning
from realpolitik.game import Game
from realpolitik.support import bundled


def warn_of_unused_ais(game: Game, *variants: Game, flag: str = "--ai") -> None:
    """For each mod that came as an option, if no land has an AI of its in any of these games."""
    games = (game, *variants)
    used = {land.ai for played in games for land in played.lands.values()}
    for mod, ais in {mod: ais for played in games for mod, ais in _given_ais(played)}.items():
        if used.isdisjoint(ais):
            message = f"no land uses the AI {' or '.join(ais)} of the mod {mod}"
            remedy = f"give it one with {flag} LAND={ais[0]}"
            warnings.warn(f"{message}; {remedy}", GameWarning, stacklevel=4)


def _given_ais(game: Game) -> Iterable[tuple[str, list[str]]]:
    source = game.source
    given = (mod for chapter in source.chapters[source.chapters_begun :] for mod in chapter.mods)
    for mod in given:
        ais = [name for name, ai in game.registry.ais.items() if ai.turn.mod == mod]
        # A bundled AI is also loaded for its settings, or by a mod that extends it.
        if ais and mod not in bundled.libraries():
            yield mod, ais
