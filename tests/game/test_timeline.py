import pytest

from helpers import ROOT, of_type
from realpolitik import Game, ScenarioError
from realpolitik.game.past import held_turns
from realpolitik.game.timeline import Timeline


@pytest.fixture(scope="module")
def played():
    """A game with an order and a change of rules, and its hash at the end of each turn."""
    game, hashes = Game("ultimatum"), {}
    while game.turn < 12:
        hashes[game.turn] = game.hash
        if game.turn == 4:
            game.order("aria", "gift", other="calder", gold=3)
        if game.turn == 7:
            game = game.fork(settings={"rules.tax": 9})
        game.run(1)
    return game, hashes


def test_any_turn_can_be_had_again_in_any_order(played):
    game, hashes = played
    line = Timeline(game)
    for turn in (9, 4, 7, 5, 0, 8, 11):
        assert line.at(turn).hash == hashes[turn]
    assert line.at(4).run(8).hash == game.hash
    with pytest.raises(ScenarioError, match="turn 13 has not been played"):
        line.at(13)


def test_the_events_alone_tell_the_owners_wars_and_alliances_of_every_turn():
    game, truth = Game(ROOT / "tests/release/scenarios/ring.toml", ai="strategist"), []
    for _ in range(60):
        provinces, lands = game.provinces.values(), game.lands.values()
        truth.append(
            (
                {it.id: it.owner for it in provinces},
                {it.id: it.sovereign for it in provinces if it.sovereign != it.owner},
                {land.id for land in lands if land.alive},
                {war.id: ({*war.attackers}, {*war.defenders}) for war in game.wars},
            )
        )
        game.run(1)
    assert [held[1:5] for held in held_turns(game)[:-1]] == truth
    assert of_type(game, "war_widened") and of_type(game, "peace_made")
