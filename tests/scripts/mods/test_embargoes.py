import pytest

from helpers import chain, of_type


@pytest.fixture
def game(start):
    """`a` has offered `b` iron, and then `b` has laid an embargo on it."""
    scenario = chain(("x", "a", 0), ("y", "b", 0))
    scenario["lands"]["a"]["stocks"] = {"iron": 50}
    orders = ["1 a offer other=b kind=deal gives=iron:5 gold=1", "1 b embargo other=a"]
    return start(scenario, mods=["trade"], orders=orders).run(1)


def test_an_embargo_stops_an_offer_that_already_stands_and_any_other_with_goods(game):
    assert "embargo" in game.refusal("b", "accept", other="a", kind="deal")
    assert "embargo" in game.refusal("a", "offer", other="b", kind="pact", gives={"iron": 1})
    assert game.can("a", "offer", other="b", kind="pact")


def test_an_alliance_ends_an_embargo(game):
    game.order("a", "offer", other="b", kind="alliance")
    game.order("b", "accept", other="a", kind="alliance")
    game.run(1).order("b", "accept", other="a", kind="deal")
    assert of_type(game, "goods_traded") and not game.lands["a"].modifier_ends
