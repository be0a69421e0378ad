from helpers import command
from realpolitik import Game


def test_a_session_steps_looks_orders_and_saves(tmp_path):
    typed = """\
world.turn
step 13
land("borea").memory.ultimatum
function worth(it)
  return it.gold > 0, it.provinces
end
worth(land "calder")
land("borea").gold = 0
order aria comply other=borea
step()
relation("aria", "borea")
save game.json
quit
world.turn
"""
    done = command("console", "ultimatum", input=typed, cwd=tmp_path)
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[0], lines[-1]) == (0, "0", '"truce"')
    assert (
        '{ deadline = 16, kind = "reduce_army", province = province("westmark"), troops = 5000 }'
        in lines
    )
    assert 'true    { province("caldmoor") }' in lines
    assert "read-only" in done.stderr
    assert Game.load(tmp_path / "game.json").turn == 14
