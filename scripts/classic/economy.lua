-- How large the army is, and what the rest of the gold buys.

local alarm = require "alarm"
local difficulties = require "difficulties"
local goods = require "toolkit.goods"
local judgement = require "judgement"
local muster = require "toolkit.muster"
local levy = require "toolkit.levy"

local economy = {}

local RULES = world.rules
-- Upkeep is quoted for this many troops.
local QUOTED = 10000

--- It takes the kinds of unit by chance, and leans toward those that beat its foes'.
---@type Rating
local function by_chance(me, recruit)
  return {
    { label = "the dice", value = 100 * me:roll("kind of unit", recruit.kind) },
    { label = "the foes that it beats", value = 40 * recruit.beats },
    { label = "having many already", value = -40 * recruit.share },
  }
end

--- Under the rule `levy` an army takes turns to raise, and more barracks raise it sooner.
local function mobilise(me, troops)
  levy.raise(me, troops, nil, nil, by_chance)
  local site = levy.site(me, troops // difficulties.level.army.levy_turns)
  if site and me:can("build", site, "barracks") then me:build(site, "barracks") end
end

local function recruit(me, troops)
  if RULES.levy > 0 then return mobilise(me, math.floor(troops)) end
  local unit, price, share = RULES.troop_unit, me:price("recruit"), difficulties.level.army.levy
  local units = math.floor(math.min(troops // unit, price > 0 and me.gold // price or math.huge))
  if units == 0 then return end
  local has_barracks = false
  for _, province in ipairs(me.provinces) do
    if province.buildings.barracks > 0 and province.sovereign == me then
      has_barracks = true
      local raised = math.min(units, math.floor(province.population * share) // unit)
      if raised > 0 then units = units - muster.recruit(me, province, raised * unit, nil, by_chance) // unit end
      if units == 0 then return end
    end
  end
  if not has_barracks and me:can("build", me.capital, "barracks") then me:build(me.capital, "barracks") end
end

local function disband(me, troops)
  local share = math.min(1, troops / me.army)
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
  local best, best_worth = nil, 0
  for _, own in ipairs(me.provinces) do
    local worth = own.richness > best_worth and own.richness / (own.buildings.mine + 1) or 0
    if worth > best_worth and own.buildings.mine < RULES.max_mines and own.sovereign == me then
      best, best_worth = own, worth
    end
  end
  return best
end

local function invest(me, gold)
  local free = judgement.is_land_left_to_settle() and gold >= me:price("settle") and free_province_beside(me)
  if free and not goods.veto(me, "settle") then return me:settle(free) end
  local place = gold >= me:price("mine") and best_place_to_dig(me)
  if place and gold >= me:price("mine", place) then me:build(place, "mine") end
end

--- The most troops that our income and treasury can raise and then pay throughout a war.
local function war_strength(me, upkeep)
  local turns = difficulties.level.treasury.war_length
  local room = me.income + me.gold / turns - me.upkeep
  local each = upkeep / QUOTED + me:price("recruit") / RULES.troop_unit / turns
  return me.army + room / math.max(each, 1e-6)
end

--- The gold that nothing but troops may be bought with. With a war in view, that is all of it.
function economy.reserve(me)
  if me.enemies[1] or me.memory.target then return me.gold end
  return difficulties.level.treasury.reserve * me.upkeep
end

function economy.turn(me)
  if not me.capital then return end
  local plan, level, army = me.memory, difficulties.level, me.army
  local saving, slack, upkeep = plan.strategy == "retreat", level.army.slack, RULES.upkeep
  if me.modifiers.upkeep ~= 0 and judgement.circumstances(me, "upkeep") ~= 0 then upkeep = me:upkeep_of(QUOTED) end
  -- Troops that cost nothing are budgeted as if they cost a little, or it would want them without end.
  local budgeted = upkeep > 1 and upkeep or 1

  if me.enemies[1] or plan.target and not saving then
    local wanted = war_strength(me, upkeep)
    if me.upkeep > me.income + me.gold then
      disband(me, army - me.income * QUOTED / budgeted)
    elseif wanted > army * (1 + slack) then
      recruit(me, wanted - army)
    end
    return
  end

  local wanted = me.income * (saving and level.army.retreat or level.army.peace) * QUOTED / budgeted
  local rival = plan.alarmed_by and alarm.rival_of(me)
  if rival then
    local answer = math.min(war_strength(me, upkeep), rival.army * level.alarm.match)
    if answer > wanted then
      me:note("arms in answer to", rival, { wanted = math.floor(answer), theirs = rival.army })
      wanted, saving = answer, false
    end
  end
  if army > wanted * (1 + slack) then
    disband(me, army - wanted)
  elseif not saving and army < wanted * (1 - slack) then
    recruit(me, wanted - army)
  elseif not saving and world.turn % level.every.shopping == 0 then
    invest(me, me.gold - economy.reserve(me))
  end
end

return economy
