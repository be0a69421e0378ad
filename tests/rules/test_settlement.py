"""The fair settlement, on maps that are drawn as text."""

import random

import networkx as nx
import pytest

from helpers import STILL, of_type, relations
from realpolitik.game.sentences import sentence
from realpolitik.rules import laws
from realpolitik.rules.diplomacy import settlement
from realpolitik.rules.war import occupation


@pytest.fixture
def war(start):
    """A letter is a province of that land, and a capital letter is its capital.

    `held` is the same map, with the occupier's letter where there is one. The first land of
    each side leads it. A province is named by its row and its column.
    """

    def war(own, held, attackers, defenders, claims=None, rules=None):
        rows, provinces, lands = own.split(), {}, {}
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                beside = [f"p{y}{x - 1}"] * bool(x) + [f"p{y - 1}{x}"] * bool(y)
                provinces[f"p{y}{x}"] = {"owner": letter.lower(), "richness": 10, "borders": beside}
                if letter.isupper():
                    lands[letter.lower()] = {"ai": "idle", "capital": f"p{y}{x}", "gold": 1000}
        for province, claimant in (claims or {}).items():
            provinces[province]["claims"] = [claimant]
        followers = [(side[0], land) for side in (attackers, defenders) for land in side[1:]]
        bonds = relations(
            war=f"{attackers[0]}-{defenders[0]}", alliance=" ".join(map("-".join, followers))
        )
        scenario = {"lands": lands, "provinces": provinces, "relations": bonds}
        game = start(scenario | {"rules": STILL | (rules or {})})
        for leader, land in followers:
            agree(game, leader, land, "join_war")
        world = game.world
        for id, holder in zip(provinces, "".join(held.split()), strict=True):
            if holder != ".":
                occupation.take(world, world.province_by_id[id], world.land_by_id[holder], None)
        return game

    return war


def agree(game, land, other, kind="peace", **terms):
    game.order(land, "offer", other=other, kind=kind, **terms)
    game.order(other, "accept", other=land, kind=kind)
    assert laws.breaches(game.world) == []
    return game


def drawn(game):
    rows = {}
    for id, province in game.provinces.items():
        rows[id[1]] = rows.get(id[1], "") + province.owner
    return " ".join(rows.values())


def test_each_winner_gets_its_own_land_back_and_a_piece_that_joins_it(war):
    game = war("AxxxxB axxXxb axxxxb", ".a..b. .a..b. x.....", "ab", "x")
    agree(game, "a", "x", share=100)
    assert [row[0] + row[-1] for row in drawn(game).split()] == ["ab"] * 3
    assert [drawn(game).count(land) - 3 for land in "ab"] in ([2, 1], [1, 2], [1, 1])
    assert all("a" not in row[2:] and "b" not in row[:4] for row in drawn(game).split())


def test_claims_come_first_and_each_share_has_its_reason(war):
    game = war("AxxXxB", ".aa...", "ab", "x", claims={"p04": "b"}, rules={"cession_share": 50})
    assert drawn(agree(game, "x", "a", share=100)) == "aaxxbb"
    reasons = [
        event.reason for event in of_type(game, "province_captured") if event.kind == "ceded"
    ]
    assert reasons == [
        "B claims it",
        "A has earned 100% of the spoils, with 100% of the ground taken and 0% of the losses",
    ]
    assert "(X to cede P04 to B, P01 to A; X to pay" in sentence(
        game, of_type(game, "peace_made")[0]
    )
    alarm = 'land("%s").reputation_terms.conquest ~= nil'
    assert [game.holds(alarm % land) for land in "ab"] == [True, False]
    assert game.provinces["p01"].claims == ["x"]


def test_a_helper_that_adjoins_nothing_is_paid_in_gold_and_only_by_whom_it_fought(war):
    game = war("BAxxXyY", "..bb...", "ab", "xy")
    assert drawn(agree(game, "a", "x", share=100)) == "baxxxyy"
    assert [(paid.land, paid.other) for paid in of_type(game, "indemnity_paid")] == [("x", "b")]


def test_gains_from_one_loser_give_no_way_into_the_next(war):
    game = war("Axyyy aXyyY", ".aaa. ..aa.", "a", "xy")
    assert drawn(agree(game, "a", "x", share=100)) == "aayyy axyyy"


def test_a_winner_does_not_reach_round_a_province_that_is_too_rich_to_take(war):
    game = war("Axxxxx axxxxX", "...aaa ......", "a", "x")
    game.world.change(game.world.province_by_id["p11"], richness=100)
    assert drawn(agree(game, "a", "x", share=100)).split()[0] == "aaxxxx"


def test_a_small_land_is_annexed_by_the_same_shares(war):
    game = war("BAxXyY", "..bb..", "ab", "xy")
    assert drawn(agree(game, "a", "x", share=100).run(1)) == "baaayy"
    assert not game.lands["x"].alive


def test_a_large_land_that_is_wholly_occupied_cedes_its_share_and_submits(war):
    game = war("Axxxxx axxxxX", ".aaaaa .aaaaa", "a", "x").run(1)
    assert (drawn(game), game.lands["x"].overlord) == ("aaaxxx aaaxxx", "a")


def test_a_share_is_a_percent_of_the_winners_due(war):
    games = [war("AxxxxxxxxX", ".aaaa.....", "a", "x", rules={"cession_share": 50}) for _ in "123"]
    taken = [drawn(agree(g, "a", "x", share=s)) for g, s in zip(games, (0, 50, 100), strict=True)]
    assert [it.count("a") - 1 for it in taken] == [0, 2, 4]


def test_a_winner_that_is_left_short_remembers_it(war):
    for terms, is_aggrieved in (({"provinces": ["p01"]}, True), ({"share": 100}, False)):
        game = agree(war("AxxXxxB", ".a...b.", "ab", "x"), "a", "x", **terms)
        assert ("denied_my_due" in game.lands["b"].opinions.get("a", {})) == is_aggrieved
        assert bool(of_type(game, "share_denied")) == is_aggrieved


def test_named_provinces_go_to_their_occupier_unless_another_is_named(war):
    own, held = "AxxXyYyB", ".a....b."
    assert (
        drawn(agree(war(own, held, "ab", "xy"), "a", "x", provinces=["p01", "p06"])) == "aaxxyybb"
    )
    game = war(own, held, "ab", "xy")
    assert "only what is occupied" in game.refusal(
        "x", "offer", other="a", kind="peace", provinces=["p04"]
    )
    assert drawn(agree(game, "a", "x", provinces=["p02"], to="b")) == "axbxyyyb"


def test_lua_reads_the_same_clauses_before_and_after_the_offer(war):
    game = war("AxxXxB", ".a....", "ab", "x")
    game.order("a", "offer", other="x", kind="peace", share=100)
    read = "(function(c) return { c.kind, c.giver, c.taker, c.province } end)(%s[1])"
    for clauses in ('land("x"):clauses("a", { share = 100 })', 'land("x").offers[1].clauses'):
        assert game.evaluate(read % clauses) == ["province", "x", "a", "p01"]
    assert game.evaluate('select(2, land("a"):clauses("x", { share = 900 }))').startswith("share")


def test_drafted_gold_is_paid_as_far_as_the_treasury_goes(war):
    game = war("BAxxXyY", "..bb...", "ab", "xy")
    game.order("a", "offer", other="x", kind="peace", share=100)
    game.order("x", "gift", other="y", gold=990)
    game.order("x", "accept", other="a", kind="peace")
    assert (game.lands["x"].gold, game.lands["b"].gold) == (0, 1010)


def pieces(game, land):
    return nx.number_connected_components(game.graph.subgraph(game.lands[land].provinces))


@pytest.mark.parametrize("seed", range(25))
def test_whatever_is_occupied_both_sides_draft_alike_and_every_land_stays_in_one_piece(war, seed):
    dice, own = random.Random(seed), "AaaxxxXx aaaxxxxx aaaxxxxx bbbyyyyy bbbyyyyy BbbyyyyY"
    odds = {"a": dice.random() / 2, "x": dice.random()}

    def holder(letter):
        side, foes = ("a", "xy") if letter in "ab" else ("x", "ab")
        return dice.choice(foes) if letter.islower() and dice.random() < odds[side] else "."

    game = war(own, "".join(holder(letter) for letter in own.replace(" ", "")), "ab", "xy")
    a, x = (game.world.land_by_id[id] for id in "ax")
    clauses = settlement.draft(game.world, a, x)
    assert clauses == settlement.draft(game.world, x, a)
    assert len({clause.giver in "ab" for clause in clauses}) <= 1
    agree(game, "a", "x", share=100)
    assert [pieces(game, land) for land in "abxy"] == [1] * 4
    assert all(drawn(game).count(land) >= 0.6 * own.lower().count(land) for land in "abxy")
