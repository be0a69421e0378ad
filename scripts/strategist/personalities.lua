-- A personality is a row of factors around 1. Each is a setting: --set strategist.warlord.attack=2

local settings = require "settings"

local ROWS = {
  balanced = {},
  warlord = { expand = 0.9, build = 0.9, attack = 1.5, research = 0.7, peace = 0.6, honour = 0.6, caution = 0.7 },
  builder = { expand = 1.4, build = 1.4, attack = 0.6, research = 0.9, peace = 1.3, honour = 1.2, caution = 1.2 },
  scholar = { expand = 0.8, attack = 0.7, research = 1.6, peace = 1.2, honour = 1.3, caution = 1.2 },
}

---@class Temperament
---@field expand number Free land.
---@field build number Mines.
---@field attack number Troops, attacks and wars.
---@field research number Labs and institutions.
---@field peace number Treaties.
---@field honour number Keeping its word.
---@field caution number Garrisons, and the fear of defeat.

local COLUMNS = { expand = 1, build = 1, attack = 1, research = 1, peace = 1, honour = 1, caution = 1 }

local personalities = {}
local known = {}

local function refuse(message, ...) error(message:format(...), 0) end

--- Add a personality. A factor that is left out is 1.
---@param name string
---@param row Temperament
function personalities.add(name, row)
  if type(name) ~= "string" or type(row) ~= "table" then
    refuse('a personality needs a name and a row, as in strategist.personality("hermit", { caution = 2 })')
  elseif rawget(settings, name) ~= nil then
    refuse("strategist.%s exists already; change it with mod.set", name)
  end
  for column in pairs(row) do
    if not COLUMNS[column] then refuse("a personality has no '%s'%s", column, mod.hint(tostring(column), COLUMNS)) end
  end
  local factors = {}
  for column, default in pairs(COLUMNS) do factors[column] = row[column] or default end
  known[name] = mod.settings({ [name] = factors })[name]
end

for name, row in pairs(ROWS) do personalities.add(name, row) end

local function unknown(name)
  return not known[name] and ("strategist has no personality '%s'%s"):format(name, mod.hint(name, known)) or nil
end

mod.on("mods_loaded", function()
  if unknown(settings.personality) then refuse("strategist.personality: %s", unknown(settings.personality)) end
  for name, factors in pairs(known) do
    for column, factor in pairs(factors) do
      if type(factor) ~= "number" or factor <= 0 then
        refuse("strategist.%s.%s must be a number above 0, not %s", name, column, tostring(factor))
      end
    end
  end
end)

--- What is wrong with the land's `personality`, if anything.
---@param me Land
---@return string?
function personalities.complaint(me) return me.personality and unknown(me.personality) end

---@param me Land
---@return Temperament
function personalities.of(me)
  return known[me.personality or settings.personality] or error(personalities.complaint(me), 0)
end

return personalities
