-- What an army can do in a place, and what that scores: take free land, attack, face an enemy, hold or relieve.

local battle = require "toolkit.battle"
local forecast = require "toolkit.forecast"
local terrain = require "toolkit.terrain"
local decisions = require "decisions"
local power = require "power"

-- A mission must score more than the floor. Each of the next three is done only for want of a better one.
local FLOOR = 20
local MUSTERING, CHASING_A_TRIFLE, TAKING_A_POOR_PRIZE = FLOOR + 1, FLOOR + 2, FLOOR + 3
local HOLDING, FACING = 200, 250
-- In turns of marching.
local FURTHEST = { take = 5, attack = 6, relieve = 4 }
local LEAST_RATIO = { attack = 130, face = 80, defend = 60 }
-- Above this ratio a threat is a trifle, and pins no army down.
local TRIFLE = 600
-- No army goes far into a land that has so many times its troops.
local RAID = 4

local missions = { FLOOR = FLOOR, FURTHEST = FURTHEST }

local function new_task(name, verb, decision)
  return { verb = verb, count = mod.counter("armies", name), decision = decision }
end

local TAKE = new_task("take free land", "takes", decisions.settle)
local ATTACK = new_task("attack", "attacks", decisions.attack)
local HOLD = new_task("hold", "holds", decisions.defend)
local RELIEVE = new_task("relieve", "relieves", decisions.defend)
local FACE = new_task("face an enemy", "stands facing", {})
local MUSTER = new_task("muster", "musters in", {})

local function label(mission)
  return ("the army in %s %s %s"):format(mission.army.name, mission.task.verb, mission.place.name)
end

---@param troops integer? Those that march. Nil if the army stays where it is.
local function new_mission(army, task, place, score, troops)
  local has_motives = task.decision[1]
  if troops == 0 or score <= FLOOR and not has_motives then return nil end
  if troops and army.land:forbidden("march", army.province, place, troops) then return nil end
  local mission = {
    army = army.province, task = task, place = place, score = score, troops = troops, label = label,
    -- Only one army goes for each foreign province; any number may go to one of ours.
    target = (task == TAKE or task == ATTACK) and place or nil,
    other = task == ATTACK and place.owner or nil,
  }
  if has_motives then task.decision:sway(army.land, mission, 1, place) end
  return mission
end

--- Gives an army's mission to one place, if it has any there.
---@alias Business fun(army: Army, distance: integer): Mission?

---@return Business
local function in_free_land(me, weights, province, future)
  return function(army, distance)
    local needed = distance <= FURTHEST.take and future:to_take(me, province, world.turn + distance - 1, army.bonus)
    if not needed or army.spare < needed then return nil end
    local score = weights.expand * (power.richness(province) + 6) // (6 * (distance + 1))
    return new_mission(army, TAKE, province, score, army.spare)
  end
end

--- An attack's score, mended for a land that means to win its wars.
local function in_campaign(score, army, sent, province, distance, threat)
  -- To destroy the army that threatens it is better than to stand and watch it.
  if threat and world.crossing(army.province, province) and 2 * power.of(province.army) >= threat then
    return math.max(score, HOLDING + 1)
  end
  local is_raid = distance > 1 and province.sovereign ~= army.land and sent * RAID < province.owner.army
  if is_raid or power.enemies_beside(army.land, province) > sent - province.army then return 0 end
  return math.max(score, TAKING_A_POOR_PRIZE)
end

---@return Business
local function in_enemy_land(me, weights, province, future, threats)
  local defenders, is_won_already = power.defending(me, province), future:at(province) == me
  local value = power.richness(province) + 10
  return function(army, distance)
    local sent = army.only_foe == province and army.troops or army.free
    local met = army.bonus == 0 and defenders or power.defending(me, province, army.bonus)
    local ratio = power.ratio(power.of(sent), met)
    if ratio >= LEAST_RATIO.attack then
      local score = weights.attack * value * math.min(ratio, 300) // (600 * (distance + 1))
      score = in_campaign(score, army, sent, province, distance, threats[army.province])
      return not is_won_already and new_mission(army, ATTACK, province, score, sent) or nil
    elseif ratio >= LEAST_RATIO.face and world.crossing(army.province, province) then
      return new_mission(army, FACE, province, FACING)
    end
  end
end

---@return Business
local function under_threat(province, threat)
  return function(army, distance)
    local ratio = power.ratio(power.of(distance == 0 and army.troops or army.free), threat)
    if distance > FURTHEST.relieve or ratio < LEAST_RATIO.defend then return nil end
    local trifle = ratio > TRIFLE and CHASING_A_TRIFLE
    if distance == 0 then return new_mission(army, HOLD, province, trifle or HOLDING) end
    return new_mission(army, RELIEVE, province, trifle or 150 - 10 * distance, army.free)
  end
end

---@param army Army
---@param rally Province
---@return Mission?
function missions.muster(army, rally) return new_mission(army, MUSTER, rally, MUSTERING, army.free) end

--- Everywhere within so many turns that one of these armies might have business.
---@param me Land
---@param weights Weights
---@param armies Army[]
---@param furthest integer
---@return table<Province, Business> business
---@return Province[] places The same.
---@return number fewest An army that can spare fewer troops has no business in any of them.
function missions.survey(me, weights, armies, furthest)
  local most, bonus = 0, 0
  for _, army in ipairs(armies) do most, bonus = math.max(most, army.spare), math.max(bonus, army.bonus) end
  local business, places, fewest, threats, future = {}, {}, math.huge, power.threats(me), forecast.new(me)
  for _, province in ipairs((terrain.reach(me, me.provinces, furthest))) do
    local owner, needed = province.owner, 0
    if threats[province] then
      business[province] = under_threat(province, threats[province])
    elseif owner and me:relation(owner) == "war" then
      business[province] = in_enemy_land(me, weights, province, future, threats)
    elseif not owner and not province.sea then
      if #future:incoming(province) == 0 then needed = battle.needed(me, province, nil, nil, bonus) end
      business[province] = needed <= most and not future:at(province) and in_free_land(me, weights, province, future)
    end
    if business[province] then places[#places + 1], fewest = province, math.min(fewest, needed) end
  end
  return business, places, fewest
end

return missions
