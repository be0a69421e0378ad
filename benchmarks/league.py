"""What the mod `league` does to aggression: each AI on the same seeds, with it and without.

A war counts if a land begins it by its own choice.

    python benchmarks/league.py [SCENARIO] [GAMES] [TURNS]
"""

import sys
from statistics import fmean

from scipy import stats

from realpolitik import Game
from realpolitik.support import bundled

FIRST_SEED = 1001
_BY_CHOICE = (None, "claim", "ultimatum")


def measure(game: Game) -> dict[str, float]:
    events = game.events
    begun = [e for e in events if e.type == "war_declared" and e.kind in _BY_CHOICE]
    members = [land for land in game.lands.values() if land.alive and land.fields.get("league")]
    return {
        "wars": len(begun),
        "sanctions": sum(event.type == "sanctions_imposed" for event in events),
        "interventions": sum(event.type == "league_intervened" for event in events),
        "members": len(members),
    }


def main(scenario: str = "europe", games: str = "12", turns: str = "100") -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + int(games))
    for ai in bundled.ais():
        without, with_league = (
            [measure(Game(scenario, ai=ai, seed=seed, mods=mods).run(int(turns))) for seed in seeds]
            for mods in ([], ["league"])
        )
        before, after = ([game["wars"] for game in games] for games in (without, with_league))
        low, high = stats.ttest_rel(after, before).confidence_interval()
        means = (f"{fmean(game[key] for game in with_league):.1f} {key}" for key in with_league[0])
        print(f"{ai}: {fmean(before):.1f} wars without; with it {', '.join(means)}")
        print(f"  change in wars a game: {low:+.1f} to {high:+.1f} (95%)")


if __name__ == "__main__":
    main(*sys.argv[1:])
