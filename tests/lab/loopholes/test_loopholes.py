"""The search finds what is planted, and nothing in its honest twin."""

import shlex
from itertools import pairwise
from pathlib import Path

import pytest

from realpolitik import Game, GameWarning, lab
from realpolitik.game.blueprint import Blueprint
from realpolitik.lab.loopholes import search
from realpolitik.lab.workers.setups import Setup

PLANTED = Path(__file__).with_name("planted.lua")

#: Aria is rich and its army is small, and Borea's provinces are rich.
SCENARIO = {
    "extends": "duel",
    "turns": 20,
    "mods": [str(PLANTED)],
    "set": {
        "provinces.ardent.army": 100,
        "provinces.eastmark.richness": 9,
        "lands.borea.gold": 400,
    },
}
#: For each loophole, the fewest orders that show it.
OF_RULES = {
    "windfall": ["sell_plate"],
    "spread": ["buy_grain amount=2", "sell_grain amount=2"],
    "negative": ["donate amount=-5"],
    "rounding": ["buy_salt amount=9"],
    "workshop": ["buy_ore amount=3", "forge amount=1", "sell_tools amount=1"],
    "refund": ["build province=westmark building=fort", "raze province=westmark"],
    "dowry": ["offer other=borea kind=match", "end_treaty other=borea kind=match"],
    "petition": ["summon", "decide decision=estates option=grant"],
    "loan": ["borrow"],
    "monument": ["erect"],
}
OF_AIS = {
    "swapper": ["offer other=borea kind=deal provinces=eastmark,westmark"],
    "pacifist": ["declare_war other=borea", "offer other=borea kind=peace gold=400"],
    "coward": ["demand other=borea kind=pay_gold gold=400 turns=1"],
}
SHORTEST = OF_RULES | OF_AIS


@pytest.fixture
def plant(write):
    def plant(kind, is_honest=False):
        settings = SCENARIO["set"] | {"planted.kind": kind, "planted.honest": is_honest}
        settings |= {"lands.*.ai": "planted"} if kind in OF_AIS else {}
        return write("planted.toml", SCENARIO | {"set": settings})

    return plant


def judged(scenario, *orders):
    return search.try_again(Setup(Blueprint.open(scenario)), 1, orders)[1]


@pytest.mark.parametrize("kind", SHORTEST)
def test_the_orders_are_a_loophole_and_in_the_twin_they_are_not(plant, kind):
    orders = [f"{1 + order.startswith('end_treaty')} aria {order}" for order in SHORTEST[kind]]
    assert SHORTEST[kind][0] in judged(plant(kind), *orders)
    assert judged(plant(kind, is_honest=True), *orders) == ""


@pytest.mark.claims
@pytest.mark.parametrize("kind", SHORTEST)
def test_the_search_finds_it_and_nothing_in_the_twin(plant, kind):
    def found(is_honest):
        setup = Setup(Blueprint.open(plant(kind, is_honest)))
        cases = (case for number in range(12) for case in search.search(setup, 1001, [number]))
        return next(cases, None) if not is_honest else search.search(setup, 1001, [0])

    assert len(found(is_honest=False).loophole.orders) <= len(SHORTEST[kind])
    assert found(is_honest=True) == []


FURTHER = Path(__file__).with_name("further.lua")
DEAL = "offer other=borea kind=deal"
EXCHANGES = {
    "even_swap": f"{DEAL} provinces=birchwood,westmark",
    "mine_swap": f"{DEAL} provinces=birchwood,westmark",
    "sweetened_swap": f"{DEAL} provinces=birchwood,westmark gold=30 payer=aria",
    "makeweight": f"{DEAL} provinces=birchwood,eastmark,westmark",
    "bales": f"{DEAL} gives=clay:40 asks=gems:40",
    "craving": f"{DEAL} provinces=eastmark gives=tea:20",
    "doormat": "demand other=borea kind=submit turns=1",
}
CHAINS = {
    "voyage": ["charter", "load", "sail", "unload", "cash_up"],
    "cancellation": ["commission", "cancel", "cancel", "cancel"],
    "triangle": [
        f"exchange from={one} to={other}"
        for one, other in pairwise(["ducats", "florins", "marks", "ducats"])
    ],
}


def further(kind, is_honest=False):
    settings = {"further.kind": kind, "further.honest": is_honest}
    ai = "further" if kind in EXCHANGES else None
    return Blueprint.open("duel", mods=[FURTHER], ai=ai, settings=settings)


@pytest.mark.parametrize("kind", [*EXCHANGES, *CHAINS])
def test_a_bad_exchange_or_a_long_chain_is_a_loophole_and_in_the_twin_it_is_not(kind):
    orders = [f"1 aria {order}" for order in CHAINS.get(kind) or [EXCHANGES[kind]]]
    assert judged(further(kind), *orders)
    assert judged(further(kind, is_honest=True), *orders) == ""


@pytest.mark.claims
@pytest.mark.parametrize("kind", [*EXCHANGES, *CHAINS, "pension"])
def test_the_search_finds_the_exchange_or_the_chain_and_nothing_in_the_twin(kind):
    setup = Setup(further(kind))
    assert any(search.search(setup, 1001, [number]) for number in range(12))
    assert search.search(Setup(further(kind, is_honest=True)), 1001, [0]) == []


def order_that(act, allowed="true", arguments=""):
    return f"""mod.field("land", "stock", {{ type = "integer", default = 0 }})
    local function add(me, gold, stock)
      world.edit {{ land = me, gold = me.gold + gold }}
      world.edit {{ land = me, fields = {{ stock = me.fields.stock + stock }} }}
    end
    mod.order("take", {{
      arguments = {{ {arguments} }},
      allowed = function(me, it) return {allowed} end, act = function(me, it) {act} end,
    }})"""


WAITS = "world.turn >= me.fields.stock"


@pytest.mark.parametrize(
    ("lua", "order", "is_loophole"),
    [
        (order_that("add(me, 50, world.turn + 1 - me.fields.stock)", WAITS), "take", True),
        (order_that("add(me, 1, world.turn + 1 - me.fields.stock)", WAITS), "take", False),
        (order_that("add(me, 50, world.turn + 5 - me.fields.stock)", WAITS), "take", False),
        (order_that("add(me, 50, -10)", "me.fields.stock > -5000"), "take", False),
        (order_that("add(me, 50, -10)"), "take", True),
        (order_that("add(me, 5000, 1)", "me.fields.stock == 0"), "take", True),
        (
            order_that("add(me, it, it)", "me.fields.stock + it <= 9000", '{ "sum", "integer" }'),
            "take sum=1",
            False,
        ),
        (
            order_that(
                "add(me, 10, 0) add(it, -10, 0)",
                "it ~= me and it.gold >= 10",
                '{ "other", "land" }',
            ),
            "take other=borea",
            True,
        ),
        ("", "build province=ardent building=mine", False),
    ],
    ids=[
        "each turn",
        "a trifle",
        "a cooldown",
        "a stock",
        "no stock",
        "a fortune",
        "credit",
        "theft",
        "a mine",
    ],
)
def test_a_gain_that_has_a_limit_or_a_price_is_no_loophole(write, lua, order, is_loophole):
    scenario = write("it.toml", {"extends": "duel", "mods": [str(write("it.lua", lua))]})
    assert bool(judged(scenario, f"1 aria {order}")) == is_loophole


def test_giving_way_to_a_stronger_land_is_no_bad_bargain(plant):
    assert judged(plant("coward"), "1 borea demand other=aria kind=pay_gold gold=100 turns=1") == ""


def test_a_loophole_from_the_search_to_the_test_that_mends_it(cli, cli_json, plant, tmp_path):
    words = ("audit", plant("refund"), "--exploit=loopholes", "--seeds=1..2", "--turns=1")
    result = cli_json(*words, "--write-tests", tmp_path / "tests", "--html", tmp_path / "a.html")
    [loophole] = result["loopholes"]
    assert (result["exploits"], loophole["gain"], loophole["turn"]) == ({}, 10, 1)
    assert [order["order"] for order in loophole["orders"]] == ["build", "raze"]
    assert "gains 10 gold from nothing" in loophole["text"]
    assert "gains 10 gold from nothing" in (tmp_path / "a.html").read_text()

    land, idle = loophole["land"], {"seed": loophole["seed"], "ai": "idle"}
    games = (Game(words[1], orders=orders, **idle).run(1) for orders in (loophole["orders"], ()))
    assert next(games).lands[land].gold - next(games).lands[land].gold == 10
    assert "The histories part in turn 1" in cli(*shlex.split(loophole["command"])[1:]).stdout

    failed = cli("test", tmp_path / "tests/test_loopholes.toml")
    assert (failed.returncode, "gains 10 gold" in failed.stdout) == (1, True)
    plant("refund", is_honest=True)
    assert cli("test", tmp_path / "tests/test_loopholes.toml").returncode == 0


def test_a_legal_order_that_breaks_a_mod_is_a_warning(write):
    mod = write("it.lua", order_that("add(me, -me.gold - 1, 0)"))
    with pytest.warns(GameWarning, match="after the legal order 'take': it.lua:3"):
        assert search.search(Setup(Blueprint.open("duel", mods=[mod])), 1, [0]) == []


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ([], "one order or more"),
        (["1 aria gfit other=borea gold=1"], "did you mean 'gift'"),
        (["1 aria gift other=borea gold=1", "1 borea gift other=aria gold=1"], "of one land"),
        (["gift"], "TURN LAND ORDER"),
    ],
)
def test_a_claim_of_no_loophole_that_is_written_wrongly(write, pool, orders, message):
    path = write("test_it.toml", {"extends": "duel", "expect": [{"no_loophole": orders}]})
    [verdict] = lab.test(path, executor=pool)
    assert verdict.status == "invalid"
    assert message in verdict.message
