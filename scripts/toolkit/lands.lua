-- How lands stand to each other.

local lands = {}

---@param land Land
---@param list Land[]
---@return boolean
function lands.is_among(land, list)
  if not list[1] then return false end
  for at = 1, #list do
    if list[at] == land then return true end
  end
  return false
end

-- The engine gives a land a new array of neighbours whenever they may have changed.
local surroundings = {}

--- Whether the two have provinces that border each other.
---@param me Land
---@param other Land
---@return boolean
function lands.is_neighbour(me, other)
  local beside, neighbours = surroundings[me], me.neighbours
  if not beside or beside.from ~= neighbours then
    beside = { from = neighbours }
    for at = 1, #neighbours do beside[neighbours[at]] = true end
    surroundings[me] = beside
  end
  return beside[other] == true
end

---@param me Land
---@param other Land
---@return boolean
function lands.share_an_enemy(me, other)
  for _, enemy in ipairs(me.enemies) do
    if other:relation(enemy) == "war" then return true end
  end
  return false
end

-- The engine gives a land a new table of modifiers whenever they may have changed.
local modded = {}

local function take_off(from, these)
  from.income, from.upkeep = from.income - (these.income or 0), from.upkeep - (these.upkeep or 0)
  from.attack, from.defence = from.attack - (these.attack or 0), from.defence - (these.defence or 0)
end

--- A land's `income`, `upkeep`, `attack` and `defence`, without what technologies and its institution add.
--- `prowess` is what its troops are worth with those, in percent.
---@param land Land
---@return table<string, integer>
function lands.modded(land)
  local known, modifiers = modded[land], land.modifiers
  if known and known.from == modifiers then return known end
  known = {
    from = modifiers,
    income = modifiers.income, upkeep = modifiers.upkeep, attack = modifiers.attack, defence = modifiers.defence,
  }
  if land.institution then take_off(known, world.institutions[land.institution].modifiers) end
  for technology in pairs(land.technologies) do take_off(known, world.technologies[technology].modifiers) end
  known.prowess = math.max(1, 100 + (known.attack + known.defence) // 2)
  modded[land] = known
  return known
end

return lands
