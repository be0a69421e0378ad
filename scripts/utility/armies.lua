-- Each army takes its best mission above the floor: free land, an attack, a relief, or holding its ground.
-- In war, one with nothing better to do joins the others.

local assign = require "toolkit.assign"
local battle = require "toolkit.battle"
local forecast = require "toolkit.forecast"
local terrain = require "toolkit.terrain"
local decisions = require "decisions"
local power = require "power"

local FLOOR = 20
local FURTHEST = { take = 5, attack = 6, relieve = 4 }
local LEAST_RATIO = { attack = 130, face = 80, defend = 60 }
-- An army of this many units sends only half of them to free land.
local LARGE_ARMY = 6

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
      return mission(army, TAKE, province, weights.expand * (province.richness + 6) // (6 * (distance + 1)), sent)
    end
  end
end

local function for_enemy(me, weights, province, future)
  local defenders, already_won = power.defending(me, province), future:at(province) == me
  local value = province.richness + 10
  return function(army, distance)
    local ratio = power.ratio(army.power, army.bonus == 0 and defenders or power.defending(me, province, army.bonus))
    if ratio >= LEAST_RATIO.attack then
      local score = weights.attack * value * math.min(ratio, 300) // (600 * (distance + 1))
      return not already_won and mission(army, ATTACK, province, score, army.troops) or nil
    elseif ratio >= LEAST_RATIO.face and world.crossing(army.province, province) then
      return mission(army, FACE, province, 250)
    end
  end
end

local function for_threatened(province, threat)
  return function(army, distance)
    if distance > FURTHEST.relieve or power.ratio(army.power, threat) < LEAST_RATIO.defend then return nil end
    if distance == 0 then return mission(army, HOLD, province, 200) end
    return mission(army, RELIEVE, province, 150 - 10 * distance, army.troops)
  end
end

--- Everywhere that an army might have business, by id, so that the lowest id wins a tie.
---@param most integer The most troops that one army can spare.
---@param bonus integer The most that its province adds to an army's attack.
---@return table[] places
---@return number fewest An army that can spare fewer troops has no business in any of them.
local function places_of_interest(me, weights, most, bonus)
  local places, fewest, threats, future = {}, math.huge, power.threats(me), forecast.new(me)
  for _, province in ipairs((terrain.reach(me, me.provinces, FURTHEST.attack))) do
    local owner, mission_for, needed = province.owner, nil, 0
    if threats[province] then
      mission_for = for_threatened(province, threats[province])
    elseif owner and me:relation(owner) == "war" then
      mission_for = for_enemy(me, weights, province, future)
    elseif not owner and not province.sea then
      if #future:incoming(province) == 0 then needed = battle.needed(me, province, nil, nil, bonus) end
      mission_for = needed <= most and not future:at(province) and for_free_land(me, weights, province, future)
    end
    if mission_for then
      places[#places + 1], fewest = { province = province, mission_for = mission_for }, math.min(fewest, needed)
    end
  end
  table.sort(places, function(a, b) return a.province.id < b.province.id end)
  return places, fewest
end

local function armies_of(me)
  local found, large = {}, LARGE_ARMY * world.rules.troop_unit
  local function add(province, troops)
    if troops == 0 then return end
    local spare = troops >= large and troops // 2 or troops
    found[#found + 1] = {
      land = me, province = province, troops = troops, spare = spare, power = power.of(troops),
      bonus = province.modifiers.attack,
    }
  end
  for _, own in ipairs(me.provinces) do add(own, own.army) end
  for _, ally in ipairs(me.allies) do
    for _, province in ipairs(ally.provinces) do add(province, province.guests[me] or 0) end
  end
  return found
end

--- The largest army on the front; with no front, the own province from which an enemy is nearest.
local function rally_point(me)
  local best
  for _, own in ipairs((terrain.front(me))) do
    if not best or own.army > best.army then best = own end
  end
  if best then return best end
  local function is_hostile(province) return province.owner and me:relation(province.owner) == "war" end
  local reached, _, source = terrain.reach(me, me.provinces, nil, is_hostile)
  return is_hostile(reached[#reached]) and source[reached[#reached]]
end

--- The short search is usually at hand, and the whole one may cross every sea.
local function has_a_way(me, from, to)
  return select(2, terrain.from(me, from, FURTHEST.attack))[to] or select(2, terrain.from(me, to))[from]
end

local function missions_of(me, weights)
  local missions, ours, most, bonus = {}, armies_of(me), 0, 0
  for _, army in ipairs(ours) do
    if army.spare > most then most = army.spare end
    if army.bonus > bonus then bonus = army.bonus end
  end
  local places, fewest = places_of_interest(me, weights, most, bonus)
  local rally = #me.enemies > 0 and rally_point(me)
  for _, army in ipairs(ours) do
    if army.spare >= fewest then
      local _, distances = terrain.from(me, army.province, FURTHEST.attack)
      for at = 1, #places do
        local distance = distances[places[at].province]
        if distance then missions[#missions + 1] = places[at].mission_for(army, distance) end
      end
    end
    if rally and army.province ~= rally and has_a_way(me, army.province, rally) then
      missions[#missions + 1] = mission(army, MUSTER, rally, FLOOR + 1, army.troops)
    end
  end
  return missions
end

function armies.turn(me, weights)
  if #me.enemies == 0 and #terrain.frontier(me, FURTHEST.take) == 0 then return end
  local missions = missions_of(me, weights)
  local plan = assign.best_first(missions, FLOOR)
  assign.report(me, "chooses missions", missions, plan, FLOOR)
  for _, each in ipairs(plan) do
    each.task.count()
    if each.troops then me:march(each.army, each.place, each.troops) end
  end
end

return armies
