-- What things are worth, all in gold, so that a mine, a province and a battle compare.

-- Nothing is counted on for longer than this.
local FORESIGHT = 40
local GOLD_PER_POINT = 15

local worth = {}

--- The turns for which a gain will still pay. Past its horizon, a game has no end in sight.
---@return integer
function worth.turns_left()
  local left = world.horizon - world.turn
  return left >= 0 and left or math.maxinteger
end

--- The gold that a province yields each turn, before modifiers.
---@param province Province
---@param mines integer? Default: those that it has.
---@return number
function worth.yield(province, mines)
  return province.richness * (2 + (mines or province.buildings.mine)) // 2 + province.population * world.rules.tax / 1e6
end

--- What it is worth to hold a province: its yield for the foreseeable future, and its points of score.
---@param province Province
---@return number
function worth.of(province)
  local built = province.buildings
  local points = province.richness + built.mine + built.lab + built.barracks + built.fort
  return worth.yield(province) * math.min(FORESIGHT, worth.turns_left()) + GOLD_PER_POINT * math.max(1, points)
end

return worth
