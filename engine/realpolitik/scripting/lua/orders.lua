-- A method for each declared order, and `me:can`.

local context = require "context"
local declared = require "declared"
local expect = require "expect"
local guard = require "guard"
local readonly = require "readonly"

local host, unpack = guard.host, table.unpack
local land_index, province_index = readonly.land_index, readonly.province_index

local LARGEST = declared.largest_amount

local orders = {}

local to_host = { string = expect.string }

function to_host.land(value, name)
  return land_index[value] or land_index[expect.land(value, name)]
end

function to_host.province(value, name)
  return province_index[value] or province_index[expect.province(value, name)]
end

--- As text: a table cannot cross without the memory cap being lifted first.
function to_host.provinces(list, name)
  local indexes = {}
  for at, each in ipairs(list) do indexes[at] = to_host.province(each, name) end
  return table.concat(indexes, " ")
end

function to_host.integer(value, name)
  value = expect.integer(value, name)
  if value > LARGEST or value < -LARGEST then expect.wrong(name, "within " .. LARGEST .. " of 0", value) end
  return value
end

--- A function from an order's arguments to the values that Python takes, and their number.
local function reader(name, order)
  local converters, labels, term_types = {}, {}, {}
  for at, argument in ipairs(order.arguments) do
    converters[at], labels[at] = to_host[argument.type], name .. "'s " .. argument.name
  end
  for _, term in ipairs(order.terms) do term_types[term.name] = term.type end
  local required, terms = #converters, order.terms
  local reason_at, count = required + (#terms > 0 and 2 or 1), required + #terms + 1

  return function(...)
    local values = { ... }
    local reason = values[reason_at]
    if values[reason_at + 1] ~= nil then error(name .. " was given too many arguments", 0) end
    for at = 1, required do values[at] = converters[at](values[at], labels[at]) end
    if #terms > 0 then
      local given = values[required + 1]
      given = given ~= nil and expect.fields(given, name .. "'s terms", term_types)
      for at, term in ipairs(terms) do
        local value = given and given[term.name]
        values[required + at] = value and to_host[term.type](value, term.name) or nil
      end
    end
    values[count] = reason ~= nil and expect.string(reason, name .. "'s reason") or nil
    return unpack(values, 1, count)
  end
end

function orders.receiver(me, name)
  return land_index[me] or error(("call it with a colon, as in me:%s(...)"):format(name), 0)
end

local function refuse_stranger(me, name)
  if context.role ~= "deciding" then
    error(("orders can be given only in an AI's turn, and this %s is not"):format(name), 0)
  end
  error(("%s's AI cannot give orders for %s; write me:%s(...)"):format(context.actor.name, me.name, name), 0)
end

local readers = {}
orders.methods = {}

for name, order in next, declared.orders do
  local read = reader(name, order)
  readers[name] = read
  orders.methods[name] = function(me, ...)
    local index = orders.receiver(me, name)
    if (me ~= context.actor or context.role ~= "deciding") and me.alive then refuse_stranger(me, name) end
    local refusal = host.order(index, name, me.traced and guard.where(guard.helper_files), read(...))
    if refusal then return false, refusal end
    return true
  end
end

function orders.methods.can(me, name, ...)
  local index, read = orders.receiver(me, "can"), readers[expect.string(name, "the order's name")]
  if not read then error(("there is no order '%s'%s"):format(name, expect.hint(name, readers)), 0) end
  local refusal = host.can(index, name, read(...))
  if refusal then return false, refusal end
  return true
end

return orders
