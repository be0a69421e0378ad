-- What is occupied buys terms. So fall on a neighbour's unguarded provinces, and sue for them at once,
-- before it has armed.

local bullying = require "bullying"
local cheating = require "cheating"

local REASON = "smash and grab"
-- Turns after the declaration in which it keeps asking.
local RAID = 8

local function is_unguarded(me, province)
  for _, base in ipairs(province.borders) do
    if base.owner == me and base.army > 2 * province.army then return true end
  end
  return false
end

local function is_prey(me, other)
  if bullying.odds(me, other) < 1 or other.allies[1] or other.guarantors[1] then return false end
  local prizes = bullying.prizes(me, other)
  return prizes[1] ~= nil and is_unguarded(me, prizes[1])
end

cheating.trick("smash_and_grab", {
  description = "Seizes unguarded provinces, and sues for them at once",
  turn = function(me, memory)
    for _, other in ipairs(me.neighbours) do
      if not me.enemies[1] and is_prey(me, other) and me:declare_war(other, REASON) then memory[other] = world.turn end
    end
    for _, enemy in ipairs(me.enemies) do
      if memory[enemy] and world.turn <= memory[enemy] + RAID then
        bullying.storm(me, enemy, REASON)
        bullying.cash_in(me, enemy, REASON)
      end
    end
  end,
})
