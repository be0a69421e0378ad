-- For speed alone. Most lands are at peace in most turns, and then no habit need be asked: the roll is all there is.

local difficulties = require "modding.difficulties"

local world = world

local looked_in, is_calm

--- Whether this is no day for shopping or courting, and no crisis is new.
local function is_calm_day()
  local turn, every = world.turn, difficulties.level.every
  for _, demand in ipairs(world.ultimatums) do
    if demand.turn == turn - 1 then return false end
  end
  return turn % every.shopping ~= 0 and turn % every.courting ~= 0
end

--- Whether the land has nothing on its mind.
---@param me Land
---@return boolean
return function(me)
  if looked_in ~= world.turn then looked_in, is_calm = world.turn, is_calm_day() end
  local memory = me.memory
  return is_calm and not (memory.target or memory.alarms or memory.alarmed_by or memory.leaving
    or me.enemies[1] or me.ultimatums[1] or me.calls[1] or me.upkeep > me.income)
end
