-- Giving in to an ultimatum, or not.

local assess = require "diplomacy.assess"
local motives = require "diplomacy.motives"
local settings = require "diplomacy.settings"

local answer_demands = {}

local function price(me, demand)
  if demand.kind == "cede_province" then
    return #me.provinces == 1 and 1000 or 25 + 300 * demand.province.richness / (me.score + 1)
  end
  if demand.gold then return math.min(100, 4 * (demand.gold - demand.paid) / (me.income + 1)) end
  if demand.troops then return 100 * math.max(0, demand.province.army - demand.troops) / assess.might(me) end
  return 115
end

local YIELD = motives.deed("comply", "give in to", {
  motives.plain("pride", function(_, _, weights) return -15 * weights.attack / weights.caution end),
  motives.plain("the price", function(me, _, _, demand) return -price(me, demand) end),
  motives.threat("its strength", function(me, issuer) return 65 * assess.edge(issuer, me) end),
  motives.deterrence("our allies", function(me, issuer)
    return -60 * math.min(1.5, assess.backing(me, issuer) / assess.might(issuer))
  end),
  motives.other_wars("our wars", function(me) return 50 * assess.burden(me) end),
  motives.weariness("weariness", function(me) return 0.3 * me.weariness end),
  motives.grudges("old scores", function(me, issuer) return math.max(-25, 0.2 * me:opinion(issuer)) end),
  motives.mood,
}, motives.whole_matter)

---@param me Land
function answer_demands.turn(me)
  local demands = me.ultimatums
  for at = 1, #demands do
    local demand, issuer = demands[at], demands[at].land
    -- On the last turn: that leaves the longest to arm, and things may yet change.
    if demand.deadline == world.turn and me:can("refuse", issuer, "ultimatum") then
      local agreed, reason = false, nil
      if settings.use.concessions and me:can("comply", issuer) then
        agreed, reason = motives.decide(me, YIELD, issuer, demand)
      end
      if agreed then me:comply(issuer, reason) else me:refuse(issuer, "ultimatum", nil, reason) end
    end
  end
end

return answer_demands
