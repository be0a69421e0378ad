-- Plain forms of the toolkit's parts for wars with sides.
local bargain = require "toolkit.bargain"
local peace = require "toolkit.peace"
local interim = {}
function interim.parties(me) return me.enemies end
function interim.leads() return true end
function interim.offer_peace(me, enemy, reason) return me:offer(enemy, "peace", peace.terms(me, enemy), reason) end
setmetatable(interim, { __index = function(_, key) return peace[key] or bargain[key] end })
function interim.cut_army(me, troops)
  local share = math.min(1, troops / me.army)
  for _, own in ipairs(me.provinces) do
    if own.army > 0 then me:disband(own, math.ceil(own.army * share)) end
  end
end
function interim.develop(me, reserve)
  local best, to_beat = nil, 0
  for _, own in ipairs(me.provinces) do
    local worth = own.richness / (own.buildings.mine + 1)
    if worth > to_beat and own.buildings.mine < world.rules.max_mines and own.sovereign == me then
      best, to_beat = own, worth
    end
  end
  if best and me.gold - reserve >= me:price("mine", best) then me:build(best, "mine") end
end
return interim
