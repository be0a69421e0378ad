-- Bid for all that each land can spare at under its worth, and sell whatever a land lacks at over its worth.

local cheating = require "cheating"
local goods = require "toolkit.goods"

local settings = mod.settings { speculation = { margin = 0.01 } }.speculation

local REASON = "buying cheap and selling dear"

local function terms_for(me, other, name)
  local worth = world.resources[name].worth
  local lacking, spare = goods.position(other, name)
  local sold = math.min(lacking, (select(2, goods.position(me, name))), other.gold // (2 * worth))
  if sold * worth >= 1 then
    return { gives = { [name] = math.floor(sold) }, gold = math.floor(sold * worth * (1 + settings.margin)) }
  end
  local bought = math.floor(math.min(spare, me.income / worth, goods.wanted(me, name) * 3 - me.stocks[name]))
  if bought > 0 then
    return { asks = { [name] = bought }, gold = math.floor(bought * worth * (1 - settings.margin)), payer = me }
  end
end

cheating.trick("speculation", {
  description = "Buys goods under their worth, and sells them over it",
  rule = "resources",
  turn = function(me)
    if not goods.names[1] then return end
    local name = goods.names[world.turn % #goods.names + 1]
    for _, other in ipairs(me:nearest(10)) do
      local terms = terms_for(me, other, name)
      if terms then me:offer(other, "deal", terms, REASON) end
    end
  end,
})
