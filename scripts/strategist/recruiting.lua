-- Gold into troops. Gold costs no upkeep, so most troops are raised only where and when they are needed.

local levy = require "toolkit.levy"
local muster = require "toolkit.muster"
local strength = require "toolkit.strength"
local choose_kind = require "choose_kind"
local decisions = require "decisions"

-- An army may outgrow the income, as long as the treasury can pay the difference for this many turns.
local DEFICIT_TURNS = 8
-- In peace, the least and the most of the income that goes on upkeep.
local PEACE_LEAST, PEACE_MOST = 0.15, 0.5
-- An army within this share of those bounds is left alone.
local SLACK = 0.2

local UNIT = world.rules.troop_unit

local floor, max, min = math.floor, math.max, math.min

local recruiting = {}

--- The troops that a land could raise with so much of its gold, and then pay.
---@param land Land
---@param gold integer
---@return integer
function recruiting.affordable(land, gold)
  local soldier = strength.soldier(land)
  local price = soldier.price
  local payable = (land.income - land.upkeep + gold / DEFICIT_TURNS) / (soldier.upkeep + price / DEFICIT_TURNS)
  return max(0, floor(min(gold / price, payable) / UNIT) * UNIT)
end

--- The troops that could be raised in an own province now, barracks and all.
---@param me Land
---@param province Province
---@return integer
function recruiting.capacity(me, province)
  local gold = me.gold - (province.buildings.barracks > 0 and 0 or me:price("barracks"))
  if gold <= 0 or province.sovereign ~= me then return 0 end
  local quota = province.buildings.barracks > 0 and me:levy(province) or levy.quota(province)
  local most = min(province.population // 2, quota)
  return min(recruiting.affordable(me, gold), most // UNIT * UNIT)
end

--- The troops that some own provinces could raise now. All their barracks help, and one more may be built.
---@param me Land
---@param provinces Province[]
---@return Province? site Where those barracks would stand.
---@return integer troops
function recruiting.pool(me, provinces)
  local room, bare, affordable = 0, nil, recruiting.affordable(me, me.gold)
  if affordable == 0 then return nil, 0 end
  for _, own in ipairs(provinces) do
    local is_home = own.sovereign == me and own.owner == me
    if is_home and own.buildings.barracks > 0 then
      room = room + min(me:levy(own), own.population // 2 // UNIT * UNIT)
    elseif is_home and (not bare or own.population > bare.population) then
      bare = own
    end
  end
  local troops = min(room, affordable)
  local anew = bare and recruiting.capacity(me, bare) or 0
  anew = anew > 0 and min(room + anew, recruiting.affordable(me, me.gold - me:price("barracks"))) or 0
  if anew > troops then return bare, anew end
  return nil, troops
end

--- Build barracks, unless a mod's motives or its rules are against them.
---@param me Land
---@param province Province
---@return boolean
function recruiting.build_barracks(me, province)
  return decisions.build:allows(me, province, "barracks") and (me:build(province, "barracks"))
end

--- Raise at least so many troops, or as many as can be.
---@param me Land
---@param province Province
---@param troops number
---@return integer raised
function recruiting.raise(me, province, troops)
  troops = min(math.ceil(troops / UNIT) * UNIT, recruiting.capacity(me, province))
  if troops <= 0 or not decisions.recruit:allows(me) then return 0 end
  if province.buildings.barracks == 0 and not recruiting.build_barracks(me, province) then return 0 end
  return muster.recruit(me, province, troops, nil, choose_kind)
end

--- The army whose upkeep is a share of the land's income.
---@param me Land
---@param share number
---@return number
function recruiting.army_for(me, share)
  -- Where upkeep is free, the price of the troops still bounds an army.
  local soldier = strength.soldier(me)
  return me.income * share / max(soldier.upkeep, soldier.price / 100)
end

local function disband(me, troops)
  local in_garrisons = me.army
  for _, march in ipairs(world.marches) do
    if march.land == me then in_garrisons = in_garrisons - march.troops end
  end
  troops = min(in_garrisons, floor(troops))
  if troops > 0 then me:cut_army(troops) end
end

--- Send home those whom it cannot pay, before they desert.
---@param me Land
function recruiting.shed_unpaid(me)
  local unpaid = me.upkeep - me.income - me.gold
  if unpaid > 0 then disband(me, 2 * unpaid / strength.soldier(me).upkeep) end
end

--- In peace, keep enough under arms not to look like prey, and no more than is worth its upkeep.
---@param me Land
---@param stance Stance
---@param weights Temperament
function recruiting.keep_peacetime_army(me, stance, weights)
  local factor = decisions.recruit:factor(me, "the size of its army")
  local watched = stance ~= "opening" and #me.neighbours > 0 or factor > 1
  local least = watched and recruiting.army_for(me, PEACE_LEAST * weights.caution * factor) or 0
  local most = recruiting.army_for(me, PEACE_MOST * weights.attack * factor)
  if me.army < least * (1 - SLACK) then
    recruiting.raise(me, me.capital, least - me.army)
    levy.raise(me, min(least - me.army, recruiting.affordable(me, me.gold)), nil, nil, choose_kind)
  elseif me.army > max(least, most) * (1 + SLACK) then
    disband(me, me.army - max(least, most))
  end
end

return recruiting
