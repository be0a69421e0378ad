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
  for at, argument in ipairs(type(arguments) == "table" and arguments or {}) do
    if type(argument) ~= "table" then
      expect.wrong("an argument", 'a name and a type, as in { "other", "land" }', argument)
    end
    local name, kind = argument[1] or argument.name, argument[2] or argument.type
    arguments[at] = { name = name, type = kind, choices = argument.choices }
  end
end

--- What Python has staged, as the arguments of a mod's function. The reason comes last.
local function staged_arguments(arguments)
  local types, values = {}, {}
  for _, argument in ipairs(arguments) do types[argument.name] = argument.type end
  local named = records.resolve(callbacks.staged(), types)
  for at, argument in ipairs(arguments) do values[at] = named[argument.name] end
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

local function list(mod, entry, code, arguments)
  local function wrong(what, wanted, value) definitions.wrong(entry, what, wanted, value) end
  entry.worth = code.worth and definitions.worth(mod, entry, code.worth)
  local own = code.candidates and only_reading(mod, code.candidates, entry)
  function entry.candidates(me)
    if not own then return candidates.usual(me, entry.kind, arguments) end
    return candidates.checked(own(me) or {}, arguments, wrong)
  end
  listed[#listed + 1] = records.seal("mechanic", entry, declared.fields.mechanic)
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
    local entry, _, data = begin("field", name, definition, {})
    local kind = host.add_field(mod.name, entry.place, entry.name, data, expect.string(piece, "what has the field"))
    mirror.declare_field(piece, entry.name, kind)
  end

  function declarations.building(name, definition)
    local entry, code, data = begin("building", name, definition, { worth = true })
    host.add_building(mod.name, entry.place, entry.name, data)
    territory.declare_building(entry.name)
    list(mod, entry, code, IN_PROVINCE)
  end

  for kind, declare in next, { resource = host.add_resource, unit = host.add_unit } do
    declarations[kind] = function(name, definition)
      local entry, _, data = begin(kind, name, definition, {})
      declare(mod.name, entry.place, entry.name, data)
      orders.kinds[entry.name] = kind == "unit" or orders.kinds[entry.name]
    end
  end

  function declarations.charge(what, definition)
    local entry, _, data = begin("charge", what, definition, {})
    host.add_charge(entry.place, entry.name, data)
  end

  function declarations.treaty(name, definition)
    local entry, code, data = begin("treaty", name, definition, TREATY_FUNCTIONS)
    local allowed = condition(mod, entry.name, code.allowed, TO_OTHER)
    host.add_treaty(mod.name, entry.place, entry.name, data, allowed)
    declared.treaties[entry.name] = true
    list(mod, entry, code, TO_OTHER)
  end

  function declarations.order(name, definition)
    local entry, code, data = begin("order", name, definition, ORDER_FUNCTIONS)
    if not code.act then error(("the order %s needs an act = function(me, ...) ... end"):format(entry.name), 0) end
    name_arguments(data.arguments)
    local arguments = data.arguments or {}
    local act = callbacks.add("handling", function(me, number)
      local _ <close> = context.save()
      local values = staged_arguments(arguments)
      context.dice, context.reason = { salt = number }, values[#arguments + 1] or false
      code.act(me, table.unpack(values, 1, #arguments))
    end)
    local allowed = condition(mod, entry.name, code.allowed, arguments)
    local order = host.add_order(mod.name, entry.place, entry.name, data, allowed, act)
    mirror.add_land_method(entry.name, orders.method(entry.name, order))
    list(mod, entry, code, arguments)
  end
end

return mechanics
