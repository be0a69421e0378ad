import pytest

from realpolitik import Game, GameWarning
from realpolitik.lab.unused_ais import warn_of_unused_ais


def test_a_mod_whose_ai_no_land_uses_gets_a_warning():
    with pytest.warns(GameWarning, match="no land uses the AI hawk .* --ai LAND=hawk"):
        warn_of_unused_ais(Game("duel", mods=["hawk"]))


def test_there_is_none_if_a_variant_uses_it_or_it_came_with_a_save(recwarn):
    idle = Game("duel", mods=["hawk", "plague", "utility"])
    warn_of_unused_ais(idle, idle.fork(ai={"aria": "hawk"}))
    warn_of_unused_ais(idle.run(1).fork())
    assert not recwarn
