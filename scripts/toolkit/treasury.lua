-- A land's gold and army in the turns ahead, if it buys nothing, fights nobody and keeps its provinces.

local lands = require "lands"
local worth = require "worth"

local FURTHEST = 1000

local treasury = {}

--- By how many percent a land's modifier will have changed in a turn, as those that run out are gone.
local function lapsed(land, name, turn)
  local now = 100 + land.modifiers[name]
  local later, terms = now, land.modifier_terms[name] or {}
  for label, ends in pairs(land.modifier_ends) do
    if ends < turn then later = later - (terms[label] or 0) end
  end
  return math.max(0, later) - math.max(0, now)
end

local function income_before_modifiers(land)
  local gold = world.rules.base_income
  for _, own in ipairs(land.provinces) do gold = gold + worth.plain_yield(own) end
  return gold * land.bonuses.money_increase
end

--- What a land has at the end of a turn. Troops that it cannot pay desert.
---@param land Land
---@param turn integer
---@return integer gold
---@return integer army
function treasury.at(land, turn)
  local gold, army, plain = land.gold, land.army, next(land.modifier_ends) and income_before_modifiers(land)
  -- What provinces' modifiers add to the upkeep shrinks with the army.
  local more_each = (land.upkeep - land:upkeep_of(army) // 1) / math.max(1, army)
  for now = world.turn, math.min(turn, world.turn + FURTHEST) do
    local income, due = land.income, land:upkeep_of(army) // 1 + more_each * army
    if plain then
      income = income + plain * lapsed(land, "income", now) / 100
      due = due + army * world.rules.upkeep / 1e6 * lapsed(land, "upkeep", now)
    end
    due = math.floor(due + 0.5)
    gold = gold + math.floor(income + 0.5) - due
    if gold < 0 then
      local unpaid = math.floor((army + 0.0) * -gold // due)
      gold, army = 0, army + unpaid * world.rules.desertion // -100
    end
  end
  return gold, army
end

local function has_modified_accounts(land)
  local modifiers = lands.modded(land)
  if modifiers.income ~= 0 or modifiers.upkeep ~= 0 then return true end
  for _, own in ipairs(land.provinces) do
    if own.modifiers.income ~= 0 or own.modifiers.upkeep ~= 0 then return true end
  end
  return false
end

--- How many of a land's troops at the end of one turn are still with it at the end of another. Only a land whose
--- income or upkeep a mod has modified is expected to go unpaid: any other chose its army, and can mend matters.
---@param land Land
---@param troops integer
---@param from integer
---@param to integer
---@return integer
function treasury.staying(land, troops, from, to)
  local deficit = land.upkeep - land.income
  if deficit <= 0 or to <= from or to - world.turn < land.gold // deficit or not has_modified_accounts(land) then
    return troops
  end
  local before, after = select(2, treasury.at(land, from)), select(2, treasury.at(land, to))
  return math.floor((troops + 0.0) * after / math.max(1, before) + 0.5)
end

return treasury
