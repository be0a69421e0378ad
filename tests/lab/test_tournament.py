from collections import Counter

import pytest

from helpers import chain
from realpolitik import Game, ScenarioError, lab
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.studies.tournament import Field
from realpolitik.lab.workers.setups import Setup

AIS = """
local settings = mod.settings { luck = 0.5, breaks = 0 }
mod.ai("miner", {
  bonuses = { money_increase = 2 },
  turn = function(me)
    assert(me:roll("breaks") >= settings.breaks, "a cave-in")
    if me.personality ~= "lazy" then me:build(me.capital, "mine") end
  end,
})
mod.ai("gambler", {
  turn = function(me)
    if me:roll("luck") < settings.luck then me:build(me.capital, "mine") end
  end,
})
"""


@pytest.fixture
def table(write):
    def table(seats=4, **more):
        scenario = chain(*((f"p{n}", f"l{n}", 0) for n in range(seats)), turns=1, **more)
        # A mine then scores at once.
        scenario["rules"]["score_turns"] = 0
        for province in scenario["provinces"].values():
            province["richness"] = 2
        return Blueprint.open(write("table.toml", scenario), mods=[write("ais.lua", AIS)])

    return table


@pytest.mark.parametrize(("seats", "entrants"), [(6, 3), (5, 2), (2, 3)])
def test_each_entrant_has_every_seat_once_in_each_seed(table, seats, entrants):
    field = Field(Setup(table(seats)), ["miner", "gambler", "idle"][:entrants], [1])
    deals = set()
    for seed in range(20):
        games = [field.seated(seed, rotation) for rotation in range(entrants)]
        taken = Counter((land, it.name) for game in games for land, it in game.items())
        assert len(taken) == seats * entrants and set(taken.values()) == {1}
        held = [sum(it is entry for it in games[0].values()) for entry in field.entries]
        assert max(held) - min(held) <= 1
        deals.add(tuple(it.name for it in games[0].values()))
    assert len(deals) > entrants


def test_the_better_ai_wins(table, pool):
    result = lab.tournament(table(), ["miner", "idle"], seeds="1..10", executor=pool)
    miner, idle = result.ais["miner"], result.ais["idle"]
    assert (result.games, miner.wins, miner.share, idle.share) == (20, 20, 1, 0)
    # Ten seeds are ten samples: twenty would give a bound above 0.8.
    assert 0.6 < miner.interval.low < 0.75
    assert (miner.against["idle"].share, idle.against["miner"].share) == (1, 0)
    assert (miner.bonuses["money_increase"], idle.bonuses["money_increase"]) == (2, 1)
    assert miner.seconds_per_turn >= 0 and miner.score.mean == idle.score.mean + 1


def test_a_tie_is_split_and_settings_reach_only_their_entrant(table, pool):
    entrants = ["miner", "miner", "miner:personality=lazy"]
    result = lab.tournament(table(3), entrants, seeds="1..4", executor=pool)
    assert {name: it.wins for name, it in result.ais.items()} == {
        "miner": 6,
        "miner#2": 6,
        "miner:personality=lazy": 0,
    }
    assert result.ais["miner"].against["miner#2"].share == 0.5


def test_a_favoured_seat_favours_no_entrant(table, pool):
    uneven = table(2).amend(settings={"provinces.p0.richness": 9})
    result = lab.tournament(uneven, ["miner", "idle"], seeds="1..4", executor=pool)
    assert (result.seats["l0"].share, result.ais["idle"].share) == (1, 0.5)


def test_the_player_keeps_its_seat(table, pool):
    result = lab.tournament(table(player="l0"), ["miner", "idle"], seeds=1, executor=pool)
    assert list(result.seats) == ["l1", "l2", "l3"]


def test_a_game_goes_to_the_winner_that_run_names(pool):
    result = lab.tournament("duel", ["classic"], seeds="1..10", executor=pool)
    winners = Counter(Game("duel", seed=seed).run().winner for seed in range(1, 11))
    assert result.seats["aria"].hits == winners["aria"] + winners[None] / 2


@pytest.mark.claims
def test_with_one_ai_in_every_seat_no_seat_is_favoured(pool):
    result = lab.tournament("arena", ["classic"], seeds="1..90", turns=20, executor=pool)
    chi_square = sum((it.hits - 15) ** 2 / 15 for it in result.seats.values())
    # With 5 degrees of freedom, fair seats pass this in 1 run of 1,000.
    assert len(result.seats) == 6 and chi_square < 20.5


def test_the_sequential_test_stops_once_it_is_clear(table, pool):
    options = {"sequential": True, "executor": pool}
    clear = lab.tournament(table(2), ["gambler", "miner"], seeds="1..200", **options)
    assert clear.best == "miner" and clear.runs < 50
    even = lab.tournament(table(2), ["gambler", "gambler"], seeds="1..30", **options)
    assert (even.best, even.runs) == (None, 30)


def test_a_setting_of_the_mod_holds_for_the_game(table, pool):
    result = lab.tournament(table(2), ["gambler:luck=0", "idle"], seeds="1..5", executor=pool)
    assert result.ais["idle"].share == 0.5


def test_a_seed_that_loses_a_game_is_left_out_whole(table, pool):
    result = lab.tournament(table(2), ["miner:breaks=0.2", "idle"], seeds="1..15", executor=pool)
    lost = {failure.seed for failure in result.failures}
    assert lost and result.games == 2 * (15 - len(lost))
    assert "--ai l0=" in result.failures[0].command


@pytest.mark.parametrize(
    ("entrants", "complaint"),
    [
        (["minr", "idle"], "entrant minr: .*did you mean 'miner'"),
        (["miner:lazy", "idle"], "KEY=VALUE"),
        (["miner:luk=1", "idle"], "did you mean 'ais.luck'"),
        (["gambler:luck=1", "gambler"], "differ in ais.luck"),
        ([], "name the AIs"),
    ],
)
def test_bad_entrants(table, entrants, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        lab.tournament(table(), entrants)


def test_the_command(cli, cli_json):
    words = ("tournament", "duel", "classic", "idle", "--seeds", "1..3", "--turns", 30)
    found = cli_json(*words)
    assert found["games"] == sum(it["wins"] for it in found["ais"].values()) == 6
    assert found["ais"]["classic"].keys() >= {"wins", "share", "interval"}
    text = cli(*words).stdout
    assert "money_increase 1.5" in text and " ms" in text and "Head to head" in text
