-- For speed alone. Most lands are at peace in most turns, and then no habit need be asked: the roll is all there is.

local calls = require "habits.calls"
local difficulties = require "modding.difficulties"

local world = world

--- Whether the land has nothing on its mind.
---@param me Land
---@return boolean
return function(me)
  local turn, every = world.turn, difficulties.level.every
  if turn % every.shopping == 0 or turn % every.courting == 0 then return false end
  local memory = me.memory
  return not (memory.target or memory.alarms or memory.alarmed_by or memory.leaving
    or me.enemies[1] or me.ultimatums[1] or me.calls[1] or me.upkeep > me.income or calls.sides_to_weigh(me))
end
