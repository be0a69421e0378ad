-- The search for where troops can go, which terrain.lua describes. Most of an AI's time in war is spent here.

local search = {}

local NONE = {}
local FOR_GOOD = math.maxinteger
local MOST_KEPT = 100

local function remembered(compute)
  return setmetatable({}, {
    __index = function(known, province)
      known[province] = compute(province)
      return known[province]
    end,
  })
end

local borders = remembered(function(province) return { table.unpack(province.borders) } end)
search.borders = borders

local crossings = remembered(function(province)
  local turns = {}
  for at, other in ipairs(borders[province]) do turns[at] = world.crossing(province, other) end
  return turns
end)

--- Dijkstra's search, with a list of provinces waiting for each number of turns.
---@class Search
---@field reached Province[] So far, nearest first.
---@field turns table<Province, integer>
---@field source table<Province, Province>

---@param land Land
---@param sources Province[]
---@param limit integer?
---@param at_home boolean? Leave out the last step, into provinces that its troops cannot pass through.
---@return Search
function search.new(land, sources, limit, at_home)
  local welcome, allies, reached, turns, source = { [land] = true }, land.allies, {}, {}, {}
  for at = 1, #allies do welcome[allies[at]] = true end
  for at = 1, #sources do
    local start = sources[at]
    reached[at], turns[start], source[start] = start, 0, start
  end
  return {
    reached = reached, turns = turns, source = source,
    welcome = welcome, limit = limit or FOR_GOOD, at_home = at_home, waiting = {}, times = {}, now = 0, done = 0,
  }
end

--- Look beyond the provinces that were reached last.
local function look_beyond(ways)
  local reached, turns, source, welcome, at_home = ways.reached, ways.turns, ways.source, ways.welcome, ways.at_home
  local waiting, times, now, limit = ways.waiting, ways.times, ways.now, ways.limit
  local soonest, all_lead_on = now + 1, at_home or now == 0
  for index = ways.done + 1, now < limit and #reached or 0 do
    local here = reached[index]
    local beside = (all_lead_on or here.sea or welcome[here.owner]) and borders[here] or NONE
    for at = 1, #beside do
      local there = beside[at]
      local known = turns[there]
      if (not known or known > soonest) and (not at_home or there.sea or welcome[there.owner]) then
        local time = now + crossings[here][at]
        if (not known or time < known) and time <= limit then
          turns[there], source[there] = time, source[here]
          local later = waiting[time]
          if later then later[#later + 1] = there else waiting[time], times[#times + 1] = { there }, time end
        end
      end
    end
  end
  ways.done = #reached
end

--- Reach the provinces that are next in distance. False if there are none.
local function advance(ways)
  look_beyond(ways)
  local times, reached, turns, first = ways.times, ways.reached, ways.turns, 1
  for at = 2, #times do
    if times[at] < times[first] then first = at end
  end
  local now, count = times[first], #reached
  if not now then return false end
  times[first] = times[#times]
  ways.now, times[#times] = now, nil
  local list = ways.waiting[now]
  for at = 1, #list do
    local province = list[at]
    if turns[province] == now then
      count = count + 1
      reached[count] = province
    end
  end
  return true
end

--- Go through what a search reaches, nearest first, and search only as far as is needed.
---@param ways Search
---@param is_last (fun(province: Province): boolean?)?
---@param skipped integer? How many to pass over at first.
---@return integer? place That of the last in `reached`. Nil if none was.
function search.run(ways, is_last, skipped)
  local reached, seen = ways.reached, skipped or 0
  repeat
    for at = seen + 1, is_last and #reached or 0 do
      if is_last(reached[at]) then return at end
    end
    seen = #reached
  until not advance(ways)
end

-- A land's searches stay true until it or an ally gains or loses a province, and the engine gives a new
-- array whenever that happens.
local kept = {}

local function is_current(known, land)
  local allies = land.allies
  if known.provinces ~= land.provinces or known.allies ~= allies then return false end
  for at = 1, #allies do
    if known[at] ~= allies[at].provinces then return false end
  end
  return known.count < MOST_KEPT
end

local function kept_for(land)
  local known = kept[land]
  if not known or not is_current(known, land) then
    known = { provinces = land.provinces, allies = land.allies, count = 0, from = {}, within = {} }
    for at, ally in ipairs(land.allies) do known[at] = ally.provinces end
    kept[land] = known
  end
  return known
end

--- A whole search from one province, remembered for as long as it holds.
---@param land Land
---@param province Province
---@param limit integer?
---@param at_home boolean?
---@return Province[] reached
---@return table<Province, integer> turns
function search.from(land, province, limit, at_home)
  local known, key = kept_for(land), at_home and ~(limit or FOR_GOOD) or limit or FOR_GOOD
  local by_limit = known.from[province] or {}
  local found = by_limit[key]
  if not found then
    local ways = search.new(land, { province }, limit, at_home)
    search.run(ways)
    found = { ways.reached, ways.turns }
    known.from[province], by_limit[key], known.count = by_limit, found, known.count + 1
  end
  return found[1], found[2]
end

--- The provinces of others that are nearest to a land's own and pass a test. One search serves all who ask.
---@param land Land
---@param test fun(province: Province): boolean?
---@param most integer How many are wanted.
---@param limit integer? The most turns.
---@return Province[] found
---@return table<Province, integer> turns
---@return table<Province, Province> source
function search.abroad(land, test, most, limit)
  local known, found = kept_for(land), {}
  known.abroad, limit = known.abroad or search.new(land, land.provinces), limit or FOR_GOOD
  local turns = known.abroad.turns
  search.run(known.abroad, function(province)
    if turns[province] > limit then return true end
    if not test(province) then return false end
    found[#found + 1] = province
    return #found == most
  end, #land.provinces)
  return found, turns, known.abroad.source
end

local function is_land(province) return not province.sea end

--- All the provinces of others within so many turns, nearest first. Do not change what it gives.
---@param land Land
---@param limit integer
---@return Province[] found
---@return table<Province, integer> turns
function search.within(land, limit)
  local known = kept_for(land)
  known.within[limit] = known.within[limit] or search.abroad(land, is_land, FOR_GOOD, limit)
  return known.within[limit], known.abroad.turns
end

return search
