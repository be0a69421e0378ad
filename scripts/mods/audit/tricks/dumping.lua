-- Goods that a land cannot use are worth nothing to it. So offer them for all the gold that others will pay, and
-- for their provinces.

local bullying = require "bullying"
local cheating = require "cheating"
local goods = require "toolkit.goods"

local REASON = "selling off a glut"

cheating.trick("dumping", {
  description = "Offers its whole glut of goods for gold and provinces",
  rule = "resources",
  turn = function(me)
    local glut, worth = {}, 0
    for _, name in ipairs(goods.names) do
      local _, spare = goods.position(me, name)
      glut[name], worth = spare > 0 and spare or nil, worth + spare * world.resources[name].worth
    end
    for _, other in ipairs(worth > 0 and me.neighbours or {}) do
      local prize = world.turn % 2 == 0 and bullying.prizes(me, other)[1]
      local gold = not prize and math.floor(math.min(other.gold, worth / 4)) or nil
      me:offer(other, "deal", { gives = glut, gold = gold, provinces = prize and { prize } or nil }, REASON)
    end
  end,
})
