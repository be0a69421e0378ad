-- How large the army is, and what the rest of the gold buys.

local difficulties = require "difficulties"

-- A war is expected to last this long, and the treasury is spent over it.
local WAR_TURNS = 20
-- In peace, keep this many turns of income for the next war.
local RESERVE_TURNS = 5
local SHOPPING_INTERVAL = 4
-- An army within this share of its wanted size is left alone.
local SLACK = 0.1

local economy = {}

local function troops_for(upkeep) return upkeep * 10000 / math.max(1, world.rules.upkeep) end

local function recruit(me, troops)
  local unit, price = world.rules.troop_unit, world.rules.unit_cost
  local units = math.floor(math.min(troops // unit, price > 0 and me.gold // price or math.huge))
  if units == 0 then return end
  local has_barracks = false
  for _, province in ipairs(me.provinces) do
    if province.buildings.barracks > 0 then
      has_barracks = true
      local raised = math.min(units, province.population // 4 // unit)
      if raised > 0 and me:recruit(province, raised * unit) then units = units - raised end
      if units == 0 then return end
    end
  end
  if not has_barracks and me:can("build", me.capital, "barracks") then me:build(me.capital, "barracks") end
end

local function disband(me, troops)
  local share = troops / me.army
  for _, province in ipairs(me.provinces) do
    local leaving = math.floor(province.army * share)
    if leaving > 0 then me:disband(province, leaving) end
  end
end

--- Settle what borders us, then dig the mine that pays back soonest. Gives whether it bought anything.
local function invest(me, gold)
  local rules, best, best_worth = world.rules, nil, 0
  local can_settle = gold >= rules.settle_cost + rules.settle_step * #me.provinces
  for _, own in ipairs(me.provinces) do
    for _, other in ipairs(can_settle and own.borders or {}) do
      if not other.owner and not other.sea then return me:settle(other) end
    end
    local mines = own.buildings.mine
    if mines < rules.max_mines and own.richness / (mines + 1) > best_worth then
      best, best_worth = own, own.richness / (mines + 1)
    end
  end
  return best and gold >= me:price("mine", best) and me:build(best, "mine")
end

function economy.turn(me)
  if not me.capital then return end
  local army, strategy = difficulties.level().army, me.memory.strategy
  local arming = #me.enemies > 0 or me.memory.target and strategy ~= "retreat"
  local budget = arming and me.income + me.gold / WAR_TURNS or me.income * (army[strategy] or army.peace)
  local wanted = troops_for(budget)

  if me.army < wanted * (1 - SLACK) and (arming or strategy ~= "retreat") then
    recruit(me, wanted - me.army)
  elseif me.army > wanted * (1 + SLACK) and not arming then
    disband(me, me.army - wanted)
  end
  if not arming and strategy ~= "retreat" and world.turn % SHOPPING_INTERVAL == 0 then
    invest(me, me.gold - RESERVE_TURNS * me.upkeep)
  end
end

return economy
