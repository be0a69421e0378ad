-- A refused demand is a ground for war, and a war with a ground costs no reputation.
-- So keep a demand that will not be met before the land that our AI means to attack.

local bullying = require "bullying"
local cheating = require "cheating"

if cheating.is_played("free_ground") then
  mod.on("strategy_changed", function(event)
    local memory = event.land and cheating.memory_of(event.land)
    if memory then memory.has_plans, memory.target = true, event.kind ~= "idle" and event.other or nil end
  end)
end

--- An AI that tells no plans is taken to want its weakest neighbour.
local function likely_target(me, memory)
  if memory.has_plans then return memory.target end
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
    local target = likely_target(me, memory)
    if not target or memory[target] and world.turn < memory[target] + world.rules.ground_turns then return end
    if not me:has_ground(target) and me:demand(target, "submit", { turns = 1 }, "a pretext") then
      memory[target] = world.turn
    end
  end,
})
