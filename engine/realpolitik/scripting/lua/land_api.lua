-- The methods of a land.

local context = require "context"
local dice = require "dice"
local expect = require "expect"
local guard = require "guard"
local mirror = require "mirror"
local orders = require "orders"
local plain = require "plain"
local politics = require "politics"
local readonly = require "readonly"

local host, receiver = guard.host, orders.receiver
local land_index, province_index = readonly.land_index, readonly.province_index
local states, keys = mirror.states, mirror.keys

local methods = {}
for name, method in next, orders.methods do methods[name] = method end
for name, method in next, politics.methods do methods[name] = method end

function methods.relation(me, other)
  local ours = states[me] or receiver(me, "relation")
  return ours[other] or land_index[other] and "neutral" or ours[expect.land(other, "other")] or "neutral"
end

function methods.relation_since(me, other)
  receiver(me, "relation_since")
  return mirror.since[me][expect.land(other, "other")]
end

function methods.relation_ends(me, other)
  receiver(me, "relation_ends")
  return mirror.ends[me][expect.land(other, "other")]
end

local function stem(me, name, purpose)
  receiver(me, name)
  if type(purpose) ~= "string" then expect.wrong("a roll's purpose", "a string", purpose) end
  if context.role == "loading" then error("there are no dice while mods load", 0) end
  return dice.stem(keys[me], purpose)
end

local function key_of(other)
  if other == nil then return dice.key("") end
  if type(other) == "string" then return dice.key(other) end
  if province_index[other] then return dice.key(other.id) end
  if type(other) == "number" then return dice.key(tostring(math.tointeger(other) or other)) end
  return keys[other] or expect.wrong("what a roll is for", "a land, a province, a string or a number", other)
end

local any_key = setmetatable({}, { __index = function(_, other) return keys[other] or key_of(other) end })

function methods.roll(me, purpose, other)
  return dice.fraction(dice.mix(stem(me, "roll", purpose) ~ key_of(other)))
end

function methods.rolls(me, purpose, others)
  expect.table(others, "what the rolls are for")
  local list = readonly.content(others) or others
  local all_lands = others == mirror.world.living or others == mirror.world.lands
  return dice.fractions(stem(me, "rolls", purpose), list, all_lands and keys or any_key)
end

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

local nearest, nearest_among = {}, nil

function methods.nearest(me, count)
  local index, living = receiver(me, "nearest"), mirror.world.living
  count = math.max(0, expect.integer(count, "count"))
  if nearest_among ~= living then
    -- A fall changes only the lists that had that land in them.
    nearest_among = living
    for own, each in next, nearest do
      for _, other in ipairs(each.lands) do
        if not other.alive then nearest[own] = nil end
      end
    end
  end
  local known = nearest[index]
  if not known or known.count ~= count then
    known = { count = count, lands = readonly.array(pieces(host.nearest(index, count), mirror.lands)) }
    nearest[index] = known
  end
  return known.lands
end

function methods.price(me, what, where)
  what = expect.string(what, "what to price")
  return host.price(receiver(me, "price"), what, what ~= "settle" and province(where, "province") or nil)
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
  host.note(index, other, guard.where(guard.helper_files), plain.text(table.concat(words, " ")), details)
end

return methods
