"""Write the saves of a release, and beside each what was true in every turn of its game.

Run it once for each release, with that release's engine, and never write its files again:

    PYTHONPATH=RELEASE/engine python tests/release/write_saves.py VERSION
"""

import gzip
import json
import os
import sys
import warnings
from pathlib import Path

from realpolitik import Game

AIS = ("classic", "utility", "strategist")
LATEST_TURN = 80


def in_crisis(game):
    return bool(game.ultimatums)


def in_war(game):
    captured = [event for event in game.events if event.type == "province_captured"]
    return bool(game.wars and captured) and captured[-1].turn == game.turn >= 11


def after_wars(game):
    return bool(game.wars) and game.turn >= 40


def before_a_settlement(game):
    return any(offer.share and offer.provinces for offer in game.offers)


def in_a_vote(game):
    return any(decision.is_vote for decision in game.decisions)


def with_secrets(game):
    spies = [land for land in game.lands.values() if land.fields["spy_in"]]
    return spies and any(land.treaties for land in game.lands.values())


def cases(version):
    """By name: a scenario, its options, and when to save."""
    editions = {"": {}}
    if version == "0.2.0":
        editions["edition-2-"] = {"edition": 2}
        yield "old-mod", "scenarios/edition-2.toml", {}, in_war
        yield "both-sides", "scenarios/both-sides.toml", {"ai": "idle"}, lambda game: game.turn == 2
    if version != "0.1.0":
        yield "july-1914-crisis", "july-1914", {}, lambda game: game.turn == 2
        yield "july-1914-war", "july-1914", {}, in_war
        yield "july-1914-later", "july-1914", {}, after_wars
        yield "crowns", "crowns", {}, lambda game: len(game.lands) > 12 and game.wars
    if version not in ("0.1.0", "0.2.0"):
        hidden = {"mods": ["intrigue"], "settings": {"rules.fog": 30}}
        yield "settlement", "july-1914", {}, before_a_settlement
        yield "vote", "europe", {"mods": ["league"]}, in_a_vote
        yield "secrets", "europe-1914", {"ai": "strategist", **hidden}, with_secrets
    for prefix, options in editions.items():
        for ai in AIS:
            yield f"{prefix}{ai}-crisis", "scenarios/ring.toml", {"ai": ai, **options}, in_crisis
            yield f"{prefix}{ai}-war", "scenarios/ring.toml", {"ai": ai, **options}, in_war
    yield "amended", "europe-1914", {"player": "serbia", "mods": ["plague"]}, after_wars


def facts(game):
    def pairs(wanted):
        return [
            [land.id, other]
            for land in game.lands.values()
            for other, relation in sorted(land.relations.items())
            if relation == wanted and land.id < other
        ]

    provinces = game.provinces.values()
    sovereigns = {place.id: getattr(place, "sovereign", place.owner) for place in provinces}
    return {
        "owners": [place.owner for place in provinces],
        "occupied": {
            place.id: sovereigns[place.id]
            for place in provinces
            if sovereigns[place.id] != place.owner
        },
        "enemies": pairs("war"),
        "alliances": pairs("alliance"),
    }


def write(folder, name, scenario, options, is_time):
    game = Game(scenario, **options)
    turns = [facts(game)]
    while not is_time(game):
        if game.turn >= LATEST_TURN or game.over:
            sys.exit(f"the game '{name}' never came to its moment")
        if name == "amended" and game.turn == 5:
            game.order("serbia", "gift", other="russia", gold=1)
            game = game.fork(seed=9, difficulty="hard", settings={"rules.truce_turns": 7})
        turns.append(facts(game.run(1)))
    game.save(folder / f"{name}.json.gz")
    truth = {
        "turns": turns,
        "lands": {
            land.id: [land.alive, land.gold, land.army, land.population]
            for land in game.lands.values()
        },
        "armies": [place.army for place in game.provinces.values()],
    }
    (folder / f"{name}.truth.gz").write_bytes(gzip.compress(json.dumps(truth).encode(), mtime=0))
    print(f"{name}: turn {game.turn}, {len(game.events):,} events")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    os.chdir(Path(__file__).parent)
    folder = Path("saves", sys.argv[1])
    folder.mkdir(exist_ok=True)
    for case in cases(sys.argv[1]):
        write(folder, *case)
