-- A new action for the classic AI: a land insults a weaker one, who remembers it.

local classic = require "classic"

local settings = mod.settings { turns = 25, anger = 10 }

mod.event("insult", { text = "{land} insults {other}." })

local function is_smarting(me, other)
  local insulted = mod.storage[me] and mod.storage[me][other]
  return insulted ~= nil and world.turn - insulted <= settings.turns
end

classic.action("insult", {
  chance = 0.003,
  allowed = function(me, other)
    if me:relation(other) ~= "neutral" then return false, "bound by a treaty" end
    return me.army > other.army, "it is not weaker"
  end,
  act = function(me, other)
    mod.storage[other] = mod.storage[other] or {}
    mod.storage[other][me] = world.turn
    mod.emit("insult", { land = me, other = other })
  end,
})

classic.multiplier("war_neighbour", "insulted", function(me, other)
  return is_smarting(me, other) and settings.anger or 1
end)

classic.multiplier("agree_pact", "insulted", function(me, other)
  return is_smarting(me, other) and 0 or 1
end)
