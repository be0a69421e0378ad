-- Wait: no attack sets out until its mass is enough.

local settings = require "settings"
local X = settings.x

-- The chance of success that each stance asks of an attack.
local ENOUGH = { opening = X.normal, normal = X.normal, finish = 0.3, regroup = 0.9 }

local count = mod.counter("techniques", "wait")

local wait = {}

--- Why a mission must wait, if it must.
---@param forces Forces
---@param mission Attack
---@return string?
function wait.veto(forces, mission)
  if mission.troops == 0 then return "a lack of troops within reach" end
  if not settings.use.wait or mission.chance >= math.min(1, ENOUGH[forces.stance] * forces.weights.caution) then return nil end
  if mission.exchange >= X.waive then return nil end
  count()
  return "the wait for enough mass"
end

return wait
