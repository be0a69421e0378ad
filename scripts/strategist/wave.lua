-- Wave: work out the most that the defender can bring by the turn of arrival, and land a little more.

local battle = require "toolkit.battle"
local levy = require "toolkit.levy"
local nearby = require "nearby"
local recruiting = require "recruiting"
local settings = require "settings"

local A_LITTLE_MORE = 1.05
-- Under this share of what the garrison alone calls for, the troops at hand are plainly too few.
local FAR_SHORT = 0.7
-- The share of the troops that the defender could raise which it is expected to spend against a sudden attack.
local EXPECTED_LEVY = 0.6

local wave = {}

--- By province, the enemies who are leaving it for one of ours, and would be met on the border.
---@param forces Forces
---@return table<Province, integer>
function wave.oncoming(forces)
  local troops = {}
  for _, march in ipairs(forces.hostile_marches) do
    if march.path[1].owner == forces.me then troops[march.at] = (troops[march.at] or 0) + march.troops end
  end
  return troops
end

--- A longer march is sure to be seen, and is met with all that the defender has and earns meanwhile.
local function recruits_against(forces, defender, turns)
  if turns == 1 then return math.floor(forces:levy_of(defender) * EXPECTED_LEVY) end
  local earned = (turns - 1) * math.max(0, defender.income - defender.upkeep)
  return recruiting.affordable(defender, defender.gold + earned)
end

--- What a land could raise in a turn in some provinces. It might build barracks in the first.
local function quota_within(land, provinces)
  local troops = 0
  for at, province in ipairs(provinces) do
    local can_raise = province.owner == land and province.sovereign == land
    if can_raise and (at == 1 or province.buildings.barracks > 0) then troops = troops + levy.quota(province) end
  end
  return troops
end

--- The troops that the defender and its friends can add to the garrison by the turn of arrival, or throw back at it.
local function reinforcements(forces, objective)
  local defender, turns, hostile = objective.other, objective.turns, forces.hostile
  local reached = nearby(defender, objective.target, turns)
  local troops = math.min(recruits_against(forces, defender, turns), turns * quota_within(defender, reached))
  for at = 2, #reached do
    local province = reached[at]
    local holder = province.owner
    if hostile[holder] then
      troops = troops + province.army
      for _, ally in ipairs(holder.allies) do troops = troops + (province.guests[ally] or 0) end
    end
  end
  return troops
end

--- How many troops an attack needs.
---@param forces Forces
---@param objective Objective
---@param at_hand integer The troops that could make it.
---@param oncoming integer? The troops that it may meet on the way.
---@return integer? least Enough if the defender gives no further order. Nil if it is ours anyway, or closed to us.
---@return integer? most Enough whatever it does.
function wave.size(forces, objective, at_hand, oncoming)
  local me, target = forces.me, objective.target
  local exchange = battle.defence(objective.other, 1, target) / battle.attack(me, 1, objective.bonus)
  local garrison = objective.kind == "attack" and math.ceil(target.army * exchange) or 0
  if at_hand < FAR_SHORT * garrison then return garrison, 2 * garrison end
  local least = forces.future:to_hold(me, target, world.turn + objective.turns - 1, objective.bonus)
  if not least or least == 0 then return nil end
  if not settings.use.wave then return least, least end
  least = least + (oncoming or 0)
  if at_hand < least then return least, 2 * least end
  local against_help = reinforcements(forces, objective) * exchange
  return least, math.ceil((least + against_help) * A_LITTLE_MORE)
end

return wave
