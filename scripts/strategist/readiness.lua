-- How two lands would measure up if they fought now.

local battle = require "toolkit.battle"
local lands = require "toolkit.lands"
local levy = require "toolkit.levy"
local strength = require "toolkit.strength"

-- Not all of an army can be brought to one place.
local MARGIN = 1.3
-- The share of the troops beside a province that would come to its help.
local IN_TIME = 0.4
-- A landing is seen coming, and is met by this share of the defender's strength.
local FOREWARNED = 0.55

local AT_ONCE = strength.AT_ONCE

local readiness = {}

--- The ratio of the strength that `me` can bring to bear now to what `other` can oppose.
---@param me Land
---@param other Land
---@return number
function readiness.against(me, other)
  local ours = strength.free(me, other, AT_ONCE) * math.max(1, 100 + me.modifiers.attack)
  local theirs = strength.free(other, me, AT_ONCE) * math.max(1, 100 + other.modifiers.defence)
  return ours / (theirs + 100)
end

local function reserves(province)
  local troops = 0
  for _, beside in ipairs(province.borders) do
    if beside.owner == province.owner then troops = troops + beside.army end
  end
  return troops
end

--- Whether its army could take any province of the other's, against the garrison and those who would join it.
---@param me Land
---@param other Land
---@return boolean
function readiness.can_break_in(me, other)
  -- A member of a coalition does not attack alone.
  if other.coalition[2] and lands.is_among(other, me.coalitions) then return true end
  local recruits = math.max(0, strength.of(other, AT_ONCE) - other.army)
  local forewarned = not lands.is_neighbour(me, other) and FOREWARNED * strength.free(other, me)
  for _, province in ipairs(me:approaches(other)) do
    local defenders = forewarned
      or province.army + IN_TIME * reserves(province) + math.min(recruits, AT_ONCE * levy.quota(province))
    if MARGIN * battle.needed(me, province, math.floor(defenders), other) <= me.army then return true end
  end
  return false
end

return readiness
