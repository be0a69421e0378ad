"""Does the AIs' diplomacy hold up? For docs/measurements.md, which defines the figures.

python benchmarks/diplomacy.py [PART ...] [--games N] [--ai NAME] [--set KEY=VALUE]
"""

import argparse
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean, median, stdev
from typing import Any

import networkx as nx
import realism
from great_wars import CHURNED, great_wars
from scipy import stats

from realpolitik import Game, lab
from realpolitik.files.assignments import parse_value
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.stats import wilson

AIS = ("strategist", "classic", "utility")
LEVELS = ("easy", "standard", "hard", "impossible")
POWERS = ("austria_hungary", "france", "germany", "italy", "russia", "united_kingdom")
PASSIVE_PLAYERS = ("austria_hungary", "france", "italy", "ottoman_empire", "spain", "sweden")
CRISIS_TURNS, MAP_TURNS, BULLY_TURNS, LEVEL_TURNS, SHORT_WAR = 15, 150, 100, 50, 3
WAR_TURNS, TREASURY_TURN = 100, 100


@dataclass(frozen=True)
class Trial:
    seeds: range
    ais: Sequence[str]
    settings: dict[str, Any]

    def open(self, scenario: str, **options: Any) -> Blueprint:
        return Blueprint.open(scenario, settings=self.settings, **options)


def margin(values: Sequence[float]) -> float:
    """Half of the 95% interval of their mean."""
    if len(values) < 2:
        return math.nan
    return stats.t.ppf(0.975, len(values) - 1) * stdev(values) / math.sqrt(len(values))


def mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.1f} ± {margin(values):.1f}"


def percent(games: Sequence[Sequence[bool]]) -> str:
    """The share of all cases. Those of one game go together, so each game is one sample."""
    cases = sum(map(len, games))
    if not cases:
        return "no cases"
    share = sum(map(sum, games)) / cases
    residues = [(sum(facts) - share * len(facts)) * len(games) / cases for facts in games]
    return f"{share:.1%} ± {margin(residues):.1%} of {cases:,}"


def chance(facts: Sequence[bool]) -> str:
    low, high = wilson(sum(facts), len(facts))
    return f"{fmean(facts):.1%} ({low:.1%} to {high:.1%})"


def becomes_general(game: Game) -> bool:
    for _ in range(CRISIS_TURNS):
        game.run(1)
        if sum("war" in game.lands[power].relations.values() for power in POWERS) >= 4:
            return True
    return False


def july(trial: Trial) -> None:
    """Games of july-1914 with four or more great powers at war at once, within 15 turns."""
    blueprint = trial.open("july-1914")
    for name, options in {
        "as it ships": {},
        "with no guarantee of Serbia": {"settings": {"lands.russia.guarantees": []}},
    }.items():
        games = (Game(blueprint, seed=seed, **options) for seed in trial.seeds)
        print(f"  {name:<30}{chance([becomes_general(game) for game in games])}")


def settlements(trial: Trial) -> None:
    """The wars of four or more lands that end within 100 turns of july-1914."""
    for ai in trial.ais:
        blueprint = trial.open("july-1914", ai=ai)
        games = [great_wars(Game(blueprint, seed=seed).run(WAR_TURNS)) for seed in trial.seeds]
        ended = [[war for war in wars if war.turns is not None] for wars in games]
        lengths = [war.turns or 0 for wars in ended for war in wars]
        unfinished = sum(map(len, games)) - len(lengths)
        print(f"  {ai}: median {median(lengths or [0])} turns; {unfinished} more are unfinished")
        for name, facts in {
            "end in a general peace": [[war.is_settled for war in wars] for wars in ended],
            "a winner is gone": [[bool(war.loses_a_winner) for war in wars] for wars in ended],
            f"provinces taken {CHURNED} times or more": [
                [times >= CHURNED for war in wars for times in war.captures.values()]
                for wars in games
            ],
        }.items():
            print(f"    {name:<37}{percent(facts)}")


def treasury(game: Game) -> float:
    """The median land's gold, in turns of its income."""
    return median(land.gold / land.income for land in game.lands.values() if land.income > 0)


def share_of(game: Game, id: str) -> float:
    """Of all score, in percent."""
    return 100 * game.lands[id].score / sum(land.score for land in game.lands.values())


def splurge(game: Game, id: str) -> None:
    """Spend the whole treasury on whatever might score."""
    purchases = [("build", {"building": name}) for name in game.world.ruleset.buildings]
    for order, terms in (*purchases, ("develop", {})):
        for province in game.lands[id].provinces:
            while game.can(id, order, province=province, **terms):
                game.order(id, order, province=province, **terms)


def last_turn(trial: Trial) -> None:
    """The points of share that a land of arena gains by spending everything in the last turn."""
    for ai in trial.ais:
        blueprint, gains = trial.open("arena", ai=ai), []
        seats = sorted(blueprint.scenario.lands)
        for seed in trial.seeds:
            game, id = Game(blueprint, seed=seed), seats[seed % len(seats)]
            spender = game.run(game.horizon - 1).fork()
            splurge(spender, id)
            gains.append(share_of(spender.run(1), id) - share_of(game.run(1), id))
        print(f"  among {ai:<12}{mean(gains)}")


def cut_off(game: Game) -> Iterator[bool]:
    """For each owned province, whether it has no way by land to its owner's largest piece."""
    for land in game.lands.values():
        pieces = nx.connected_components(game.graph.subgraph(land.provinces))
        largest = max(pieces, key=len, default=())
        yield from (id not in largest for id in land.provinces)


def marks_of(game: Game) -> dict[str, list[bool]]:
    began = game.scenario
    ended = [event for event in game.events if event.type == "war_ended"]
    return {
        "provinces cut off": list(cut_off(game)),
        "survivors with their first capital": [
            land.home in land.provinces for land in game.lands.values() if land.alive
        ],
        f"wars that end within {SHORT_WAR} turns": [end.turns <= SHORT_WAR for end in ended],
        "wars that end with no losses": [not end.losses for end in ended],
        "provinces in other hands": [
            game.provinces[id].owner != spec.owner
            for id, spec in began.provinces.items()
            if spec.owner
        ],
        "ultimatums met": [
            event.type == "ultimatum_met"
            for event in game.events
            if event.type in ("ultimatum_met", "ultimatum_refused")
        ],
        "wars that follow an ultimatum": [
            event.kind == "ultimatum"
            for event in game.events
            if event.type == "war_declared" and event.kind != "join_war"
        ],
    }


def europe(trial: Trial) -> None:
    """The map of europe-1914 after 150 turns, and the record's measures at its horizon."""
    for ai in trial.ais:
        blueprint, marks, wars, histories = trial.open("europe-1914", ai=ai), [], [], []
        treasuries, winners = [], Counter[str]()
        for seed in trial.seeds:
            game = Game(blueprint, seed=seed).run(TREASURY_TURN)
            treasuries.append(treasury(game))
            marks.append(marks_of(game.run(MAP_TURNS - TREASURY_TURN)))
            wars.append(len(realism.wars_of(game)))
            histories.append(realism.history_of(game.run(game.horizon - game.turn)))
            winners[str(game.winner)] += 1
        realism.report(ai, histories)
        print(f"  wins: {', '.join(f'{land} {wins}' for land, wins in winners.most_common())}")
        print(f"  median treasury at turn {TREASURY_TURN}, in turns of income: {mean(treasuries)}")
        print(f"  after {MAP_TURNS} turns\n    {'wars in a game':<37}{mean(wars)}")
        for name in marks[0]:
            print(f"    {name:<37}{percent([mark[name] for mark in marks])}")


def world(trial: Trial) -> None:
    """The record's measures on world."""
    for ai in trial.ais:
        realism.report(ai, list(realism.histories(trial.open("world", ai=ai), trial.seeds, None)))


def extort(game: Game, land: str, kind: str) -> None:
    """Make that demand of each neighbour, if the rules allow. Each turn another comes first."""
    beside = {near for id in game.lands[land].provinces for near in game.graph[id]}
    prizes = {}
    for province in sorted(
        (game.provinces[id] for id in sorted(beside)), key=attrgetter("richness")
    ):
        if province.owner not in (None, land):
            prizes[province.owner] = province.id
    others = sorted(prizes)
    for at in range(len(others)):
        other = others[(at + game.turn) % len(others)]
        terms = {"province": prizes[other]} if kind == "cede_province" else {}
        if game.can(land, "demand", other=other, kind=kind, turns=1, **terms):
            game.order(land, "demand", other=other, kind=kind, turns=1, **terms)


def bully(trial: Trial) -> None:
    """What is given in 100 turns of europe-1914 to a Russia that only issues ultimatums."""
    for ai in trial.ais:
        blueprint = trial.open("europe-1914", ai=ai, player="russia")
        for kind, prize in (("cede_province", "provinces"), ("submit", "vassals")):
            gains = []
            for seed in trial.seeds:
                game = Game(blueprint, seed=seed)
                while game.turn < BULLY_TURNS and game.lands["russia"].alive and not game.over:
                    extort(game, "russia", kind)
                    game.run(1)
                met = (event for event in game.events if event.type == "ultimatum_met")
                gains.append(sum(event.land == "russia" for event in met))
            print(f"  {ai:<12}{prize:<11}{mean(gains)}, at most {max(gains)}")


def gap(ours: Sequence[float], theirs: Sequence[float]) -> str:
    return mean([a - b for a, b in zip(ours, theirs, strict=True)])


def seat(trial: Trial) -> None:
    """One strategist's score on arena as the player, and in the same seat as an ordinary land."""
    for ai in trial.ais:
        blueprint, player, land = trial.open("arena", ai=ai), [], []
        seats = sorted(blueprint.scenario.lands)
        for seed in trial.seeds:
            id = seats[seed % len(seats)]
            for scores, options in ((player, {"player": id}), (land, {})):
                game = Game(blueprint, seed=seed, ai={id: "strategist"}, **options)
                scores.append(game.run().lands[id].score)
        both = f"player {mean(player)}, land {mean(land)}"
        print(f"  among {ai:<12}{both}, difference {gap(player, land)}")


def levels(trial: Trial) -> None:
    """The percentage of its share of all score that a passive player keeps in europe-1914."""
    for ai in trial.ais:
        blueprint, easier = trial.open("europe-1914"), None
        for level in LEVELS:
            kept, wars = [], []
            for seed in trial.seeds:
                id = PASSIVE_PLAYERS[seed % len(PASSIVE_PLAYERS)]
                game = Game(blueprint, seed=seed, player=id, ai=ai, difficulty=level)
                before = share_of(game, id)
                kept.append(100 * share_of(game.run(LEVEL_TURNS), id) / before)
                wars.append(
                    sum(event.type == "war_declared" and event.other == id for event in game.events)
                )
            # A few players lose everything, so the signs say more than the mean.
            pairs = list(zip(kept, easier or kept, strict=True))
            signs = (
                f"less in {sum(a < b for a, b in pairs)}, more in {sum(a > b for a, b in pairs)}"
            )
            print(f"  {ai:<12}{level:<12}{mean(kept):<14}{signs:<26}wars on it {mean(wars)}")
            easier = kept


def arena(trial: Trial) -> None:
    """The strategist's wins on arena. For fog, add --set rules.fog=30."""
    for ai in (name for name in trial.ais if name != "strategist"):
        result = lab.tournament(trial.open("arena"), ("strategist", ai), seeds=trial.seeds, jobs=1)
        ours = result.ais["strategist"]
        low, high = ours.interval
        print(f"  against {ai:<9}{ours.share:.0%} ({low:.0%} to {high:.0%})")


#: Each part, with its default number of seeds and its default AIs.
PARTS: dict[str, tuple[Callable[[Trial], None], int, Sequence[str]]] = {
    "july": (july, 100, ()),
    "settlements": (settlements, 20, ("strategist",)),
    "last_turn": (last_turn, 12, ("classic",)),
    "europe": (europe, 12, AIS),
    "world": (world, 3, ("strategist",)),
    "bully": (bully, 4, AIS),
    "seat": (seat, 24, ("strategist",)),
    "levels": (levels, 18, AIS),
    "arena": (arena, 12, AIS),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--games", type=int, help="how many seeds; each part has its own default")
    parser.add_argument("--first-seed", type=int, default=1, help="keep 1001 and up for the docs")
    parser.add_argument("--ai", action="append")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part '{min(unknown)}'; choose from {', '.join(PARTS)}")
    settings = {
        key: parse_value(value) for key, value in (each.split("=", 1) for each in options.set)
    }
    for name in options.parts or PARTS:
        part, games, ais = PARTS[name]
        seeds = range(options.first_seed, options.first_seed + (options.games or games))
        print(f"{name}, seeds {seeds[0]}..{seeds[-1]}. {part.__doc__}", flush=True)
        began = time.process_time()
        part(Trial(seeds, options.ai or ais, settings))
        print(f"  ({time.process_time() - began:.0f} CPU seconds in this process)", flush=True)


if __name__ == "__main__":
    main()
