-- The land's posture for this turn. The first that matches holds.

local strength = require "toolkit.strength"
local settings = require "settings"

local OPENING_PROVINCES = 4
-- In each pair: its strength as a share of its enemies', and a share of the game's turns.
local FINISH_LEAD, FINISH_FROM = 3, 1 / 4
local REGROUP_BELOW, REGROUP_FROM = 4 / 5, 9 / 10

local stances = {}

---@alias Stance "opening"|"finish"|"regroup"|"normal"

local function share_played()
  return (world.turn - world.first_turn) / math.max(1, world.horizon - world.first_turn + 1)
end

---@param me Land
---@return Stance
function stances.of(me)
  if not settings.use.stances then return "normal" end
  if #me.provinces < OPENING_PROVINCES then return "opening" end
  local played, opposed = share_played(), 0
  for _, enemy in ipairs(me.enemies) do opposed = opposed + strength.of(enemy, strength.AT_ONCE) end
  local ours = me.enemies[1] and strength.of(me, strength.AT_ONCE) or 0
  if ours > FINISH_LEAD * opposed and played >= FINISH_FROM then return "finish" end
  -- A game that goes on past its horizon has no end.
  if played >= REGROUP_FROM and played < 1 or ours < REGROUP_BELOW * opposed then return "regroup" end
  return "normal"
end

return stances
