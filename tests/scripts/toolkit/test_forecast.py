import random
from collections import Counter
from itertools import combinations

import pytest

from helpers import STILL, chain, of_type, relations

LANDS = ["aria", "borea", "cyra", "doria"]
FIELDS = [f"f{number}" for number in range(7)]
LAST_ORDERS, TURNS_AHEAD = 5, 8

# The lands march at random for a while. Then every province is foretold, and nobody moves again.
SCRAMBLE = """
mod.on("game_start", function()
  local function percent() return math.random(-100, 150) end
  local function some() return { attack = percent(), defence = percent() } end
  for _, province in ipairs(given.modified and world.provinces or {}) do
    if not province.sea and math.random() < 0.6 then
      world.modify { province = province, label = "ground", modifiers = some() }
    end
  end
  for _, land in ipairs(given.modified and world.lands or {}) do
    world.modify { land = land, label = "spirit", modifiers = some() }
  end
end)

local KINDS = { "infantry", "cavalry", "archers", "artillery" }
local TERRAINS = { "plains", "forest", "marsh", "mountains" }

mod.on("game_start", function()
  for _, province in ipairs(given.mixed and world.provinces or {}) do
    if not province.sea then
      local units = { [KINDS[math.random(4)]] = province.army // 3 }
      units[KINDS[math.random(4)]] = province.army // 2
      world.edit { province = province, units = units, terrain = TERRAINS[math.random(4)] }
    end
  end
end)

mod.ai("scramble", { turn = function(me)
  for _, from in ipairs(world.turn <= given.last_orders and world.provinces or {}) do
    local troops = from.owner == me and from.army or from.guests[me] or 0
    if troops > 3 and math.random() < 0.6 then
      local kind = given.mixed and KINDS[math.random(8)] or nil
      me:march(from, "f" .. math.random(0, 6), math.random(1, troops), { kind = kind })
    end
  end
end })

local function holds(future, land, province, first, last)
  local sovereign = province.sovereign
  local keeper = sovereign and sovereign ~= land and land:relation(sovereign) ~= "war" and sovereign
  for turn = first, last do
    if future:at(province, turn) ~= (keeper or land) then return false end
  end
  return true
end

local function is_least(troops, land, province, turn, last)
  local function suffices(count)
    local future = forecast.new()
    future:expect(land, province, count, turn, given.bonus)
    return holds(future, land, province, turn, last)
  end
  return suffices(troops) and not suffices(troops - 1)
end

mod.on("turn_start", function()
  if world.turn ~= given.last_orders + 1 then return end
  local future, aria, found = forecast.new(), world.land "aria", {}
  local soon, last = world.turn + 1, world.turn + given.ahead
  mod.storage.foretold, mod.storage.least = found, {}
  for _, province in ipairs(world.provinces) do
    found[province] = {}
    for ahead = 1, given.ahead do
      local owner, army, guests = future:at(province, world.turn + ahead - 1)
      found[province][ahead] = { owner = owner, army = army, guests = guests }
      found[province][ahead].units = given.mixed and future:units(province, world.turn + ahead - 1)
    end
    if given.least then
      local take = future:to_take(aria, province, soon, given.bonus)
      local hold = future:to_hold(aria, province, soon, given.bonus)
      local least = mod.storage.least
      if (take or 0) > 0 then table.insert(least, is_least(take, aria, province, soon, soon)) end
      if (hold or 0) > 0 then table.insert(least, is_least(hold, aria, province, soon, last)) end
    end
  end
end)
"""

GUESTS = """(function()
  local found = {}
  for _, province in ipairs(world.provinces) do found[province.id] = province.guests end
  return found
end)()"""


def archipelago(seed):
    """Every march goes by sea, so none meets a garrison on the way."""
    dice = random.Random(seed)
    scale = dice.choice([10**4, 10**6, 10**11])
    provinces = {"sea": {"sea": True}}
    for name in FIELDS + LANDS:
        provinces[name] = {
            "owner": name if name in LANDS else dice.choice([*LANDS, ""]),
            "army": dice.randrange(scale * (5 if name in LANDS else 1)),
            "buildings": {"fort": dice.randrange(2)},
            "borders": [{"to": "sea", "turns": dice.randint(1, 3)}],
        }
    for one, other in dice.sample(list(combinations(FIELDS, 2)), 4):
        provinces[one]["borders"].append({"to": other, "turns": 50})
    return {
        "rules": {"upkeep": 0},
        "lands": {
            land: {"technologies": dice.sample(["drill", "writing"], dice.randrange(3))}
            | dice.choice([{}, {"institution": "monarchy"}])
            for land in LANDS
        },
        "provinces": provinces,
        "relations": [
            {"between": pair, "state": dice.choice(["war", "war", "alliance", "neutral"])}
            for pair in combinations(LANDS, 2)
        ],
    }


def scrambled(game_with, seed, least=False, mods=()):
    given = {"last_orders": LAST_ORDERS, "ahead": TURNS_AHEAD, "least": least}
    given |= {"modified": seed % 2 == 1, "bonus": 35 * (seed % 3 - 1), "mixed": bool(mods)}
    game = game_with(SCRAMBLE, archipelago(seed), given, ai="scramble", seed=seed, mods=mods)
    return game.run(LAST_ORDERS)


@pytest.mark.parametrize("mods", [[], ["arms", "trade"]])
def test_the_forecast_is_what_the_engine_then_does(game_with, mods):
    seen = Counter()
    for seed in range(200):
        game = scrambled(game_with, seed, mods=mods)
        before = len(game.events)
        for ahead in range(TURNS_AHEAD):
            if any(event.kind == "border" for event in game.run(1).events[before:]):
                break
            if ahead == 0:
                foretold = game.evaluate('storage("probe").foretold')
            all_guests = game.evaluate(GUESTS)
            for name, province in game.provinces.items():
                told, guests = foretold[name][ahead], all_guests[name]
                expected = (told.get("owner"), told["army"], told.get("guests") or {})
                assert (province.owner, province.army, guests or {}) == expected, (seed, name)
                assert not mods or Counter(told["units"]) == Counter(province.units), (seed, name)
                seen["guests"] += bool(guests)
            seen.update(event.type for event in game.events if event.turn == game.turn)
    assert min(seen["battle"], seen["province_captured"], seen["guests"]) > 100


def test_the_troops_to_take_or_hold_are_enough_and_one_fewer_is_not(game_with):
    verdicts = []
    for seed in range(25):
        game = scrambled(game_with, seed, least=True).run(1)
        verdicts += game.evaluate('storage("probe").least') or []
    assert len(verdicts) > 100
    assert all(verdicts)


def siege(*marches):
    """Borea's marches on Aria's fort, each as its turns and troops. Aria sees them in turn 2."""
    camps = {
        f"camp{turns}": {
            "owner": "borea",
            "army": 9000,
            "borders": [{"to": "keep", "turns": turns}],
        }
        for turns in (2, 3)
    }
    return {
        "rules": {"upkeep": 0, "entrench": 0},
        "lands": {"aria": {}, "borea": {}},
        "provinces": camps
        | {
            "keep": {"owner": "aria", "army": 1000, "buildings": {"fort": 1}},
            "rear": {"owner": "aria", "army": 9000, "borders": ["keep"]},
        },
        "relations": [{"between": ["aria", "borea"], "state": "war"}],
        "orders": [
            {"turn": 1, "land": "borea", "order": "march"}
            | {"province": f"camp{turns}", "to": "keep", "troops": troops}
            for turns, troops in marches
        ],
    }


@pytest.mark.parametrize(("more", "owner"), [(0, "aria"), (1, "borea")])
def test_a_province_can_spare_exactly_so_many(one_turn, more, owner):
    body = """local spare = forecast.new(me):spare(world.province "keep")
              me:march("keep", "rear", spare + given)
              return spare"""
    spare, game = one_turn(body, siege((2, 300), (3, 600)), more, turn=2)
    assert spare == 400
    assert game.run(2).provinces["keep"].owner == owner


@pytest.mark.parametrize(("fewer", "owner"), [(0, "aria"), (1, "borea")])
def test_a_province_is_held_by_exactly_so_many(one_turn, fewer, owner):
    body = """local needed = forecast.new(me):to_hold(me, world.province "keep", world.turn)
              me:march("rear", "keep", needed - given)
              return needed"""
    needed, game = one_turn(body, siege((2, 1500), (3, 3000)), fewer, turn=2)
    assert needed == 2000
    assert game.run(2).provinces["keep"].owner == owner


def test_troops_that_dig_in_or_are_cut_off_are_foretold_exactly(one_turn):
    """Aria takes `pocket` and loses the way back. Borea's relief is four turns in coming."""
    scenario = chain(
        ("home", "aria", 9000), ("neck", "borea", 0), ("pocket", "borea", 0), ("flank", "borea", 50)
    )
    far = [{"to": "pocket", "turns": 4}]
    scenario["provinces"]["far"] = {"owner": "borea", "army": 7000, "borders": far}
    scenario["provinces"]["flank"]["borders"].append("neck")
    scenario["relations"] = relations(war="aria-borea")
    orders = [
        "1 aria march province=home to=neck troops=9000",
        "2 aria march province=neck to=pocket troops=9000",
        "3 borea march province=flank to=neck troops=50",
        "3 borea march province=far to=pocket troops=7000",
    ]
    body = 'return { forecast.new():at(world.province "pocket", 6) }'
    foretold, game = one_turn(body, scenario, turn=4, orders=orders)
    pocket = game.run(2).provinces["pocket"]
    assert len(of_type(game, "troops_wasted")) == 3
    assert foretold == [pocket.owner, pocket.army]
    assert pocket.owner == "aria"


def test_a_fall_is_foretold_and_reported(one_turn):
    body = """local future, keep = forecast.new(me), world.province "keep"
              future:report(me)
              return { future:spare(keep), future:falls(keep) }"""
    found, game = one_turn(body, siege((2, 300), (3, 1500)), turn=2)
    assert found == [0, 3, "borea", 300]
    assert [note.text for note in game.notes] == ["expects Borea to take Keep in turn 3"]


def test_a_later_order_is_only_in_a_later_forecast(one_turn):
    body = """local keep, before = world.province "keep", forecast.new(me)
              me:march("rear", keep, 500)
              local after = forecast.new(me)
              return { #before:incoming(keep), #after:incoming(keep) }"""
    assert one_turn(body, siege((2, 300)), turn=2)[0] == [1, 2]


def test_a_neutral_province_cannot_be_taken_but_its_price_is_known(one_turn):
    body = """local eastmark = world.province "eastmark"
              return { take = forecast.new():to_take(me, eastmark, 1),
                       needed = battle.needed(me, eastmark) }"""
    assert one_turn(body)[0] == {"needed": 3001}


@pytest.mark.parametrize(("attack", "defence"), [(100, 100), (110, 100), (90, 100), (151, 100)])
def test_the_chance_of_a_battle_counts_every_throw(one_turn, attack, defence):
    throws = range(80, 121)
    wins = sum(attack * ours > defence * theirs for ours in throws for theirs in throws)
    chance, _ = one_turn(
        f"return battle.chance({attack}, {defence})", settings={"rules.battle_luck": 20}
    )
    assert chance == pytest.approx(wins / len(throws) ** 2)


EMBARGO = """
mod.on("game_start", function()
  local cut = { income = -80 }
  if given == 0 then return end
  world.modify { land = "borea", label = "embargo", turns = given, modifiers = cut }
end)
mod.on("turn_start", function()
  if world.turn > 1 then return end
  local future, borea = forecast.new(world.land "aria"), world.land "borea"
  mod.storage.told = {
    needed = future:to_take(world.land "aria", borea.capital, 9),
    garrison = select(2, future:at(borea.capital, 8)),
    treasury = { future:treasury(borea, 8) },
  }
end)
"""


@pytest.mark.parametrize("embargo", [0, 5, 15])
def test_an_embargo_shows_in_the_forecast(game_with, embargo):
    scenario = chain(
        ("home", "aria", 0),
        ("keep", "borea", 70_000),
        ("rear", "borea", 30_000),
        rules=STILL | {"base_income": 60, "upkeep": 5, "entrench": 0},
        relations=relations(war="aria-borea"),
    )
    scenario["lands"]["borea"] |= {"gold": 90, "capital": "keep"}
    game = game_with(EMBARGO, scenario, embargo).run(8)
    told, borea = game.evaluate('storage("probe").told'), game.lands["borea"]
    assert (borea.army < 80_000) if embargo else (borea.army == 100_000)
    assert told["treasury"] == [borea.gold, borea.army]
    assert told["garrison"] == pytest.approx(game.provinces["keep"].army, abs=2)
    assert told["needed"] == told["garrison"] + 1
