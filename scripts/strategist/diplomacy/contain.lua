-- Coalitions against a land that conquers too fast. choose_war.lua decides whether a member strikes first.

local lands = require "toolkit.lands"
local assess = require "diplomacy.assess"
local decisions = require "decisions"
local motives = require "diplomacy.motives"
local settings = require "settings"

-- A land watches its neighbours, and this many of the nearest lands.
local WATCHED = 12

local contain = {}

local JOIN = motives.deed("coalition", "join the coalition against", {
  motives.standing("the risk of war", function(_, _, weights) return -50 * weights.peace end),
  motives.balance("its conquests", function(_, other) return 0.7 * assess.alarm(other) end),
  motives.balance("it is outgrowing everyone", function(_, other) return 30 * assess.dominance(other) end),
  motives.threat("its strength", function(me, other) return 25 * assess.clamp(assess.edge(other, me), -2, 1) end),
  motives.balance("it is no great power", function(_, other)
    return -90 * math.max(0, 1 - 4 * other.score / assess.size(world.leaders[1]))
  end),
  motives.threat("it is far away", function(me, other) return not lands.is_neighbour(me, other) and -35 end),
  motives.balance("others have joined", function(_, other) return math.min(20, 7 * #other.coalition) end),
  motives.opinion(-0.3, -30, 30),
  motives.mood,
})

---@param me Land
function contain.turn(me)
  if not settings.use.coalitions or me.overlord then return end
  local seen = {}
  for _, other in ipairs(me.coalitions) do seen[other] = true end
  for _, watched in ipairs { me.neighbours, decisions.coalition:widen(me, me:nearest(WATCHED)) } do
    for _, other in ipairs(watched) do
      local relation = not seen[other] and assess.alarm(other) >= world.rules.coalition_conquest and me:relation(other)
      if relation == "neutral" or relation == "war" then
        local agreed, reason = JOIN:decide(me, other)
        if agreed then me:join_coalition(other, reason) end
      end
      seen[other] = true
    end
  end
end

return contain
