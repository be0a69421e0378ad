-- The promises and threats that stand between lands, as motives for each decision that they bear on.

local lands = require "lands"

-- Points: for or against a deed that a promise or a threat settles, and for one that it only bears on.
local SETTLES, BEARS_ON = 300, 60

local is_among = lands.is_among

local promises = {}

--- Whether a land has promised to defend another: as its ally, its overlord or its guarantor.
---@param me Land
---@param other Land
---@return boolean
function promises.protects(me, other) return me:relation(other) == "alliance" or is_among(other, me.guarantees) end

--- Whether a land has an ultimatum standing against another, or a refused one that is still a ground for war.
---@param land Land
---@param other Land
---@return boolean
function promises.threatens(land, other)
  for _, demand in ipairs(land.sent_ultimatums) do
    if demand.other == other then return true end
  end
  return land:relation(other) == "neutral" and land:has_ground(other) == "ultimatum"
end

local function threatens_a_ward(me, other)
  for _, ward in ipairs(me.guarantees) do
    if other:relation(ward) == "war" then return true end
    for _, demand in ipairs(ward.ultimatums) do
      if demand.land == other then return true end
    end
  end
  return false
end

--- Why a land would do nothing that makes another stronger, if there is a reason.
---@param me Land
---@param other Land
---@return string?
function promises.hostility(me, other)
  if me:relation(other) == "war" then return "they are at war" end
  if promises.threatens(other, me) then return ("%s threatens %s"):format(other.name, me.name) end
  if promises.threatens(me, other) then return ("%s threatens %s"):format(me.name, other.name) end
  if is_among(other, me.coalitions) then return ("%s holds that %s must be stopped"):format(me.name, other.name) end
  if threatens_a_ward(me, other) then return ("%s threatens a ward of %s"):format(other.name, me.name) end
  for _, ally in ipairs(me.allies) do
    if ally:relation(other) == "war" then return ("%s fights an ally of %s"):format(other.name, me.name) end
  end
end

--- Whether it would turn on a land that it protects or backs, or on the side that such a land fights on.
local function betrays(me, side, enemy)
  if promises.protects(me, enemy) or is_among(me, enemy:backers(side)) then return true end
  local war = side:war(enemy)
  for _, land in ipairs(war and (is_among(enemy, war.attackers) and war.attackers or war.defenders) or {}) do
    if is_among(land, me.guarantees) then return true end
  end
  return false
end

local function motive(label, objection, points, holds)
  local function value(me, other, _, matter) return holds(me, other, matter) and points end
  return { label = label, words = { nil, objection }, value = value }
end

local function is_ward(me, other) return is_among(other, me.guarantees) end

local own_ward = motive("a promise to defend it", "{me} has promised to defend {other}", -SETTLES, is_ward)
local other_side = motive("a promise to the other side", "{me} has given its word to the other side",
  -SETTLES, betrays)
local ward_threatened = motive("it threatens our ward", "{other} threatens a ward of {me}",
  -BEARS_ON, threatens_a_ward)
local hostile = motive("a threat stands between us", "a threat stands between {me} and {other}",
  -SETTLES, promises.hostility)

--- By decision, motives for a deed's list. The matter of `back`, `join_war` and `intervene` is the enemy.
---@type table<string, Motive[]>
promises.motives = {
  war = { own_ward },
  demand = { own_ward },
  back = { other_side },
  join_war = { other_side },
  intervene = { other_side },
  pact = { ward_threatened },
  alliance = { ward_threatened },
  gift = { hostile },
  guarantee = { hostile },
}

--- The sum of those motives, for an AI that keeps no lists. At -150 or less, the deed is out of the question.
---@param decision string
---@param me Land
---@param other Land
---@param enemy Land?
---@return number points
---@return string? label
function promises.points(decision, me, other, enemy)
  local sum, label = 0, nil
  for _, promise in ipairs(promises.motives[decision] or {}) do
    local points = promise.value(me, other, nil, enemy)
    if points then sum, label = sum + points, promise.label end
  end
  return sum, label
end

return promises
