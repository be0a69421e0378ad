-- The land's posture for this turn. The first that matches holds.

local settings = require "settings"

local OPENING_PROVINCES = 4
local FINISH_LEAD, FINISH_FROM = 3, 1 / 4
local REGROUP_BELOW, REGROUP_FROM = 4 / 5, 9 / 10

local stances = {}

---@alias Stance "opening"|"finish"|"regroup"|"normal"

---@param me Land
---@return Stance
function stances.of(me)
  if not settings.use.stances then return "normal" end
  if #me.provinces < OPENING_PROVINCES then return "opening" end
  local enemies, opposed = me.enemies, 0
  for at = 1, #enemies do opposed = opposed + enemies[at].army end
  local played = (world.turn - world.first_turn) / math.max(1, world.horizon - world.first_turn + 1)
  if #enemies > 0 and me.army > FINISH_LEAD * opposed and played >= FINISH_FROM then return "finish" end
  -- A game that goes on past its horizon has no end to prepare for.
  if played >= REGROUP_FROM and played < 1 or me.army < REGROUP_BELOW * opposed then return "regroup" end
  return "normal"
end

return stances
