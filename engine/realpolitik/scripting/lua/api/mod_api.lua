-- The `mod` table of one mod.

local ais = require "api.ais"
local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local decisions = require "api.decisions"
local events = require "api.events"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mechanics = require "api.mechanics"
local mod_rules = require "api.mod_rules"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local stdlib = require "sandbox.stdlib"

local host, libraries = guard.host, guard.library_files

local mod_api = {}

--- By mod.
mod_api.storages = {}
--- Each is { mod, group, name, count }.
mod_api.counters = {}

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

-- What is behind each mod's read-only `mod`.
local handles = {}

local Shield = {
  __close = function(held)
    for mod, storage in next, held do mod.storage = storage end
  end,
}

--- As `pcall`, but whatever would change the game or stored data is an error.
local function try(action, ...)
  local held = {}
  for _, mod in ipairs(handles) do held[mod], mod.storage = mod.storage, readonly.view(mod.storage) end
  local _ <close> = setmetatable(held, Shield)
  local _ <close> = context.save()
  context.role, context.commander, context.editor, context.trial = "asking", false, false, {}
  context.dice = context.dice and { salt = context.dice.salt, draws = context.dice.draws }
  return stdlib.basics.pcall(action, ...)
end

---@param files table<string, true> The labels of this mod's own files.
---@param depend fun(owner: string, name: string)
function mod_api.new(owner, files, depend)
  local settings = new_group(owner)
  local declarations = {}

  function declarations.depends(name) depend(owner, expect.string(name, "a mod's name")) end

  function declarations.settings(defaults, copies)
    defaults = plain.copy(expect.table(defaults, "mod.settings' argument"), "a setting")
    copies = plain.copy(expect.table(copies or {}, "mod.settings' second argument"), "a group of settings")
    local passed_over = setmetatable({}, { __index = function(_, file) return files[file] or libraries[file] end })
    local place, is_other_mod = guard.where(passed_over)
    local source = is_other_mod and place or owner .. "'s default"
    graft(settings, owner, host.add_settings(owner, source, defaults, copies))
    return settings
  end

  function declarations.set(key, value)
    if value == nil then error("mod.set needs a key and a value", 0) end
    host.set(guard.where(), expect.string(key, "a setting's key"), plain.copy(value, "a setting"))
  end

  function declarations.ai(name, definition) ais.register(owner, name, definition) end

  function declarations.on(name, handler) events.handle(owner, name, handler) end

  function declarations.event(name, options) events.declare(owner, name, options) end

  function declarations.migrate(migrate)
    expect["function"](migrate, "mod.migrate's argument")
    local number = callbacks.add("handling", function() migrate(callbacks.staged().version) end)
    host.add_migration(owner, guard.where(), number)
  end

  for _, kind in ipairs { "technology", "institution" } do
    declarations[kind] = function(name, definition)
      definition = plain.copy(expect.table(definition, "mod." .. kind .. "'s definition"), "it")
      host.add_learning(kind, guard.where(), expect.string(name, "its name"), definition)
    end
  end

  function declarations.difficulty(name) host.add_difficulty(expect.string(name, "a difficulty")) end

  function declarations.counter(group, name) return new_counter(owner, group, name) end

  local mod = { name = owner, storage = {} }
  mechanics.declare(declarations, mod)
  function declarations.decision(...) decisions.declare(mod, ...) end
  for _, kind in ipairs { "forbid", "ground", "score" } do
    declarations[kind] = function(...) mod_rules[kind](mod, ...) end
  end
  mod_api.storages[owner], handles[#handles + 1] = mod.storage, mod
  for name, declare in next, declarations do
    mod[name] = function(...)
      if readonly.content((...)) == mod then error(("write mod.%s with a dot, not a colon"):format(name), 0) end
      expect.loading("mod." .. name)
      return declare(...)
    end
  end

  mod.emit, mod.try = events.emit, try

  function mod.warn(text) host.warn((guard.where(files)), expect.string(text, "a warning")) end

  function mod.caller() return (guard.where(files)) end

  function mod.hint(word, known) return expect.hint(word, readonly.content(known) or expect.table(known, "known")) end

  setmetatable(mod, { __index = function(_, key) expect.no_field("mod", key, mod) end })
  return readonly.table("mod", mod)
end

return mod_api
