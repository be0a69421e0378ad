-- The methods of a land.

local beliefs = require "mirror.beliefs"
local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local mod_rules = require "api.mod_rules"
local orders = require "api.orders"
local plain = require "sandbox.plain"
local politics = require "mirror.politics"
local prices = require "api.prices"
local readonly = require "sandbox.readonly"
local rolling = require "api.rolling"
local sources = require "sandbox.sources"
local territory = require "mirror.territory"

local host, receiver = guard.host, orders.receiver
local land_index, province_index = readonly.land_index, readonly.province_index

local methods = {}
for _, part in ipairs { mod_rules, orders, politics, prices, rolling } do
  for name, method in next, part.methods do methods[name] = method end
end

for _, name in ipairs { "can", "forbidden" } do methods[name] = beliefs.guessing(methods[name]) end
-- A land cannot know of a ground that rests on another's secret.
methods.has_ground = beliefs.guessing(methods.has_ground, true)

local function pieces(indexes, by_index)
  for at = 1, #indexes do indexes[at] = by_index[indexes[at]] end
  return indexes
end

local function province(value, name) return province_index[expect.province(value, name)] end

function methods.route(me, from, to)
  local found = host.route(receiver(me, "route"), province(from, "from"), province(to, "to"))
  if not found then return nil end
  local turns = table.remove(found)
  return pieces(found, mirror.provinces), turns
end

function methods.approaches(me, other)
  local found = host.approaches(receiver(me, "approaches"), land_index[expect.land(other, "other")])
  return pieces(found, mirror.provinces)
end

function methods.nearest(me, count)
  return territory.nearest(land_index[me] or receiver(me, "nearest"), count)
end

function methods.levy(me, where) return host.levy(receiver(me, "levy"), province(where, "province")) end

function methods.claims(me, where)
  receiver(me, "claims")
  local claims = expect.province(where, "province").claims
  for at = 1, #claims do
    if claims[at] == me then return true end
  end
  return false
end

function methods.has_treaty(me, other, kind)
  receiver(me, "has_treaty")
  other = expect.land(other, "other")
  if not declared.treaties[kind] then
    error(("there is no treaty '%s'%s"):format(expect.string(kind, "kind"), expect.hint(kind, declared.treaties)), 0)
  end
  local treaties = readonly.items_of(me.treaties)
  for at = 1, #treaties do
    local treaty = treaties[at]
    if treaty.kind == kind and (treaty.land == me and treaty.other or treaty.land) == other then return true end
  end
  return false
end

--- A `worth` that ends by calling the toolkit has left the stack, and the line found is then the AI's.
local function place_of_note()
  local place, definition = guard.where(guard.helper_files), context.definition
  local source = place and sources["@" .. place:match("^(.*):")]
  return definition and (not source or source.mod ~= definition.mod) and definition.place or place
end

function methods.note(me, ...)
  local index = receiver(me, "note")
  if not me.traced then return end
  local words, other, details = {}, nil, nil
  for at = 1, select("#", ...) do
    local value = select(at, ...)
    if land_index[value] or province_index[value] then
      other = other or value ~= me and land_index[value] or nil
      words[#words + 1] = value.name
    elseif type(value) == "table" then
      details = plain.copy(value)
    else
      words[#words + 1] = plain.tostring(value)
    end
  end
  host.note(index, other, place_of_note(), plain.text(table.concat(words, " ")), details)
end

return methods
