-- The one estimate of how strong a land is, in troops. It is read afresh each time, since lands may disagree about it.

local lands = require "lands"

-- The share of a treasury that becomes troops. The rest goes on barracks and on their pay.
local GOLD_SHARE = 0.6
-- The share of its provinces in which a land is expected to have barracks in time.
local BARRACKS_SHARE = 0.5

local max, sqrt = math.max, math.sqrt

local LEVY, LEAST_LEVY = world.rules.levy, world.rules.levy_least

local strength = {}

--- Turns to arm: before a blow that is about to fall, in a crisis, and in the course of a war.
strength.AT_ONCE, strength.IN_A_CRISIS, strength.IN_A_WAR = 2, 4, 8

-- The engine gives a land a new table of modifiers whenever they may have changed.
local soldiers = {}

--- What one of a land's soldiers costs to raise and to keep, and the factor by which mods change his worth.
---@param land Land
---@return { price: number, upkeep: number, prowess: number }
function strength.soldier(land)
  local known = soldiers[land]
  if known and known.from == land.modifiers then return known end
  soldiers[land] = {
    from = land.modifiers,
    price = max(land:price("recruit"), 0.01) / world.rules.troop_unit,
    upkeep = max(land:upkeep_of(1), 1e-6),
    prowess = lands.modded(land).prowess / 100,
  }
  return soldiers[land]
end

--- A land's army, and the troops that its gold and its people could add to it. It is above 0.
---@param land Land
---@param turns integer? How long it has to arm. Default: `strength.IN_A_WAR`.
---@return number
function strength.of(land, turns)
  turns = turns or strength.IN_A_WAR
  local soldier, people = strength.soldier(land), land.population
  local paid_for = (GOLD_SHARE * land.gold + turns * land.income) / soldier.price
  local a_turn = max(people * LEVY / 10000, #land.provinces * LEAST_LEVY) * BARRACKS_SHARE
  local levied = LEVY > 0 and a_turn * turns or people
  return (1 + land.army + (paid_for < levied and paid_for or levied)) * soldier.prowess
end

--- The part of that which its wars with others do not tie down.
---@param land Land
---@param against Land? The enemy that is left out of "others".
---@param turns integer?
---@return number
function strength.free(land, against, turns)
  local whole, enemies = strength.of(land, turns), land.enemies
  local free = whole
  for at = 1, #enemies do
    local enemy = enemies[at]
    if enemy ~= against then free = free - enemy.army / #enemy.enemies end
  end
  return max(free, whole / 4)
end

--- Two strengths compared: 0 when equal, 1 at two to one, -1 at one to two, and never beyond 2 either way.
--- Made of square roots, which unlike logarithms come out the same on every machine.
---@param ours number
---@param theirs number
---@return number
function strength.odds(ours, theirs)
  local odds = (ours - theirs) * sqrt(2 / (ours * theirs))
  return odds < -2 and -2 or odds > 2 and 2 or odds
end

return strength
