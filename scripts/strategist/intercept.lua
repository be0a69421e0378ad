-- Intercept: strike an enemy that is spending itself on a conquest, one turn after the province has fallen.

local settings = require "settings"

local FURTHEST = 6

local intercept = {}

--- Nobody may march on a neutral land's province before it has fallen.
local function is_open(me, province)
  return not province.owner or province.owner == me or me:relation(province.owner) == "alliance"
end

--- Add the provinces that enemies are about to take, from anyone.
---@param forces Forces
---@param found Objective[]
function intercept.add_objectives(forces, found)
  local seen = {}
  for _, march in ipairs(settings.use.intercept and forces.hostile_marches or {}) do
    local goal = march.to
    if not seen[goal] and is_open(forces.me, goal) then
      seen[goal] = true
      local turn, victor = forces.future:falls(goal)
      local turns = turn and turn + 2 - world.turn
      if forces.hostile[victor] and turns <= FURTHEST then
        found[#found + 1] = { kind = "intercept", target = goal, turns = turns, other = victor }
      end
    end
  end
end

return intercept
