"""In an AI's turn, and in `worth` and `candidates`, Lua reads only what its land knows."""

import random

import pytest

from helpers import chain, relations
from realpolitik import Game
from realpolitik.rules import economy
from realpolitik.rules.knowledge import Sight
from realpolitik.support import bundled

SECRETS = """
mod.field("land", "plot", { type = "integer", default = 0, secret = true })
mod.field("province", "cache", { type = "integer", default = 0, secret = true })
mod.treaty("cabal", { secret = true, modifiers = { income = 50, defence = 50 } })
mod.event("whisper", { secret = true, fields = { amount = "integer" } })
mod.score("plots", function(me) return me.fields.plot end)
mod.ground("plot", { holds = function(me) return me.fields.plot > 0 end })
mod.forbid("research", function(me) return me.fields.plot > 0 and "it is busy plotting" end)
mod.order("strike", { act = print, allowed = function(me) return me.fields.plot > 0 end,
  worth = function(me) return me.fields.plot end,
  candidates = function(me) return me.fields.plot > 0 and { {} } or {} end })
mod.decision("vote", { turns = 9, options = { { id = "aye" }, { id = "nay" } } })
"""

#: Each side door, as `a`'s AI would try it on `c` and `d`.
DOORS = """
mod.on("game_start", function() world.ask(world.living, "vote") end)
-- An act sees everything, in the middle of the AI's turn, and must leave nothing in view.
mod.order("pray", { act = function()
  for _, it in ipairs(world.lands) do local _ = { it.memory, it.offers, it.fields, it.score } end
end })
local function describe(value)
  local is_piece = type(value) == "table" and pcall(function() return value .. "" end)
  if type(value) ~= "table" or is_piece then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = tostring(key) .. "=" .. describe(item) end
  return "{" .. table.concat(parts, " ") .. "}"
end
local function snoop(me)
  local c, d, seen = world.land "c", world.land "d", {}
  me:pray()
  for _, piece in ipairs { c, d, world.province "c1" } do
    for key in pairs(piece) do seen[piece .. "." .. key] = piece[key] end
  end
  for id = 1, 30 do
    local event = world.event(id)
    if event then seen[#seen + 1] = { event.type, event.land, event.other } end
  end
  local strike = world.mechanics[2]
  seen.asked = {
    { c:can("strike") }, { c:can("research", "drill") }, { c:can("decide", "vote", "aye") },
    { c:can("accept", d, "pact") }, { d:can("offer", c, "pact") },
    { c:can("end_treaty", d, "cabal") }, { c:forbidden("research", "drill") },
    { c:has_ground(me) }, c:has_treaty(d, "cabal"), strike.worth(c), #strike.candidates(c),
    { mod.try(function() return c.fields.plot end) },
    world.total_score, world.leaders, world.marches,
  }
  print(describe(seen))
end
mod.ai("snoop", { turn = function(me) if not mod.storage.is_open then snoop(me) end end })
mod.on("land_turn", function(me) if mod.storage.is_open and me.id == "a" then snoop(me) end end)
"""


def whisper(land, other):
    return f'mod.emit("whisper", {{ land = "{land}", other = "{other}", amount = 5 }})'


def at_start(code):
    return f'mod.on("game_start", function() {code} end)\n'


#: What `a` does not know, as Lua at the start and as orders in the first turn.
FACTS = {
    "field": ('world.edit { land = "c", fields = { plot = 70 } }', []),
    "province's field": ('world.edit { province = "c1", fields = { cache = 7 } }', []),
    "event": (whisper("c", "d"), []),
    "memory": ('world.land("c").memory.target = "a"', []),
    "treaty": ("", ["1 c offer other=d kind=cabal", "1 d accept other=c kind=cabal"]),
    "offer": ("", ["1 d offer other=c kind=pact"]),
    "message": ("", ["1 c say other=d message=psst"]),
    "vote": ("", ["1 c decide decision=vote option=aye"]),
    "march": ("", ["1 c march province=c1 to=c2 troops=400"]),
}


def snooped(start, fog, code="", orders=()):
    row = [("a1", "a"), ("b1", "b"), ("b2", "b"), ("c1", "c"), ("c2", "c"), ("d1", "d")]
    scenario, printed = chain(*((*entry, 1000) for entry in row)), []
    scenario["rules"] |= {"fog": fog, "base_income": 10}
    lua = SECRETS + DOORS + at_start(code)
    start(scenario, lua, ai={"a": "snoop"}, orders=orders, output=printed.append).run(1)
    return printed


@pytest.mark.parametrize("fog", [0, 30])
@pytest.mark.parametrize("fact", FACTS)
def test_an_ai_that_tries_every_side_door_learns_nothing(start, fog, fact):
    assert snooped(start, fog, *FACTS[fact]) == snooped(start, fog)


@pytest.mark.parametrize("fact", sorted(FACTS.keys() - {"march"}))
def test_a_handler_that_looks_in_the_same_places_does_learn(start, fact):
    code, orders = FACTS[fact]
    opened = "mod.storage.is_open = true "
    assert snooped(start, 0, opened + code, orders) != snooped(start, 0, opened)


#: Questions of its own, with amounts between the two truths of the test below.
PROBES = """mod.ai("probe", { turn = function(me)
  local other, far = world.land "b", world.province "b3"
  local function show(...) print(select("#", ...), ...) end
  show(other.gold, other.army, far.army, other.upkeep, other.arming, other:levy(far))
  for _, kind in ipairs { "deal", "peace", "pact" } do
    show(me:can("offer", other, kind, { gold = 50005, payer = other }))
  end
  show(me:can("demand", other, "pay_gold", { gold = 50005 }))
  show(me:can("demand", other, "reduce_army", { province = far, troops = 50005 }))
  for _, terms in ipairs { { gold = 50005, payer = other }, { share = 200 } } do
    for _, clause in ipairs(me:clauses(other, terms) or {}) do show(clause.kind, clause.gold) end
  end
  show(other:can("gift", me, 50005))
  show(other:can("disband", far, 50005))
  show(world.can_edit { province = far, casualties = 50005 })
  show(me:demand(other, "pay_gold", { gold = 50005 }))
  for _, demand in ipairs(me.sent_ultimatums) do show(demand.is_fair, demand.is_token) end
end })"""


@pytest.mark.parametrize("relation", ["neutral", "war"])
def test_under_fog_no_refusal_tells_the_true_amounts(start, relation):
    def probed(amount):
        row = [("a1", "a", 0), ("b1", "b", 0), ("b2", "b", 0), ("b3", "b", amount)]
        scenario, printed = chain(*row, relations=relations(**{relation: "a-b"})), []
        scenario["rules"] |= {"fog": 50, "troop_unit": 100}
        scenario["lands"]["b"]["gold"] = amount
        start(scenario, PROBES, ai={"a": "probe"}, output=printed.append).run(1)
        return printed

    assert probed(50_000) == probed(50_010)


def test_a_land_knows_its_own_secrets_and_those_revealed_to_it_for_a_time(start):
    lua = SECRETS + at_start("""for _, land in ipairs(world.lands) do
      world.edit { land = land, fields = { plot = 7 } }
    end
    world.reveal { land = "borea", to = "aria", turns = 2 }""")
    lua += """mod.ai("probe", { turn = function(me)
      local other = world.land "borea"
      print(me.fields.plot, other.fields.plot, other.gold == 777)
    end })"""
    printed, settings = [], {"rules.fog": 50, "lands.borea.gold": 777, "rules.base_income": 0}
    scenario = chain(("x", "aria", 0), ("y", "borea", 0))
    start(scenario, lua, ai={"aria": "probe"}, settings=settings, output=printed.append).run(3)
    assert printed == ["7\t7\ttrue", "7\t7\ttrue", "7\t0\tfalse"]


def test_another_lands_dry_run_works_for_what_is_public(start):
    scenario = chain(("x", "a", 0), ("y", "b", 0), ("z", "c", 0), relations=relations(pact="b-c"))
    lua = """mod.ai("probe", { turn = function(me)
      local b = world.land "b"
      print(b:can("declare_war", me), b:can("declare_war", "c") == false, b:can("gift", me, 5))
    end })"""
    printed = []
    for fog in (0, 30):
        options = {"ai": {"a": "probe"}, "settings": {"rules.fog": fog}, "output": printed.append}
        start(scenario, lua, **options).run(1)
    assert printed == ["true\ttrue\ttrue", "true\ttrue\tfalse\tA cannot know whether B could gift"]


def test_under_fog_lua_believes_what_python_says_that_the_land_does(start):
    lua = """local found = {}
    local function look()
      for _, it in ipairs(world.living) do found[it.id] = { it.gold, it.army, it.upkeep } end
      for _, it in ipairs(world.provinces) do found["@" .. it.id] = it.army end
      for _, it in ipairs(world.marches) do found["#" .. it.id] = it.troops end
    end
    mod.order("look", { act = print, worth = look, candidates = function() return {} end })
    mod.on("turn_start", function()
      found = {}
      for _, it in ipairs(world.mechanics) do
        if it.name == "look" then it.worth(world.living[world.turn % #world.living + 1]) end
      end
      mod.storage.found = found
    end)"""
    game = start("july-1914", lua, mods=["intrigue"], settings={"rules.fog": 40}).run(2)
    differences = 0
    for _ in range(12):
        world = game.world
        viewer = world.living()[(game.turn + 1) % len(world.living())]
        sight = Sight(world, viewer, game.turn + 1)
        believed = {
            **{
                land.id: [
                    sight.gold(land),
                    sight.army(land),
                    economy.upkeep(world, sight.land(land)),
                ]
                for land in world.living()
            },
            **{f"@{province.id}": sight.garrison(province) for province in world.provinces},
            **{f"#{march.id}": sight.march(march).troops for march in world.marches},
        }
        differences += sum(believed[land.id][1] != land.army for land in world.living())
        assert game.run(1).evaluate('storage("probe").found') == believed
    assert differences > 100


def first_orders(game, land):
    """Those of the land's AI in the coming turn, with all its reasoning."""
    game.trace([land])
    return [(note.text, note.details, note.refusal) for note in game.run(1).notes]


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("seed", range(2))
def test_an_ais_orders_do_not_change_with_facts_that_it_does_not_know(start, tmp_path, ai, seed):
    dice, fog = random.Random(seed), 30 * (seed % 2)
    options = {"mods": ["intrigue"], "ai": ai, "seed": seed, "settings": {"rules.fog": fog}}
    game = start("july-1914", SECRETS, **options).run(dice.randrange(2, 6))
    game.save(tmp_path / "then.json")
    powers = [id for id in ("germany", "france", "russia", "italy") if game.lands[id].provinces]
    viewer = dice.choice(powers)
    spied_on = game.lands[viewer].fields["spy_in"]
    others = [land.id for land in game.lands.values() if land.alive and land.id != viewer]

    def branch(has_secrets):
        fork = Game.load(tmp_path / "then.json", ai=dict.fromkeys(others, "idle"))
        for land in [land for land in others if land != spied_on] if has_secrets else ():
            fork.simulation.edit({"land": land, "fields": {"plot": dice.randrange(1, 300)}})
            other = dice.choice([other for other in others if other not in (land, spied_on)])
            fork.order(land, "say", other=other, message="We march at dawn")
            if fork.can(land, "offer", other=other, kind="cabal"):
                fork.order(land, "offer", other=other, kind="cabal")
                if dice.random() < 0.7:
                    fork.order(other, "accept", other=land, kind="cabal")
        return first_orders(fork, viewer)

    assert branch(has_secrets=True) == branch(has_secrets=False) != []


@pytest.mark.parametrize("ai", bundled.ais())
@pytest.mark.parametrize("seed", range(2))
def test_an_ais_orders_under_fog_follow_its_beliefs_and_not_the_truth(start, ai, seed):
    """Other lands' gold and garrisons change wherever that leaves its estimates the same."""
    options = {"seed": seed, "settings": {"rules.fog": 60, "lands.*.gold": 5000}}
    games = [start("europe-1914", ai={"*": "idle", "germany": ai}, **options) for _ in range(2)]
    world, changed = games[1].world, 0

    def believed(land):
        sight = Sight(world, world.land_by_id["germany"], world.turn + 1)
        return sight.gold(land), sight.army(land), [*map(sight.garrison, land.provinces)]

    for land in (land for land in world.living() if land.id != "germany"):
        edits = [("land", land, "gold"), *(("province", each, "army") for each in land.provinces)]
        for what, piece, key in edits:
            before, truth = believed(land), getattr(piece, key)
            games[1].simulation.edit({what: piece.id, key: truth + truth // 100})
            if believed(land) != before:
                games[1].simulation.edit({what: piece.id, key: truth})
            changed += getattr(piece, key) != truth
    assert changed > 30
    assert first_orders(games[0], "germany") == first_orders(games[1], "germany") != []
