-- Most lands are at peace in most turns. For speed, such a land only rolls and shops, and skips its other habits.

local calls = require "habits.calls"
local difficulties = require "modding.difficulties"

local world = world

--- Whether the land has nothing on its mind.
---@param me Land
---@return boolean
return function(me)
  local turn, every, memory = world.turn, difficulties.level.every, me.memory
  if turn % every.courting == 0 or memory.alarmed_by and turn % every.muster == 0 then return false end
  return not (memory.target or memory.alarms or memory.leaving
    or me.enemies[1] or me.ultimatums[1] or me.calls[1] or me.upkeep > me.income or calls.sides_to_weigh(me))
end
