-- The globals that a mod's code sees.

local context = require "sandbox.context"
local declared = require "declared"
local expect = require "api.expect"
local missing_globals = require "sandbox.missing_globals"
local random_for = require "api.random"
local readonly = require "sandbox.readonly"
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
      if assigned[key] then return nil end
      local word = stdlib.basics.tostring(key)
      local is_excused, value = missing_globals.excuse(word, debug.getinfo(2, "Sl"))
      -- What is withheld reads as nil, so that code which looks for it can do without.
      if is_excused or declared.withheld[key] then return value end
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
