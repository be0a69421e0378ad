-- How large the army is, and what the rest of the gold buys.

local difficulties = require "difficulties"
local judgement = require "judgement"

-- A war is expected to last this long, and the treasury is spent over it.
local WAR_TURNS = 20
-- In peace, keep this many turns of income for the next war.
local RESERVE_TURNS = 5
local SHOPPING_INTERVAL = 4
-- An army within this share of its wanted size is left alone.
local SLACK = 0.05

local world, floor, min = world, math.floor, math.min

local economy = {}

local UPKEEP = math.max(1, world.rules.upkeep)

local function troops_for(upkeep) return upkeep * 10000 / UPKEEP end

local function recruit(me, troops)
  local unit, price = world.rules.troop_unit, world.rules.unit_cost
  local units = floor(min(troops // unit, price > 0 and me.gold // price or math.huge))
  if units == 0 then return end
  local has_barracks = false
  for _, province in ipairs(me.provinces) do
    if province.buildings.barracks > 0 then
      has_barracks = true
      local raised = min(units, province.population // 4 // unit)
      if raised > 0 and me:recruit(province, raised * unit) then units = units - raised end
      if units == 0 then return end
    end
  end
  if not has_barracks and me:can("build", me.capital, "barracks") then me:build(me.capital, "barracks") end
end

local function disband(me, troops)
  local share = min(1, troops / me.army)
  for _, province in ipairs(me.provinces) do
    local leaving = math.ceil(province.army * share)
    if leaving > 0 then me:disband(province, leaving) end
  end
end

local function free_province_beside(me)
  for _, own in ipairs(me.provinces) do
    for _, other in ipairs(own.borders) do
      if not other.owner and not other.sea then return other end
    end
  end
end

--- Where a mine pays back soonest.
local function best_place_to_dig(me)
  local provinces, most, best, best_worth = me.provinces, world.rules.max_mines, nil, 0
  for at = 1, #provinces do
    local own = provinces[at]
    local richness = own.richness
    if richness > best_worth then
      local mines = own.buildings.mine
      if mines < most and richness / (mines + 1) > best_worth then best, best_worth = own, richness / (mines + 1) end
    end
  end
  return best
end

local function invest(me, gold)
  local rules = world.rules
  if judgement.is_land_left_to_settle() and gold >= rules.settle_cost + rules.settle_step * #me.provinces then
    local free = free_province_beside(me)
    if free then return me:settle(free) end
  end
  local place = gold >= rules.mine_cost and best_place_to_dig(me)
  return place and gold >= me:price("mine", place) and me:build(place, "mine")
end

--- The most troops that our income and treasury can raise and then pay throughout a war.
local function war_strength(me)
  local rules = world.rules
  local room = me.income + me.gold / WAR_TURNS - me.upkeep
  local each = rules.upkeep / 10000 + rules.unit_cost / rules.troop_unit / WAR_TURNS
  return me.army + room / math.max(each, 1e-6)
end

function economy.turn(me)
  if not me.capital then return end
  local plan = me.memory
  if me.enemies[1] or plan.target and plan.strategy ~= "retreat" then
    local wanted = war_strength(me)
    if me.upkeep > me.income + me.gold then
      disband(me, me.army - troops_for(me.income))
    elseif wanted > me.army * (1 + SLACK) then
      recruit(me, wanted - me.army)
    end
    return
  end

  local shares, saving = difficulties.level().army, plan.strategy == "retreat"
  local wanted = troops_for(me.income * (saving and shares.retreat or shares.peace))
  if me.army > wanted * (1 + SLACK) then
    disband(me, me.army - wanted)
  elseif not saving and me.army < wanted * (1 - SLACK) then
    recruit(me, wanted - me.army)
  elseif not saving and world.turn % SHOPPING_INTERVAL == 0 then
    invest(me, me.gold - RESERVE_TURNS * me.upkeep)
  end
end

return economy
