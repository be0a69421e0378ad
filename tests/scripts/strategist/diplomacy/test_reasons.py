"""Every war that a strategist starts can be explained, and the explanation adds up."""

from pathlib import Path

import pytest

from helpers import command, of_type
from realpolitik import Game
from realpolitik.lab import why

HERE = Path(__file__).parent
EAGER = {"strategist.diplomacy.war_cost": 20, "provinces.aria_city.army": 30_000} | {
    f"lands.{land}.ai": "strategist" for land in ("aria", "borea", "cyra", "doria", "elya")
}
UNANNOUNCED = {"strategist.use.ultimatums": False}


def wars_started(game):
    return [it for it in of_type(game, "war_declared") if it.kind != "join_war"]


def deciding_options(game, war):
    """What `why` shows as the origin of the war."""
    explanation = why(game, war.land, war.other, turn=war.turn)
    (chain,) = [it for it in explanation.causes if war in it.events]
    return [it for note in chain.notes for it in note.details["options"] if it.get("chosen")]


def assert_explained(game, war):
    *_, option = deciding_options(game, war)
    assert option["label"].endswith(game.lands[war.other].name)
    assert option["score"] == sum(term["value"] for term in option["terms"]) > 0
    assert len(option["terms"]) >= 3
    return option


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_why_gives_the_terms_of_every_war_in_a_game(seed):
    game = Game(HERE / "courts.toml", seed=seed, settings=EAGER).run(50)
    assert wars_started(game)
    for war in wars_started(game):
        assert_explained(game, war)


@pytest.mark.parametrize(
    ("scenario", "ground", "settings"),
    [
        ("opportunity", None, UNANNOUNCED),
        ("betrayal", None, {}),
        ("revolt", "revolt", {}),
        ("ultimatum", "ultimatum", {"strategist.use.concessions": False}),
        ("containment", "coalition", {}),
    ],
)
def test_why_gives_the_terms_whatever_the_road_to_war(scenario, ground, settings):
    games = (
        Game(HERE / f"test_{scenario}.toml", seed=seed, settings=settings).run(16)
        for seed in range(1, 6)
    )
    found = [
        (game, war)
        for game in games
        for war in wars_started(game)
        if war.kind == ground and game.lands[war.land].ai == "strategist"
    ]
    assert found
    for game, war in found:
        assert_explained(game, war)


def test_the_stated_reason_is_the_strongest_motive_but_for_chance():
    game = Game(HERE / "test_opportunity.toml", settings=UNANNOUNCED).run(14)
    (war,) = wars_started(game)
    terms = [it for it in assert_explained(game, war)["terms"] if it["label"] != "nerve"]
    assert max(terms, key=lambda term: term["value"])["label"] == "rich provinces"
    assert war.reason == "Aria covets the provinces of Borea"


def test_a_war_states_its_goal():
    settings = {"provinces.aria_city.army": 20_000} | UNANNOUNCED
    game = Game(HERE / "test_opportunity.toml", settings=settings).run(20)
    goal = of_type(game, "goal_stated")[0]
    assert (goal.kind, goal.province) == ("province", "borea_march")


def test_the_command_prints_the_terms():
    scenario = HERE / "test_opportunity.toml"
    (war,) = wars_started(Game(scenario).run(14))
    done = command("why", scenario, "--land", "aria", "--other", "borea", "--turn", war.turn)
    origin = " ".join(done.stdout.split("How it came to this")[1].split())
    assert "make war on Borea = the cost of war -52" in origin
    assert "the balance of forces" in origin
