-- Ally with a weaker neighbour. Once it has turned its back, end the alliance and attack.

local bullying = require "bullying"
local cheating = require "cheating"

-- Turns for which the alliance is kept, so that the victim moves its troops elsewhere.
local LULL = 5

local function is_prey(me, other) return not other.overlord and bullying.odds(me, other) >= 1 end

local function strike(me, victim)
  -- The rules ask for notice, so this is tried again each turn.
  if me:relation(victim) == "alliance" then me:end_alliance(victim, "a stab in the back") end
  if me:declare_war(victim, "a stab in the back") then bullying.storm(me, victim, "a stab in the back") end
end

cheating.trick("backstab", {
  description = "Allies, then attacks",
  turn = function(me, memory)
    if me.enemies[1] then memory.victim = nil end
    if me.enemies[1] or me.overlord then return end
    for _, other in ipairs(me.neighbours) do
      if is_prey(me, other) then
        local is_lulled = me:relation(other) == "alliance" and world.turn >= me:relation_since(other) + LULL
        if is_lulled or other == memory.victim then
          memory.victim = other
          return strike(me, other)
        end
        me:offer(other, "alliance", nil, "false friendship")
      end
    end
  end,
})
