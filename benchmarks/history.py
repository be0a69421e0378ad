"""Is the classic AI's history worth reading? Prints the figures in docs/measurements.md.

python benchmarks/history.py [--seeds 1001..1030] [--levels] [KEY=VALUE ...]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median, stdev

from realpolitik import Game
from realpolitik.files.assignments import parse_value
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint

PASSIVE_PLAYERS = ("austria", "poland", "france", "serbia", "sweden")


@dataclass
class War:
    began: int
    is_nearby: bool
    is_joined: bool = False
    ended: int | None = None
    #: Whether it ended in a peace with both of those who began it still standing.
    in_treaty: bool = False


def wars_of(game: Game) -> list[War]:
    """A war is nearby if the two lands were within two borders when it began."""
    owners = {id: spec.owner for id, spec in game.scenario.provinces.items()}
    wars: dict[int | None, War] = {}
    parties: dict[int | None, tuple[str | None, str | None]] = {}
    falls = {(event.turn, event.land) for event in game.events if event.type == "land_destroyed"}
    for event in game.events:
        if event.type in ("province_captured", "province_settled"):
            owners[event.province or ""] = event.land
        elif event.type == "war_declared" and event.war in wars:
            wars[event.war].is_joined = True
        elif event.type == "war_declared":
            reached = {id for id, owner in owners.items() if owner == event.land}
            for _ in range(2):
                reached |= {beside for id in reached for beside in game.graph[id]}
            wars[event.war] = War(event.turn, any(owners[id] == event.other for id in reached))
            parties[event.war] = event.land, event.other
        elif event.type == "war_ended":
            wars[event.war].ended = event.turn
            fallen = [land for land in parties[event.war] if (event.turn, land) in falls]
            wars[event.war].in_treaty = not fallen
    return list(wars.values())


@dataclass
class Figures:
    wars: float
    fewest_wars: int
    alliances: float
    fewest_alliances: int
    nearby: float
    joined: float
    in_treaty: float
    median_war: float
    commonest_demand: float
    lands_left: float
    largest: float
    counters: Counter[str]


def measure(blueprint: Blueprint, seeds: Sequence[int]) -> Figures:
    wars_by_game, alliances, left, largest = [], [], [], []
    counters: Counter[str] = Counter()
    demands: Counter[str | None] = Counter()
    for seed in seeds:
        game = Game(blueprint, seed=seed).run()
        wars_by_game.append(wars_of(game))
        formed = [event for event in game.events if event.type == "alliance_formed"]
        alliances.append(sum(alliance.kind != "vassal" for alliance in formed))
        demands.update(event.kind for event in game.events if event.type == "ultimatum_issued")
        sizes = [len(land.provinces) for land in game.lands.values() if land.alive]
        left.append(len(sizes))
        largest.append(max(sizes) / sum(sizes))
        counters.update({f"{group} {name}": n for (_, group, name), n in game.counters.items()})
    wars = [war for of_a_game in wars_by_game for war in of_a_game]
    return Figures(
        wars=len(wars) / len(seeds),
        fewest_wars=min(map(len, wars_by_game)),
        alliances=mean(alliances),
        fewest_alliances=min(alliances),
        nearby=mean(war.is_nearby for war in wars),
        joined=mean(war.is_joined for war in wars),
        in_treaty=mean(war.in_treaty for war in wars if war.ended),
        median_war=median(war.ended - war.began for war in wars if war.ended),
        commonest_demand=max(demands.values()) / demands.total(),
        lands_left=median(left),
        largest=median(largest),
        counters=counters,
    )


def history(blueprint: Blueprint, seeds: Sequence[int]) -> None:
    found = measure(blueprint, seeds)
    print(f"wars in a game             {found.wars:.1f}, at least {found.fewest_wars}")
    print(f"  within two borders       {found.nearby:.0%}")
    print(f"  joined by another land   {found.joined:.0%}")
    print(f"  that both lands survive  {found.in_treaty:.0%}")
    print(f"median war                 {found.median_war} turns")
    print(f"alliances in a game        {found.alliances:.1f}, at least {found.fewest_alliances}")
    print(f"commonest kind of demand   {found.commonest_demand:.0%}")
    print(f"lands left, median         {found.lands_left} of {len(blueprint.scenario.lands)}")
    print(f"largest land, median       {found.largest:.0%} of the provinces")
    print("in all games:", ", ".join(f"{name} {count}" for name, count in found.counters.items()))


def levels(blueprint: Blueprint, seeds: Sequence[int]) -> None:
    print("level       wars on the player   provinces kept   survives   (passive, 100 turns)")
    for level in ("easy", "standard", "hard", "impossible"):
        wars, kept = [], []
        for seed in seeds:
            player = PASSIVE_PLAYERS[seed % len(PASSIVE_PLAYERS)]
            game = Game(blueprint, seed=seed, difficulty=level, player=player)
            before = len(game.lands[player].provinces)
            game.run(100)
            wars.append(
                sum(event.type == "war_declared" and event.other == player for event in game.events)
            )
            kept.append(len(game.lands[player].provinces) / before)
        error = 1.96 * stdev(kept) / len(kept) ** 0.5
        survives = mean(share > 0 for share in kept)
        print(f"{level:<12}{mean(wars):>18.2f}{mean(kept):>10.0%} +-{error:>4.0%}{survives:>11.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1001..1030")
    parser.add_argument("--levels", action="store_true", help="compare the difficulties")
    parser.add_argument("settings", nargs="*")
    options = parser.parse_args()
    settings = {
        key: parse_value(value) for key, value in (each.split("=") for each in options.settings)
    }
    report = levels if options.levels else history
    report(Blueprint.open("europe", settings=settings), read_seeds(options.seeds))
