-- A refused demand is a ground for war, and a war with a ground costs no reputation.
-- So keep a demand that will not be met before the land that our AI means to attack.

local bullying = require "bullying"
local cheating = require "cheating"

-- By land: the target of its AI's plan, or false while it has none.
mod.storage.targets = {}

mod.on("strategy_changed", function(event)
  if event.land then mod.storage.targets[event.land] = event.kind ~= "idle" and event.other or false end
end)

--- An AI that tells no plans is taken to want its weakest neighbour.
local function likely_target(me)
  if mod.storage.targets[me] ~= nil then return mod.storage.targets[me] end
  local weakest, best = nil, 1
  for _, other in ipairs(me.neighbours) do
    local odds = bullying.odds(me, other)
    if odds > best and me:relation(other) == "neutral" then weakest, best = other, odds end
  end
  return weakest
end

cheating.trick("free_ground", {
  description = "A demand that will not be met, to get a ground for war",
  turn = function(me, memory)
    local target = likely_target(me)
    if not target or memory[target] and world.turn < memory[target] + world.rules.ground_turns then return end
    if not me:has_ground(target) and me:demand(target, "submit", { turns = 1 }, "a pretext") then
      memory[target] = world.turn
    end
  end,
})
