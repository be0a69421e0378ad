-- How large the army is. The gold that it leaves goes to shopping.lua.

local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local levy = require "toolkit.levy"
local shopping = require "habits.shopping"
local strength = require "toolkit.strength"
local wishes = require "modding.wishes"

-- Troops that cost nothing to keep are budgeted at this much each, or it would want them without end.
local LEAST_UPKEEP = 1e-4

local world = world

local economy = {}

--- It takes the kinds of unit by chance, and leans toward those that beat its foes'.
---@type Rating
local function by_chance(me, recruit)
  return {
    { label = "the dice", value = 100 * me:roll("kind of unit", recruit.kind) },
    { label = "the foes that it beats", value = 40 * recruit.beats },
    { label = "having many already", value = -40 * recruit.share },
  }
end

--- Raise the army toward a size. That takes turns, and more barracks raise it sooner.
local function recruit_up_to(me, wanted)
  local army, level, unit = me.army, difficulties.level.army, world.rules.troop_unit
  local troops = math.floor(math.min(wanted - army, me.gold / strength.soldier(me).price, me.population))
  if troops < math.max(unit, army * level.slack) then return end
  local capital = me.capital
  local can_raise = capital.buildings.barracks > 0 and capital.sovereign == me and capital.population >= unit
    or levy.room(me) >= unit
  if can_raise and levy.raise(me, troops, nil, nil, by_chance) + unit > troops then return end
  local site = levy.site(me, (wanted - army) // level.levy_turns) or not can_raise and capital
  if site and me:can("build", site, "barracks") and not wishes.objection("build", me, site, "barracks") then
    me:build(site, "barracks")
  end
end

--- Troops on the march cannot be sent home.
local function cut_down_to(me, wanted)
  local in_garrisons = me.army
  for _, march in ipairs(world.marches) do
    if march.land == me then in_garrisons = in_garrisons - march.troops end
  end
  local troops = math.min(in_garrisons, math.ceil(me.army - wanted))
  if troops > 0 then me:cut_army(troops) end
end

--- The troops that this share of its income keeps.
local function kept_by(me, share) return me.income * share / math.max(LEAST_UPKEEP, strength.soldier(me).upkeep) end

--- The most troops that its income and treasury can raise, and then pay throughout a war.
local function war_footing(me)
  local treasury, soldier = difficulties.level.treasury, strength.soldier(me)
  local turns = judgement.is_losing_a_war(me) and treasury.last_stand or treasury.war_length
  return me.army + (me.income + me.gold / turns - me.upkeep) / (soldier.upkeep + soldier.price / turns)
end

local function peace_footing(me, is_saving)
  local level, rival = difficulties.level, me.memory.alarmed_by
  local wanted = kept_by(me, is_saving and level.army.retreat or level.army.peace)
    * wishes.decisions.recruit:factor(me, "the size of its army")
  local answer = rival and math.min(war_footing(me), rival.army * level.alarm.match) or 0
  if answer <= wanted then return wanted end
  me:note("arms in answer to", rival, { wanted = math.floor(answer), theirs = rival.army })
  return answer
end

--- The gold that nothing but troops may be bought with. With a war in view, that is all of it.
function economy.reserve(me)
  if me.enemies[1] or me.memory.target then return me.gold end
  return difficulties.level.treasury.reserve * me.upkeep
end

local function size_army(me, is_at_war, is_saving)
  if is_at_war then
    if me.upkeep > me.income + me.gold then return cut_down_to(me, kept_by(me, 1)) end
    return recruit_up_to(me, war_footing(me))
  end
  local wanted = peace_footing(me, is_saving)
  if me.army > wanted * (1 + difficulties.level.army.slack) then return cut_down_to(me, wanted) end
  if not is_saving or me.memory.alarmed_by then recruit_up_to(me, wanted) end
end

--- On a shopping day with no war in view, spend what it can spare.
---@param me Land
function economy.shop(me)
  if world.turn % difficulties.level.every.shopping ~= 0 or me.memory.alarmed_by or me.withheld.economy then return end
  shopping.turn(me, economy.reserve(me))
end

---@param me Land
function economy.turn(me)
  local plan = me.memory
  local is_saving = plan.strategy == "retreat"
  if not me.withheld.armies then size_army(me, me.enemies[1] or plan.target and not is_saving, is_saving) end
  economy.shop(me)
end

return economy
