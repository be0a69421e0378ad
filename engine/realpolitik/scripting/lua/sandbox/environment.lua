-- The globals that a mod's code sees.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local random_for = require "api.random"
local readonly = require "sandbox.readonly"
local sources = require "sandbox.sources"
local stdlib = require "sandbox.stdlib"

local environment = {}

local function copy(from, to)
  for key, value in next, from do to[key] = value end
  return to
end

--- A table that a mod may add to while it loads, and that is frozen afterwards.
local function freezing(what, data, assigned, writable)
  local meta = readonly.metatable(what, data)
  function meta.__newindex(_, key, value)
    if context.role ~= "loading" and not writable then
      error(("cannot set '%s': %s are frozen once mods have loaded; use a local, or keep lasting "
        .. "state in mod.storage or me.memory"):format(stdlib.basics.tostring(key), what), 0)
    end
    data[key], assigned[key] = value, true
  end
  return setmetatable({}, meta)
end

local TESTS = { "NAME%s+or%f[%W]", "NAME%s+and%f[%W]", "NAME%s+then%f[%W]", "NAME%s*[=~]=", "not%s+NAME",
  "type%s*%(%s*NAME%s*%)" }

local function line_of(text, number)
  for line in text:gmatch("([^\n]*)\n?") do
    number = number - 1
    if number == 0 then return line end
  end
  return ""
end

--- Whether loading code only asks if there is such a global, as in `Set = Set or {}`, or a library's
--- `if love then`. A mod's own init.lua may ask in the first way only, so that typing mistakes show.
local function is_probe(name, caller)
  local source = context.role == "loading" and sources[caller.source]
  if not (source and source.text and name:find("^[%a_][%w_]*$")) then return false end
  local line, word = line_of(source.text, caller.currentline):gsub("_G%.", ""), "%f[%w_]" .. name .. "%f[^%w_]"
  for _, test in ipairs(source.module == "init" and { "NAME%s*=%s*NAME%s+or%f[%W]" } or TESTS) do
    if line:find((test:gsub("NAME", { NAME = word }))) then return true end
  end
  return false
end

---@param name string Whose dice `math.random` rolls.
---@param additions table Further globals.
---@param writable boolean? Keep globals open after loading: for the console, which no game depends on.
function environment.new(name, additions, writable)
  local globals = copy(additions, copy(stdlib.basics, {}))
  for library, functions in next, stdlib.libraries do
    local own = copy(functions, {})
    if library == "math" then
      own.random = random_for(name)
      own.randomseed = function() end
    elseif library == "string" and additions.mod then
      stdlib.string_libraries[name] = own
    end
    globals[library] = freezing("libraries", own, {})
  end

  local assigned = {}
  setmetatable(globals, {
    __index = function(_, key)
      -- These read as nil, so that code which looks for them can do without.
      if assigned[key] or declared.withheld[key] then return nil end
      local word = stdlib.basics.tostring(key)
      if is_probe(word, debug.getinfo(2, "Sl")) then return nil end
      local hint = expect.hint(word, globals)
      if key == "mod" then
        hint = '; here, read a mod\'s data with storage("MOD")'
      elseif not hint:find("did you mean") then
        hint = additions.mod and "; declare it with local, or keep it in mod.storage if it must last" or hint
      end
      error(("'%s' is not defined%s"):format(word, hint), 0)
    end,
  })
  globals._G = freezing("globals", globals, assigned, writable)
  return globals._G
end

return environment
