"""Mods that nothing was built for, each a page of Lua, played by every AI."""

from pathlib import Path

import pytest

from realpolitik import Game
from realpolitik.rules import laws
from realpolitik.support import bundled

FOLDER = Path(__file__).parent / "unforeseen"
OUTCOMES = {
    "emperor": 'happened("emperor_elected") and happened("vote_ended").answer ~= "{favourite}"',
    "loans": 'happened("decision_made", { decision = "repayment" })',
    "moonshot": 'happened("game_finished")',
    "mutiny": 'happened("decision_made", { decision = "coup" })',
}


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("name", OUTCOMES)
def test_every_ai_plays_it_and_a_fork_goes_on_alike(name, ai):
    game = Game("arena", mods=[FOLDER / f"{name}.lua"], ai=ai, settings={"lands.*.gold": 2000})
    fork = game.run(3).fork()
    while game.turn < 60 and not (game.over or game.holds(OUTCOMES[name])):
        game.run(1)
    assert game.holds(OUTCOMES[name]) and laws.breaches(game.world) == []
    assert fork.run(game.turn - 3).hash == game.hash
