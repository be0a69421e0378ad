"""Rewrite the provinces of july-1914 from tools/atlas/recipes/july-1914.toml."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from realpolitik import Game
from realpolitik.support import bundled

RECIPE = Path(__file__).parent / "atlas/recipes/july-1914.toml"
SCENARIO = bundled.SCENARIOS / "july-1914.toml"
MARK = "# From here on, written by tools/build_july.py.\n"
#: A land's most populous provinces have barracks, until they hold this share of its people.
LEVIED = 0.6
#: How many times more troops stand on a frontier than among as many people inland.
FRONTIER = 4


def spread(total: float, weights: Mapping[str, float], least: int) -> dict[str, int]:
    """Whole shares of at least `least`, which add up to the total if it is large enough."""
    spare, whole = max(0, round(total) - least * len(weights)), sum(weights.values())
    exact = {id: spare * weight / whole for id, weight in weights.items()}
    by_remainder = sorted(exact, key=lambda id: -(exact[id] % 1))
    rounded_up = by_remainder[: spare - sum(map(int, exact.values()))]
    return {id: least + int(exact[id]) + (id in rounded_up) for id in weights}


def provinces_of(game: Game, land: str, recipe: Mapping[str, Any]) -> Iterator[str]:
    figures, today = recipe["lands"][land], game.provinces
    ids = sorted(game.lands[land].provinces, key=lambda id: -today[id].population)
    frontier = {
        id for id in ids if any(today[near].owner not in (None, land) for near in game.graph[id])
    }
    people = spread(figures["people"] * 1000, {id: today[id].population for id in ids}, 10)
    richness = spread(figures["output"], {id: people[id] * today[id].richness for id in ids}, 1)
    posts = {id: people[id] * (FRONTIER if id in frontier else 1) for id in ids}
    army = spread(figures["army"], posts, 1)
    for id in sorted(ids):
        is_levied = sum(people[earlier] for earlier in ids[: ids.index(id)]) < LEVIED * sum(
            people.values()
        )
        built = ["barracks = 1"] * is_levied + ["fort = 1"] * (id in recipe["forts"])
        claims = [other for other, claimed in recipe["claims"].items() if id in claimed]
        keys = [f"population = {people[id] * 1000:_}", f"richness = {richness[id]}"]
        keys.append(f"army = {army[id] * 1000:_}")
        keys += [f"buildings = {{ {', '.join(built)} }}"] * bool(built)
        keys += [f"claims = {json.dumps(claims)}"] * bool(claims)
        yield f"{id} = {{ {', '.join(keys)} }}"


def text() -> str:
    recipe, game = tomllib.loads(RECIPE.read_text(encoding="utf-8")), Game("europe-1914")
    lands = (
        "\n".join([f"# {land.name}", *provinces_of(game, id, recipe)])
        for id, land in game.lands.items()
    )
    head = SCENARIO.read_text(encoding="utf-8").partition(MARK)[0]
    return f"{head}{MARK}[provinces]\n" + "\n\n".join(lands) + "\n"


if __name__ == "__main__":
    SCENARIO.write_text(text(), encoding="utf-8")
