-- What a land makes of the strength, the friends and the good faith of others.

local terrain = require "toolkit.terrain"
local readiness = require "readiness"

-- A war lasts long enough for this many turns of income to reach the field.
local TURNS_OF_INCOME = 8
-- The share of a land's might that it can be expected to spend on another's war, if it borders the enemy.
local HELP, HELP_FROM_AFAR = 0.6, 0.35
-- Lands across the sea are in reach if they are no more turns away than this.
local LONGEST_VOYAGE = 6

local assess = {}

local function clamp(value, least, most) return value < least and least or value > most and most or value end
assess.clamp = clamp

---@param land Land
---@param lands Land[]
---@return boolean
function assess.is_among(land, lands)
  for at = 1, #lands do
    if lands[at] == land then return true end
  end
  return false
end

---@param me Land
---@param other Land
---@return boolean
function assess.borders(me, other) return assess.is_among(other, me.neighbours) end

--- The troops that a land could put into a war.
---@param land Land
---@return number
function assess.might(land)
  local rules = world.rules
  return 1 + readiness.troops(land) + TURNS_OF_INCOME * land.income * rules.troop_unit / math.max(1, rules.unit_cost)
end
local might = assess.might

--- Two strengths compared: 0 when equal, 1 at two to one, -1 at one to two, and never beyond 2 either way.
--- Made of square roots, which unlike logarithms come out the same on every machine.
---@param ours number
---@param theirs number
---@return number
function assess.odds(ours, theirs) return clamp((ours - theirs) * math.sqrt(2 / (ours * theirs)), -2, 2) end

---@param me Land
---@param other Land
---@return number
function assess.edge(me, other) return assess.odds(might(me), might(other)) end

--- The might that a land's enemies turn on it, leaving out one of them.
---@param land Land
---@param except Land?
---@return number
function assess.pressure(land, except)
  local total, enemies = 0, land.enemies
  for at = 1, #enemies do
    local enemy = enemies[at]
    if enemy ~= except then
      total = total + might(enemy) / #enemy.enemies * (assess.borders(land, enemy) and 1 or 0.3)
    end
  end
  return total
end

--- That pressure as a share of its own might, up to 1.
---@param land Land
---@param except Land?
---@return number
function assess.burden(land, except) return math.min(1, assess.pressure(land, except) / might(land)) end

--- How badly a land is known to keep its word, from 0 to 100.
---@param land Land
---@return integer
function assess.faithlessness(land) return -(land.reputation_terms.broken_word or 0) end

--- How alarming its recent conquests are, from 0 to 100.
---@param land Land
---@return integer
function assess.alarm(land) return -(land.reputation_terms.conquest or 0) end

--- The might that others would add to a land's defence against `attacker`.
---@param land Land
---@param attacker Land
---@return number
function assess.backing(land, attacker)
  local total, counted = 0, { [land] = true, [attacker] = true }
  local function add(friends)
    for at = 1, #friends do
      local friend = friends[at]
      if not counted[friend] and friend:relation(attacker) == "neutral" then
        local bound = friend.overlord == land or land.overlord == friend
        local share = bound and 1 or assess.borders(friend, attacker) and HELP or HELP_FROM_AFAR
        total = total + share * might(friend) * (1 - assess.faithlessness(friend) / 100)
      end
      counted[friend] = true
    end
  end
  add(land.allies)
  add(land.guarantors)
  if assess.is_among(land, attacker.coalition) then add(attacker.coalition) end
  return total
end

--- The neighbour most to be feared, and how much: 0 for an equal at peace, up to about 3.
---@param me Land
---@param except Land?
---@return Land?
---@return number
function assess.menace(me, except)
  local worst, most, ours, neighbours = nil, 0, might(me), me.neighbours
  for at = 1, #neighbours do
    local other = neighbours[at]
    if other ~= except and me:relation(other) ~= "alliance" and not other.overlord then
      local fear = assess.odds(might(other), ours)
      if fear > -0.3 then fear = fear - other.reputation / 100 end
      if fear > most then worst, most = other, fear end
    end
  end
  return worst, most
end

--- By how much a land's score exceeds every other's: 1 at twice the next, and 0 unless it is the highest.
---@param land Land
---@return number
function assess.lead(land)
  local score, second, living = land.score, 1, world.living
  for at = 1, #living do
    local rival = living[at].score
    if rival > score then return 0 end
    if rival > second and living[at] ~= land then second = rival end
  end
  return math.max(0, score / second - 1)
end

--- How far it is running away from all the rest, from 0 to 1.
---@param land Land
---@return number
function assess.dominance(land) return math.min(1, 2 * assess.lead(land)) end

---@param me Land
---@param other Land
---@return boolean
function assess.share_an_enemy(me, other)
  for _, enemy in ipairs(me.enemies) do
    if other:relation(enemy) == "war" then return true end
  end
  return false
end

--- The lands on which its troops could march, nearest first, and each one's richest province among the nearest.
---@param me Land
---@return Land[]
---@return table<Land, Province>
function assess.within_reach(me)
  local lands, prizes = {}, {}
  local reached, turns = terrain.reach(me, me.provinces, LONGEST_VOYAGE)
  for at = #me.provinces + 1, #reached do
    local province = reached[at]
    local owner = province.owner
    if owner then
      local best = prizes[owner]
      if not best then lands[#lands + 1] = owner end
      if not best or turns[province] == turns[best] and province.richness > best.richness then
        prizes[owner] = province
      end
    end
  end
  return lands, prizes
end

return assess
