-- The globals that a mod's code sees.

local context = require "sandbox.context"
local declared = require "declared"
local dice = require "mirror.dice"
local expect = require "api.expect"
local mirror = require "mirror.mirror"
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

local function random_for(name)
  local purpose, turn, draws = dice.key("math.random:" .. name), nil, {}
  return function(low, high)
    if context.role == "loading" then
      error("math.random has no turn to roll for while mods load; use a game_start handler", 0)
    end
    if turn ~= mirror.world.turn then turn, draws = mirror.world.turn, {} end
    local land = context.actor and context.actor.id or ""
    draws[land] = (draws[land] or 0) + 1
    local bits = dice.mix(dice.stem(dice.key(land), purpose) ~ draws[land])
    if low == nil then return dice.fraction(bits) end
    if low == 0 and high == nil then return bits end
    if high == nil then low, high = 1, low end
    low, high = expect.integer(low, "math.random's bound"), expect.integer(high, "math.random's bound")
    if low > high then error("bad argument to 'random' (interval is empty)", 0) end
    local span = high - low + 1
    if span <= 0 then error("bad argument to 'random' (interval is too large)", 0) end
    return low + (bits >> 1) % span
  end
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
    end
    globals[library] = freezing("libraries", own, {})
  end

  local assigned = {}
  setmetatable(globals, {
    __index = function(_, key)
      -- These read as nil, so that code which looks for them can do without.
      if assigned[key] or declared.withheld[key] then return nil end
      local word = stdlib.basics.tostring(key)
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
