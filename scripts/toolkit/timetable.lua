-- The marches under way, by the province that they are bound for.

local kinds = require "kinds"
local treasury = require "treasury"

local NONE = {}

local timetable = {}

--- Add an arrival to a list that has the soonest first.
function timetable.insert(arrivals, new)
  local at = #arrivals
  while at > 0 and arrivals[at].arrival > new.arrival do arrivals[at + 1], at = arrivals[at], at - 1 end
  arrivals[at + 1] = new
  return arrivals
end

-- The marches by goal, shared by all forecasts. Orders only add to the end of `world.marches`, so the index is
-- extended until the marches move.
local index = { count = 0, goals = {}, places = {} }

local function index_of(marches)
  if marches[index.count] ~= index.last then index = { count = 0, goals = {}, places = {} } end
  local places = index.places
  for at = index.count + 1, #marches do
    local goal = marches[at].to
    if not places[goal] then places[goal], index.goals[#index.goals + 1] = {}, goal end
    places[goal][#places[goal] + 1] = at
  end
  index.count, index.last = #marches, marches[#marches]
  return index
end

--- A province's arrivals are listed only once they are asked about. False if there are none.
local function arrivals_of(marches, places)
  return setmetatable({}, {
    __index = function(known, province)
      local arrivals = false
      for _, at in ipairs(places[province] or NONE) do
        local march = marches[at]
        if not march then break end
        local land, arrival = march.land, march.arrival
        local troops = treasury.staying(land, march.troops, world.turn - 1, arrival - 1)
        local mix = kinds.exist and march.units or nil
        local each = { land = land, troops = troops, arrival = arrival, attack = march.attack, mix = mix }
        arrivals = timetable.insert(arrivals or {}, each)
      end
      known[province] = arrivals
      return arrivals
    end,
  })
end

---@return table<Province, table[]|false> arrivals
---@return Province[] goals
function timetable.now()
  local marches = world.marches
  local indexed = index_of(marches)
  return arrivals_of(marches, indexed.places), indexed.goals
end

return timetable
