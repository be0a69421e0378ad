-- Events, marches, offers and ultimatums: read-only records that name lands and provinces.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local readonly = require "sandbox.readonly"

local getmeta = debug.getmetatable

local records = {}

local strictness = {}

local function strict(what, fields)
  strictness[fields] = strictness[fields] or {
    __index = function(_, key)
      if not fields[key] then expect.no_field(what, key, fields) end
    end,
  }
  return strictness[fields]
end

--- `fields` gives the type of each field that it may have.
function records.seal(what, data, fields)
  return readonly.table(what, setmetatable(data, strict(what, fields)))
end

--- Replace the ids in `data` by the lands and provinces that they name.
function records.resolve(data, fields)
  for name, value in next, data do
    local kind = fields[name]
    if kind == "land" then
      data[name] = expect.land_by_id[value]
    elseif kind == "province" then
      data[name] = expect.province_by_id[value]
    elseif kind == "provinces" or kind == "lands" then
      local by_id = kind == "lands" and expect.land_by_id or expect.province_by_id
      for at = 1, #value do value[at] = by_id[value[at]] end
      data[name] = readonly.array(value)
    elseif kind == "goods" or kind == "amounts" then
      data[name] = readonly.table(name, value)
    elseif kind == "Clause[]" then
      data[name] = readonly.array(records.append({}, "clause", value))
    elseif kind == "by land" then
      local by_land = {}
      for id, item in next, value do by_land[expect.land_by_id[id]] = item end
      data[name] = readonly.table(name, by_land)
    end
  end
  return data
end

function records.new(what, data, fields) return records.seal(what, records.resolve(data, fields), fields) end

function records.append(list, what, found)
  for at = 1, #found do list[#list + 1] = records.new(what, found[at], declared.fields[what]) end
  return list
end

local function same_event(a, b)
  return records.is_event(a) and records.is_event(b) and a.id == b.id
end

function records.is_event(value)
  return select(2, readonly.content(value)) == "event" and value.id ~= nil
end

--- Nil if there is none, or none that the viewer knows of.
function records.event(id)
  local data = host.event(id, readonly.land_index[context.viewer])
  if not data then return nil end
  local event = records.new("event", data, declared.events[data.type] or declared.fields.event)
  getmeta(event).__eq = same_event
  return event
end

return records
