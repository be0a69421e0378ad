-- Wave: work out the most that the defender can bring by the turn of arrival, and land a little more.

local battle = require "toolkit.battle"
local nearby = require "nearby"
local settings = require "settings"

local A_LITTLE_MORE = 1.05
-- The share of the troops that the defender could raise which it is expected to spend on any one province.
local EXPECTED_LEVY = 0.25

local wave = {}

--- By province, the enemies who are leaving it for one of ours, and would be met on the border.
---@param forces Forces
---@return table<Province, integer>
function wave.oncoming(forces)
  local troops, marches = {}, world.marches
  for at = 1, #marches do
    local march = marches[at]
    if forces.hostile[march.land] and march.path[1].owner == forces.me then
      troops[march.at] = (troops[march.at] or 0) + march.troops
    end
  end
  return troops
end

--- How many troops an attack needs.
---@param forces Forces
---@param objective Objective
---@param oncoming integer? The troops that it may meet on the way.
---@return integer? least Enough if the defender gives no further order. Nil if it is ours anyway, or closed to us.
---@return integer? most Enough whatever it does.
function wave.size(forces, objective, oncoming)
  local me, target, turns, defender = forces.me, objective.target, objective.turns, objective.other
  local least = forces.future:to_hold(me, target, world.turn + turns - 1)
  if not least or least == 0 then return nil end
  if not settings.use.wave then return least, least end
  least = least + (oncoming or 0)
  local help, reached = math.floor(forces:levy_of(defender) * EXPECTED_LEVY), nearby(defender, target, turns)
  for at = 2, #reached do
    if reached[at].owner == defender then help = help + reached[at].army end
  end
  return least, math.ceil((least + battle.needed(me, target, help, defender)) * A_LITTLE_MORE)
end

return wave
