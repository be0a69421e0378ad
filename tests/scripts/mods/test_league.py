import pytest

from helpers import of_type, star
from realpolitik import Game, OrderRefused
from realpolitik.rules import laws
from realpolitik.support import bundled

MEMBERS = ("victim", "north", "south", "west")


def attacked(start, ai="idle", members=MEMBERS, army=1000):
    """A land attacks one of its four neighbours in turn 1. Only the other three have the AI."""
    scenario = star(("centre", "bully", army), *((id, id, 1000) for id in MEMBERS))
    scenario["rules"]["base_income"] = 100
    for id in members:
        scenario["lands"][id]["fields"] = {"league": True, "league_changed": 0}
    ais = dict.fromkeys(MEMBERS[1:], ai)
    orders = ["1 bully declare_war other=victim"]
    return start(scenario, mods=["league"], ai=ais, orders=orders).run(1)


def vote(game, decision, **options):
    for land, option in options.items():
        game.order(land, "decide", decision=decision, option=option)
    return game


def sanctioned(start):
    game = vote(attacked(start), "league_sanctions", **dict.fromkeys(MEMBERS, "yes"))
    return game.run(4)


def test_a_land_joins_pays_dues_and_cannot_leave_at_once(start):
    game = attacked(start, members=())
    assert not game.decisions
    game.order("north", "join_league")
    assert game.lands["north"].modifier_terms["income"] == {"dues to the League": -2}
    with pytest.raises(OrderRefused, match="until turn 22"):
        game.order("north", "leave_league")
    game.run(20).order("north", "leave_league")
    assert game.lands["north"].modifiers["income"] == 0


def test_sanctions_cost_the_aggressor_income_and_its_deals_with_members(start):
    game = sanctioned(start)
    assert game.lands["bully"].modifiers["income"] == -of_type(game, "sanctions_imposed")[0].percent
    assert "sanctions" in game.refusal("bully", "offer", other="north", kind="deal", gold=5)
    assert game.run(20).can("bully", "offer", other="north", kind="deal", gold=5)


def test_a_vote_that_fails_changes_nothing(start):
    game = vote(attacked(start), "league_sanctions", victim="yes", north="yes").run(8)
    assert [event.option for event in of_type(game, "vote_ended")] == ["no"]
    assert not game.lands["bully"].modifiers["income"]


def test_those_who_vote_for_war_enter_the_one_war(start):
    game = vote(sanctioned(start), "league_war", north="yes", south="yes", west="no")
    [war] = game.wars
    assert (war.attackers, war.defenders) == (("bully",), ("victim", "north", "south"))
    assert laws.breaches(game.run(1).world) == []


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize(("army", "answer"), [(1000, "yes"), (10**6, "no")])
def test_each_ai_votes_for_sanctions_and_for_a_war_that_can_be_won(start, ai, army, answer):
    game = attacked(start, ai, army=army).run(9)
    ended = [(event.decision, event.option) for event in of_type(game, "vote_ended")]
    assert ended[:2] == [("league_sanctions", "yes"), ("league_war", answer)]


def test_a_save_in_mid_vote_resumes_as_the_unbroken_game(start, tmp_path):
    game = attacked(start, "strategist")
    assert game.decisions and len(game.decisions) < len(MEMBERS)
    game.save(tmp_path / "vote.json")
    assert Game.load(tmp_path / "vote.json").run(12).hash == game.run(12).hash


@pytest.mark.claims
@pytest.mark.parametrize("ai", bundled.ais())
def test_aggression_is_rarer_and_dearer(ai):
    def play(mods):
        games = (Game("europe", ai=ai, seed=seed, mods=mods).run(60) for seed in (1001, 1002))
        return [(event.type, event.kind) for game in games for event in game.events]

    def wars(events):
        return sum(events.count(("war_declared", kind)) for kind in (None, "claim", "ultimatum"))

    without, with_league = play([]), play(["league"])
    assert wars(with_league) < wars(without) and ("sanctions_imposed", None) in with_league
