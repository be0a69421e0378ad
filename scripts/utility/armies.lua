-- Each army takes its best mission above the floor: free land, an attack, a relief, or holding its ground.

local assign = require "toolkit.assign"
local forecast = require "toolkit.forecast"
local terrain = require "toolkit.terrain"
local power = require "power"

local FLOOR = 20
local FURTHEST = { take = 5, attack = 6, relieve = 4 }
local LEAST_RATIO = { attack = 130, face = 80, defend = 60 }
-- An army of this many units sends only half of them to free land.
local LARGE_ARMY = 6

local armies = {}

local WORDS = {
  take = "%s takes %s",
  attack = "%s attacks %s",
  relieve = "%s relieves %s",
  hold = "%s holds",
  muster = "%s musters in %s",
}

local counters = {}
for kind in pairs(WORDS) do counters[kind] = mod.counter("armies", kind) end

local function label(mission) return WORDS[mission.kind]:format("the army in " .. mission.army.name, mission.to.name) end

local function act(me, mission)
  counters[mission.kind]()
  if mission.to ~= mission.army then me:march(mission.army, mission.to, mission.troops) end
end

--- Only one army goes for each foreign province; any number may go to one of ours.
local function offer(survey, army, kind, to, score, troops)
  if score <= FLOOR then return end
  local foreign = kind == "take" or kind == "attack"
  table.insert(survey.missions, {
    army = army.province,
    kind = kind,
    to = to,
    target = foreign and to or nil,
    other = foreign and to.owner or nil,
    troops = troops or army.troops,
    score = score,
    label = label,
    act = act,
  })
end

local function consider_free_land(survey, army, place, distance)
  local me, future, province = survey.me, survey.future, place.province
  local sent = army.troops >= LARGE_ARMY * world.rules.troop_unit and army.troops // 2 or army.troops
  if distance > FURTHEST.take then return end
  if sent >= (future:to_take(me, province, world.turn + distance - 1) or math.huge) then
    offer(survey, army, "take", province, survey.weights.expand * (province.richness + 6) // (6 * (distance + 1)), sent)
  end
end

local function consider_enemy(survey, army, place, distance)
  local province, ratio = place.province, power.ratio(army.power, place.power)
  if ratio >= LEAST_RATIO.attack then
    if place.won then return end
    local value = province.richness + 10
    offer(survey, army, "attack", province, survey.weights.attack * value * math.min(ratio, 300) // (600 * (distance + 1)))
  elseif ratio >= LEAST_RATIO.face and world.crossing(army.province, province) then
    offer(survey, army, "hold", army.province, 250)
  end
end

local function consider_threatened(survey, army, place, distance)
  local province = place.province
  if distance <= FURTHEST.relieve and power.ratio(army.power, place.power) >= LEAST_RATIO.defend then
    offer(survey, army, distance == 0 and "hold" or "relieve", province, distance == 0 and 200 or 150 - 10 * distance)
  end
end

--- Everywhere that an army might have business, by id, so that the lowest id wins a tie.
local function places_of_interest(me, future)
  local places, threats = {}, power.threats(me)
  for _, province in ipairs((terrain.reach(me, me.provinces, FURTHEST.attack))) do
    local owner, place = province.owner, nil
    if threats[province] then
      place = { consider = consider_threatened, power = threats[province] }
    elseif owner and me:relation(owner) == "war" then
      place = { consider = consider_enemy, power = power.defending(me, province), won = future:at(province) == me }
    elseif not owner and not province.sea and not future:at(province) then
      place = { consider = consider_free_land }
    end
    if place then place.province, places[#places + 1] = province, place end
  end
  table.sort(places, function(a, b) return a.province.id < b.province.id end)
  return places
end

local function consider_all(survey, army)
  local _, distance = terrain.from(survey.me, army.province, FURTHEST.attack)
  for _, place in ipairs(survey.places) do
    if distance[place.province] then place.consider(survey, army, place, distance[place.province]) end
  end
end

local function armies_of(me)
  local found = {}
  local function add(province, troops)
    if troops > 0 then found[#found + 1] = { province = province, troops = troops, power = power.of(troops) } end
  end
  for _, own in ipairs(me.provinces) do add(own, own.army) end
  for _, ally in ipairs(me.allies) do
    for _, province in ipairs(ally.provinces) do add(province, province.guests[me] or 0) end
  end
  return found
end

--- Where armies with nothing better to do gather: with the largest army on the front, or else the own
--- province from which the enemy is nearest.
local function rally_point(me, hostile)
  local best
  for _, own in ipairs((terrain.front(me))) do
    if not best or own.army > best.army then best = own end
  end
  if best then return best end
  local reached, _, source = terrain.reach(me, me.provinces)
  for _, province in ipairs(reached) do
    if hostile[province.owner] then return source[province] end
  end
end

local function muster(survey, all)
  local rally = rally_point(survey.me, survey.hostile)
  if not rally then return end
  local _, distance = terrain.from(survey.me, rally)
  for _, army in ipairs(all) do
    if army.province ~= rally and distance[army.province] then offer(survey, army, "muster", rally, FLOOR + 1) end
  end
end

local function missions_of(me, weights)
  local survey = { me = me, weights = weights, future = forecast.new(me) }
  survey.places = places_of_interest(me, survey.future)
  survey.missions, survey.hostile = {}, {}
  for _, enemy in ipairs(me.enemies) do survey.hostile[enemy] = true end
  local all = armies_of(me)
  for _, army in ipairs(all) do consider_all(survey, army) end
  if #me.enemies > 0 then muster(survey, all) end
  return survey.missions
end

function armies.turn(me, weights)
  if #me.enemies == 0 and #terrain.frontier(me, FURTHEST.take) == 0 then return end
  local missions = missions_of(me, weights)
  local plan = assign.best_first(missions)
  assign.report(me, "chooses missions for its armies", missions, plan, FLOOR)
  for _, mission in ipairs(plan) do act(me, mission) end
end

return armies
