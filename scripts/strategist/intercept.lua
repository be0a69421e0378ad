-- Intercept: arrive one turn after an enemy has spent itself taking a province.

local settings = require "settings"

local FURTHEST = 6

local intercept = {}

--- Nobody may march on a neutral land's province before it has fallen.
local function is_open(me, province)
  return not province.owner or province.owner == me or me:relation(province.owner) == "alliance"
end

--- The provinces that enemies are about to take, from anyone.
---@param forces Forces
---@return Objective[]
function intercept.objectives(forces)
  local found, seen, marches = {}, {}, world.marches
  for at = 1, settings.use.intercept and #marches or 0 do
    local march = marches[at]
    local goal = march.to
    if forces.hostile[march.land] and not forces.hostile[goal.owner] and not seen[goal] then
      seen[goal] = true
      local turn, victor = forces.future:falls(goal)
      local turns = turn and turn + 2 - world.turn
      if forces.hostile[victor] and turns <= FURTHEST and is_open(forces.me, goal) then
        found[#found + 1] = { kind = "intercept", target = goal, turns = turns, other = victor }
      end
    end
  end
  return found
end

return intercept
