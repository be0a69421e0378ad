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

--- A land's `income`, `upkeep`, `attack` and `defence`, without what technologies and its institution add.
--- `prowess` is what its troops are worth with those, in percent.
---@param land Land
---@return table<string, integer>
function lands.modded(land)
  local known, modifiers = modded[land], land.modifiers
  if known and known.from == modifiers then return known end
  known = { from = modifiers }
  local institution = world.institutions[land.institution or ""]
  for _, name in ipairs { "income", "upkeep", "attack", "defence" } do
    known[name] = modifiers[name] - (institution and institution.modifiers[name] or 0)
  end
  for technology in pairs(land.technologies) do
    for name, percent in pairs(world.technologies[technology].modifiers) do
      known[name] = known[name] and known[name] - percent
    end
  end
  known.prowess = math.max(1, 100 + (known.attack + known.defence) // 2)
  modded[land] = known
  return known
end

return lands
