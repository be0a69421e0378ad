"""Resources: yields, needs, prices, and goods in offers and demands."""

import pytest

from helpers import STILL, chain, of_type, relations
from realpolitik import Game, OrderRefused
from realpolitik.errors import GameWarning, ModError, ScenarioError
from realpolitik.game.sentences import sentence

IRON = 'mod.resource("iron", { start = 10, terrain = { hills = 3 }, worth = 2 })\n'


def mines(**more):
    scenario = chain(("pit", "aria", 1000), ("field", "borea", 1000), **more)
    scenario["provinces"]["pit"] |= {"richness": 2, "terrain": "hills"}
    scenario["provinces"]["field"] |= {"richness": 4, "terrain": "plains"}
    return scenario


def iron(game):
    return [land.stocks["iron"] for land in game.lands.values()]


def test_provinces_yield_by_terrain_unless_the_map_says_otherwise(start):
    assert iron(start(mines(), IRON).run(2)) == [22, 10]
    game = start(mines(), IRON, settings={"provinces.field.yields.iron": 5}).run(2)
    assert iron(game) == [22, 20]
    assert game.lands["borea"].ledger == {"iron": {"yield": 5}}
    assert game.evaluate('land("aria").stocks.iron + province("field").yields.iron') == 27


def test_with_no_terrain_the_seed_spreads_a_resource(start):
    def places(seed):
        game = start("europe", 'mod.resource("salt", { spread = 25 })', seed=seed, ai="idle")
        return {it.id for it in game.provinces.values() if it.yields["salt"]}

    assert 70 < len(places(1)) < 125
    assert places(1) == places(1) != places(2)


def test_a_shortage_is_felt_in_step_with_the_unmet_need_and_ends(start):
    lua = 'mod.resource("iron", { start = 10, need = 1, spread = 0, shortage = { income = -40 } })'
    game = start(mines(edits=[{"turn": 5, "land": "borea", "stocks": {"iron": 9}}]), lua)
    felt = [game.run(1).lands["borea"].modifiers["income"] for _ in range(5)]
    assert felt == [0, 0, -20, -40, 0]
    assert game.lands["borea"].ledger == {"iron": {"edit": 9, "needs": -4}}


@pytest.mark.parametrize(
    ("lua", "order", "arguments"),
    [
        ('mod.building("forge", { cost = { gold = 5, iron = 6 }, most = 2 })', "build", "forge"),
        ('mod.charge("mine", { cost = { iron = 6 } })', "build", "mine"),
        ('mod.charge("recruit", { cost = { iron = 1 } })', "recruit", None),
    ],
)
def test_a_price_is_paid_in_every_resource_or_not_at_all(start, lua, order, arguments):
    game = start(mines(), lua + IRON)
    given = {"building": arguments} if arguments else {"troops": 6}
    game.order("aria", order, province="pit", **given)
    gold = game.lands["aria"].gold
    with pytest.raises(OrderRefused, match=r"that costs (12|6) iron, and Aria has 4"):
        game.order("aria", order, province="pit", **given)
    assert (game.lands["aria"].gold, game.lands["aria"].ledger) == (gold, {"iron": {order: -6}})


def test_troops_that_lack_their_goods_desert(start):
    lua = IRON + 'mod.unit("guns", { upkeep = { iron = 400 } })'
    game = start(mines(), lua, settings={"provinces.field.units.guns": 500}).run(1)
    assert game.lands["borea"].units == {"guns": 450, "troops": 500}
    assert [(it.kind, it.troops) for it in of_type(game, "troops_deserted")] == [("guns", 50)]


def test_a_deal_carries_goods_both_ways(start):
    lua = IRON + 'mod.resource("salt", { start = 8, spread = 0 })'
    offer = "1 aria offer other=borea kind=deal gives=iron:7 asks=salt:3 gold=5"
    game = start(mines(), lua, orders=[offer, "1 borea accept other=aria kind=deal"]).run(1)
    assert game.lands["borea"].stocks == {"iron": 17, "salt": 5}
    assert sentence(game, *of_type(game, "goods_traded")) == (
        "Aria and Borea trade (Borea to pay 5 gold; Aria to give 7 iron; Borea to give 3 salt)."
    )
    assert game.evaluate('count("goods_traded", { asks = "salt" })') == 1
    assert game.evaluate('count("goods_traded", { asks = "iron" })') == 0


def test_a_peace_carries_goods_and_survives_a_save(start, tmp_path):
    game = start(mines(relations=relations(war="aria-borea")), IRON)
    game.order("aria", "offer", other="borea", kind="peace", asks={"iron": 11})
    with pytest.raises(OrderRefused, match="that costs 11 iron"):
        game.order("borea", "accept", other="aria", kind="peace")
    game.order("aria", "offer", other="borea", kind="peace", asks={"iron": 10})
    game.run(1).save(tmp_path / "peace.json")
    game = Game.load(tmp_path / "peace.json")
    assert game.evaluate('land("borea").offers[1].asks.iron') == 10
    game.order("borea", "accept", other="aria", kind="peace")
    assert iron(game) == [26, 0]


def test_a_mod_demands_goods(start):
    lua = """mod.on("land_turn", function(me)
      if me.id == "aria" then me:demand("borea", "pay_goods", { goods = { iron = 4 } }) end
    end)"""
    game = start(mines(), IRON + lua).run(1)
    assert "hand over 4 iron" in sentence(game, *of_type(game, "ultimatum_issued"))
    game.order("borea", "comply", other="aria")
    assert iron(game) == [20, 6]


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
@pytest.mark.parametrize("kind", ["deal", "pact", "alliance", "submission"])
def test_no_ai_gives_goods_away_with_an_offer(start, ai, kind):
    lua = 'mod.resource("iron", { start = 9000, need = 900, worth = 5 })'
    orders = [f"1 aria offer other=borea kind={kind} asks=iron:4000"]
    game = start(mines(), lua, ai={"borea": ai}, orders=orders).run(2)
    assert not of_type(game, "goods_traded") + of_type(game, "deal_made")
    assert of_type(game, "offer_refused")


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        ('mod.charge("mine", { cost = { irn = 1 } })', r"probe.lua:2.*did you mean 'iron'"),
        ('mod.charge("mien", { cost = { iron = 1 } })', r"probe.lua:2.*did you mean 'mine'"),
        ('mod.charge("mine", { upkeep = { iron = 1 } })', "only troops have upkeep"),
        ('mod.resource("gold", {})', "'gold' already has a meaning"),
        ('mod.resource("salt", { sprad = 5 })', "did you mean 'spread'"),
        ('mod.unit("guns", { beats = { "gnus" } })', r"probe.lua:2.*did you mean 'guns'"),
        ('mod.unit("guns", { requires = { "dril" } })', r"probe.lua:2.*did you mean 'drill'"),
        ('mod.unit("guns", { plain = true, cost = 9 })', "counts on the plain kind"),
    ],
)
def test_a_wrong_declaration_is_refused(start, lua, message):
    with pytest.raises((ModError, ScenarioError), match=message):
        start(mines(), IRON + lua)


@pytest.mark.parametrize(
    "key", ["lands.aria.stocks.irn", "provinces.pit.yields.irn", "provinces.pit.units.trops"]
)
def test_a_misspelt_name_in_a_scenario_is_refused(start, key):
    with pytest.raises(ScenarioError, match="did you mean"):
        start(mines(), IRON, settings={key: 5})


def test_a_map_may_have_yields_that_no_mod_uses(start):
    game = start(mines(), settings={"provinces.pit.yields.amber": 5}).run(1)
    assert game.provinces["pit"].yields == {}


def test_a_save_opens_without_the_goods_and_units_that_its_mod_has_dropped(write, tmp_path):
    mod = write("old.lua", IRON + 'mod.unit("guns", {})')
    scenario = write("mines.toml", mines(rules=STILL))
    game = Game(scenario, mods=[mod], settings={"provinces.pit.units.guns": 400})
    game.order("aria", "offer", other="borea", kind="deal", gives={"iron": 1})
    game.run(1).save(tmp_path / "old.json")
    write("old.lua", "")
    with pytest.warns(GameWarning) as warned:
        game = Game.load(tmp_path / "old.json").run(1)
    assert any("the resource 'iron', the unit 'guns'" in str(it.message) for it in warned)
    assert (game.lands["aria"].units, list(game.offers)) == ({"troops": 1000}, [])


@pytest.mark.parametrize("ai", ["classic", "utility", "strategist"])
def test_a_resource_may_be_worth_nothing(start, ai):
    lua = """mod.resource("sand", { worth = 0, need = 2, yields = 9 })
    mod.charge("mine", { cost = { sand = 1 } })"""
    assert start("arena", lua, mods=["trade"], ai=ai).run(13).turn == 13
