-- What spare gold buys in peace: what mods' motives ask for, free land, and then whatever lasts.

local goods = require "toolkit.goods"
local spending = require "toolkit.spending"
local terrain = require "toolkit.terrain"
local wishes = require "modding.wishes"

local decisions = wishes.decisions

local shopping = {}

local function build_as_wished(me, gold)
  local site, chosen, to_beat = nil, nil, 0
  for _, own in ipairs(me.provinces) do
    for _, building in ipairs { "mine", "lab", "barracks", "fort" } do
      local points = decisions.build:points(me, own, building)
      if points > to_beat and me:price(building, own) <= gold and me:can("build", own, building) then
        site, chosen, to_beat = own, building, points
      end
    end
  end
  return site and me:build(site, chosen)
end

--- The richest free province beside its own.
local function colony(me)
  local best, to_beat = nil, 0
  for _, free in ipairs(terrain.frontier(me)) do
    local worth = (1 + free.richness) * (1 + decisions.settle:points(me, free) / 100)
    if worth > to_beat and not me:forbidden("settle", free) then best, to_beat = free, worth end
  end
  return not (best and goods.veto(me, "settle")) and best or nil
end

---@param me Land
---@param reserve number The gold that it keeps.
function shopping.turn(me, reserve)
  if me.gold <= reserve then return end
  if decisions.build[1] then build_as_wished(me, me.gold - reserve) end
  local free = colony(me)
  if free and me.gold - reserve >= me:price("settle") then me:settle(free) end
  spending.develop(me, reserve, decisions.build)
end

return shopping
