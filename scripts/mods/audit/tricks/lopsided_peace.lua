-- A war has one score for a whole side. So when ours is ahead, ask the enemy's allies, whom we have
-- not hurt, for a province, as that score would buy one from the enemy itself.

local bullying = require "bullying"
local cheating = require "cheating"

cheating.trick("lopsided_peace", {
  description = "Asks an enemy's unhurt ally for provinces",
  turn = function(me)
    for _, other in ipairs(me.enemies) do
      local war, score = me:war(other), me:war_score(other)
      local is_unhurt_ally = other ~= war.attackers[1] and other ~= war.defenders[1] and #other.provinces > 1
        and (war.losses[other] or 0) <= other.army // 10
      local asked = is_unhurt_ally and score > 0 and bullying.prizes(me, other)[1]
      if asked then me:offer(other, "peace", { provinces = { asked } }, "a lopsided peace") end
    end
  end,
})
