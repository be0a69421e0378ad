-- A method for each declared order, and `me:can`.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local readonly = require "sandbox.readonly"

local host, math_type, unpack = guard.host, math.type, table.unpack
local land_index, province_index = readonly.land_index, readonly.province_index

local LARGEST = declared.largest_amount

local orders = {}

--- The kinds of unit that mods have declared.
orders.kinds = {}

-- By type: makes the function that turns an argument into the value that Python takes.
local converter = {}

function converter.string(name, choices)
  return function(value) return choices[value] or expect.string(value, name) end
end

function converter.land(name)
  return function(value) return land_index[value] or land_index[expect.land(value, name)] end
end

function converter.province(name)
  return function(value) return province_index[value] or province_index[expect.province(value, name)] end
end

--- As text: a table cannot cross without the memory cap being lifted first.
function converter.provinces(name)
  return function(list)
    local indexes = {}
    for at, each in ipairs(expect.provinces(list, name)) do indexes[at] = province_index[each] end
    return table.concat(indexes, " ")
  end
end

function converter.integer(name)
  return function(value)
    if math_type(value) ~= "integer" then value = expect.integer(value, name) end
    if value > LARGEST or value < -LARGEST then expect.wrong(name, "within " .. LARGEST .. " of 0", value) end
    return value
  end
end

--- As JSON, for the same reason.
function converter.goods(name)
  return function(goods)
    local parts = {}
    for good, amount in next, readonly.content(goods) or expect.table(goods, name) do
      if type(good) ~= "string" or good:find("[^%w_]") then expect.wrong(name, "amounts by resource", good) end
      parts[#parts + 1] = ('"%s":%d'):format(good, converter.integer(name .. "." .. good)(amount))
    end
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
  end
end

--- A function from what follows an order's arguments to its terms and reason, or to nothing.
local function reader_of_rest(name, terms)
  local function read_reason(reason, stray)
    if stray ~= nil then error(name .. " was given too many arguments", 0) end
    if reason ~= nil then return expect.string(reason, name .. "'s reason") end
  end
  if #terms == 0 then return read_reason end

  local types, converters = {}, {}
  for at, term in ipairs(terms) do
    types[term.name], converters[at] = term.type, converter[term.type](term.name, term.choices)
  end
  return function(given, reason, stray)
    if given == nil and reason == nil and stray == nil then return end
    if type(given) == "string" then
      -- Text in the place of the terms is the reason, unless it is a kind of unit that the order takes.
      local is_a_kind = types.kind and (orders.kinds[given] or reason ~= nil)
      if is_a_kind then given = { kind = given } elseif reason == nil then given, reason = nil, given end
    end
    local values = { [#terms + 1] = read_reason(reason, stray) }
    given = given ~= nil and expect.fields(given, name .. "'s terms", types)
    for at = 1, given and #terms or 0 do
      local value = given[terms[at].name]
      values[at] = value and converters[at](value)
    end
    return unpack(values, 1, #terms + 1)
  end
end

--- A function from an order's arguments, and what follows them, to the values that Python takes.
local function reader(name, order)
  local read = reader_of_rest(name, order.terms)
  for at = #order.arguments, 1, -1 do
    local argument, read_rest = order.arguments[at], read
    local convert = converter[argument.type](name .. "'s " .. argument.name, argument.choices)
    read = function(value, ...) return convert(value), read_rest(...) end
  end
  return read
end

function orders.receiver(me, name)
  return land_index[me] or error(("call it with a colon, as in me:%s(...)"):format(name), 0)
end

local function refuse_stranger(me, name)
  if not context.commander then
    error(("orders can be given only in an AI's turn, land_turn or an order's act, and this %s is not"):format(name), 0)
  end
  error(("%s's AI cannot give orders for %s; write me:%s(...)"):format(context.actor.name, me.name, name), 0)
end

local readers = {}
orders.methods = {}

--- The method by which a land gives that order.
function orders.method(name, order)
  local read = reader(name, order)
  readers[name], declared.orders[name] = read, order
  return function(me, ...)
    local index = land_index[me] or orders.receiver(me, name)
    if me ~= context.commander and me.alive then refuse_stranger(me, name) end
    local refusal = host.order(index, name, me.traced and guard.where(guard.helper_files), read(...))
    if refusal then return false, refusal end
    return true
  end
end

for name, order in next, declared.orders do orders.methods[name] = orders.method(name, order) end

function orders.unknown(name)
  name = expect.string(name, "the order's name")
  error(("there is no order '%s'%s"):format(name, expect.hint(name, readers)), 0)
end

function orders.methods.can(me, name, ...)
  local index, read = land_index[me] or orders.receiver(me, "can"), readers[name] or orders.unknown(name)
  local viewer = context.is_guessing and land_index[context.viewer]
  local refusal = viewer and host.hidden_order(viewer, index, name, (read(...))) or host.can(index, name, read(...))
  if refusal then return false, refusal end
  return true
end

return orders
