-- Wave: work out the most that the defender can bring by the turn of arrival, and land a little more.

local battle = require "toolkit.battle"
local terrain = require "toolkit.terrain"
local nearby = require "nearby"
local settings = require "settings"

local A_LITTLE_MORE = 1.05
-- The share of the troops that the defender could raise which it is expected to spend on any one province.
local EXPECTED_LEVY = 0.25

local wave = {}

--- Troops that have just left the target for a province of ours, and may be met on the border.
local function oncoming(forces, target)
  local troops = 0
  for _, own in ipairs(terrain.borders[target]) do
    if own.owner == forces.me and forces.future:incoming(own)[1] then
      for _, march in ipairs(world.marches) do
        if march.at == target and march.to == own then troops = troops + march.troops end
      end
    end
  end
  return troops
end

--- How many troops an attack needs.
---@param forces Forces
---@param target Province
---@param turns integer How long they take to get there.
---@param defender Land Who will hold it by then.
---@return integer? least Enough if the defender gives no further order. Nil if it is ours anyway, or closed to us.
---@return integer? most Enough whatever it does.
function wave.size(forces, target, turns, defender)
  local me = forces.me
  local least = forces.future:to_hold(me, target, world.turn + turns - 1)
  if not least or least == 0 then return nil end
  if not settings.use.wave then return least, least end
  least = least + oncoming(forces, target)
  local help, reached = math.floor(forces:levy_of(defender) * EXPECTED_LEVY), nearby(defender, target, turns)
  for at = 2, #reached do
    if reached[at].owner == defender then help = help + reached[at].army end
  end
  return least, math.ceil((least + battle.needed(me, target, help, defender)) * A_LITTLE_MORE)
end

return wave
