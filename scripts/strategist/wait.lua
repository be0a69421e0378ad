-- Wait: no attack sets out until its mass is enough, and its prize is worth the risk.

local settings = require "settings"

-- The chance of success that each stance asks of an attack.
local ENOUGH = { opening = 0.6, normal = 0.6, finish = 0.3, regroup = 0.9 }

local count = mod.counter("techniques", "wait")

local wait = {}

--- Why a mission must wait, if it must.
---@param forces Forces
---@param mission Attack
---@return string?
function wait.veto(forces, mission)
  if mission.troops == 0 then return "a lack of troops within reach" end
  local stance = forces.must_strike and "finish" or forces.stance
  local enough = math.min(1, ENOUGH[stance] * forces.weights.caution)
  local pays = mission.score > 0 or stance == "finish" and mission.points >= 0
  if not settings.use.wait or pays and mission.chance >= enough then return nil end
  count()
  return "the wait for enough mass"
end

return wait
