-- What spare gold buys in peace: what mods' motives ask for, free land, and then one large improvement of a province.

local difficulties = require "modding.difficulties"
local goods = require "toolkit.goods"
local terrain = require "toolkit.terrain"
local wishes = require "modding.wishes"

-- The most that one order can add.
local MOST_LEVELS = 100

local decisions, rules = wishes.decisions, world.rules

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
  if site then me:build(site, chosen) end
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

local function is_open(me, province, what)
  local ban = what == "mine" and me:forbidden("build", province, what)
    or what == "develop" and me:forbidden("develop", province)
  return not ban and decisions.build:allows(me, province, what)
end

--- Where mines would yield most, and where developing is cheapest.
local function best_sites(me)
  local to_dig, richest, to_develop, least = nil, 0, nil, math.huge
  for _, own in ipairs(me.provinces) do
    local richness = own.sovereign == me and own.richness or -1
    if richness > richest and own.buildings.mine < rules.max_mines and is_open(me, own, "mine") then
      to_dig, richest = own, richness
    end
    local growth = richness >= 0 and (own.developed + 1) / (richness + 1) or math.huge
    if growth < least and is_open(me, own, "develop") then to_develop, least = own, growth end
  end
  return to_dig, to_develop
end

--- How many levels this gold buys. Each is dearer than the last, so it allows twice the price for all but the first.
local function levels_for(gold, price, most) return math.min(most, (gold + price) // math.max(1, 2 * price)) end

--- Dig the mines of one province, or else make one richer. Gives whether it could pay for that.
local function improve(me, gold)
  local to_dig, to_develop = best_sites(me)
  if to_dig and not goods.veto(me, "mine", to_dig) then
    local levels = levels_for(gold, me:price("mine", to_dig), rules.max_mines)
    return levels > 0 and me:build(to_dig, "mine", { levels = levels })
  end
  if not to_develop or gold < difficulties.level.treasury.large_purchase * me.income then return false end
  local levels = levels_for(gold, me:price("develop", to_develop), math.min(MOST_LEVELS, 1 + to_develop.richness // 2))
  return levels > 0 and me:develop(to_develop, { levels = levels })
end

---@param me Land
---@param reserve number The gold that it keeps.
function shopping.turn(me, reserve)
  if me.gold <= reserve then return end
  if decisions.build[1] then build_as_wished(me, me.gold - reserve) end
  local free = colony(me)
  if free and me.gold - reserve >= me:price("settle") then me:settle(free) end
  for _ = 1, difficulties.level.treasury.purchases do
    if not improve(me, math.floor(me.gold - reserve)) then return end
  end
end

return shopping
