import pytest

from realpolitik import Game, ScenarioError
from realpolitik.rules.delegation import KINDS, kind_of


def kinds_ordered(game, land, turns):
    game.trace(land)
    game.notes.clear()
    given = (note for note in game.run(turns).notes if note.order and not note.refusal)
    return {kind_of(game.ruleset.orders[note.order]) for note in given}


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
@pytest.mark.parametrize("kinds", [KINDS, ["armies", "economy"], ["diplomacy"], []], ids=str)
def test_an_ai_gives_the_delegated_kinds_of_order_and_no_others(ai, kinds):
    game = Game("arena", ai=ai, player="halea")
    seat = game.seat("halea", delegate=kinds)
    at_peace = kinds_ordered(game, "halea", 20)
    seat.order(**seat.legal_orders("declare_war")[0])
    assert at_peace | kinds_ordered(game, "halea", 30) == set(kinds)


def test_a_land_is_taken_and_handed_back_and_saves_and_replays_repeat_that(tmp_path):
    game = Game("arena", ai="strategist").run(10)
    memory = game.evaluate('land("halea").memory')
    game.seat("halea", delegate=[])
    assert kinds_ordered(game, "halea", 5) == set()
    assert game.evaluate('land("halea").memory') == memory
    game.seat("halea", delegate=KINDS)
    assert kinds_ordered(game, "halea", 10)
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").rewound().run(25).hash == game.hash


def test_a_player_who_delegates_gets_no_bonus_of_the_difficulty():
    game = Game("duel", player="aria", difficulty="hard")
    game.seat("aria", delegate=["economy"])
    assert [land.bonuses["money_increase"] for land in game.run(1).lands.values()] == [1, 2]


def test_a_misspelt_kind_is_named():
    with pytest.raises(ScenarioError, match="did you mean 'armies'"):
        Game("duel").seat("aria", delegate=["armis"])
