-- The `mod` table of one mod.

local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local host = guard.host

local mod_api = {}

--- By mod.
mod_api.storages = {}
--- Each is { mod, group, name, count }.
mod_api.counters = {}

local AI = { turn = "function", start = "function", bonuses = "any", description = "string" }
local EVENT = { fields = "table", text = "string", description = "string" }

--- A read-only group of settings, in which a name that was not declared is an error.
local function new_group(path)
  local function undeclared(data, key)
    if type(key) ~= "string" then return nil end
    local hint = expect.hint(key, data)
    error(("there is no setting %s.%s%s"):format(path, plain.text(key),
      hint ~= "" and hint or "; mod.settings declares one, and rawget asks whether there is one"), 0)
  end
  return readonly.table("settings", setmetatable({}, { __index = undeclared }))
end

--- Add `values` to the tree of groups under `group`.
local function graft(group, path, values)
  local data = readonly.content(group)
  for key, value in next, values do
    if type(value) ~= "table" then
      data[key] = value
    elseif value[1] ~= nil then
      data[key] = readonly.array(value)
    else
      local inner = path .. "." .. key
      data[key] = rawget(data, key) or new_group(inner)
      graft(data[key], inner, value)
    end
  end
end

local function register_ai(owner, name, definition)
  name = expect.string(name, "an AI's name")
  local ai = expect.fields(definition, "the AI " .. name, AI)
  if not ai.turn then error(("the AI %s needs a turn = function(me) ... end"):format(name), 0) end

  local turn = callbacks.add("deciding", function(me) ai.turn(me) end)
  local start = ai.start and callbacks.add("starting", function(me)
    local complaint = ai.start(me)
    return type(complaint) == "string" and plain.text(complaint)
  end)
  local bonuses = ai.bonuses and callbacks.add("starting", function(me)
    local given = ai.bonuses
    if type(given) == "function" then given = given(me) end
    return expect.fields(given or {}, "bonuses", declared.fields.bonuses)
  end)
  host.add_ai(owner, guard.where(), name, ai.description or "", turn, start, bonuses)
end

local function register_handler(owner, name, handler)
  name = expect.string(name, "an event's name")
  expect["function"](handler, "a handler")
  local job
  if declared.moments[name] then
    job = function() handler(records.new("event", { type = name, turn = mirror.world.turn }, declared.fields.event)) end
  else
    job = function(_, id) handler(records.event(id)) end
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

local function emit(name, fields)
  name = expect.string(name, "an event's name")
  if context.role ~= "deciding" and context.role ~= "handling" then
    error("mod.emit works only in an AI's turn or a mod.on handler", 0)
  end
  local known = declared.events[name]
  if not known then
    error(("there is no event '%s'%s (mod.event declares one)"):format(name, expect.hint(name, declared.events)), 0)
  end
  fields = expect.fine_fields(fields, known) or checked_fields(name, fields or {}, known)
  return host.emit(name, plain.copy(fields, "an event"))
end

local function new_counter(owner, group, name)
  local counter = {
    mod = owner,
    group = expect.string(group, "a counter's group"),
    name = expect.string(name, "a counter's name"),
    count = 0,
  }
  table.insert(mod_api.counters, counter)
  return function() counter.count = counter.count + 1 end
end

---@param files table<string, true> The labels of this mod's own files.
---@param depend fun(owner: string, name: string)
function mod_api.new(owner, files, depend)
  local settings = new_group(owner)
  local declarations = {}

  function declarations.depends(name) depend(owner, expect.string(name, "a mod's name")) end

  function declarations.settings(defaults)
    defaults = plain.copy(expect.table(defaults, "mod.settings' argument"), "a setting")
    local place, is_other_mod = guard.where(files)
    graft(settings, owner, host.add_settings(owner, is_other_mod and place or owner .. "'s default", defaults))
    return settings
  end

  function declarations.set(key, value)
    if value == nil then error("mod.set needs a key and a value", 0) end
    host.set(guard.where(), expect.string(key, "a setting's key"), plain.copy(value, "a setting"))
  end

  function declarations.ai(name, definition) register_ai(owner, name, definition) end

  function declarations.on(name, handler) register_handler(owner, name, handler) end

  function declarations.event(name, options)
    name = expect.string(name, "an event's name")
    options = plain.copy(expect.fields(options or {}, "mod.event", EVENT), "an event")
    declared.events[name] = host.add_event(owner, name, options)
  end

  for _, kind in ipairs { "technology", "institution" } do
    declarations[kind] = function(name, definition)
      definition = plain.copy(expect.table(definition, "mod." .. kind .. "'s definition"), "it")
      host.add_learning(kind, guard.where(), expect.string(name, "its name"), definition)
    end
  end

  function declarations.difficulty(name) host.add_difficulty(expect.string(name, "a difficulty")) end

  function declarations.counter(group, name) return new_counter(owner, group, name) end

  local mod = { name = owner, storage = {}, emit = emit }
  mod_api.storages[owner] = mod.storage
  for name, declare in next, declarations do
    mod[name] = function(...)
      if readonly.content((...)) == mod then error(("write mod.%s with a dot, not a colon"):format(name), 0) end
      expect.loading("mod." .. name)
      return declare(...)
    end
  end

  function mod.caller() return (guard.where(files)) end

  function mod.hint(word, known) return expect.hint(word, readonly.content(known) or expect.table(known, "known")) end

  setmetatable(mod, { __index = function(_, key) expect.no_field("mod", key, mod) end })
  return readonly.table("mod", mod)
end

return mod_api
