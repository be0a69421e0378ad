"""Handing the answers of `me:nearest` on to a fork. On a large map they cost as much as it."""

from realpolitik.scripting.bridge.runtime import Runtime

#: By a land's index: those of the living lands nearest to it.
Rankings = dict[int, list[int]]


def capture(runtime: Runtime) -> Rankings:
    """The mirror must be up to date, or they might list a land that has fallen."""
    found = runtime.module("mirror.territory").list_rankings()
    return {land: list(nearest.values()) for land, nearest in found.items()}


def restore(runtime: Runtime, rankings: Rankings) -> None:
    adopt = runtime.module("mirror.territory").adopt_ranking
    for land, nearest in rankings.items():
        adopt(land, runtime.flat_table(nearest))
