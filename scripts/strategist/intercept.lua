-- Intercept: arrive one turn after an enemy has spent itself taking a province.

local settings = require "settings"

local FURTHEST = 6

local intercept = {}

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
      -- Nobody may march on a third land's province before it has fallen.
      if forces.hostile[victor] and turns <= FURTHEST and (goal.owner == forces.me or not goal.owner) then
        found[#found + 1] = { kind = "intercept", target = goal, turns = turns, other = victor }
      end
    end
  end
  return found
end

return intercept
