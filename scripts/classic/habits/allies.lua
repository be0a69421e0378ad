-- Finding allies. Two lands that fear the same neighbour, and could stand up to it together, have reason to ally.
-- And breaking free of an overlord.

local difficulties = require "modding.difficulties"
local judgement = require "habits.judgement"
local lands = require "toolkit.lands"
local strength = require "toolkit.strength"
local wishes = require "modding.wishes"

local world = world

local allies = {}

local count = mod.counter("habit", "seek an ally")

local function has_room(land)
  return not land.overlord and #land.allies - #land.vassals < difficulties.level.allies.most
end

local function fears(land, other) return land:relation(other) ~= "alliance" and judgement.is_afraid(land, other) end

--- The strongest neighbour of both that both fear, and against which they would not be helpless together.
---@param me Land
---@param other Land
---@return Land?
function allies.common_danger(me, other)
  local together, danger, to_beat = strength.of(me) + strength.of(other), nil, 0
  for _, neighbour in ipairs(me.neighbours) do
    if lands.is_neighbour(other, neighbour) and fears(me, neighbour) and other:relation(neighbour) ~= "alliance" then
      local theirs = strength.of(neighbour)
      local is_shared = theirs > strength.of(other) and theirs < together * difficulties.level.allies.odds
      if is_shared and theirs > to_beat then danger, to_beat = neighbour, theirs end
    end
  end
  return danger
end

local function is_eligible(me, other)
  local relation = me:relation(other)
  return (relation == "neutral" or relation == "pact") and other ~= me and other ~= me.memory.target
    and not other.enemies[1] and me:opinion(other) > -difficulties.level.allies.grudge
end

local function both_fear(danger) return "both fear " .. danger.name end

--- Offer an alliance to the strongest land that shares our fear of `danger`.
local function seek(me, danger)
  local best, to_beat = nil, 0
  for _, other in ipairs(danger.neighbours) do
    local theirs = has_room(other) and is_eligible(me, other) and strength.of(other) or 0
    if theirs > to_beat and allies.common_danger(me, other) == danger and me:can("offer", other, "alliance") then
      best, to_beat = other, theirs
    end
  end
  if not best or wishes.objection("alliance", me, best) then return end
  me:note("looks for an ally against", danger, { found = best })
  if me:offer(best, "alliance", nil, both_fear(danger)) then count() end
end

--- Whether it takes an offer of alliance for their common danger, and if so the reason. It is asked once.
---@param me Land
---@param offer Offer
---@return string?
function allies.welcome(me, offer)
  local other = offer.land
  local danger = has_room(me) and is_eligible(me, other) and allies.common_danger(other, me)
  if not danger then return nil end
  local chance = wishes.chance(difficulties.level.allies.agree, "alliance", me, other, offer)
  local roll = me:roll("ally", other)
  me:note("weighs an alliance with", other, "against", danger, { chance = chance, rolled = roll })
  return roll < chance and both_fear(danger) or nil
end

local function most_feared(me)
  local danger = nil
  for _, neighbour in ipairs(me.neighbours) do
    if me:relation(neighbour) == "neutral" and (not danger or neighbour.army > danger.army) then danger = neighbour end
  end
  return danger and fears(me, danger) and danger or nil
end

--- A vassal may rise once its overlord has no more strength to spare than it has itself.
local function consider_revolt(me, overlord)
  local has_opening = strength.of(me) > strength.free(overlord, me)
  local chance, motive = wishes.chance(has_opening and difficulties.level.allies.revolt or 0, "revolt", me, overlord)
  local rises = me:roll("revolt") < chance and not wishes.objection("war", me, overlord) and me:can("revolt", overlord)
  if rises then me:revolt(overlord, motive or overlord.name .. " is weak") end
end

---@param me Land
function allies.turn(me)
  local level = difficulties.level
  if world.turn % level.every.courting ~= 0 then return end
  if me.overlord then return consider_revolt(me, me.overlord) end
  for _, ally in ipairs(me.allies) do
    local objection = ally.overlord ~= me and wishes.objection("alliance", me, ally)
    if objection then me:end_alliance(ally, objection) end
  end
  local alarmed_by = me.memory.alarmed_by
  if not (alarmed_by or me:roll("seek allies") < level.allies.seek) or not has_room(me) then return end
  local danger = alarmed_by or most_feared(me)
  if danger then seek(me, danger) end
end

return allies
