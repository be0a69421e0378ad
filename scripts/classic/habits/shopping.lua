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
  if province.sovereign ~= me then return false end
  local ban = what == "mine" and me:forbidden("build", province, what)
    or what == "develop" and me:forbidden("develop", province)
  return not ban and decisions.build:allows(me, province, what)
end

--- Its richest province that has room for mines.
local function place_to_dig(me)
  local best, to_beat, most = nil, 0, rules.max_mines
  for _, own in ipairs(me.provinces) do
    if own.buildings.mine < most and own.richness > to_beat and is_open(me, own, "mine") then
      best, to_beat = own, own.richness
    end
  end
  return best
end

--- The province that it has developed least, for its richness. That is where it is cheapest.
local function place_to_develop(me)
  local best, least = nil, math.huge
  for _, own in ipairs(me.provinces) do
    local growth = (own.developed + 1) / (own.richness + 1)
    if growth < least and is_open(me, own, "develop") then best, least = own, growth end
  end
  return best
end

--- Dig all the mines of one province, or else make one richer. Each level is dearer than the last, so it allows twice
--- the first one's price for each. Gives whether it has bought anything.
local function improve(me, gold)
  if gold < 2 * rules.max_mines * rules.mine_cost then return false end
  local site = place_to_dig(me)
  if site and not goods.veto(me, "mine", site) then return me:build(site, "mine", { levels = rules.max_mines }) end
  site = gold >= difficulties.level.treasury.large_purchase * me.income and place_to_develop(me)
  local levels = site and math.min(gold // math.max(1, 2 * me:price("develop", site)), site.richness + 1, MOST_LEVELS)
  return site and levels > 0 and me:develop(site, { levels = levels })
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
