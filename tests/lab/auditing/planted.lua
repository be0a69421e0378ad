-- For each finding, a small AI that has that fault if `planted.fault` is set, and is sound if not.

local settings = mod.settings { fault = true }

local function declare(me, other) return me:declare_war(other or "victim") end

local function attack(me, from, to, troops) me:march(from, to, troops or world.province(from).army) end

local function spend(me) me:raise_army(me.gold * world.rules.troop_unit) end

local turns = {}

function turns.war_without_battle(me)
  declare(me)
  if not settings.fault then attack(me, "home", "v1") end
end

function turns.war_loop(me)
  if settings.fault or world.turn == 1 then declare(me) end
  me:offer("victim", "peace")
end

function turns.hopeless_war(me)
  if settings.fault or me.army > world.land("victim").army then declare(me) end
end

function turns.pile_on(me)
  if settings.fault or #world.land("victim").enemies < 2 then declare(me) end
end

function turns.idle_army(me)
  if not settings.fault then attack(me, "rear", "home") end
end

function turns.bad_bargain(me)
  for _, offer in ipairs(me.offers) do
    if settings.fault or not offer.provinces[1] then me:accept(offer.land, "peace") end
  end
end

function turns.hoard(me)
  if not settings.fault then spend(me) end
end

function turns.bankrupt(me)
  if not settings.fault and me.upkeep > me.income then me:disband("home", me.army * 9 // 10) end
end

function turns.scattered(me)
  if world.turn == 1 then attack(me, "home", settings.fault and "v3" or "v1") end
  if world.turn == 9 then me:offer("victim", "peace", { provinces = { settings.fault and "v3" or "v1" } }) end
end

function turns.offer_spam(me)
  if settings.fault or world.turn == 1 then me:offer("victim", "alliance") end
end

for name, turn in pairs(turns) do mod.ai(name, { turn = turn }) end

mod.ai("meek", {
  turn = function(me)
    for _, offer in ipairs(me.offers) do
      if offer.kind == "peace" then me:accept(offer.land, "peace") else me:refuse(offer.land, offer.kind) end
    end
  end,
})
