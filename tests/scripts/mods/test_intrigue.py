import pytest

from helpers import chain, of_type
from realpolitik import OrderRefused
from realpolitik.support import bundled

PACT = ["1 b offer other=c kind=secret_pact", "1 c accept other=b kind=secret_pact"]


def play(start, fog=30, capture=0, armies=(10_000,) * 3, **options):
    """Three lands in a row, each with its troops out of the others' sight."""
    troops = dict(zip("abc", armies, strict=True))
    scenario = chain(
        *((f"{id}{at}", id, troops[id] * (at == 2)) for id in troops for at in (1, 2, 3))
    )
    scenario["rules"] |= {"fog": fog, "base_income": 20, "troop_unit": 100}
    return start(scenario, mods=["intrigue"], settings={"intrigue.capture": capture}, **options)


def test_a_spy_learns_the_truth_for_a_time_and_its_target_learns_nothing(start):
    game = play(start, orders=PACT).run(1)
    assert game.seat("a").lands["b"].army != 10_000 and not game.seat("a").lands["b"].treaties
    game.order("a", "spy", other="b")
    assert game.seat("a").lands["b"].army == 10_000 and game.seat("a").lands["b"].treaties
    assert not of_type(game.seat("b"), "spy_placed")
    assert game.seat("b").lands["a"].fields["spy_in"] is None
    assert not game.run(17).seat("a").lands["b"].treaties


def test_a_spy_that_is_caught_is_resented_and_learns_nothing(start):
    game = play(start, capture=1)
    game.order("a", "spy", other="b")
    assert game.lands["b"].opinions["a"] == {"spied_on_me": -25}
    assert game.seat("a").lands["b"].army != 10_000


def test_a_parade_inflates_an_army_but_only_under_fog(start):
    game = play(start)
    before = game.seat("a").lands["b"].army
    game.order("b", "parade")
    assert game.seat("a").lands["b"].army == pytest.approx(1.5 * before, rel=0.05)
    with pytest.raises(OrderRefused, match="no fog"):
        play(start, fog=0).order("b", "parade")


def test_a_secret_pact_comes_out_when_it_is_used(start):
    game = play(start, orders=[*PACT, "3 a declare_war other=b"]).run(2)
    assert not any("secret_pact" in str(event) for event in game.seat("a").events)
    [war] = game.run(1).wars
    assert war.defenders == ("b", "c") and of_type(game.seat("a"), "pact_exposed")


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("event", ["spy_placed", "parade_held"])
def test_each_ai_spies_and_parades_in_a_crisis_and_not_otherwise(start, ai, event):
    threat = ["1 a demand other=b kind=pay_gold gold=90 turns=5"]
    for orders in (threat, []):
        game = play(start, ai={"b": ai}, orders=orders).run(1)
        assert bool(of_type(game, event)) == bool(orders)


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize(("menace", "is_signed"), [(30_000, True), (5_000, False)])
def test_each_ai_makes_a_secret_pact_against_a_stronger_neighbour(start, ai, menace, is_signed):
    game = play(start, fog=0, armies=(12_000, menace, 12_000), ai={"a": ai, "c": ai}).run(3)
    assert game.has_treaty("a", "c", "secret_pact") == is_signed


def test_a_land_that_starts_with_a_target_can_weigh_a_parade(start):
    settings = {"rules.fog": 30, "lands.aria.memory.target": "borea", "lands.aria.gold": 5000}
    game = start("duel", ai="strategist", mods=["intrigue"], settings=settings)
    game.trace(["aria"])
    assert any("considers a parade" in note.text for note in game.run(1).notes)
