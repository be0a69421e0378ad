-- A war has one score for a whole side. So when ours is ahead, ask the enemy's allies, whom we have
-- not hurt, for as much of their land as that score would buy from the enemy itself.

local bullying = require "bullying"
local cheating = require "cheating"
local measure = require "measure"

--- Its best provinces, as far as `share` of their number goes. Never all, and at least one.
local function asking_price(me, other, share)
  -- Where capitals are dear and terms are haggled over, it asks for little.
  if world.rules.occupation > 0 then return { bullying.prizes(me, other)[1] } end
  local provinces = { table.unpack(other.provinces) }
  table.sort(provinces, function(a, b) return measure.worth(a) > measure.worth(b) end)
  return { table.unpack(provinces, 1, math.min(#provinces - 1, math.max(1, math.floor(share * #provinces)))) }
end

cheating.trick("lopsided_peace", {
  description = "Asks an enemy's unhurt ally for provinces",
  turn = function(me)
    for _, other in ipairs(me.enemies) do
      local war, score = me:war(other), me:war_score(other)
      local is_unhurt_ally = other ~= war.attacker and other ~= war.defender and #other.provinces > 1
        and (war.losses[other] or 0) <= other.army // 10
      local asked = is_unhurt_ally and score > 0 and asking_price(me, other, score / 100) or {}
      if asked[1] then me:offer(other, "peace", { provinces = asked }, "a lopsided peace") end
    end
  end,
})
