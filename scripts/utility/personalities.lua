-- A personality is a row of weights. Each is a setting: --set utility.warlord.attack=200

local settings = require "settings"

-- `likes` is the modifier that it looks for in technologies and institutions.
local ROWS = {
  warlord = { expand = 80, build = 90, attack = 170, research = 60, peace = 40, likes = "attack" },
  builder = { expand = 160, build = 140, attack = 50, research = 80, peace = 120, likes = "income" },
  scholar = { expand = 70, build = 100, attack = 60, research = 110, peace = 110, likes = "research" },
}

---@class Weights
---@field expand number Colonies and free land.
---@field build number Mines.
---@field attack number Troops, attacks and wars.
---@field research number Labs and technologies.
---@field peace number Treaties.
---@field likes string

local COLUMNS = { expand = 100, build = 100, attack = 100, research = 100, peace = 100, likes = "income" }
local MODIFIERS = { attack = true, defence = true, growth = true, income = true, research = true, upkeep = true }

local personalities = {}
local known = {}

local function refuse(message, ...) error(message:format(...), 0) end

local function check(name, weights)
  for column, value in pairs(weights) do
    if column ~= "likes" and value < 0 then refuse("utility.%s.%s must be 0 or more, not %s", name, column, value) end
  end
  if not MODIFIERS[weights.likes] then
    refuse("utility.%s.likes: there is no modifier '%s'%s", name, weights.likes, mod.hint(weights.likes, MODIFIERS))
  end
end

--- Add a personality. A weight that is left out is 100.
---@param name string
---@param row Weights
function personalities.add(name, row)
  if type(name) ~= "string" or type(row) ~= "table" then
    refuse('a personality needs a name and a row, as in utility.personality("trader", { build = 180 })')
  elseif rawget(settings, name) ~= nil then
    refuse("utility.%s exists already; change it with mod.set", name)
  end
  local weights = {}
  for column, default in pairs(COLUMNS) do weights[column] = default end
  for column, value in pairs(row) do
    if not COLUMNS[column] then
      refuse("a personality has no weight '%s'%s", column, mod.hint(tostring(column), COLUMNS))
    elseif type(value) ~= type(COLUMNS[column]) then
      refuse("utility.%s.%s must be a %s", name, column, type(COLUMNS[column]))
    end
    weights[column] = value
  end
  known[name] = mod.settings({ [name] = weights })[name]
  check(name, known[name])
end

for name, row in pairs(ROWS) do personalities.add(name, row) end

local function unknown(name)
  return not known[name] and ("utility has no personality '%s'%s"):format(name, mod.hint(name, known)) or nil
end

mod.on("mods_loaded", function()
  if unknown(settings.personality) then refuse("utility.personality: %s", unknown(settings.personality)) end
end)

function personalities.complaint(me) return me.personality and unknown(me.personality) end

---@return Weights
function personalities.of(me)
  return known[me.personality or settings.personality] or error(personalities.complaint(me), 0)
end

return personalities
