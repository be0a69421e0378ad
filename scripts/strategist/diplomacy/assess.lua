-- What a land makes of the strength, the friends and the good faith of others.

local lands = require "toolkit.lands"
local strength = require "toolkit.strength"
local settings = require "settings"

-- The share of a land's might that it can be expected to spend on another's war, if it borders the enemy.
local HELP, HELP_FROM_AFAR = 0.6, 0.35
-- The same for a land that has taken a side in public. Friends of friends count for a part of their share.
local HELP_PROMISED, AT_ONE_REMOVE = 0.8, 0.6

local LANDS_TO_A_GREAT_POWER = 12

local assess = {}

-- Motives ask the same few things many times over, so each is worked out once in a land's turn.
local mights, reputations, fears

--- Begin a land's turn with nothing taken for granted.
function assess.afresh() mights, reputations, fears = {}, {}, {} end

local function clamp(value, least, most) return value < least and least or value > most and most or value end
assess.clamp = clamp

--- The troops that a land could put into a war.
---@param land Land
---@return number
function assess.might(land)
  local known = mights[land] or land.provinces[1] and strength.of(land) or 1
  mights[land] = known
  return known
end
local might = assess.might

assess.odds = strength.odds

---@param me Land
---@param other Land
---@return number
function assess.edge(me, other) return assess.odds(might(me), might(other)) end

local function pressure_of(enemy, land)
  return might(enemy) / #enemy.enemies * (lands.is_neighbour(land, enemy) and 1 or 0.3)
end

--- The might that a land's enemies turn on it, leaving out one of them.
---@param land Land
---@param except Land?
---@return number
function assess.pressure(land, except)
  local total = 0
  for _, enemy in ipairs(land.enemies) do
    if enemy ~= except then total = total + pressure_of(enemy, land) end
  end
  return total
end

--- That pressure as a share of its own might, up to 1.
---@param land Land
---@param except Land?
---@return number
function assess.burden(land, except)
  return land.enemies[1] and math.min(1, assess.pressure(land, except) / might(land)) or 0
end

--- The same, of the enemies that it has in other wars than one.
---@param land Land
---@param war War
---@return number
function assess.burden_besides(land, war)
  local total = 0
  for _, enemy in ipairs(land.enemies) do
    local is_in_it = lands.is_among(enemy, war.attackers) or lands.is_among(enemy, war.defenders)
    if not is_in_it then total = total + pressure_of(enemy, land) end
  end
  return math.min(1, total / might(land))
end

--- A land's score as a size, which is above 0 whatever mods add to it.
---@param land Land
---@return integer
function assess.size(land) return math.max(0, land.score) + 1 end

--- The part of a land's reputation that has that label.
---@param land Land
---@param label string
---@return integer
function assess.name_for(land, label)
  local terms = reputations[land] or land.reputation_terms
  reputations[land] = terms
  return terms[label] or 0
end

--- How badly a land is known to keep its word, from 0 to 100.
---@param land Land
---@return integer
function assess.faithlessness(land) return -assess.name_for(land, "broken_word") end

--- How alarming its recent conquests are, from 0 to 100.
---@param land Land
---@return integer
function assess.alarm(land) return -assess.name_for(land, "conquest") end

--- Whether others may have taken sides between the two. Asking who has is dear.
local function is_crisis(land, enemy, ground)
  return ground == "ultimatum" or land.ultimatums[1] or enemy.ultimatums[1] or land:relation(enemy) == "war"
end

--- The might that some lists of friends would add to a land's against `enemy`. They bring their own allies.
local function help_from(land, enemy, has_sides, ...)
  local total, counted, helpers = 0, { [land] = true, [enemy] = true }, {}
  local function add(friends, part, promised)
    for _, friend in ipairs(friends) do
      if not counted[friend] and friend:relation(enemy) == "neutral" then
        local bound = friend.overlord == land or land.overlord == friend
        local share = bound and 1 or promised or lands.is_neighbour(friend, enemy) and HELP or HELP_FROM_AFAR
        total = total + part * share * might(friend) * (1 - assess.faithlessness(friend) / 100)
        helpers[#helpers + 1] = friend
      end
      counted[friend] = true
    end
  end
  if has_sides then
    for _, opponent in ipairs(enemy:backers(land)) do counted[opponent] = true end
    add(land:backers(enemy), 1, HELP_PROMISED)
  end
  for _, friends in ipairs { ... } do add(friends, 1) end
  for at = 1, #helpers do add(helpers[at].allies, AT_ONE_REMOVE) end
  return total
end

--- The might that others would add to a land's defence against `attacker`.
---@param land Land
---@param attacker Land
---@param ground string? The attacker's.
---@return number
function assess.backing(land, attacker, ground)
  local has_sides = is_crisis(land, attacker, ground)
  if not (land.allies[1] or land.guarantors[1] or attacker.coalition[1] or has_sides) then return 0 end
  local coalition = lands.is_among(land, attacker.coalition) and attacker.coalition or {}
  return help_from(land, attacker, has_sides, land.allies, land.guarantors, coalition)
end

--- The might of those who have promised to join its attack on `target`.
---@param land Land
---@param target Land
---@param ground string?
---@return number
function assess.support(land, target, ground)
  return is_crisis(land, target, ground) and help_from(land, target, true) or 0
end

--- The two neighbours that a land fears most, and how much.
local function fears_of(me)
  local feared, ours = {}, might(me)
  for _, other in ipairs(me.neighbours) do
    local fear = assess.odds(might(other), ours)
    -- A bad name makes even an equal fearsome.
    if fear > -0.3 and not other.overlord and me:relation(other) ~= "alliance" then
      fear = fear - other.reputation / 100
      if fear > (feared.most or 0) then
        feared.worst, feared.most, feared.second, feared.less = other, fear, feared.worst, feared.most
      elseif fear > (feared.less or 0) then
        feared.second, feared.less = other, fear
      end
    end
  end
  return feared
end

--- The neighbour most to be feared, and how much: 0 for an equal at peace, up to about 3.
---@param me Land
---@param except Land?
---@return Land?
---@return number
function assess.menace(me, except)
  local feared = fears[me] or fears_of(me)
  fears[me] = feared
  if feared.worst == except then return feared.second, feared.less or 0 end
  return feared.worst, feared.most or 0
end

--- By how much a land's score exceeds every other's: 1 at twice the next, and 0 unless it is the highest.
---@param land Land
---@return number
function assess.lead(land)
  local first, second = world.leaders[1], world.leaders[2]
  return land == first and math.max(0, first.score / math.max(1, second and second.score or 1) - 1) or 0
end

--- How far it is running away from all the rest, from 0 to 1.
---@param land Land
---@return number
function assess.dominance(land) return math.min(1, 2 * assess.lead(land)) end

local function is_great_power(land)
  local places = math.max(2, #world.living // LANDS_TO_A_GREAT_POWER)
  for _, other in ipairs(world.living) do
    if other.score > land.score then places = places - 1 end
    if places == 0 then return false end
  end
  return true
end

local function has_a_great_power(side)
  for _, land in ipairs(side) do
    if is_great_power(land) then return true end
  end
end

--- Whether great powers fight on both sides, in a world large enough to have lesser lands.
---@param war War
---@return boolean?
function assess.is_for_mastery(war)
  return settings.diplomacy.mastery > 0 and #world.living >= LANDS_TO_A_GREAT_POWER
    and has_a_great_power(war.attackers) and has_a_great_power(war.defenders)
end

return assess
