-- What the definitions of mods' orders, treaties, decisions and rules have in common.

local context = require "sandbox.context"
local expect = require "api.expect"
local ordered = require "sandbox.ordered"
local plain = require "sandbox.plain"
local readonly = require "sandbox.readonly"

local definitions = {}

--- A definition's functions, and a plain copy of the rest, which Python checks.
---@param what string Such as "order bless".
---@param functions table<string, true> The keys that hold functions.
function definitions.split(what, definition, functions)
  local code, data = {}, {}
  for key, value in ordered.pairs(expect.table(definition, "the definition of the " .. what)) do
    if functions[key] then
      code[key] = expect["function"](value, ("%s's %s"):format(what:match("%S*$"), key))
    elseif type(value) == "function" then
      expect.no_field(what, key, functions)
    else
      data[key] = value
    end
  end
  return code, plain.copy(data, "a definition")
end

--- Questions are asked at times that no save records, so they must leave no trace.
---@param declared table? For an AI's question: what it is about. It then reads only what its land knows.
function definitions.only_reading(mod, ask, declared)
  local Shield = { __close = function(shield) mod.storage = shield[1] end }
  return function(me, ...)
    local _ <close> = context.save()
    local _ <close> = setmetatable({ mod.storage }, Shield)
    context.role, context.actor, context.commander, context.dice = "asking", me, false, { salt = -1 }
    if declared then
      -- A land that asks what something is worth to another learns no more than it knew.
      context.viewer = context.viewer or expect.land(me, "the land that asks")
      context.definition = { mod = mod.name, place = declared.place }
    end
    mod.storage = readonly.view(mod.storage)
    return ask(me, ...)
  end
end

--- Blame the line of the definition for what one of its functions gave.
---@param declared { name: string, place: string }
function definitions.wrong(declared, what, wanted, value)
  local described = plain.describe(value)
  error(("%s: the %s of %s must be %s, not %s"):format(declared.place, what, declared.name, wanted, described), 0)
end

function definitions.is_finite(value) return type(value) == "number" and value - value == 0 end

--- A mod's `worth`, as AIs get it: it only reads, and always gives a number.
function definitions.worth(mod, declared, worth)
  worth = definitions.only_reading(mod, worth, declared)
  return function(...)
    local gold = worth(...) or 0
    return definitions.is_finite(gold) and gold or definitions.wrong(declared, "worth", "a number of gold", gold)
  end
end

--- From what an `allowed` gave to what Python takes: false, or why not.
function definitions.refusal(name, is_allowed, reason)
  if is_allowed then return false end
  return type(reason) == "string" and reason ~= "" and plain.text(reason) or name .. " is not allowed now"
end

return definitions
