"""No AI gives up its land, by any kind of offer, on terms that it would refuse as a deal."""

import random

import pytest

from helpers import of_type, relations
from realpolitik.support import bundled

KINDS = ["pact", "alliance", "join_war", "submission", "league"]
LEAGUE = 'mod.treaty("league", { turns = 10, worth = function() return 100000 end })'
#: It could not want any treaty more.
EAGER = """for _, decision in ipairs { "pact", "alliance", "join_war", "submission", "peace" } do
  require("toolkit.motives").add(decision, "eagerness", 5000, function() return true end)
end
require("toolkit.motives").add("war", "meekness", -5000, function() return true end)"""


def market(dice, ai):
    """The seller has a row of provinces, each beside one of the buyer's. `foe` is out of reach."""
    provinces = {"isle": {"owner": "foe", "army": 1000}}
    for at in range(8):
        for land in ("seller", "buyer"):
            provinces[f"{land}{at}"] = {
                "owner": land,
                "richness": dice.randint(1, 9) * (20 if (land, at) == ("seller", 0) else 1),
                "population": 100_000,
                "army": 2000,
                "borders": [f"{land}{at - 1}"] * (at > 0) + [f"seller{at}"] * (land == "buyer"),
            }
    lands = {
        "seller": {"ai": ai, "capital": "seller0", "gold": dice.choice([0, 0, 300, 9000])},
        "buyer": {"ai": "idle", "capital": "buyer0", "gold": 10**6},
        "foe": {"ai": "idle"},
    }
    return {"turns": 200, "rules": {"offer_turns": 1}, "lands": lands, "provinces": provinces}


def package(dice):
    """Some of the seller's provinces, for gold and perhaps as many of the buyer's."""
    places = dice.sample(range(1, 8), dice.choice([1, 1, 1, 2, 7]))
    swapped = [f"buyer{at}" for at in places] * (dice.random() < 0.3)
    provinces = ",".join([f"seller{at}" for at in places] + swapped)
    return f"provinces={provinces} payer=buyer gold={dice.choice([30, 300, 1500, 6000, 10**6])}"


def sells(start, scenario, kind, terms, among=None):
    """`among` is the kind of offer that says how the two lands stand, if not this one."""
    bond = {"join_war": {"alliance": "buyer-seller"}, "peace": {"war": "buyer-seller"}}
    scenario = scenario | {"relations": relations(**bond.get(among or kind, {}))}
    orders = ["1 foe declare_war other=buyer"] * (kind == "join_war")
    orders.append(f"1 buyer offer other=seller kind={kind} {terms}")
    game = start(scenario, f"{LEAGUE} {EAGER}", orders=orders).run(2)
    assert of_type(game, "offer_made")[0].kind == kind
    return any(
        province.sovereign != "seller"
        for id, province in game.provinces.items()
        if id.startswith("seller")
    )


@pytest.mark.parametrize("ai", bundled.ais())
def test_what_it_refuses_as_a_deal_it_refuses_in_any_offer(start, ai):
    dice, deals = random.Random(1), []
    for _ in range(24):
        scenario, terms = market(dice, ai), package(dice)
        deals.append(sells(start, scenario, "deal", terms))
        if not deals[-1]:
            for kind in ("peace", *dice.sample(KINDS, 2)):
                # An ally could not take back what it gives in a swap, which makes it worth more.
                is_fair = kind == "join_war" and sells(start, scenario, "deal", terms, among=kind)
                assert is_fair or not sells(start, scenario, kind, terms), (kind, terms)
    assert 2 <= sum(deals) <= 12


@pytest.mark.parametrize("ai", bundled.ais())
def test_a_raid_does_not_put_the_rest_of_its_land_up_for_sale(start, ai):
    def ceded(provinces):
        scenario = market(random.Random(1), ai) | {"relations": relations(war="buyer-seller")}
        scenario["provinces"]["buyer7"]["army"] = 10**6
        offer = f"3 buyer offer other=seller kind=peace provinces={provinces} payer=buyer gold=6000"
        orders = ["1 buyer march province=buyer7 to=seller7 troops=1000000", offer]
        game = start(scenario, EAGER, orders=orders).run(4)
        return sum(event.kind == "ceded" for event in of_type(game, "province_captured"))

    assert ceded("seller7") == 1
    assert ceded(",".join(f"seller{at}" for at in range(1, 8))) == 0
