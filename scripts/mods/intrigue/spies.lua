-- A spy tells its land the truth about another: its gold, its troops and its secret pacts.

local in_gold = require("toolkit.income").in_gold
local settings = require "settings"

mod.field("land", "spy_in", { type = "land", secret = true, description = "Where its spy is" })
mod.field("land", "spy_until", { type = "integer", default = 0, secret = true })

-- The target is not this event's `other`, who would know of it.
mod.event("spy_placed", {
  text = "{land} places a spy in {target}.", fields = { target = "land" }, secret = true, importance = 5,
})
mod.event("spy_caught", { text = "{other} catches a spy of {land}.", importance = 3 })

local function price(me) return math.max(1, math.floor(settings.spy_price * me.income)) end

--- The lands whose strength it is about to stake something on.
local function rivals(me)
  local found = { me.memory.target }
  for _, demand in ipairs(me.ultimatums) do found[#found + 1] = demand.land end
  for _, demand in ipairs(me.sent_ultimatums) do found[#found + 1] = demand.other end
  return found
end

mod.order("spy", {
  description = "Learn the truth about a land for a time. The spy may be caught",
  arguments = { { "other", "land" } },

  allowed = function(me)
    if world.turn <= me.fields.spy_until then return false, "its spy is still away" end
    return me.gold >= price(me), ("that needs %d gold"):format(price(me))
  end,

  act = function(me, other)
    local is_caught = me:roll("spy", other) < settings.capture
    world.edit {
      land = me, gold = me.gold - price(me),
      fields = { spy_in = not is_caught and other, spy_until = world.turn + settings.spy_turns },
    }
    if is_caught then
      world.remember { land = other, other = me, label = "spied_on_me", value = -math.floor(settings.spy_offence) }
      mod.emit("spy_caught", { land = me, other = other })
    else
      world.reveal { land = other, to = me, turns = settings.spy_turns }
      mod.emit("spy_placed", { land = me, target = other })
    end
  end,

  candidates = function(me) return world.turn > me.fields.spy_until and rivals(me) or {} end,

  worth = function(me, other)
    -- Fog matters most between equals, whose order it can turn round.
    local evenness = math.min(me.army, other.army) / math.max(1, me.army, other.army)
    return in_gold(me, {
      ["we may misjudge its army"] = evenness * world.rules.fog / 8,
      ["it may have secret friends"] = evenness,
      ["the spy may be caught"] = -settings.capture * settings.spy_offence / 25,
      ["the price"] = -price(me) / math.max(1, me.income),
    }, "considers spying on", other)
  end,
})

mod.on("turn_end", function()
  for _, land in ipairs(world.living) do
    if land.fields.spy_in and land.fields.spy_until <= world.turn then
      world.edit { land = land, fields = { spy_in = false } }
    end
  end
end)
