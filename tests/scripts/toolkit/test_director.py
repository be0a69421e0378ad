import pytest

from realpolitik import ModError

# Stones on the map. Laying one lowers the score of laying another within `given.reach` borders.
STONES = """
local function count_near(me, place)
  local count = 0
  for _, near in ipairs(terrain.around(place, given.reach)) do
    count = count + (me.memory[near] or 0)
  end
  return count
end
local function log(me, name, place)
  table.insert(mod.storage.log, me.id .. name .. (place or ""))
end
local scored = mod.counter("stones", "scored")
local stone = {
  name = "stone",
  affects = { stone = given.declared, rest = 0 },
  suggest = function(me, place)
    scored()
    return math.floor(me:roll("stone", place) * 20) - 3 * count_near(me, place)
  end,
  act = function(me, place)
    me.memory[place], me.memory.laid = (me.memory[place] or 0) + 1, (me.memory.laid or 0) + 1
    log(me, "stone", place)
  end,
}
local rest = {
  name = "rest",
  affects = { rest = 0 },
  suggest = function(me) return 3 * (me.memory.laid or 0) end,
  act = function(me) me.memory.laid = 0; log(me, "rest") end,
}
local mason = director.new {
  question = "where", cap = 12, style = "strict", rescore_all = given.rescore_all,
  agenda = { { stone, places = function() return world.provinces end }, { rest } },
  vetoes = { { name = "dry", rejects = function(_, it) return it.place and it.place.sea end } },
}
mod.on("game_start", function() mod.storage.log = {} end)
mod.ai("mason", { turn = function(me) mason:run(me) end })
"""


def stones(game_with, seed, **given):
    game = game_with(STONES, "arena", given, ai="mason", seed=seed).run(2)
    return game.evaluate('storage("probe").log'), game.counters["probe", "stones", "scored"]


@pytest.mark.parametrize("reach", [0, 1, 2])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_scoring_what_was_affected_equals_scoring_everything(game_with, reach, seed):
    some, work = stones(game_with, seed, reach=reach, declared=reach)
    every, all_work = stones(game_with, seed, reach=reach, declared=reach, rescore_all=True)
    assert some == every
    assert len(some) > 100
    assert work < all_work / 3


def test_declaring_too_little_shows(game_with):
    some, _ = stones(game_with, 1, reach=2, declared=1)
    assert some != stones(game_with, 1, reach=2, declared=1, rescore_all=True)[0]


SHOP = """
local bought = {}
local function item(name, score, price)
  return { name = name, suggest = function() return score, price end,
           act = function() bought[#bought + 1] = name end }
end
director.new {
  question = "what to buy", cap = 1, style = given.style,
  agenda = { { item("palace", 99, 500), item("ship", 50, 90), item("cart", 30, 40),
               item("mule", 30, 40), item("hat", 10, 5) } },
  vetoes = { { name = "thrift", parameters = { most = 20 },
               rejects = function(_, it, parameters) return it.price > parameters.most end } },
  stages = { { name = "never", when = function() return false end, vetoes = {} },
             { name = "now", vetoes = given.vetoes or { thrift = { most = 50 } } } },
}:run(me)
return bought[1]
"""


@pytest.mark.parametrize(
    ("style", "bought"), [("greedy", "ship"), ("strict", "hat"), ("dynamic", "cart")]
)
def test_each_style_applies_its_vetoes(one_turn, style, bought):
    assert one_turn(SHOP, given={"style": style})[0] == bought


def test_why_names_the_stage_and_each_veto(one_turn):
    _, game = one_turn(SHOP, given={"style": "dynamic"})
    [note] = game.notes
    assert note.text == "what to buy (stage: now)"
    assert [(it["label"], it.get("veto"), "chosen" in it) for it in note.details["options"]] == [
        ("palace", "its price", False),
        ("ship", "thrift", False),
        ("cart", None, True),
        ("mule", None, False),
        ("hat", None, False),
    ]


@pytest.mark.parametrize(
    ("given", "hint"),
    [
        ({"style": "dinamic"}, "dynamic"),
        ({"style": "dynamic", "vetoes": {"thrif": True}}, "thrift"),
        ({"style": "dynamic", "vetoes": {"thrift": {"mots": 1}}}, "most"),
    ],
)
def test_a_misspelt_name_is_an_error(one_turn, given, hint):
    with pytest.raises(ModError, match=f"did you mean '{hint}'"):
        one_turn(SHOP, given=given)
