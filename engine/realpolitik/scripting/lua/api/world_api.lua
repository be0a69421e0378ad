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

local province_index = readonly.province_index

-- Cached distances, over all sources, before the cache starts afresh.
local MOST_DISTANCES_KEPT = 1000000

local world = mirror.world

function world.land(id) return expect.land(id, "world.land's argument") end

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

local EDIT = {
  province = "province",
  owner = "any",
  army = "integer",
  population = "integer",
  richness = "integer",
  buildings = "table",
  land = "land",
  gold = "integer",
  reason = "string",
}

function world.edit(changes)
  if context.role ~= "handling" then error("world.edit works only in a mod.on handler", 0) end
  changes = expect.fields(changes, "world.edit", EDIT)
  if changes.owner == false or changes.owner == "" then
    changes.owner = ""
  elseif changes.owner then
    changes.owner = expect.land(changes.owner, "world.edit.owner")
  end
  local refusal = host.edit(plain.copy(changes, "an edit"))
  if refusal then return false, refusal end
  return true
end
