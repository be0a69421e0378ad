-- `mod.ai`, and `world.ai`, by which one AI plays as another.

local callbacks = require "sandbox.callbacks"
local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local guard = require "sandbox.guard"
local mirror = require "mirror.mirror"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"

local host, land_index = guard.host, readonly.land_index

local ais = {}

local AI = { turn = "function", start = "function", bonuses = "any", description = "string" }

local definitions, handles = {}, {}

local function bonuses_of(ai, me)
  local given = ai and ai.bonuses
  if type(given) == "function" then given = given(me) end
  return expect.fields(given or {}, "bonuses", declared.fields.bonuses)
end

function ais.register(owner, name, definition)
  name = expect.string(name, "an AI's name")
  local ai = expect.fields(definition, "the AI " .. name, AI)
  if not ai.turn then error(("the AI %s needs a turn = function(me) ... end"):format(name), 0) end

  local turn = callbacks.add("deciding", function(me) ai.turn(me) end)
  local start = ai.start and callbacks.add("starting", function(me)
    local complaint = ai.start(me)
    return type(complaint) == "string" and plain.text(complaint)
  end)
  local bonuses = ai.bonuses and callbacks.add("starting", function(me) return bonuses_of(ai, me) end)
  host.add_ai(owner, guard.where(), name, ai.description or "", turn, start, bonuses)
  definitions[name] = ai
end

local function new_handle(name)
  local handle = {}

  function handle.plays(land)
    land = land_index[land] and land or expect.land(land, "the land")
    return land.ai == name or mirror.wrapped(land)[name] or false
  end

  local function own(me, what)
    if me ~= context.actor or context.role == "asking" then
      error(("world.ai(...).%s takes the land whose AI is running, as in .%s(me)"):format(what, what), 0)
    end
    return me
  end

  function handle.start(me)
    if not handle.plays(own(me, "start")) then return host.wrap(land_index[me], name) end
  end

  function handle.turn(me)
    local complaint = not handle.plays(own(me, "turn")) and handle.start(me)
    if complaint then error(("%s cannot take charge of %s: %s"):format(name, me.name, complaint), 0) end
    if definitions[name] then definitions[name].turn(me) end
  end

  function handle.bonuses(me)
    own(me, "bonuses")
    host.load_ai(name)
    return bonuses_of(definitions[name], me)
  end

  return readonly.table("AI", handle)
end

function mirror.world.ai(name)
  if not handles[name] then
    name = expect.string(name, "an AI's name")
    -- While mods load, the one that declares it may be yet to come.
    if context.role ~= "loading" then host.check_ai(name) end
    handles[name] = new_handle(name)
  end
  return handles[name]
end

return ais
