-- Each army takes the best of its missions, which missions.lua scores.
-- In a war, or before one that it prepares, one with nothing better to do joins the others.

local assign = require "toolkit.assign"
local lands = require "toolkit.lands"
local terrain = require "toolkit.terrain"
local forces = require "forces"
local missions = require "missions"

-- With more armies than this, one search from the places is quicker than one from each army.
local FEW_ARMIES = 8
-- With more than these, only the army at the rally point plans a voyage, which may search the whole map.
local MANY_ARMIES = 100

local FLOOR, FURTHEST = missions.FLOOR, missions.FURTHEST

local armies = {}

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
local function add_missions(found, army, business, furthest)
  local reached, distances = terrain.from(army.land, army.province, furthest)
  local near = {}
  for _, province in ipairs(reached) do
    if business[province] then near[#near + 1] = province end
  end
  table.sort(near, by_id)
  for _, place in ipairs(near) do found[#found + 1] = business[place](army, distances[place]) end
  return distances
end

local function missions_of(me, weights)
  local found, ours = {}, forces.of(me)
  local foes, rally, voyage = me.enemies[1] and me.enemies or { me.memory.target }, nil, nil
  if foes[1] then rally, voyage = rally_point(me, foes) end
  local furthest = math.max(FURTHEST.attack, voyage or 0)
  local business, places, fewest = missions.survey(me, weights, ours, furthest)
  -- Ways are the same in both directions, so two searches serve every army in the rear.
  local has_business = #ours > FEW_ARMIES and select(2, terrain.reach(me, places, furthest))
  local to_rally
  for _, army in ipairs(ours) do
    local is_busy = army.spare >= fewest and (not has_business or has_business[army.province])
    local sight = army.free == 0 and 1 or #ours > MANY_ARMIES and army.province ~= rally and FURTHEST.attack or furthest
    local distances = is_busy and add_missions(found, army, business, sight)
    if rally and army.province ~= rally and army.free > 0 then
      -- The short search is usually enough, and the whole one may cross every sea.
      local is_near = distances and distances[rally]
      to_rally = to_rally or not is_near and select(2, terrain.from(me, rally))
      if is_near or to_rally[army.province] then found[#found + 1] = missions.muster(army, rally) end
    end
  end
  return found
end

---@param me Land
---@param weights Weights
function armies.turn(me, weights)
  if #me.enemies == 0 and not me.memory.target and #terrain.frontier(me, FURTHEST.take) == 0 then return end
  local possible = missions_of(me, weights)
  local plan = assign.best_first(possible, FLOOR)
  assign.report(me, "chooses missions", possible, plan, FLOOR)
  for _, mission in ipairs(plan) do
    mission.task.count()
    if mission.troops then me:march(mission.army, mission.place, mission.troops) end
  end
end

return armies
