"""Chains, crises, notice and deals."""

import pytest

from helpers import of_type
from realpolitik.game.sentences import sentence


def call(game, land, helper, enemy):
    game.order(land, "offer", other=helper, kind="join_war", enemy=enemy)
    return game.offers[-1]


def test_a_war_spreads_along_a_chain_of_alliances(among):
    game = among("absrgf", alliance="s-r a-g r-f")
    game.order("a", "declare_war", other="s")
    for land, helper, enemy, is_binding in (
        ("s", "r", "a", 1),
        ("a", "g", "r", 0),
        ("r", "f", "g", 1),
    ):
        assert call(game, land, helper, enemy).binding == is_binding
        game = game.fork()
        game.order(helper, "accept", other=land, kind="join_war")
    assert (game.wars[0].attackers, game.wars[0].defenders) == (("a", "g"), ("s", "f", "r"))


def test_an_ally_may_stay_out_of_an_aggression_and_is_not_asked_again_at_once(among):
    game = among(alliance="a-c")
    game.order("a", "declare_war", other="b")
    call(game, "a", "c", "b")
    game.order("c", "refuse", other="a", kind="join_war")
    assert (game.relation("a", "c"), game.lands["c"].reputation) == ("alliance", 0)
    assert "again until" in game.refusal("a", "offer", other="c", kind="join_war", enemy="b")


@pytest.fixture
def crisis(among):
    game = among()
    game.order("a", "demand", other="b", kind="cede_province", province="b2")
    game.order("c", "back", other="b", enemy="a")
    return game.fork()


def test_a_backer_is_called_and_failing_breaks_its_word(crisis):
    assert crisis.evaluate('land("b"):backers("a")') == ["c"]
    crisis.run(5).order("a", "declare_war", other="b")
    assert [(it.other, it.binding) for it in crisis.offers] == [("c", True)]
    crisis.order("c", "refuse", other="b", kind="join_war")
    assert crisis.lands["c"].reputation == -30


@pytest.mark.parametrize("at_once", [True, False])
def test_backing_down_or_never_acting_costs_face(crisis, at_once):
    if at_once:
        crisis.order("a", "back_down", other="b")
    assert len(of_type(crisis.run(15), "ultimatum_withdrawn")) == 1
    assert crisis.holds(
        'land("a").reputation_terms.backed_down < 0 and #land("b"):backers("a") == 0'
    )


def test_demands_have_a_cooldown_and_count_as_aggression(crisis):
    assert crisis.lands["a"].reputation == -15
    assert "until turn 11" in crisis.refusal("a", "demand", other="c", kind="submit")


@pytest.mark.parametrize(
    ("other", "gold", "ground"), [("b", 50, "ultimatum"), ("b", 10**9, None), ("c", 50, None)]
)
def test_a_demand_that_cannot_be_met_or_carried_out_gives_no_ground(among, other, gold, ground):
    game = among()
    game.order("a", "demand", other=other, kind="pay_gold", gold=gold)
    game.order(other, "refuse", other="a", kind="ultimatum")
    assert game.evaluate(f'land("a"):has_ground("{other}")') == ground


@pytest.mark.parametrize(("gold", "relation"), [(1, "neutral"), (100, "truce")])
def test_a_token_demand_buys_no_truce(among, gold, relation):
    game = among()
    game.order("a", "demand", other="b", kind="pay_gold", gold=gold)
    game.order("b", "comply", other="a")
    assert game.relation("a", "b") == relation


@pytest.mark.parametrize(("pairs", "last"), [({}, 6), ({"pact": "a-b"}, 30)])
def test_leaving_an_alliance_takes_notice_and_escapes_no_pact(among, pairs, last):
    game = among(**pairs)
    game.order("a", "offer", other="b", kind="alliance")
    game.order("b", "accept", other="a", kind="alliance")
    game = game.fork()
    game.order("a", "end_alliance", other="b")
    assert not game.run(last - 1).can("a", "declare_war", other="b")
    assert game.run(1).can("a", "declare_war", other="b")


def test_attacking_just_after_withdrawing_a_guarantee_is_a_broken_word(among):
    game = among(rules={"guarantee_share": 100})
    for order in ("guarantee", "end_guarantee", "declare_war"):
        game.order("a", order, other="b")
    assert game.holds('land("a").reputation_terms.broken_word == -30')


def test_any_offer_carries_terms_and_a_counter_offer_invites_an_answer(among):
    game = among()
    game.order("a", "offer", other="b", kind="pact", provinces=["b1", "a2"], message="Friends?")
    assert (
        sentence(game, game.events[-1])
        == 'A offers B a pact (B to cede B1; A to cede A2; "Friends?").'
    )
    game.order("b", "refuse", other="a", kind="pact", reason="too dear")
    assert not game.can("a", "offer", other="b", kind="pact")
    game.order("b", "offer", other="a", kind="pact", gold=90)
    assert game.holds('land("a").offers[1].is_counter')
    game.order("a", "offer", other="b", kind="pact", gold=40, payer="a", provinces=["b1"])
    game = game.fork()
    game.order("b", "accept", other="a", kind="pact")
    assert (game.relation("a", "b"), game.lands["b"].gold, game.provinces["b1"].owner) == (
        "pact",
        140,
        "a",
    )


def test_a_deal_has_only_terms(among):
    game = among()
    assert "needs 'gold', 'provinces'," in game.refusal("a", "offer", other="b", kind="deal")
    game.order("a", "offer", other="b", kind="deal", gold=10)
    game.order("b", "accept", other="a", kind="deal")
    assert sentence(game, game.events[-1]) == "A and B strike a deal (B to pay 10 gold)."


def test_a_call_that_asks_a_price_binds_nobody(among):
    game = among(alliance="b-c")
    game.order("a", "declare_war", other="b")
    game.order("b", "offer", other="c", kind="join_war", provinces=["c2"])
    game = game.fork()
    game.order("c", "refuse", other="b", kind="join_war")
    assert (game.relation("b", "c"), game.lands["c"].reputation) == ("alliance", 0)
    assert call(game, "b", "c", "a").binding


def test_an_offer_of_peace_lapses_once_its_maker_has_advanced(among):
    game = among(war="a-b", settings={"provinces.a2.army": 9000})
    game.order("a", "offer", other="b", kind="peace")
    game.order("a", "march", province="a2", to="b1", troops=9000)
    assert not game.run(1).can("b", "accept", other="a", kind="peace")
    assert game.can("a", "offer", other="b", kind="peace")


def test_a_land_gives_up_its_claim_to_what_it_sells(among):
    game = among()
    game.order("a", "offer", other="b", kind="deal", provinces=["a2"], gold=10)
    game.order("b", "accept", other="a", kind="deal")
    for it in (game, game.fork()):
        assert not it.provinces["a2"].claims
        assert not it.holds('land("a"):has_ground("b")')


def test_a_province_on_which_an_enemy_is_marching_is_not_for_sale(among):
    slow = {"provinces.b1.borders": [{"to": "a2", "turns": 3}]}
    game = among(war="a-b", settings=slow)
    game.order("b", "offer", other="c", kind="deal", provinces=["b1"], gold=10)
    assert game.can("c", "accept", other="b", kind="deal")
    game.order("a", "march", province="a2", to="b1", troops=1000)
    assert "A is marching on B1" in game.run(1).refusal("c", "accept", other="b", kind="deal")


def test_a_buyer_of_land_that_was_refused_may_bid_higher_at_once(among):
    game, terms = among(), {"other": "b", "kind": "deal", "provinces": ["b1"], "payer": "a"}
    game.order("a", "offer", gold=10, **terms)
    game.order("b", "refuse", other="a", kind="deal")
    assert [game.can("a", "offer", gold=gold, **terms) for gold in (10, 11)] == [False, True]


@pytest.mark.parametrize(("secret", "reputation"), [("false", -30), ("true", 0)])
def test_ending_a_treaty_is_a_broken_word_unless_it_was_secret(among, secret, reputation):
    game = among(lua=f'mod.treaty("plot", {{ secret = {secret} }})')
    game.order("a", "offer", other="b", kind="plot")
    game.order("b", "accept", other="a", kind="plot")
    game.order("a", "end_treaty", other="b", kind="plot")
    assert game.lands["a"].reputation == reputation
