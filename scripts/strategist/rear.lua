-- Bring up the rear: idle troops flow toward the provinces that will spend them.

local search = require "toolkit.search"
local terrain = require "toolkit.terrain"
local settings = require "settings"

-- A garrison of less than this share of the army is not worth an order.
local SMALLEST_COLUMN = 0.02
-- Only the largest so many set out in one turn.
local MOST_COLUMNS = 6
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

local function by_size(a, b) return a.troops > b.troops end

--- The largest bodies of spare troops that are not at a goal, by their posts.
local function idle_troops(forces, goals)
  local columns, is_goal, least = {}, {}, math.max(1, forces.me.army * SMALLEST_COLUMN)
  for _, goal in ipairs(goals) do is_goal[goal] = true end
  for _, post in ipairs(forces.posts) do
    local troops = not is_goal[post] and forces:garrison(post) >= least and forces:spare(post) or 0
    if troops >= least then columns[#columns + 1] = { post = post, troops = troops } end
  end
  if columns[MOST_COLUMNS + 1] then table.sort(columns, by_size) end
  local idle = {}
  for at = 1, math.min(#columns, MOST_COLUMNS) do idle[columns[at].post] = columns[at].troops end
  return idle, math.min(#columns, MOST_COLUMNS)
end

--- Move all spare troops toward the nearest of the goals.
---@param forces Forces
---@param goals Province[] Its own provinces, or its allies'.
---@return integer troops
function rear.bring_up(forces, goals)
  if not settings.use.rear or #goals == 0 then return 0 end
  local idle, unreached = idle_troops(forces, goals)
  if unreached == 0 then return 0 end
  local ways, moved = search.new(forces.me, goals, nil, true), 0
  search.run(ways, function(post)
    if not idle[post] then return false end
    local stop = next_stop(post, ways.turns) or ways.source[post]
    count()
    forces:march(post, stop, idle[post], ways.turns[post] - ways.turns[stop])
    moved, unreached = moved + idle[post], unreached - 1
    return unreached == 0
  end)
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
      local home = troops and terrain.nearest(province, function(own) return own.owner == me end)
      if home and not me:march(province, home, troops) then me:disband(province, troops) end
    end
  end
end

return rear
