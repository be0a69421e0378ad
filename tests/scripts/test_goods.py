"""The mods `trade` and `arms`, and how the three AIs play goods and kinds of unit."""

import re
from collections import Counter

import pytest

from helpers import ROOT, chain, command, of_type, relations
from realpolitik import Game
from realpolitik.rules import laws

AIS = ["classic", "utility", "strategist"]

FIFTH = """
mod.resource("ivory", { worth = 0.2, spread = 10, yields = 10 })

mod.unit("elephants", {
  cost = { gold = 1, ivory = 2 },
  strength = 130,
  beats = { "cavalry" },
})
"""


@pytest.mark.parametrize("ai", AIS)
def test_a_mods_own_resource_and_kind_are_bought_and_used(start, ai):
    game = start("crowns", FIFTH, ai=ai)
    without = {it.id for it in game.lands.values() if not it.yields["ivory"]}
    raised = set()
    for _ in range(40):
        raised |= {it.id for it in game.run(1).lands.values() if it.units["elephants"]}
    buyers = {it.other for it in of_type(game, "goods_traded") if "ivory" in it.gives}
    assert without & buyers & raised
    assert laws.breaches(game.world) == []
    assert game.fork().run(6).hash == game.run(6).hash


def test_no_ai_names_a_good_or_a_kind():
    names = re.compile(r"\b(grain|timber|iron|infantry|cavalry|archers|artillery)\b")
    for folder in (*AIS, "toolkit"):
        for file in (ROOT / "scripts" / folder).rglob("*.lua"):
            assert not names.search(file.read_text(encoding="utf-8")), file


@pytest.mark.parametrize("ai", ["utility", "strategist"])
@pytest.mark.parametrize(
    ("theirs", "counter"),
    [("infantry", "archers"), ("archers", "cavalry"), ("cavalry", "infantry")],
)
def test_an_ai_raises_the_counter_of_its_enemy(start, ai, theirs, counter):
    scenario = chain(("home", "aria", 0), ("gap", "sea"), ("away", "borea", 0), rules={})
    scenario["provinces"]["away"]["units"] = {theirs: 9000}
    scenario["relations"] = relations(war="aria-borea")
    game = start(scenario, mods=["arms"], ai={"aria": ai}).run(1)
    assert Counter(game.lands["aria"].units).most_common(1)[0][0] == counter
    assert game.lands["aria"].army


def neighbours(**more):
    scenario = chain(("farm", "aria", 0), ("wood", "borea", 0), ("pit", "borea", 0), **more)
    for province, terrain in zip(
        scenario["provinces"].values(), ("plains", "forest", "mountains"), strict=True
    ):
        province |= {"terrain": terrain, "richness": 10}
    return scenario | {"rules": {}}


TREATY = ["1 aria offer other=borea kind=trade", "1 borea accept other=aria kind=trade"]


def shortages(game):
    return sorted(it for it in game.lands["aria"].modifier_terms["income"] if "short" in it)


def test_a_treaty_supplies_what_a_land_lacks_and_an_embargo_stops_it(start):
    assert shortages(start(neighbours(), mods=["trade"]).run(30)) == [
        "short of iron",
        "short of timber",
    ]
    game = start(neighbours(), mods=["trade"], orders=TREATY).run(30)
    assert shortages(game) == []
    assert (
        game.lands["aria"].ledger["iron"]["trade"]
        == -game.lands["borea"].ledger["iron"]["trade"]
        > 0
    )
    cut_off = game.fork()
    cut_off.order("borea", "embargo", other="aria")
    assert len(shortages(cut_off.run(19))) == 2
    assert cut_off.lands["aria"].income < 0.7 * game.run(19).lands["aria"].income


@pytest.mark.parametrize("ai", AIS)
def test_lands_that_need_each_other_sign_a_trade_treaty(start, ai):
    game = start(neighbours(), mods=["trade"], ai=ai).run(3)
    assert [it.kind for it in of_type(game, "treaty_signed")] == ["trade"]


@pytest.mark.parametrize(
    ("orders", "motive"), [(TREATY, "dependence on trade"), ([], "goods that cannot be bought")]
)
def test_why_shows_what_trade_does_to_the_wish_for_war(start, orders, motive):
    game = start(neighbours(), mods=["trade"], orders=orders).run(20)
    game = Game(game.blueprint().amend(ai={"aria": "strategist"}))
    game.trace(["aria"])
    assert motive in str([note.details for note in game.run(12).notes])


def test_play_and_why_show_stocks_and_kinds(tmp_path):
    typed = "recruit gurgay 100 kind=archers\nstatus\nprices\nhelp iron\nlook gurgay\nquit\n"
    played = command("play", "crowns", "--player", "betania", cwd=tmp_path, input=typed).stdout
    for words in ("100 archers", "Goods: ", "beats infantry", "hills, mountains", "Terrain: "):
        assert words in played
    assert "counts its goods" in command("why", "crowns", "--land", "betania", "--turn", "1").stdout


def test_an_ai_does_not_ask_to_be_paid_for_taking_goods():
    game = Game("crowns", player="betania")
    game.order("betania", "offer", other="hasara", kind="deal", gives={"grain": 10}, gold=1)
    deals = [it for it in game.run(1).events if it.kind == "deal"]
    between = [it.type for it in deals if {it.land, it.other} == {"betania", "hasara"}]
    assert between == ["offer_made", "offer_refused"]


@pytest.mark.parametrize("ai", AIS)
def test_an_ai_that_lacks_the_goods_to_settle_spends_its_gold_elsewhere(start, ai):
    lua = 'mod.resource("seed", { worth = 0.1 }) mod.charge("settle", { cost = { seed = 5 } })'
    scenario = chain(("home", "aria", 0), ("gap", "sea"), ("away", "borea", 0), rules={})
    scenario["provinces"]["wild"] = {"richness": 9, "army": 900_000, "borders": ["home"]}
    scenario["provinces"]["home"]["richness"] = 9
    game = start(scenario, lua, ai={"aria": ai}, settings={"lands.aria.gold": 3000}).run(20)
    assert game.provinces["wild"].owner is None
    assert game.provinces["home"].buildings["mine"]
