-- An embargo stops all trade between two lands for a time. Each loses income, the smaller land the most.

local add_motive = require("toolkit.motives").add
local goods = require "toolkit.goods"
local is_neighbour = require("toolkit.lands").is_neighbour
local partners = require "partners"
local settings = require "settings"

-- An AI thinks of it once in so many turns, and only for a land of which it thinks this badly.
local INTERVAL, HATRED = 10, -50

mod.event("embargo", { text = "{land} lays an embargo on {other}.", importance = 4 })

local function label(by, on) return "embargo of " .. by.id .. " on " .. on.id end

local function stands(by, on) return on.modifier_ends[label(by, on)] ~= nil end

local function bar(land, other)
  return (stands(land, other) or stands(other, land)) and "there is an embargo between them" or nil
end

--- Only a peace may move goods past an embargo.
local function is_commerce(kind, terms) return kind == "deal" or kind ~= "peace" and (terms.gives or terms.asks) end

goods.bar(bar)

mod.forbid("offer", function(me, other, kind, terms) return is_commerce(kind, terms) and bar(me, other) end)

mod.forbid("accept", function(me, other, kind)
  for _, offer in ipairs(me.offers) do
    if offer.land == other and offer.kind == kind and is_commerce(kind, offer) then return bar(me, other) end
  end
end)

mod.on("alliance_formed", function(event)
  for _, ally in ipairs { event.land, event.other } do
    for _, name in ipairs { label(event.land, event.other), label(event.other, event.land) } do
      if ally.modifier_ends[name] then world.modify { land = ally, label = name, modifiers = {} } end
    end
  end
end)

for _, decision in ipairs { "alliance", "pact", "gift" } do
  add_motive(decision, "an embargo", -50, bar)
end

--- The percent of its income that a land loses when it is cut off from another.
local function harm(land, other) return settings.embargo_harm * other.score // math.max(1, land.score + other.score) end

mod.order("embargo", {
  description = "Stop all trade with a land for a time",
  arguments = { { "other", "land" } },

  allowed = function(me, other)
    if stands(me, other) then return false, "that embargo still stands" end
    local is_near = me:has_treaty(other, "trade") or is_neighbour(me, other)
    return is_near and me:relation(other) ~= "alliance", "it must be a neighbour or a trading partner, and no ally"
  end,

  act = function(me, other)
    mod.emit("embargo", { land = me, other = other })
    for land, loss in pairs { [me] = harm(me, other), [other] = harm(other, me) } do
      local modifiers = { income = -loss }
      world.modify { land = land, label = label(me, other), turns = settings.embargo_turns, modifiers = modifiers }
    end
    world.remember { land = other, other = me, label = "embargo", value = -25 }
  end,

  candidates = function(me)
    local hated = {}
    for _, other in ipairs(world.turn % INTERVAL == 0 and me.neighbours or {}) do
      if me:opinion(other) <= HATRED then hated[#hated + 1] = other end
    end
    return hated
  end,

  -- What it costs the other land counts for as much as we hate it.
  worth = function(me, other)
    local spite = -me:opinion(other) / 100 * (harm(other, me) * other.income / 100 + partners.supply(other, me))
    return settings.embargo_turns * (spite - harm(me, other) * me.income / 100 - partners.supply(me, other))
  end,
})
