-- What things are worth, all in gold, so that a mine, a province and a battle compare.

local goods = require "goods"

-- Nothing is counted on for longer than this.
local FORESIGHT = 40
local GOLD_PER_POINT = 15
-- In war, gold that comes later than this may come too late.
local FORESIGHT_IN_WAR = 12
-- Research counts as this share of the income, and troops away from any border for this share of their cost.
local RESEARCH_SHARE, INLAND = 0.2, 0.25

-- The share of a province's goods that its owner can use or sell.
local GOODS_SOLD = 0.5

local worth = {}

--- The turns for which a gain will still pay. Past its horizon, a game has no end in sight.
---@return integer
function worth.turns_left()
  local left = world.horizon - world.turn
  return left >= 0 and left or math.maxinteger
end

--- The gold that a province yields each turn, before any modifier.
---@param province Province
---@param mines integer? Default: those that it has.
---@return number
function worth.plain_yield(province, mines)
  return province.richness * (2 + (mines or province.buildings.mine)) // 2 + province.population * world.rules.tax / 1e6
end

--- The same with its own modifiers, and before its land's.
---@param province Province
---@param mines integer?
---@return number
function worth.yield(province, mines)
  return worth.plain_yield(province, mines) * (math.max(0, 100 + province.modifiers.income) / 100)
end

local function held_for(province, turns)
  local built = province.buildings
  local points = province.richness + built.mine + built.lab + built.barracks + built.fort
  -- An occupation cuts the yield only while it lasts.
  local yield = province.sovereign == province.owner and worth.yield(province) or worth.plain_yield(province)
  if goods.names[1] then yield = yield + goods.of_place(province) * GOODS_SOLD end
  return yield * turns + GOLD_PER_POINT * math.max(1, points)
end

--- What it is worth to hold a province: its yield for the foreseeable future, and its points of score.
---@param province Province
---@return number
function worth.of(province) return held_for(province, math.min(FORESIGHT, worth.turns_left())) end

--- The same however near the game's end is: a land does not sell itself off in the last turns.
---@param province Province
---@return number
function worth.lasting(province) return held_for(province, FORESIGHT) end

local function is_on_a_border(province)
  for _, other in ipairs(province.borders) do
    if other.owner ~= province.owner then return true end
  end
  return false
end

--- What modifiers would be worth to a land, in gold: in one of its provinces, or else throughout it.
---@param me Land
---@param modifiers table<string, integer>
---@param province Province?
---@param turns integer? How long they would last. Default: for good.
---@return integer
function worth.of_modifiers(me, modifiers, province, turns)
  turns = math.min(turns or FORESIGHT, me.enemies[1] and FORESIGHT_IN_WAR or FORESIGHT, worth.turns_left())
  local where, garrison, troops = province or me, province and province.army or me.army, me.army
  if province then
    troops = math.max(garrison, me.army / #me.provinces) * (is_on_a_border(province) and 1 or INLAND)
  end
  local troops_cost = troops * me:price("recruit") / world.rules.troop_unit + me:upkeep_of(troops) * turns
  local births = where.population * world.rules.growth / 10000 * turns / 2
  local is_studying = me.researching and (not province or province.buildings.lab > 0)
  -- What 100% of each is worth.
  local whole = {
    income = (province and worth.plain_yield(province) or me.income) * turns,
    upkeep = -me:upkeep_of(garrison) * turns,
    growth = births * world.rules.tax / 1e6 * turns,
    research = is_studying and me.income * RESEARCH_SHARE * turns / (province and #me.provinces or 1) or 0,
    attack = troops_cost,
    defence = troops_cost,
  }
  local total = 0
  for name, percent in pairs(modifiers) do total = total + percent * (whole[name] or 0) / 100 end
  return math.floor(total + 0.5)
end

return worth
