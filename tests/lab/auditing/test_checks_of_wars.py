"""The checks of sides, settlements, fronts and prices. Each with its fault, and without."""

import pytest

from helpers import chain, relations

#: Lands that have this AI are judged, and do only what they are ordered to.
OBEDIENT = 'mod.ai("obedient", { turn = function() end })'


@pytest.fixture
def found(audit):
    def found(check, scenario, *orders, lua=""):
        findings = audit(scenario, OBEDIENT + lua, orders=orders)
        return [example.text for example in findings[check].examples]

    return found


@pytest.fixture(params=[True, False], ids=["faulty", "sound"])
def is_faulty(request):
    return request.param


def row(*entries, turns=12, gold=1000, **more):
    """Each entry is a province, such as `a1`, with its troops. Its letter is its land."""
    scenario = chain(
        *((id, id[0], troops) for id, troops in entries), ai="obedient", turns=turns, **more
    )
    for province in scenario["provinces"].values():
        province["richness"] = 4
    for land in scenario["lands"].values():
        land["gold"] = gold
    return scenario


def joining(turn, helper, ally):
    return (
        f"{turn} {ally} offer other={helper} kind=join_war",
        f"{turn} {helper} accept other={ally} kind=join_war",
    )


def peace(turn, land, other, terms=""):
    return (
        f"{turn} {land} offer other={other} kind=peace {terms}",
        f"{turn} {other} accept other={land} kind=peace",
    )


def two_against_two(**more):
    scenario = row(("c1", 100), ("a1", 100), ("b1", 500), ("d1", 100), **more)
    scenario["relations"] = relations(alliance="a-c b-d")
    return scenario, ("1 a declare_war other=b", *joining(1, "c", "a"), *joining(1, "d", "b"))


def test_half_a_war(found, is_faulty):
    scenario = row(("c1", 0), ("a1", 0), ("b1", 0), ("d1", 0))
    scenario["relations"] = relations(alliance="a-c b-d", pact="a-d" if is_faulty else "")
    orders = ("1 a declare_war other=b", *joining(1, "c", "a"))
    orders += ("2 b offer other=d kind=join_war enemy=c", "2 d accept other=b kind=join_war")
    told = ["D joined the war against C, but has a pact with A, which leads that side."]
    assert found("half_a_war", scenario, *orders) == told * is_faulty


def won_by_allies():
    """`a` leads, and its ally `c` occupies two provinces of `b`."""
    entries = (("a1", 100), ("c2", 0), ("c1", 900), ("b3", 0), ("b2", 0), ("b1", 0), ("b0", 0))
    scenario = row(*entries, relations=relations(alliance="a-c"))
    scenario["lands"]["b"]["capital"] = "b0"
    marches = ("1 c march province=c1 to=b3 troops=900", "2 c march province=b3 to=b2 troops=900")
    return scenario, ("1 a declare_war other=b", *joining(1, "c", "a"), *marches)


def test_lost_victory(found, is_faulty):
    scenario, war = won_by_allies()
    terms = "provinces=a1" if is_faulty else "share=100"
    told = ["A's side won its war by 50, and left A destroyed or stripped."]
    assert found("lost_victory", scenario, *war, *peace(4, "a", "b", terms)) == told * is_faulty


def test_cheated_ally(found, is_faulty):
    scenario, war = won_by_allies()
    told = found(
        "cheated_ally", scenario, *war, *peace(4, "a", "b", "" if is_faulty else "share=100")
    )
    assert [text.partition(":")[0] for text in told] == [
        "A made a peace that cheated C"
    ] * is_faulty


def test_piecemeal_peace(found, is_faulty):
    scenario, war = two_against_two()
    separate = (*peace(2, "c", "b"), *peace(3, "d", "a")) if is_faulty else ()
    told = ["The war of A on B drew in 4 lands, and came apart in 2 separate peaces."]
    assert (
        found("piecemeal_peace", scenario, *war, *separate, *peace(4, "a", "b")) == told * is_faulty
    )


def test_swallowed(found, is_faulty):
    scenario = row(("a1", 0), *((f"b{at}", 0) for at in range(10)), relations=relations(war="a-b"))
    ceded = ",".join(f"b{at}" for at in range(9 if is_faulty else 3))
    told = ["A's peace took 9 provinces from B with no claim to them: 90% of its worth."]
    assert (
        found("swallowed", scenario, *peace(2, "a", "b", f"provinces={ceded}")) == told * is_faulty
    )


def test_unearned_indemnity(found, is_faulty):
    scenario = row(("a1", 10 if is_faulty else 900), ("b1", 900), relations=relations(war="a-b"))
    told = ["B paid A 500 gold for peace, with no battle between them and 900 troops against 10."]
    assert (
        found("unearned_indemnity", scenario, *peace(2, "a", "b", "gold=500")) == told * is_faulty
    )


def test_seesaw(found, is_faulty):
    scenario = row(("a1", 900), ("b2", 0), ("b1", 900), relations=relations(war="a-b"))
    blows = [("a", 1), ("b", 10), ("a", 50), ("b", 200)][: 4 if is_faulty else 3]
    orders = (
        f"{turn} {land} march province={land}1 to=b2 troops={troops}"
        for turn, (land, troops) in enumerate(blows, 1)
    )
    told = ["B2, which A took in turn 1, has changed hands 4 times in that war."]
    assert found("seesaw", scenario, *orders) == told * is_faulty


def test_stranded_army(found, is_faulty):
    scenario = row(("a1", 1000), ("b3", 0), ("b2", 0), ("b1", 0), relations=relations(war="a-b"))
    scenario["provinces"]["b4"] = {"owner": "b", "army": 10, "borders": ["b3"]}
    orders = ["1 a march province=a1 to=b3 troops=1000", "2 a march province=b3 to=b2 troops=1000"]
    orders += ["3 b march province=b4 to=b3 troops=10"] * is_faulty
    told = found("stranded_army", scenario, *orders)
    assert [text.endswith("in 3 turns, cut off in B2.") for text in told] == [True] * is_faulty


def sale(turn, gold):
    offer = f"{turn} b offer other=a kind=deal provinces=b2 gold={gold} payer=a"
    return offer, f"{turn} a accept other=b kind=deal"


def test_buying_what_an_army_is_about_to_take(found, is_faulty):
    scenario = row(("a1", 0), ("b2", 0), ("b1", 0), relations=relations(war="a-c"))
    scenario["lands"]["c"] = {"ai": "obedient"}
    scenario["provinces"]["c1"] = {"owner": "c", "army": 100, "borders": ["b2"]}
    blow = f"{2 if is_faulty else 9} c march province=c1 to=b2 troops=100"
    told = ["A bought B2 for 100 gold, and lost it to C in turn 2."]
    assert found("rash_purchase", scenario, *sale(1, 100), blow) == told * is_faulty


def test_buying_what_could_be_settled(found, is_faulty):
    scenario = row(("a1", 0), ("b2", 0), ("b1", 0))
    scenario["provinces"]["wild"] = {"richness": 4, "borders": ["a1"]}
    told = ["A bought B2 for 200 gold, when it could have settled Wild for 52."]
    assert found("rash_purchase", scenario, *sale(1, 200 if is_faulty else 60)) == told * is_faulty


def test_no_sum_makes_up_for_most_of_a_land(found, is_faulty):
    scenario = row(("a1", 0), *((f"b{at}", 0) for at in range(10)), gold=60_000)
    ceded = ",".join(f"b{at}" for at in range(9 if is_faulty else 2))
    bought = peace(1, "a", "b", f"provinces={ceded} gold=60000 payer=a")
    told = found("bad_bargain", scenario, "1 a declare_war other=b", *bought)
    assert any(text.startswith("B gave") for text in told) == is_faulty


def test_needless_coalition(found, is_faulty):
    scenario = row(("a1", 0), ("b1", 0), ("a2", 0), set={"lands.b.reputation": {"conquest": -90}})
    scenario["edits"] = [] if is_faulty else [{"turn": 1, "province": "a2", "owner": "b"}]
    assert len(found("needless_coalition", scenario, "1 a join_coalition other=b")) == is_faulty


def test_betrayed_ward(found, is_faulty):
    scenario = row(("a2", 0), ("a1", 0), ("b1", 100), ("c1", 0))
    scenario["lands"]["a"]["guarantees"] = ["c"] * is_faulty
    orders = ("1 b demand other=c kind=pay_gold gold=10", "1 a back other=b enemy=c")
    told = ["A took B's side against C, which it had promised to defend."]
    assert found("betrayed_ward", scenario, *orders) == told * is_faulty


def test_arming_a_threat(found, is_faulty):
    orders = ["1 b demand other=a kind=pay_gold gold=10"] * is_faulty
    orders += ["1 a offer other=b kind=deal gives=iron:5 gold=5", "1 b accept other=a kind=deal"]
    iron = ' mod.resource("iron", { start = 10 })'
    told = ["A sold iron to B, which was threatening it."]
    assert (
        found("arming_a_threat", row(("a1", 0), ("b1", 100)), *orders, lua=iron) == told * is_faulty
    )


def test_idle_gold(found, is_faulty):
    scenario = row(("a1", 0), ("b1", 0), turns=30, gold=0, set={"lands.a.gold": 500})
    orders = [] if is_faulty else ["12 a develop province=a1 levels=9"]
    assert len(found("idle_gold", scenario, *orders)) == is_faulty


def test_building_at_war(found, is_faulty):
    scenario, war = two_against_two()
    builder = "a" if is_faulty else "b"
    works = (
        f"3 {builder} develop province={builder}1 levels=4",
        f"3 {builder} build province={builder}1 building=mine",
    )
    told = [
        "A has built 5 mines, labs and improvements while outnumbered in a great war against B."
    ]
    assert found("building_at_war", scenario, *war, *works) == told * is_faulty
