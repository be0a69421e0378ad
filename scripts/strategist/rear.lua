-- Bring up the rear: idle troops flow toward the provinces that will spend them.

local search = require "toolkit.search"
local terrain = require "toolkit.terrain"
local settings = require "settings"

-- A garrison of less than this share of the army is not worth an order.
local SMALLEST_COLUMN = 0.01
-- Only the largest so many set out in one turn.
local MOST_COLUMNS = 8
-- Troops more than so many turns from their goal cross several borders on one order, but no more than this.
local NEAR, LONGEST_STAGE = 1, 8

local count = mod.counter("techniques", "rear")

local rear = {}

local function next_step(post, depth)
  for _, other in ipairs(terrain.borders[post]) do
    local onward = not other.sea and depth[other]
    if onward and onward < depth[post] and onward + world.crossing(post, other) == depth[post] then return other end
  end
end

--- Near the goal it goes one border at a time, so that the troops are back in play in the next turn.
local function next_stop(post, depth)
  local stop = next_step(post, depth)
  for _ = 2, LONGEST_STAGE do
    local onward = stop and depth[stop] > NEAR and next_step(stop, depth)
    if not onward then break end
    stop = onward
  end
  return stop
end

--- Move all spare troops toward the nearest of the goals.
---@param forces Forces
---@param goals Province[] Its own provinces, or its allies'.
---@return integer troops
function rear.bring_up(forces, goals)
  if not settings.use.rear or #goals == 0 then return 0 end
  local me, is_goal, idle, is_idle = forces.me, {}, {}, {}
  local least = math.max(1, me.army * SMALLEST_COLUMN)
  for _, goal in ipairs(goals) do is_goal[goal] = true end
  for _, own in ipairs(forces.posts) do
    if forces:garrison(own) >= least and not is_goal[own] and forces:spare(own) >= least then
      idle[#idle + 1] = own
    end
  end
  if #idle == 0 then return 0 end
  table.sort(idle, function(a, b) return forces:spare(a) > forces:spare(b) end)
  idle = table.move(idle, 1, math.min(#idle, MOST_COLUMNS), 1, {})
  for _, own in ipairs(idle) do is_idle[own] = true end
  local unreached, ways = #idle, search.new(me, goals, nil, true)
  search.run(ways, function(province)
    if is_idle[province] then unreached = unreached - 1 end
    return unreached == 0
  end)
  local depth, nearest, moved = ways.turns, ways.source, 0
  for _, own in ipairs(idle) do
    if depth[own] then
      local stop = next_stop(own, depth) or nearest[own]
      count()
      moved = moved + forces:spare(own)
      forces:march(own, stop, forces:spare(own), depth[own] - depth[stop])
    end
  end
  return moved
end

--- Troops who would be left behind the new front go along with the attack.
---@param forces Forces
---@param made Attack[]
function rear.follow_through(forces, made)
  if not settings.use.rear then return end
  local taken = {}
  for _, mission in ipairs(made) do taken[mission.target] = mission.turns == 1 end
  local function is_exposed(own)
    for _, other in ipairs(terrain.borders[own]) do
      if forces.hostile[other.owner] and not taken[other] then return true end
    end
  end
  for _, mission in ipairs(made) do
    for _, own in ipairs(taken[mission.target] and mission.team.posts or {}) do
      local troops = forces:spare(own, mission.target)
      if troops > 0 and not is_exposed(own) then forces:march(own, mission.target, troops, 1) end
    end
  end
end

--- Fetch the troops that a war has left in allies' provinces.
---@param me Land
function rear.recall_guests(me)
  for _, ally in ipairs(me.allies) do
    for _, province in ipairs(ally.provinces) do
      local troops = province.guests[me]
      local home = troops and terrain.nearest(province, function(each) return each.owner == me end)
      if home and not me:march(province, home, troops) then me:disband(province, troops) end
    end
  end
end

return rear
