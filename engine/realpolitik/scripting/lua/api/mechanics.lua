-- A mod's fields, buildings, resources, units, orders and treaties, and `world.mechanics`, by which AIs find them.

local callbacks = require "sandbox.callbacks"
local candidates = require "api.candidates"
local context = require "sandbox.context"
local declared = require "declared"
local definitions = require "api.definitions"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local orders = require "api.orders"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"
local territory = require "mirror.territory"

local host, only_reading = guard.host, definitions.only_reading

local mechanics = {}

local listed = {}
mirror.world.mechanics = readonly.EMPTY

local TREATY_FUNCTIONS = { allowed = true, worth = true, candidates = true }
local ORDER_FUNCTIONS = { allowed = true, worth = true, candidates = true, act = true }
local TO_OTHER = { { name = "other", type = "land" } }
local IN_PROVINCE = { { name = "province", type = "province" } }

--- `{ "other", "land" }` is short for `{ name = "other", type = "land" }`.
local function name_arguments(arguments)
  for at, it in ipairs(type(arguments) == "table" and arguments or {}) do
    if type(it) ~= "table" then expect.wrong("an argument", 'a name and a type, as in { "other", "land" }', it) end
    arguments[at] = { name = it[1] or it.name, type = it[2] or it.type, choices = it.choices }
  end
end

--- What Python has staged, as the arguments of a mod's function. The reason comes last.
local function staged_arguments(arguments)
  local types, values = {}, {}
  for _, it in ipairs(arguments) do types[it.name] = it.type end
  local named = records.resolve(callbacks.staged(), types)
  for at, it in ipairs(arguments) do values[at] = named[it.name] end
  values[#arguments + 1] = named.reason
  return values
end

--- The callback by which Python asks a mod's `allowed`. It gives the refusal, if there is one.
local function condition(mod, name, allowed, arguments)
  local ask = allowed and only_reading(mod, allowed)
  return ask and callbacks.add("asking", function(me)
    return definitions.refusal(name, ask(me, table.unpack(staged_arguments(arguments), 1, #arguments)))
  end)
end

local function list(mod, it, code, arguments)
  local function wrong(what, wanted, value) definitions.wrong(it, what, wanted, value) end
  it.worth = code.worth and definitions.worth(mod, it, code.worth)
  local own = code.candidates and only_reading(mod, code.candidates)
  function it.candidates(me)
    if not own then return candidates.usual(me, it.kind, arguments) end
    return candidates.checked(own(me) or {}, arguments, wrong)
  end
  listed[#listed + 1] = records.seal("mechanic", it, declared.fields.mechanic)
  mirror.world.mechanics = readonly.array { table.unpack(listed) }
end

mechanics.list_candidates = callbacks.add("asking", function(me)
  local name = callbacks.staged().order
  for _, mechanic in ipairs(listed) do
    if mechanic.kind == "order" and mechanic.name == name then return plain.copy(mechanic.candidates(me)) end
  end
end)

--- Adds `field`, `building` and the rest to a mod's `declarations`.
---@param mod table What is behind its read-only `mod`.
function mechanics.declare(declarations, mod)
  local function begin(kind, name, definition, functions)
    name = expect.string(name, ("the name of the %s"):format(kind))
    local code, data = definitions.split(kind .. " " .. name, definition, functions)
    return { kind = kind, name = name, place = guard.where(), description = data.description or "" }, code, data
  end

  function declarations.field(piece, name, definition)
    local it, _, data = begin("field", name, definition, {})
    local kind = host.add_field(mod.name, it.place, it.name, data, expect.string(piece, "what has the field"))
    mirror.declare_field(piece, it.name, kind)
  end

  function declarations.building(name, definition)
    local it, code, data = begin("building", name, definition, { worth = true })
    host.add_building(mod.name, it.place, it.name, data)
    territory.declare_building(it.name)
    list(mod, it, code, IN_PROVINCE)
  end

  for kind, declare in next, { resource = host.add_resource, unit = host.add_unit } do
    declarations[kind] = function(name, definition)
      local it, _, data = begin(kind, name, definition, {})
      declare(mod.name, it.place, it.name, data)
      orders.kinds[it.name] = kind == "unit" or orders.kinds[it.name]
    end
  end

  function declarations.charge(what, definition)
    local it, _, data = begin("charge", what, definition, {})
    host.add_charge(it.place, it.name, data)
  end

  function declarations.treaty(name, definition)
    local it, code, data = begin("treaty", name, definition, TREATY_FUNCTIONS)
    local allowed = condition(mod, it.name, code.allowed, TO_OTHER)
    host.add_treaty(mod.name, it.place, it.name, data, allowed)
    declared.treaties[it.name] = true
    list(mod, it, code, TO_OTHER)
  end

  function declarations.order(name, definition)
    local it, code, data = begin("order", name, definition, ORDER_FUNCTIONS)
    if not code.act then error(("the order %s needs an act = function(me, ...) ... end"):format(it.name), 0) end
    name_arguments(data.arguments)
    local arguments = data.arguments or {}
    local act = callbacks.add("handling", function(me, number)
      local _ <close> = context.save()
      local values = staged_arguments(arguments)
      context.dice, context.reason = { salt = number }, values[#arguments + 1] or false
      code.act(me, table.unpack(values, 1, #arguments))
    end)
    local allowed = condition(mod, it.name, code.allowed, arguments)
    local order = host.add_order(mod.name, it.place, it.name, data, allowed, act)
    mirror.add_land_method(it.name, orders.method(it.name, order))
    list(mod, it, code, arguments)
  end
end

return mechanics
