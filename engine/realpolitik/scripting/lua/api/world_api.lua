-- The functions of `world`.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local mirror = require "mirror.mirror"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"
local territory = require "mirror.territory"
require "api.editing"

local province_index = readonly.province_index

-- Cached distances, over all sources, before the cache starts afresh.
local MOST_DISTANCES_KEPT = 1000000

local world = mirror.world

local NOTHING = { integer = 0, boolean = false, lands = readonly.EMPTY, provinces = readonly.EMPTY }

--- What a condition sees of a land that is yet to be born: much the same as of a fallen one.
local function unborn(id)
  local data = { id = id, relation = function() return "neutral" end, has_treaty = function() return false end }
  for name, kind in next, declared.fields.land do
    if data[name] == nil then data[name] = NOTHING[kind] end
  end
  return readonly.table("land", data)
end

function world.land(id)
  local is_condition = context.role == "asking" and not context.actor
  if is_condition and type(id) == "string" and not expect.land_by_id[id] and host.may_be_born(plain.text(id)) then
    return unborn(id)
  end
  return expect.land(id, "world.land's argument")
end

function world.has_land(id) return expect.land_by_id[expect.string(id, "a land's id")] ~= nil end

function world.province(id) return expect.province(id, "world.province's argument") end

function world.event(id) return records.event(expect.integer(id, "an event's id")) end

function world.crossing(from, to)
  local a = province_index[from] or province_index[expect.province(from, "from")]
  return territory.crossing(a, province_index[to] or province_index[expect.province(to, "to")])
end

local rows, kept = {}, 0

function world.distance(from, to)
  local a = province_index[from] or province_index[expect.province(from, "from")]
  local b = province_index[to] or province_index[expect.province(to, "to")]
  if rows[b] then a, b = b, a end
  if not rows[a] then
    kept = kept + #mirror.provinces
    if kept > MOST_DISTANCES_KEPT then rows, kept = {}, 0 end
    rows[a] = host.distances(a)
  end
  return rows[a][b]
end

local function indexes(provinces, name)
  local found = {}
  for at, each in ipairs(expect.table(provinces, name)) do found[at] = province_index[expect.province(each, name)] end
  return found
end

function world.cut(sources, sinks, capacities)
  local passable, limits = {}, {}
  for province, capacity in ordered.pairs(expect.table(capacities, "capacities")) do
    capacity = expect.integer(capacity, "a capacity")
    if capacity < 0 or capacity > declared.largest_amount then expect.wrong("a capacity", "0 or more", capacity) end
    passable[#passable + 1], limits[#limits + 1] = province, capacity
  end
  local found = host.cut(indexes(sources, "sources"), indexes(sinks, "sinks"), indexes(passable, "capacities"), limits)
  if not found then return nil end
  local flow = table.remove(found)
  for at, index in ipairs(found) do found[at] = mirror.provinces[index] end
  return found, flow
end
