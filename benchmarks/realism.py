"""Do the AIs' wars look like real ones? For docs/measurements.md, which defines them.

python benchmarks/realism.py [--seeds 1001..1200] [--ai NAME] [--keep FOLDER] [KEY=VALUE ...]
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import msgspec

from realpolitik import Game
from realpolitik.files.assignments import parse_value
from realpolitik.files.seeds import read_seeds
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.stats import wilson

#: The record counts a conflict as a war from this many battle deaths.
LEAST_LOSSES = 1_000
#: The balance of losses alone can bring a war's score this far, so more means that ground was won.
DECISIVE_SCORE = 25
#: The power law must cover at least this share of the wars.
LEAST_TAIL = 0.1
#: What counts as early for a land to fall, and for one of the first alliances to end.
EARLY_FALL, EARLY_BREACH = 50, 25

#: 95 wars between states, 1816 to 2007 (Correlates of War), and published studies of alliances.
#: "About 60%" stay between two states: 50 to 70% is the 95% interval of that share in 95 wars.
RECORD = {
    "begin between land neighbours": (0.55, 0.74),
    "initiator wins, if decisive": (0.55, 0.76),
    "stay between two states": (0.50, 0.70),
    "exponent of war sizes": (1.37, 1.73),
    "alliances honoured": (0.41, 0.75),
}


class War(msgspec.Struct):
    neighbours: bool
    joined: bool = False
    losses: int = 0
    #: None while it lasts, and after a draw.
    initiator_won: bool | None = None


class History(msgspec.Struct):
    seed: int
    wars: list[War]
    #: For each call on an ally that was answered or ignored, whether the ally fought.
    calls: list[bool]
    #: What the record has no range for, by name.
    course: dict[str, float]


def wars_of(game: Game) -> list[War]:
    owners = {id: spec.owner for id, spec in game.scenario.provinces.items()}
    wars: dict[int, War] = {}
    for event in game.events:
        if event.type in ("province_captured", "province_settled"):
            owners[event.province or ""] = event.land
        elif event.type == "war_declared" and event.kind == "join_war":
            wars.setdefault(event.war, War(neighbours=False)).joined = True
        elif event.type == "war_declared":
            pair = {event.land, event.other}
            wars[event.war] = War(any({owners[a], owners[b]} == pair for a, b in game.graph.edges))
        elif event.type == "war_ended" and event.war in wars:
            wars[event.war].losses = event.losses
            if abs(event.score) > DECISIVE_SCORE:
                wars[event.war].initiator_won = event.score > 0
    for running in game.wars:
        if running.id in wars:
            wars[running.id].losses = sum(running.losses.values())
    return list(wars.values())


def calls_of(game: Game) -> Iterator[bool]:
    allies = {
        frozenset(relation.between)
        for relation in game.scenario.relations
        if relation.state == "alliance"
    }
    deadlines: dict[int | None, int] = {}
    for event in game.events:
        pair = frozenset((event.land or "", event.other or ""))
        if event.type == "alliance_formed":
            allies.add(pair)
        elif event.type == "alliance_ended":
            allies.discard(pair)
        elif (event.type, event.kind) == ("offer_made", "join_war") and pair in allies:
            deadlines[event.id] = event.turn + game.scenario.rules.offer_turns
        elif event.cause in deadlines:
            was_ignored = event.type == "offer_lapsed" and event.turn >= deadlines[event.cause]
            if was_ignored or event.type in ("war_declared", "offer_refused"):
                yield event.type == "war_declared"


def course_of(game: Game) -> dict[str, float]:
    held = Counter(province.owner for province in game.provinces.values() if province.owner)
    largest = max(held.values()) / held.total()
    falls = [event.turn for event in game.events if event.type == "land_destroyed"]
    allies = {
        frozenset(relation.between)
        for relation in game.scenario.relations
        if relation.state == "alliance"
    }
    breaches = {
        frozenset((event.land, event.other))
        for event in game.events
        if event.type == "alliance_ended" and event.turn <= EARLY_BREACH
    }
    revolts = [
        event for event in game.events if (event.type, event.kind) == ("war_declared", "revolt")
    ]
    return {
        "largest land at the end, % of provinces": 100 * largest,
        "one land ends with over half, % of games": 100 * (largest > 0.5),
        f"lands fallen by turn {EARLY_FALL}": sum(turn <= EARLY_FALL for turn in falls),
        "lands fallen by the end": len(falls),
        f"first alliances ended by turn {EARLY_BREACH}": len(allies & breaches),
        "revolts": len(revolts),
    }


def power_law(sizes: Sequence[int], least: int) -> tuple[float, float]:
    """The maximum-likelihood density exponent of the sizes from `least` up, and the
    Kolmogorov-Smirnov distance between them and that law."""
    tail = sorted(size for size in sizes if size >= least)
    exponent = 1 + len(tail) / sum(math.log(size / least) for size in tail)
    fitted = (1 - (size / least) ** (1 - exponent) for size in tail)
    return exponent, max(
        max(share - at / len(tail), (at + 1) / len(tail) - share) for at, share in enumerate(fitted)
    )


def best_threshold(sizes: Sequence[int]) -> int:
    """Of the sizes at each percentile, the one above which a power law fits best."""
    ordered = sorted(sizes)
    percentiles = range(round(100 * (1 - LEAST_TAIL)) + 1)
    candidates = sorted(
        {ordered[len(ordered) * each // 100] for each in percentiles} - {ordered[-1]}
    )
    return min(candidates, key=lambda least: power_law(ordered, least)[1])


def history_of(game: Game) -> History:
    return History(game.seed, wars_of(game), list(calls_of(game)), course_of(game))


def histories(blueprint: Blueprint, seeds: Sequence[int], kept: Path | None) -> Iterator[History]:
    lines = kept.read_bytes().splitlines() if kept and kept.exists() else []
    known = {
        history.seed: history
        for history in (msgspec.json.decode(line, type=History) for line in lines)
    }
    for seed in seeds:
        if seed not in known:
            known[seed] = history_of(Game(blueprint, seed=seed).run())
            if kept:
                with kept.open("ab") as file:
                    file.write(msgspec.json.encode(known[seed]) + b"\n")
        yield known[seed]


def share(facts: Sequence[bool]) -> tuple[float, str, str]:
    value = sum(facts) / len(facts) if facts else math.nan
    low, high = wilson(sum(facts), len(facts))
    return value, f"{value:.1%}", f"{low:.0%} to {high:.0%}, of {len(facts):,}"


def tail(sizes: Sequence[int]) -> tuple[float, str, str]:
    if len(set(sizes)) < 10:
        return math.nan, "nan", "too few wars"
    least = best_threshold(sizes)
    exponent, distance = power_law(sizes, least)
    count = sum(size >= least for size in sizes)
    margin = 1.96 * (exponent - 1) / math.sqrt(count)
    basis = f"± {margin:.2f}, {count:,} from {least:,} losses up, KS {distance:.3f}"
    return exponent, f"{exponent:.2f}", basis


def report(ai: str, games: Sequence[History]) -> None:
    wars = [war for game in games for war in game.wars if war.losses >= LEAST_LOSSES]
    figures = (
        share([war.neighbours for war in wars]),
        share([war.initiator_won for war in wars if war.initiator_won is not None]),
        share([not war.joined for war in wars]),
        tail([war.losses for war in wars]),
        share([fought for game in games for fought in game.calls]),
    )
    print(f"{ai}: {len(games)} games, {len(wars):,} wars")
    hits = 0
    for (name, (low, high)), (value, shown, basis) in zip(RECORD.items(), figures, strict=True):
        record = f"{low} to {high}" if high > 1 else f"{low:.0%} to {high:.0%}"
        verdict = "hit" if low <= value <= high else "MISS"
        hits += verdict == "hit"
        print(f"  {name:<31}{shown:>7}   record {record:<14}{verdict:<6}{basis}")
    print(f"  inside {hits} of {len(RECORD)}")
    for name in games[0].course:
        print(f"  {name:<43}{fmean(game.course[name] for game in games):5.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1001..1200")
    parser.add_argument("--ai", action="append", help="default: classic, then strategist")
    parser.add_argument(
        "--keep", type=Path, help="a folder of games played, to resume; empty it after any change"
    )
    parser.add_argument("settings", nargs="*")
    options = parser.parse_args()
    settings = {
        key: parse_value(value) for key, value in (each.split("=") for each in options.settings)
    }
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    for ai in options.ai or ("classic", "strategist"):
        blueprint = Blueprint.open("europe-1914", ai=ai, settings=settings)
        kept = options.keep / f"{ai}.jsonl" if options.keep else None
        report(ai, list(histories(blueprint, read_seeds(options.seeds), kept)))
