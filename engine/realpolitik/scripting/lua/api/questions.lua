-- Conditions and metrics, which only read a game; and the console, which may also edit it.

local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local environment = require "sandbox.environment"
local expect = require "api.expect"
local host = require("sandbox.guard").host
local inspect = require "api.inspect"
local loader = require "sandbox.loader"
local mirror = require "mirror.mirror"
local mod_api = require "api.mod_api"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"
local records = require "mirror.records"

local questions = {}

local globals = { world = mirror.readonly_world, land = mirror.world.land, province = mirror.world.province }

function globals.relation(a, b)
  a, b = globals.land(a), globals.land(b)
  -- One that is yet to be born is no land to ask about.
  return readonly.land_index[b] and a:relation(b) or "neutral"
end

function globals.storage(name)
  local storage = mod_api.storages[expect.string(name, "storage's argument")]
  if not storage then error(("there is no mod '%s'%s"):format(name, expect.hint(name, mod_api.storages)), 0) end
  return readonly.view(storage)
end

local function search(name, filter, stray)
  if stray ~= nil then error('a filter is one table, as in { land = "aria", other = "borea" }', 0) end
  local wanted = {}
  for key, value in ordered.pairs(expect.table(filter or {}, "a filter")) do
    wanted[key] = records.is_event(value) and { event = value.id } or value
  end
  return host.search(expect.string(name, "an event's type"), plain.copy(wanted, "a filter"))
end

function globals.happened(...)
  local first = search(...).first
  return first and records.event(first) or nil
end

function globals.count(...) return search(...).count end

local for_expressions = environment.new("expression", globals)


local loaded_aside = {}

--- A file that the game has not loaded gets no `mod`, so that loading it cannot change the game.
local function require_for(asker)
  return function(name)
    local found = host.find_for_console(expect.string(name, "require's argument"), asker)
    if not found.text then return loader.run_file(found.mod, found.module) end
    if not loaded_aside[found.label] then
      local own = environment.new("console", { world = globals.world, require = require_for(found.mod) }, true)
      local chunk, mistake = load(found.text, "@" .. found.label, "t", own)
      if not chunk then error(mistake, 0) end
      loaded_aside[found.label] = chunk(name) or true
    end
    return loaded_aside[found.label]
  end
end

local typeable = { require = require_for "" }
for name, value in next, globals do typeable[name] = value end
local for_console = environment.new("console", typeable, true)

--- The names that an expression may use.
questions.globals = {}
for name in next, (readonly.content(for_expressions)) do table.insert(questions.globals, name) end

--- Gives a callback's number, or the syntax error.
function questions.compile(text, label)
  local chunk, mistake = load("return " .. text, "@" .. label, "t", for_expressions)
  if not chunk then return plain.text(mistake) end
  return callbacks.add("asking", function() return { value = plain.copy((chunk())) } end)
end

local typed

--- Gives nil if the line is ready for `questions.run_typed`, or else the syntax error.
function questions.type(text)
  local mistake
  typed = load("return " .. text, "@console", "t", for_console)
  if not typed then typed, mistake = load(text, "@console", "t", for_console) end
  return mistake and plain.text(mistake)
end

questions.run_typed = callbacks.add("asking", function()
  context.editor = host.edit_from_console
  local results, shown = table.pack(typed()), {}
  for at = 1, results.n do shown[at] = inspect(results[at]) end
  return plain.text(table.concat(shown, "\t"), 1000000)
end)

return questions
