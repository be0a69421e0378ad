-- A mod's events: declaring them, emitting them, and handling any.

local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local records = require "mirror.records"

local host = guard.host

local events = {}

local OPTIONS = {
  fields = "table", text = "string", description = "string", importance = "integer", secret = "boolean",
}

-- By event: the fields that its sentence names.
local needed = {}

function events.declare(owner, name, options)
  name = expect.string(name, "an event's name")
  options = plain.copy(expect.fields(options or {}, "mod.event", OPTIONS), "an event")
  local added = host.add_event(owner, guard.where(), name, options)
  declared.events[name], needed[name] = added.fields, added.needed
end

function events.handle(owner, name, handler)
  name = expect.string(name, "an event's name")
  expect["function"](handler, "a handler")
  local function job(land, id)
    handler(id and records.event(id) or land
      or records.new("event", { type = name, turn = mirror.world.turn }, declared.fields.event))
  end
  host.add_handler(owner, guard.where(), name, callbacks.add(name == "mods_loaded" and "preparing" or "handling", job))
end

local function checked_fields(name, fields, known)
  for key in ordered.pairs(expect.table(fields, "an event's fields")) do
    if not known[key] then
      error(("the event %s has no field '%s'%s (mod.event's `fields` adds one)")
        :format(name, plain.tostring(key), expect.hint(key, known)), 0)
    end
  end
  return expect.fields(fields, "the event " .. name, known)
end

local function warn_of_gaps(name, fields)
  for _, field in ipairs(needed[name]) do
    if fields[field] == nil then
      return host.warn(guard.where(), ("the event %s lacks '%s', which its text names"):format(name, field))
    end
  end
end

function events.emit(name, fields)
  name = expect.string(name, "an event's name")
  if context.role ~= "deciding" and context.role ~= "handling" then
    error("mod.emit works only in an AI's turn, a mod.on handler or an order's act", 0)
  end
  local known = declared.events[name]
  if not known then
    error(("there is no event '%s'%s (mod.event declares one)"):format(name, expect.hint(name, declared.events)), 0)
  end
  fields = checked_fields(name, fields or {}, known)
  fields.reason, fields.cause = fields.reason or context.reason or nil, fields.cause or context.cause or nil
  if needed[name] then warn_of_gaps(name, fields) end
  return host.emit(name, plain.copy(fields, "an event"))
end

return events
