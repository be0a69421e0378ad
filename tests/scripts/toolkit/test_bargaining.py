"""Prices, peace terms, threats, counter-offers and levies, on a small map."""

import re

import pytest

from helpers import of_type, relations

# a1 - a2 - b1 - b2 - b3 - b4 - sea - c1, and b5 hangs on b1. The capitals are a1, b4 and c1.
BORDERS = {"a2": "a1", "b1": "a2", "b5": "b1", "b2": "b1", "b3": "b2", "b4": "b3", "c1": "sea"}
OWNERS = {"a": "aria", "b": "borea", "c": "cyra"}

ANSWERING = """
mod.ai("answering", { turn = function(me)
  for _, offer in ipairs(me.offers) do
    if offer.kind == "peace" then
      bargain.answer_peace(me, offer, given.value)
    elseif offer.kind ~= "deal" then
      bargain.answer(me, offer, given.value)
    end
  end
  bargain.answer_deals(me)
  for _, demand in ipairs(me.ultimatums) do
    local gold, _, veto = threat.weigh(me, demand)
    if gold > 0 and not veto then
      me:comply(demand.land)
    else
      me:refuse(demand.land, "ultimatum", nil, veto)
    end
  end
end })
"""


def row(army=60_000, gold=5000, **more):
    provinces = {"sea": {"sea": True, "borders": ["b4"]}}
    for id in ("a1", *BORDERS):
        provinces[id] = {
            "owner": OWNERS[id[0]],
            "richness": 5,
            "population": 4_000_000 if id in ("a1", "b4") else 1_000_000,
            "army": army if id == "a2" else 1000,
            "borders": [BORDERS[id]] if id in BORDERS else [],
        }
    lands = {it: {"gold": gold if it == "aria" else 40} for it in OWNERS.values()}
    scenario = {"turns": 200, "rules": {"upkeep": 0}}
    return scenario | {"lands": lands, "provinces": provinces} | more


@pytest.fixture
def answered(game_with):
    """Borea answers with the toolkit, and Aria does as it is ordered."""

    def play(*orders, value=0, turns=3, ais=("borea",), **more):
        seats = dict.fromkeys(OWNERS.values(), "idle") | dict.fromkeys(ais, "answering")
        game = game_with(ANSWERING, row(**more), {"value": value}, ai=seats, orders=list(orders))
        return game.run(turns)

    return play


def refusals(game):
    return [it.reason for it in game.events if it.type in ("offer_refused", "ultimatum_refused")]


def counters(game):
    return [it for it in of_type(game, "offer_made") if it.land == "borea"]


@pytest.mark.parametrize(
    ("land", "province", "labels"),
    [
        ("borea", "b5", ["it is the homeland"]),
        ("borea", "b4", ["it is the capital", "it is the homeland"]),
        ("borea", "b1", ["it is the homeland", "what it would cut off"]),
        ("aria", "b1", ["another land claims it"]),
        ("aria", "b3", ["another land claims it", "it lies apart"]),
    ],
)
def test_a_price_is_the_sum_of_its_labelled_terms(one_turn, land, province, labels):
    body = f'return {{ price.of(world.land "{land}", world.province "{province}") }}'
    (gold, terms), _ = one_turn(body, row())
    assert [it["label"] for it in terms] == ["its worth", *labels]
    assert gold == sum(it["value"] for it in terms) > 0


@pytest.mark.parametrize("terms", ["provinces=b5", "gold=30 payer=borea"])
def test_terms_hidden_in_a_welcome_pact_are_refused_and_the_exchange_ends(answered, terms):
    order = f"1 aria offer other=borea kind=pact {terms}"
    game = answered(order, value=10_000, turns=9, ais=("aria", "borea"))
    assert refusals(game) == ["the terms ask too much"]
    assert len(of_type(game, "offer_made")) == 1
    assert game.provinces["b5"].owner == "borea"
    assert not of_type(game, "deal_made")


#: A land whose income is large beside its treasury has a use for gold.
NEEDY = {"set": {"provinces.b4.richness": 200}}


def asked(game):
    """The price that its last refusal names."""
    return int(re.fullmatch(r"it would take ([\d,]+) gold", refusals(game)[-1])[1].replace(",", ""))


def test_it_names_a_price_for_land_that_then_does_but_is_not_bound_by_it(answered):
    bid = "{} aria offer other=borea kind=deal provinces=b5 payer=aria gold={}"
    first = answered(bid.format(1, 10), **NEEDY)
    assert not counters(first)
    for gold, owner in [(asked(first), "aria"), (asked(first) * 8 // 10, "borea")]:
        game = answered(bid.format(1, 10), bid.format(2, gold), **NEEDY)
        assert game.provinces["b5"].owner == owner


def test_no_price_buys_a_capital(answered):
    game = answered("1 aria offer other=borea kind=deal provinces=b4 payer=aria gold=5000")
    assert (refusals(game), counters(game)) == (["it will not give up its capital"], [])


def test_a_land_that_is_well_off_keeps_its_homeland(answered):
    bid = "1 aria offer other=borea kind=deal provinces=b5 payer=aria gold=5000"
    game = answered(bid, set={"lands.borea.gold": 2000})
    assert refusals(game) == ["its land is not for sale"]


def test_each_province_bought_makes_the_next_dearer(answered):
    bid = "{} aria offer other=borea kind=deal provinces=b5 payer=aria gold=1"
    swap = "1 aria offer other=cyra kind=deal provinces=c1", "1 cyra accept other=aria kind=deal"
    alone, later = answered(bid.format(1), **NEEDY), answered(*swap, bid.format(2), **NEEDY)
    assert asked(later) > 2.9 * asked(alone)


WAR = {"relations": relations(war="aria-borea")}
INVASION = (
    "1 aria march province=a2 to=b1 troops=50000",
    "3 aria march province=b1 to=b2 troops=20000",
)


@pytest.mark.parametrize("terms", ["provinces=b5", "vassal=borea", "gold=20"])
def test_an_unhurt_land_gives_nothing_however_much_it_wants_peace(answered, terms):
    game = answered(f"1 aria offer other=borea kind=peace {terms}", value=10**6, **WAR)
    assert game.relation("aria", "borea") == "war"
    assert [(it.kind, it.gold) for it in counters(game)] == [("peace", None)]


def test_both_sides_find_the_earned_terms_fair_and_they_leave_the_map_whole(game_with):
    code = """mod.on("turn_end", function()
      local aria, borea = world.land "aria", world.land "borea"
      local terms = peace.terms(aria, borea)
      local function is_fair(land, enemy, offered)
        local surplus, _, veto = peace.weigh(land, enemy, offered)
        return surplus >= 0 and not veto
      end
      mod.storage.ceded = {}
      for _, clause in ipairs(aria:clauses(borea, terms)) do
        table.insert(mod.storage.ceded, clause.province or clause.kind)
      end
      mod.storage.fair = {
        is_fair(aria, borea, terms), is_fair(borea, aria, terms), is_fair(aria, borea, {}),
        is_fair(borea, aria, { provinces = { table.unpack(world.provinces, 3, 5) } }),
      }
    end)"""
    game = game_with(code, row(**WAR), orders=list(INVASION)).run(5)
    found = game.evaluate('storage("probe")')
    assert game.provinces["b2"].owner == "aria"
    assert found["ceded"][:2] == ["b1", "b5"]
    assert found["fair"] == [True, True, False, False]


@pytest.mark.parametrize(
    ("turn", "horizon", "invaders", "reason"),
    [
        (3, 200, 60_000, "it may yet win back what it has lost"),
        (12, 15, 60_000, "it need only hold out to the end"),
        (12, 200, 60_000, None),
        (12, 15, 6_000_000, "it need only hold out to the end"),
        (12, 21, 6_000_000, None),
    ],
)
def test_a_land_that_can_resist_does_not_cede_to_a_raid(game_with, turn, horizon, invaders, reason):
    code = """mod.on("turn_end", function()
      local aria, borea = world.land "aria", world.land "borea"
      mod.storage.veto = select(3, peace.weigh(borea, aria, peace.terms(aria, borea)))
    end)"""
    scenario = row(invaders, turns=horizon, set={"provinces.b4.army": 20_000}, **WAR)
    game = game_with(code, scenario, orders=list(INVASION)).run(turn + 1)
    assert game.evaluate('storage("probe").veto') == reason


DEMAND = "{} aria demand other=borea kind=cede_province province={}"


def test_a_small_land_gives_in_to_an_army_at_its_border_but_only_once(answered):
    game = answered(DEMAND.format(1, "b5"), DEMAND.format(30, "b1"), turns=31)
    assert game.provinces["b5"].owner == "aria"
    assert refusals(game) == ["it has given in once already"]


def test_it_keeps_its_capital_and_defies_an_equal(answered):
    assert refusals(answered(DEMAND.format(1, "b4"))) == ["it will not give up its capital"]
    assert refusals(answered(DEMAND.format(1, "b5"), army=3000, gold=40)) == [None]


def test_a_threat_from_beyond_reach_is_empty(answered):
    game = answered("1 aria demand other=cyra kind=submit", ais=("cyra",))
    assert refusals(game) == ["Aria cannot reach it"]


def test_allies_count_on_the_defenders_side(one_turn):
    body = 'return { threat.sides(me, world.land "borea") }'
    (_, alone, _), _ = one_turn(body, row())
    (_, allied, terms), _ = one_turn(body, row(relations=relations(alliance="borea-cyra")))
    assert allied > alone
    assert [it["label"] for it in terms] == ["Aria", "Borea", "Cyra, an ally"]


def test_recruits_are_spread_over_the_barracks_nearest_first(one_turn):
    body = """local site, gain = levy.site(me, 12000)
      me:build(site, "barracks")
      local room = levy.room(me)
      local raised = levy.raise(me, 5000, site)
      return { site, gain, room, raised, me:levy(site), levy.site(me, 12000) or "enough" }"""
    found, _ = one_turn(body, row())
    assert found == ["a2", 2500, 12_500, 5000, 0, "enough"]


def test_terms_on_a_mods_treaty_are_weighed(game_with):
    code = """mod.treaty("marriage", { worth = function() return 50 end })
      mod.ai("own", { turn = require("toolkit.mechanics").turn })"""
    orders = ["1 aria offer other=borea kind=marriage provinces=b5"]
    seats = {"aria": "idle", "borea": "own", "cyra": "idle"}
    game = game_with(code, row(), ai=seats, orders=orders).run(2)
    assert refusals(game) == ["the terms ask too much"]
    assert game.provinces["b5"].owner == "borea"


@pytest.mark.parametrize(
    ("army", "treasury", "is_bought"), [(0, 500, True), (60_000, 500, False), (0, 110, False)]
)
def test_land_is_bought_only_with_spare_gold_and_not_from_one_who_could_take_it_back(
    answered, army, treasury, is_bought
):
    sale = "1 aria offer other=borea kind=deal provinces=a2 payer=borea gold=55"
    game = answered(sale, army=army, gold=0, set={"lands.borea.gold": treasury})
    assert bool(of_type(game, "deal_made")) == is_bought


def test_the_reason_for_a_peace_that_gains_land_does_not_read_backwards(answered):
    offer = "6 borea offer other=aria kind=peace provinces=b1,b5"
    game = answered(*INVASION, offer, ais=("aria",), value=10**6, turns=6, **WAR)
    assert [it.reason for it in of_type(game, "peace_made")] == ["Aria is content with its gains"]


def test_it_buys_no_land_from_one_that_could_take_it_back(answered):
    sale = "1 aria offer other=borea kind=deal provinces=a2 gold=1 payer=borea"
    game = answered(sale)
    assert (refusals(game), counters(game)) == (["Aria could take it back"], [])
    assert answered(sale, relations=relations(pact="aria-borea")).provinces["a2"].owner == "borea"
