-- Scores count troops as power, 5 to the unit: how much we have, how much threatens us, how much we want.

local battle = require "toolkit.battle"
local goods = require "toolkit.goods"
local terrain = require "toolkit.terrain"
local decisions = require "decisions"
local settings = require "settings"

local PER_UNIT = 5
-- The treasury counts toward the army as if it were spent over this many turns.
local TREASURY_TURNS = 20
-- To deter a neighbour, a land keeps this percentage of its army, if two thirds of its means allow.
local DETERRENT = 90
-- A stronger neighbour alarms it once that one's recent recruits are one in so many of our own troops.
local ALARMING = 4
-- And an ultimatum once it has fewer turns than this to run.
local URGENT = 10

local floor, max, min = math.floor, math.max, math.min

local power = {}

function power.of(troops) return troops * PER_UNIT // world.rules.troop_unit end

--- The power that our attack on a province would meet, with its fort, its guests and both sides' modifiers.
function power.defending(me, province, bonus) return power.of(battle.needed(me, province, nil, nil, bonus) - 1) end

--- One number for a place: its richness in gold and in each resource, the rare ones counted double.
function power.richness(province)
  return goods.names[1] and province.richness + floor(goods.of_place(province, 2) + 0.5) or province.richness
end

function power.ratio(ours, theirs) return 100 * ours // (theirs + 1) end

local function boosted(troops, percent) return troops * max(1, 100 + percent) // 100 end

local function enemy_troops_in(me, province)
  local owner = province.owner
  if not owner then return 0 end
  local troops = me:relation(owner) == "war" and province.army or 0
  for _, guest in ipairs(owner.allies) do
    if province.guests[guest] and me:relation(guest) == "war" then troops = troops + province.guests[guest] end
  end
  return troops > 0 and boosted(troops, province.modifiers.attack) or 0
end

--- The troops that its enemies have beside a province, with what their ground adds to an attack.
function power.enemies_beside(me, province)
  local troops = 0
  for _, beside in ipairs(terrain.borders[province]) do
    if beside.owner ~= me then troops = troops + enemy_troops_in(me, beside) end
  end
  return troops
end

--- For each own province under threat: the power of our enemies beside it or marching on it, given the ground.
---@return table<Province, integer>
function power.threats(me)
  local troops, threats = {}, {}
  if #me.enemies == 0 then return threats end
  for _, march in ipairs(world.marches) do
    local goal = march.to
    if goal.owner == me and me:relation(march.land) == "war" then
      troops[goal] = (troops[goal] or 0) + boosted(march.troops, march.attack)
    end
  end
  for _, own in ipairs(me.provinces) do
    local total = (troops[own] or 0) + power.enemies_beside(me, own)
    local threat = total > 0 and power.of(total * 100 // max(1, 100 + own.modifiers.defence)) or 0
    if threat > 0 then threats[own] = threat end
  end
  return threats
end

--- The power whose upkeep would take all our income, and the treasury in time.
local function affordable(me)
  local upkeep = floor(me:upkeep_of(10000))
  return power.of((me.income + me.gold // TREASURY_TURNS) * 10000 // max(1, upkeep))
end

--- Remember the largest army next door that is no ally's, and whether a stronger land that is free to attack arms.
function power.watch_neighbours(me)
  local largest, is_arming = 0, false
  for _, other in ipairs(me.neighbours) do
    local relation = me:relation(other)
    if relation ~= "alliance" then largest = max(largest, other.army) end
    is_arming = is_arming or relation == "neutral" and other.army > me.army and other.arming * ALARMING > me.army
  end
  me.memory.next_door = { army = largest, is_arming = is_arming }
end

--- Whether it prepares a war, is in a crisis, or has seen a neighbour arm.
local function is_alarmed(me)
  for _, demand in ipairs(me.ultimatums) do
    if demand.deadline < world.turn + URGENT then return true end
  end
  return me.memory.target or me.sent_ultimatums[1] or me.memory.next_door.is_arming
end

--- The wish grows with the turn. Where troops cost upkeep, it also follows the land's means and neighbours.
function power.wanted(me, weights)
  local base, least, most = 20 + 3 * world.turn, 0, math.maxinteger // 3
  if world.rules.upkeep > 0 then
    most = affordable(me)
    base = max(base, floor(most * settings.army_share))
    least = min(power.of(me.memory.next_door.army) * DETERRENT // 100, most * 2 // 3)
  end
  local wanted = max(least, base * (140 + weights.attack) // 240)
  if decisions.recruit[1] then wanted = wanted * decisions.recruit:factor(me, "the size of its army") // 1 end
  if not me.enemies[1] and is_alarmed(me) then
    wanted = min(most, wanted) * 3 // 2
    me:note("arms for a war that may come")
  end
  for _ = 1, #me.enemies do wanted = min(most, wanted) * 3 // 2 end
  return min(most, wanted)
end

return power
