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

return lands
