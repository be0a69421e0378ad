-- Each army takes its best mission above the floor: free land, an attack, a relief, or holding its ground.
-- In a war, or before one that it prepares, one with nothing better to do joins the others.

local assign = require "toolkit.assign"
local battle = require "toolkit.battle"
local forecast = require "toolkit.forecast"
local lands = require "toolkit.lands"
local terrain = require "toolkit.terrain"
local decisions = require "decisions"
local forces = require "forces"
local power = require "power"

local FLOOR = 20
local FURTHEST = { take = 5, attack = 6, relieve = 4 }
local LEAST_RATIO = { attack = 130, face = 80, defend = 60 }
local HOLDING = 200
-- In a campaign: above this ratio a threat pins no army down, and none goes far among foes so many times as many.
local TRIFLE, RAID = 600, 4
-- With more armies than this, one search from the places is quicker than one from each army.
local FEW_ARMIES = 8
-- With more than these, only the army at the rally point plans a voyage, which may search the whole map.
local MANY_ARMIES = 100

local function kind(name, verb, decision)
  return { verb = verb, count = mod.counter("armies", name), decision = decision }
end

local TAKE, ATTACK = kind("take free land", "takes", decisions.settle), kind("attack", "attacks", decisions.attack)
local HOLD, FACE = kind("hold", "holds", decisions.defend), kind("face an enemy", "stands facing", {})
local RELIEVE, MUSTER = kind("relieve", "relieves", decisions.defend), kind("muster", "musters in", {})

local armies = {}

local function label(mission)
  return ("the army in %s %s %s"):format(mission.army.name, mission.task.verb, mission.place.name)
end

--- A mission that sends no troops keeps the army where it is.
local function mission(army, task, place, score, troops)
  local has_motives = task.decision[1]
  if score <= FLOOR and not has_motives then return nil end
  if troops and army.land:forbidden("march", army.province, place, troops) then return nil end
  local option = {
    army = army.province,
    task = task,
    place = place,
    score = score,
    troops = troops,
    -- Only one army goes for each foreign province; any number may go to one of ours.
    target = (task == TAKE or task == ATTACK) and place or nil,
    other = task == ATTACK and place.owner or nil,
    label = label,
  }
  if has_motives then task.decision:sway(army.land, option, 1, place) end
  return option
end

-- Each of the next three gives a function from an army and its distance to a mission, or nil.

local function for_free_land(me, weights, province, future)
  return function(army, distance)
    local sent = army.spare
    local needed = distance <= FURTHEST.take and future:to_take(me, province, world.turn + distance - 1, army.bonus)
    if needed and sent >= needed then
      local score = weights.expand * (power.richness(province) + 6) // (6 * (distance + 1))
      return mission(army, TAKE, province, score, sent)
    end
  end
end

--- Whether an enemy beside a province could take it straight back from what would be left of the army.
local function is_exposed(army, province)
  for _, beside in ipairs(terrain.borders[province]) do
    local is_stronger = beside.owner and beside.army > army.troops - province.army
    if is_stronger and army.land:relation(beside.owner) == "war" then return true end
  end
  return false
end

--- An attack's score, mended for a land that means to win its wars.
local function in_campaign(score, army, province, distance, threats)
  local owner, threat = province.owner, threats[army.province]
  -- To destroy the army that threatens it is better than to stand and watch it.
  if threat and world.crossing(army.province, province) and 2 * power.of(province.army) >= threat then
    return math.max(score, HOLDING + 1)
  end
  local is_raid = distance > 1 and province.sovereign ~= army.land and army.troops * RAID < owner.army
    or is_exposed(army, province)
  -- However poor or far the prize, to take it is better than to go on mustering.
  return is_raid and 0 or math.max(score, FLOOR + 3)
end

local function for_enemy(me, weights, province, future, threats)
  local defenders, already_won = power.defending(me, province), future:at(province) == me
  local value = power.richness(province) + 10
  return function(army, distance)
    local ratio = power.ratio(army.power, army.bonus == 0 and defenders or power.defending(me, province, army.bonus))
    if ratio >= LEAST_RATIO.attack then
      local score = weights.attack * value * math.min(ratio, 300) // (600 * (distance + 1))
      score = in_campaign(score, army, province, distance, threats)
      return not already_won and mission(army, ATTACK, province, score, army.troops) or nil
    elseif ratio >= LEAST_RATIO.face and world.crossing(army.province, province) then
      return mission(army, FACE, province, 250)
    end
  end
end

local function for_threatened(province, threat)
  return function(army, distance)
    local ratio = power.ratio(army.power, threat)
    if distance > FURTHEST.relieve or ratio < LEAST_RATIO.defend then return nil end
    if ratio > TRIFLE then
      return mission(army, distance == 0 and HOLD or RELIEVE, province, FLOOR + 2, distance > 0 and army.troops or nil)
    end
    if distance == 0 then return mission(army, HOLD, province, HOLDING) end
    return mission(army, RELIEVE, province, 150 - 10 * distance, army.troops)
  end
end

--- Everywhere that an army might have business.
---@param most integer The most troops that one army can spare.
---@param bonus integer The most that its province adds to an army's attack.
---@param furthest integer Turns.
---@return table<Province, function> places
---@return Province[] listed The same.
---@return number fewest An army that can spare fewer troops has no business in any of them.
local function places_of_interest(me, weights, most, bonus, furthest)
  local places, listed, fewest, threats, future = {}, {}, math.huge, power.threats(me), forecast.new(me)
  for _, province in ipairs((terrain.reach(me, me.provinces, furthest))) do
    local owner, mission_for, needed = province.owner, nil, 0
    if threats[province] then
      mission_for = for_threatened(province, threats[province])
    elseif owner and me:relation(owner) == "war" then
      mission_for = for_enemy(me, weights, province, future, threats)
    elseif not owner and not province.sea then
      if #future:incoming(province) == 0 then needed = battle.needed(me, province, nil, nil, bonus) end
      mission_for = needed <= most and not future:at(province) and for_free_land(me, weights, province, future)
    end
    if mission_for then
      places[province], listed[#listed + 1], fewest = mission_for, province, math.min(fewest, needed)
    end
  end
  return places, listed, fewest
end

--- The largest army that faces these foes; with no front, the own province from which they are nearest.
---@return Province? rally
---@return integer? turns From there to the nearest foe, if there is no front.
local function rally_point(me, foes)
  local best
  for _, own in ipairs((terrain.front(me, foes))) do
    if not best or own.army > best.army then best = own end
  end
  if best then return best end
  local function is_hostile(province) return province.owner and lands.is_among(province.owner, foes) end
  local reached, turns, source = terrain.reach(me, me.provinces, nil, is_hostile)
  local last = reached[#reached]
  if is_hostile(last) then return source[last], turns[last] end
end

local function by_id(a, b) return a.id < b.id end

--- Add one army's missions by id, so that the lowest id wins a tie. Gives the turns to all that it can reach.
local function add_missions(missions, army, places, furthest)
  local reached, distances = terrain.from(army.land, army.province, furthest)
  local near = {}
  for at = 1, #reached do
    if places[reached[at]] then near[#near + 1] = reached[at] end
  end
  table.sort(near, by_id)
  for _, place in ipairs(near) do missions[#missions + 1] = places[place](army, distances[place]) end
  return distances
end

local function missions_of(me, weights)
  local missions, ours, most, bonus = {}, forces.of(me), 0, 0
  for _, army in ipairs(ours) do
    if army.spare > most then most = army.spare end
    if army.bonus > bonus then bonus = army.bonus end
  end
  local foes, rally, voyage = me.enemies[1] and me.enemies or { me.memory.prey }, nil, nil
  if foes[1] then rally, voyage = rally_point(me, foes) end
  local furthest = math.max(FURTHEST.attack, voyage or 0)
  local places, listed, fewest = places_of_interest(me, weights, most, bonus, furthest)
  -- Ways are the same in both directions, so two searches serve every army in the rear.
  local has_business = #ours > FEW_ARMIES and select(2, terrain.reach(me, listed, furthest))
  local to_rally
  for _, army in ipairs(ours) do
    local is_busy = army.spare >= fewest and (not has_business or has_business[army.province])
    local sight = #ours > MANY_ARMIES and army.province ~= rally and FURTHEST.attack or furthest
    local distances = is_busy and add_missions(missions, army, places, sight)
    if rally and army.province ~= rally then
      -- The short search is usually enough, and the whole one may cross every sea.
      local is_near = distances and distances[rally]
      to_rally = to_rally or not is_near and select(2, terrain.from(me, rally))
      if is_near or to_rally[army.province] then
        missions[#missions + 1] = mission(army, MUSTER, rally, FLOOR + 1, army.troops)
      end
    end
  end
  return missions
end

function armies.turn(me, weights)
  if #me.enemies == 0 and not me.memory.prey and #terrain.frontier(me, FURTHEST.take) == 0 then return end
  local missions = missions_of(me, weights)
  local plan = assign.best_first(missions, FLOOR)
  assign.report(me, "chooses missions", missions, plan, FLOOR)
  for _, chosen in ipairs(plan) do
    chosen.task.count()
    if chosen.troops then me:march(chosen.army, chosen.place, chosen.troops) end
  end
end

return armies
