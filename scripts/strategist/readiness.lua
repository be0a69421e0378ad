-- How two lands would measure up if they fought now.

local battle = require "toolkit.battle"
local levy = require "toolkit.levy"
local recruiting = require "recruiting"

-- Gold counts for less than troops: some of it goes on barracks, and some is needed elsewhere.
local GOLD_SHARE = 0.8
-- Only what can be raised in so many turns counts.
local TURNS_TO_ARM = 2
-- Not all of an army can be brought to one place.
local MARGIN = 1.3

local readiness = {}

--- The troops that a land has, and those that its treasury could raise at once.
---@param land Land
---@return number
function readiness.troops(land)
  local recruits = GOLD_SHARE * recruiting.affordable(land, land.gold)
  return land.army + math.min(recruits, TURNS_TO_ARM * levy.rate(land))
end

local function free_of_other_wars(land, except)
  local troops, enemies = readiness.troops(land), land.enemies
  local free = troops
  for at = 1, #enemies do
    if enemies[at] ~= except then free = free - enemies[at].army / (2 * #enemies[at].enemies) end
  end
  return math.max(free, troops / 3)
end

--- The ratio of the strength that `me` can bring to bear now to what `other` can oppose.
---@param me Land
---@param other Land
---@return number
function readiness.against(me, other)
  local ours = free_of_other_wars(me, other) * math.max(1, 100 + me.modifiers.attack)
  local theirs = free_of_other_wars(other, me) * math.max(1, 100 + other.modifiers.defence)
  return ours / (theirs + 100)
end

--- Whether its army could take any province of the other's, against the garrison and those who would be raised.
---@param me Land
---@param other Land
---@return boolean
function readiness.can_break_in(me, other)
  local recruits = readiness.troops(other) - other.army
  for _, province in ipairs(me:approaches(other)) do
    local defenders = province.army + math.min(recruits, TURNS_TO_ARM * levy.quota(province)) // 1
    if MARGIN * battle.needed(me, province, math.floor(defenders), other) <= me.army then return true end
  end
  return false
end

return readiness
