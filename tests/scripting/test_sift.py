import pytest

from realpolitik import Game, Limits, ScenarioError

RANGES = [(0, 0.0001), (0.1, 0.25), (0.2, 0.3), (0.5, 0.5), (0.6251, 0.63), (0.9, 1)]
SIEVE = f"world.sieve {{ {', '.join(f'{{ {low}, {high} }}' for low, high in RANGES)} }}"


@pytest.fixture(scope="module")
def game():
    return Game("europe", ai="idle", limits=Limits(instructions=1_000_000)).run(1)


def test_sifting_gives_the_rolls_in_the_ranges_for_each_other_land_once(game):
    for land in game.lands:
        me = f'land("{land}")'
        rolls = zip(game.lands, game.evaluate(f'{me}:rolls("x", world.lands)'), strict=True)
        wanted = [
            (other, roll)
            for other, roll in rolls
            if other != land and any(low <= roll < high for low, high in RANGES)
        ]
        lists = "{ world.lands[1] }, {}, world.lands, world.living"
        sifted = game.evaluate(f'{{ {me}:sift("x", {SIEVE}, {lists}) }}')
        assert list(zip(*sifted, strict=True)) == wanted


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("{ { 0, 1 } }, world.lands", "must be one from world.sieve, not a table"),
        ("world.sieve { { 0.5, 0.2 } }", "must run upward between 0 and 1, not from 0.5 to 0.2"),
        ("world.sieve { 0, 1 }", "a range must be a table, not the number 0"),
        (f"{SIEVE}, world.provinces", "must be plain lists of lands, not the province"),
        (f"{SIEVE}, world.lands[1]", "must be plain lists of lands, not the land"),
        (f"{SIEVE}, nil", "must be plain lists of lands, not nil"),
        (
            f"{SIEVE}, setmetatable({{}}, {{ __len = function() while true do end end }})",
            "must be plain lists of lands, not a table",
        ),
        (
            f"{SIEVE}, table.unpack((function() local lists = {{}} "
            "for at = 1, 2000 do lists[at] = world.lands end return lists end)())",
            "limit instructions",
        ),
    ],
)
def test_a_bad_sifting_is_an_error_and_the_next_one_works(game, arguments, message):
    with pytest.raises(ScenarioError, match=message):
        game.evaluate(f'world.lands[1]:sift("x", {arguments})')
    everyone = 'world.lands[1]:sift("x", world.sieve { { 0, 1 } }, world.lands)'
    assert game.evaluate(f"#{everyone}") == len(game.lands) - 1
