import pytest

from realpolitik import Game, ModError


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("trade.market_turns", 0),
        ("trade.embargo_turns", 0),
        ("trade.embargo_harm", 500),
        ("dynasties.marriage_turns", 0),
    ],
)
def test_a_bad_setting_is_named_before_play(key, value):
    with pytest.raises(ModError, match=f"{key} must be"):
        Game("duel", mods=[key.partition(".")[0]], settings={key: value})


def test_a_terrains_defence_may_have_a_fraction():
    provinces = Game("crowns", settings={"arms.defence.hills": 12.5}).run(1).provinces
    assert provinces["satholm"].modifier_terms["defence"]["hills"] == 12
