-- Checks of the arguments that mods pass. Each gives the value in its one right form, or fails.

local context = require "sandbox.context"
local host = require("sandbox.guard").host
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"

local land_index, province_index = readonly.land_index, readonly.province_index
local tointeger = math.tointeger

local expect = {}

--- Filled by the mirror.
expect.land_by_id, expect.province_by_id = {}, {}

local function wrong(name, wanted, value)
  error(("%s must be %s, not %s"):format(name, wanted, plain.describe(value)), 0)
end
expect.wrong = wrong

local function piece(kind, by_id, value, name)
  if type(value) ~= "string" then wrong(name, "a " .. kind .. " or its id", value) end
  return by_id[value] or error(host.unknown(kind, plain.text(value)), 0)
end

function expect.land(value, name)
  return land_index[value] and value or piece("land", expect.land_by_id, value, name)
end

function expect.province(value, name)
  return province_index[value] and value or piece("province", expect.province_by_id, value, name)
end

function expect.provinces(value, name)
  if province_index[value] or type(value) ~= "table" then wrong(name, "a list of provinces", value) end
  local list = {}
  for at, province in ipairs(value) do list[at] = expect.province(province, name) end
  return list
end

function expect.integer(value, name)
  local whole = type(value) == "number" and tointeger(value)
  if whole then return whole end
  wrong(name, type(value) == "number" and "a whole number (try math.floor)" or "a number", value)
end

function expect.number(value, name)
  if type(value) ~= "number" or value - value ~= 0 then wrong(name, "a finite number", value) end
  return value
end

function expect.string(value, name)
  if type(value) ~= "string" then wrong(name, "a string", value) end
  return plain.text(value)
end

for _, kind in ipairs { "boolean", "function", "table" } do
  expect[kind] = function(value, name)
    if type(value) ~= kind then wrong(name, "a " .. kind, value) end
    return value
  end
end

--- "; did you mean 'army'?", from the string keys of `known`.
function expect.hint(word, known)
  local names = {}
  for name in next, known do
    if type(name) == "string" then names[#names + 1] = plain.text(name) end
  end
  return host.hint(plain.text(plain.tostring(word)), table.concat(names, "\n"))
end

function expect.no_field(what, key, known)
  error(("%s has no field '%s'%s"):format(what, plain.tostring(key), expect.hint(key, known)), 0)
end

--- A table with none but the keys of `known`, each checked by the type that `known` names.
function expect.fields(value, name, known)
  local checked = {}
  for key, item in ordered.pairs(expect.table(value, name)) do
    if not known[key] then expect.no_field(name, key, known) end
    checked[key] = expect[known[key]](item, name .. "." .. key)
  end
  return checked
end

expect.goods = expect.table

function expect.any(value) return value end

function expect.loading(name)
  if context.role ~= "loading" then
    error(name .. " works only while the mod loads; move it to the top level of the file", 0)
  end
end

function expect.handling(name)
  if context.role ~= "handling" then error(name .. " works only in a mod.on handler, an act or a resolve", 0) end
end

return expect
